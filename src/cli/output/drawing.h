/* Results as pictures in text. */
#ifndef CLI_OUTPUT_DRAWING_H
#define CLI_OUTPUT_DRAWING_H

#include "cli/output/record.h"

/* The map as it was read, at full size, with the path on it. */
void drawing_print_whole(FILE *out, const record *entry, bool coloured);

/* The picture, its legend and the path, each shortened where it is too large to read. */
void drawing_print_readable(FILE *out, const record *entry, bool coloured);

/* Prints a field's numbers if they fit across the terminal, and otherwise a shaded picture. */
void drawing_print_field(FILE *out, const scene *shown, const astar_array *values, bool coloured);

#endif
