/* Reads a file or standard input. Bytes from a pipe are passed on as soon as they arrive. */
#ifndef CLI_INPUT_FILE_H
#define CLI_INPUT_FILE_H

#include "astar/io.h"

typedef struct input_file {
    const char *path;
    int descriptor;
    double size; /* 0 where it is unknown, or no progress is to be shown */
    double taken;
    const struct kept_pipe *kept; /* NULL unless it is read from memory */
} input_file;

/* "-" is standard input. On failure it returns false, with errno set. No output may replace the
 * file. */
bool input_open(input_file *file, const char *path);
void input_close(input_file *file);

/* Opens a file that may be read once for each map. The library opens a regular one itself, by the
 * path that this gives. A pipe is kept in memory. It needs no closing. */
astar_source input_reopen(input_file *file, const char *name, const char **path);

/* Says why such a file could not be read, unless the status is ASTAR_OK. It returns whether it is.
 */
bool input_finish(const input_file *file, astar_status status, const astar_error *error);

/* Says why it could not be opened, and returns false. */
bool input_refuse(const input_file *file);

/* What the library's readers need; both are valid while the file is open. The options are `base`,
 * or the defaults if that is NULL, set up to print the reader's notes. */
astar_source input_source(input_file *file);
astar_read_options input_options(input_file *file, const astar_read_options *base);

/* From now on, a long read shows its progress. */
void input_show_progress(input_file *file);

#endif
