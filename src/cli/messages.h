/* What the program says on standard error, and how it ends. */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include "astar/io.h"
#include "base/compiler.h"

typedef enum exit_status {
    EXIT_DONE = 0,
    EXIT_NO_PATH = 1, /* or a wrong length */
    EXIT_BAD_INPUT = 2,
    EXIT_LIMIT = 3
} exit_status;

enum {
    MESSAGE_SIZE = 2048
};

/* Says one line, safe for a terminal. Any thread may call it. */
PRINTF_LIKE(1, 2) void say(const char *format, ...);

/* Says why something cannot be done, and yields false. */
#define REFUSE(...) (say(__VA_ARGS__), false)

/* Says a reader's error, with its place in the file. */
void say_read_error(const char *path, const astar_error *error);

/* Says a library's message about a file, with the options in it spelt as on the command line. */
void say_about_file(const char *path, const char *message);

const char *shown_path(const char *path);

/* Shows a line of progress if standard error is a terminal. A share below 0 is unknown. The next
 * message erases it. */
void progress_show(const char *label, double share);
void progress_erase(void);

/* The same for work that may be short: a few times a second, once the program has run a while. */
void progress_tick(const char *label, double share);

/* From now on, the last message is kept in this buffer instead. NULL ends that. */
void messages_divert(char buffer[MESSAGE_SIZE]);

/* These end the program where it cannot go on: out of memory, above all. */
_Noreturn void give_up(astar_status status);
void *must_have(void *memory);
void must_work(astar_status status);

static inline void must_fit(bool has_memory) {
    if (!has_memory) {
        give_up(ASTAR_ERROR_MEMORY);
    }
}

#endif
