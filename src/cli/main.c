#include "cli/args/options.h"
#include "cli/commands/commands.h"
#include "cli/output/file.h"

#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static exit_status run(const settings *asked) {
    static exit_status (*const commands[COMMAND_COUNT])(const settings *) = {
        command_plan,  command_compare, command_batch, command_field,
        command_fleet, command_map,     command_view};
    if (given(asked, "help") != NULL && asked->names_command) {
        help_print(asked->action);
    } else if (given(asked, "help") != NULL) {
        help_print_overview(true);
    } else if (given(asked, "version") != NULL) {
        printf("astar %s\n", astar_version());
    } else {
        return commands[asked->action](asked);
    }
    return EXIT_DONE;
}

/* If a standard stream is closed, the next file that we open gets its number, and so its text. To
 * prevent that, /dev/null takes the number, opened the wrong way round so that using it still
 * fails. */
static void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0) {
            _exit(EXIT_BAD_INPUT);
        }
    }
}

int main(int count, char **arguments) {
    reserve_standard_streams();
    /* Names are read as UTF-8 and numbers in the C locale, whatever the user's is. */
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */

    const char *const topic = count > 2 && strcmp(arguments[1], "help") == 0 ? arguments[2] : "";
    exit_status status = EXIT_DONE;
    if (count < 2) {
        help_print_overview(false);
    } else if (strcmp(topic, "man") == 0) {
        help_print_manual();
    } else if (strcmp(topic, "words") == 0) {
        help_print_words(arguments[3], count > 4 ? arguments[4] : NULL);
    } else {
        settings asked;
        status = settings_parse(&asked, count, arguments) ? run(&asked) : EXIT_BAD_INPUT;
        settings_free(&asked);
    }
    must_flush();
    return (int)status;
}
