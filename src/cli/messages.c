#include "cli/messages.h"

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

/* The lock of standard error guards these. */
static bool progress_is_shown;
static char *diversion;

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

void messages_divert(char buffer[MESSAGE_SIZE]) {
    diversion = buffer;
}

void say(const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    flockfile(stderr);
    if (diversion != NULL) {
        escape_into(diversion, MESSAGE_SIZE, message);
    } else {
        progress_erase();
        fputs("astar: ", stderr);
        escape_for_terminal(stderr, message);
        fputc('\n', stderr);
    }
    funlockfile(stderr);
}

static const char *shown_path(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

void say_read_error(const char *path, const astar_error *error) {
    if (error->line == 0) {
        say("%s: %s", shown_path(path), error->message);
    } else if (error->column == 0) {
        say("%s, line %" PRIu64 ": %s", shown_path(path), error->line, error->message);
    } else {
        say("%s, line %" PRIu64 ", column %" PRIu64 ": %s", shown_path(path), error->line,
            error->column, error->message);
    }
}

void say_read_note(void *path, const char *message) {
    say("%s: %s", shown_path(path), message);
}

void must_work(astar_status status) {
    if (status != ASTAR_OK) {
        say("%s", astar_status_text(status));
        quick_exit(EXIT_BAD_INPUT);
    }
}

void *must_have(void *memory) {
    if (memory == NULL) {
        say("%s", astar_status_text(ASTAR_ERROR_MEMORY));
        quick_exit(EXIT_BAD_INPUT);
    }
    return memory;
}

void must_flush(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        /* A closed pipe is no news, also where its signal is ignored. */
        if (errno != EPIPE) {
            say("cannot write the output: %s", strerror(errno));
        }
        quick_exit(EXIT_BAD_INPUT);
    }
}
