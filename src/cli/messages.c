#include "cli/messages.h"

#include "base/clock.h"
#include "cli/args/options.h"
#include "cli/output/escape.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24
};

/* Standard error's lock guards these. */
static bool progress_is_shown;
static char *message_buffer;

void progress_erase(void) {
    flockfile(stderr);
    if (progress_is_shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
        progress_is_shown = false;
    }
    funlockfile(stderr);
}

void progress_show(const char *label, double share) {
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    flockfile(stderr);
    fputc('\r', stderr);
    if (share >= 0) {
        const int filled = (int)(MIN(share, 1) * BAR_WIDTH);
        fprintf(stderr, "[%-*.*s] %3.0f%% ", BAR_WIDTH, filled, "########################",
                100 * MIN(share, 1));
    }
    fprintf(stderr, "%s\033[K", label);
    fflush(stderr);
    progress_is_shown = true;
    funlockfile(stderr);
}

void progress_tick(const char *label, double share) {
    static double due;
    flockfile(stderr);
    const double now = clock_seconds();
    if (due == 0 || now >= due) {
        if (due != 0 && message_buffer == NULL) {
            progress_show(label, share);
        }
        due = now + (due == 0 ? 0.3 : 0.1);
    }
    funlockfile(stderr);
}

void messages_divert(char buffer[MESSAGE_SIZE]) {
    message_buffer = buffer;
}

void say(const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    flockfile(stderr);
    if (message_buffer != NULL) {
        escape_into(message_buffer, MESSAGE_SIZE, message);
    } else {
        progress_erase();
        fputs("astar: ", stderr);
        escape_for_terminal(stderr, message);
        fputc('\n', stderr);
    }
    funlockfile(stderr);
}

const char *shown_path(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

void spell_options(char spelt[MESSAGE_SIZE], const char *message) {
    size_t used = 0;
    while (*message != '\0' && used < MESSAGE_SIZE / 2) {
        char name[16] = "";
        char value[256] = "";
        const char *const end = *message == '`' ? strchr(message + 1, '`') : NULL;
        const bool is_named =
            end != NULL && sscanf(message, "`%15[a-z-]=%255[^`]", name, value) > 0;
        if (is_named && (option_named(name) != NULL || strcmp(name, "batch") == 0)) {
            used += (size_t)snprintf(spelt + used, MESSAGE_SIZE - used,
                                     strpbrk(value, "* ") != NULL ? "%s%s%s'%s'" : "%s%s%s%s",
                                     option_named(name) != NULL ? "--" : "astar ", name,
                                     *value != '\0' ? " " : "", value);
            message = end + 1;
        } else {
            spelt[used++] = *message++;
        }
    }
    spelt[used] = '\0';
}

void say_read_error(const char *path, const astar_error *error) {
    char place[64] = "";
    char spelt[MESSAGE_SIZE];
    const int used =
        error->line > 0 ? snprintf(place, sizeof place, ", line %" PRIu64, error->line) : 0;
    if (used > 0 && error->column > 0) {
        snprintf(place + used, sizeof place - (size_t)used, ", column %" PRIu64, error->column);
    }
    spell_options(spelt, error->message);
    const char *const joint = strncmp(spelt, "line ", 5) == 0 ? ", " : ": ";
    say("%s%s%s%s", path != NULL ? shown_path(path) : "", place, path != NULL ? joint : "", spelt);
}

void say_about_file(const char *path, const char *message) {
    astar_error whole = {0};
    snprintf(whole.message, sizeof whole.message, "%s", message);
    say_read_error(path, &whole);
}

void say_once(const char *path, const char *message) {
    static char said[16][MESSAGE_SIZE];
    static size_t count;
    char whole[MESSAGE_SIZE];
    snprintf(whole, sizeof whole, "%s\n%s", path != NULL ? path : "", message);
    for (size_t i = 0; i < MIN(count, COUNT_OF(said)); i++) {
        if (strcmp(said[i], whole) == 0) {
            return;
        }
    }
    memcpy(said[count++ % COUNT_OF(said)], whole, sizeof whole);
    say_about_file(path, message);
}

void give_up(astar_status status) {
    say("%s", astar_status_text(status));
    quick_exit(EXIT_BAD_INPUT);
}

void must_work(astar_status status) {
    if (status != ASTAR_OK) {
        give_up(status);
    }
}

void *must_have(void *memory) {
    must_fit(memory != NULL);
    return memory;
}
