/* The vector file of paths that --output asks for. The paths are gathered as GeoJSON, and the
 * library converts them at the end. */
#ifndef CLI_OUTPUT_PATHS_FILE_H
#define CLI_OUTPUT_PATHS_FILE_H

#include "cli/output/record.h"

typedef struct paths_file {
    const char *name;     /* NULL if none is wanted */
    const astar_map *map; /* NULL if the paths are in cells */
    text_buffer features;
    bool has_features;
} paths_file;

/* Checks that the file can be written, before any long work. `loaded` may be NULL. It returns false
 * after saying why not. Close the file either way. */
bool paths_file_open(paths_file *file, const output_settings *asked, const loaded_map *loaded);
void paths_file_close(paths_file *file);

/* Measures a record's path, and prints it as the file needs it. Any thread may call this. */
void paths_file_print(FILE *out, record *entry, astar_planner *planner);

/* Adds text from paths_file_print. */
void paths_file_add(paths_file *file, const char *text, size_t length);

/* False after saying why not. */
bool paths_file_save(paths_file *file);

#endif
