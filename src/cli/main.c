#include "cli/args/options.h"
#include "cli/commands/commands.h"

#include <locale.h>
#include <signal.h>

static exit_status run(const settings *asked) {
    static exit_status (*const commands[COMMAND_COUNT])(const settings *) = {
        command_plan, command_compare, command_batch, command_map, command_view};
    if (is_given(asked, OPTION_HELP)) {
        help_print(asked->action);
        return EXIT_DONE;
    }
    if (is_given(asked, OPTION_VERSION)) {
        printf("astar %s\n", astar_version());
        return EXIT_DONE;
    }
    return commands[asked->action](asked);
}

int main(int count, char **arguments) {
    /* Names are read as UTF-8 and numbers in the C locale, whatever the user's is. */
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */

    exit_status status = EXIT_DONE;
    if (count < 2) {
        help_print_overview();
    } else {
        settings asked;
        status = settings_parse(&asked, count, arguments) ? run(&asked) : EXIT_BAD_INPUT;
        settings_free(&asked);
    }
    must_flush();
    return (int)status;
}
