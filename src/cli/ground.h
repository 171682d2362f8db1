/* Reads the files of heights and slopes that a map's moves need. */
#ifndef CLI_GROUND_H
#define CLI_GROUND_H

#include "cli/args/settings.h"

typedef struct ground {
    astar_moves moves;
    astar_array elevation;
    double *heights; /* the caller frees these */
} ground;

/* It takes the map's values if those are the heights. False after saying why not. */
bool ground_read(ground *read, astar_map *map, const map_settings *asked);

#endif
