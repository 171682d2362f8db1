/* A file or standard input, read as its bytes arrive: a pipe is not waited on for a full buffer. */
#ifndef CLI_INPUT_FILE_H
#define CLI_INPUT_FILE_H

#include "astar/io.h"

/* The descriptor, or -1 with errno set. "-" is standard input. */
int input_open(const char *path);

/* The source lasts as long as `*descriptor`. */
astar_source input_source(int *descriptor);

#endif
