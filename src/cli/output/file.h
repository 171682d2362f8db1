/* A file that is written whole or not at all. It is written under a temporary name in the same
 * folder, and renamed when it is complete. A device or a pipe is written directly, and "-" is
 * standard output. */
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct output_file {
    FILE *stream; /* NULL unless it is open */
    const char *name;
    char target[PATH_MAX];
    char *temporary; /* NULL when writing directly */
} output_file;

/* These return false after saying why. At most two files are open at a time. */
bool output_open(output_file *file, const char *name);
bool output_commit(output_file *file);

/* Makes sure that all of it is written, and leaves only the renaming to output_commit. A command
 * with several outputs finishes them all before it commits any. Neither needs the file to be open.
 */
bool output_finish(output_file *file);

/* Like output_open, but it may replace one of the program's inputs: the user has agreed to that. */
bool output_open_confirmed(output_file *file, const char *name);

/* Discards what was written, and leaves any earlier file as it was. The file need not be open. */
void output_abandon(output_file *file);

/* Whether two names are one file, or would be once it is made. */
bool same_file(const char *first, const char *second);

/* Whether an output of this name goes to standard output. */
bool names_standard_output(const char *name);

/* Whether an input is the very file that standard output is being written to. */
bool input_is_standard_output(const char *name);

/* Flushes standard output, and ends the program if that has failed. While a file is still being
 * written, the end is put off until a later call. */
void must_flush(void);

/* Writes whole lines to standard output. A signal that ends the program waits for a line's end. */
void output_lines(const char *text, size_t length);

#endif
