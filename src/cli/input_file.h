/* Reads a file or standard input. Bytes from a pipe are passed on as soon as they arrive. */
#ifndef CLI_INPUT_FILE_H
#define CLI_INPUT_FILE_H

#include "astar/io.h"

typedef struct input_file {
    const char *path;
    int descriptor;
    double size; /* 0 where it is unknown, or no progress is to be shown */
    double taken;
} input_file;

/* "-" is standard input. On failure it returns false, with errno set. No output may replace the
 * file. */
bool input_open(input_file *file, const char *path);
void input_close(input_file *file);

/* Says why it could not be opened, and returns false. */
bool input_refuse(const input_file *file);

/* What the library's readers need; both are valid while the file is open. The options are `base`,
 * or the defaults if that is NULL, set up to print the reader's notes. */
astar_source input_source(input_file *file);
astar_read_options input_options(input_file *file, const astar_read_options *base);

/* From now on, a long read shows its progress. */
void input_show_progress(input_file *file);

#endif
