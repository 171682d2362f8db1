/* Messages and progress on standard error, and the exit statuses. */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include "astar/io.h"
#include "base/compiler.h"

typedef enum exit_status {
    EXIT_DONE = 0,
    EXIT_NO_PATH = 1, /* also a wrong length under --check */
    EXIT_BAD_INPUT = 2,
    EXIT_LIMIT = 3
} exit_status;

enum {
    MESSAGE_SIZE = 2048
};

/* Prints one line on standard error, with control characters escaped. Any thread may call it. */
PRINTF_LIKE(1, 2) void say(const char *format, ...);

/* Says why something cannot be done. The expression is false, so a caller can return it. */
#define REFUSE(...) (say(__VA_ARGS__), false)

/* Says a reader's error, with its place in the file. */
void say_read_error(const char *path, const astar_error *error);

/* Says a library's message about a file or an option, with the options in it spelt as on the
 * command line. `path` may be NULL. */
void say_about_file(const char *path, const char *message);

/* The same, unless it has been said before. One thread at a time may call this. */
void say_once(const char *path, const char *message);

/* Rewrites the library's `name` and `name=value` as --name value. */
void spell_options(char spelt[MESSAGE_SIZE], const char *message);

/* A file's name for a message: "-" becomes "standard input". */
const char *shown_path(const char *path);

/* Shows a line of progress if standard error is a terminal. A negative share shows no bar. The next
 * message erases it. */
void progress_show(const char *label, double share);
void progress_erase(void);

/* The same, for work that may be short. It stays quiet at first, and then updates ten times a
 * second. */
void progress_tick(const char *label, double share);

/* Sends messages to this buffer, which keeps the last one. NULL sends them to standard error
 * again. */
void messages_divert(char buffer[MESSAGE_SIZE]);

/* These end the program if it cannot go on, which mostly means that memory has run out. */
_Noreturn void give_up(astar_status status);
void *must_have(void *memory);
void must_work(astar_status status);

static inline void must_fit(bool has_memory) {
    if (!has_memory) {
        give_up(ASTAR_ERROR_MEMORY);
    }
}

#endif
