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

/* Passes a reader's note on. The context is the file's path. */
void say_read_note(void *path, const char *message);

/* Shows a line of progress if standard error is a terminal. A share below 0 is unknown. The next
 * message erases it. */
void progress_show(const char *label, double share);
void progress_erase(void);

/* From now on, the last message is kept in this buffer instead. NULL ends that. */
void messages_divert(char buffer[MESSAGE_SIZE]);

/* These end the program where it cannot go on: out of memory, above all. */
void *must_have(void *memory);
void must_work(astar_status status);

/* Ends the program if standard output has lost anything. */
void must_flush(void);

#endif
