/* A result as a picture in text. */
#ifndef CLI_OUTPUT_DRAWING_H
#define CLI_OUTPUT_DRAWING_H

#include "cli/output/record.h"

/* The map as it was read, at full size, with the path on it. */
void drawing_print_whole(FILE *out, const settings *asked, const record *entry);

/* The picture, its legend and the path, each shortened where it is too large to read. */
void drawing_print_readable(FILE *out, const settings *asked, const record *entry);

#endif
