/* A file or standard input, read as its bytes arrive: a pipe is not waited on for a full buffer. */
#ifndef CLI_INPUT_FILE_H
#define CLI_INPUT_FILE_H

#include "astar/io.h"

typedef struct input_file {
    const char *path;
    int descriptor;
    double size; /* 0 where it is unknown, or no progress is to be shown */
    double taken;
} input_file;

/* False with errno set. "-" is standard input. */
bool input_open(input_file *file, const char *path);
void input_close(input_file *file);

/* Says why it could not be opened, and returns false. */
bool input_refuse(const input_file *file);

/* These two last as long as the file. The options are `base`, or the defaults, with notes said. */
astar_source input_source(input_file *file);
astar_read_options input_options(input_file *file, const astar_read_options *base);

/* From now on, a long read shows its progress. */
void input_show_progress(input_file *file);

#endif
