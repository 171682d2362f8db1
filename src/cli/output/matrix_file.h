/* The file that --output asks for. */
#ifndef CLI_OUTPUT_MATRIX_FILE_H
#define CLI_OUTPUT_MATRIX_FILE_H

#include "cli/loaded_map.h"
#include "cli/output/file.h"

typedef struct matrix_file {
    astar_format format;
    output_file file;
} matrix_file;

/* Opens the file, if there is a name, so that a bad one is refused before any long work. Both
 * return false after saying why. Abandon `file` in the end. */
bool matrix_file_open(matrix_file *wanted, const output_settings *asked);

/* Writes the map, or other values in its place. */
bool matrix_file_write(matrix_file *wanted, const astar_map *map, const astar_array *values);

#endif
