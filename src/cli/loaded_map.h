/* A map made ready for searching: loaded or generated, inflated, and with its units and rules. */
#ifndef CLI_LOADED_MAP_H
#define CLI_LOADED_MAP_H

#include "cli/args/settings.h"
#include "render/scene.h"

typedef struct loaded_map {
    const char *name;
    astar_map *map;
    astar_grid *inflated;   /* NULL without a radius or a margin */
    const astar_grid *grid; /* the one to search */
    bool generated;
    uint64_t seed;
    astar_cut_corners cut_corners;
    bool metric;
    double unit; /* the length of a cell in what the user reads and types */
    astar_regions *regions;
    astar_index *index;
} loaded_map;

/* Opens a generator's map, a file, or "-". False after saying why not. Close it either way. */
bool loaded_map_open(loaded_map *opened, const settings *asked, const char *name, uint64_t seed);
void loaded_map_close(loaded_map *closed);

/* Inflates it again after an edit of its map. */
void loaded_map_inflate(loaded_map *edited, const settings *asked);

/* Builds its index if that algorithm is asked for and can serve. */
void loaded_map_prepare_index(loaded_map *indexed, const settings *asked);

/* The options for one algorithm here, less those that it has no use for. */
astar_options loaded_map_options(const loaded_map *loaded, const settings *asked,
                                 astar_algorithm algorithm);

/* Whether a search can be served. If not, it says why. */
bool loaded_map_serves(const loaded_map *loaded, const astar_options *options);

/* Whether writing to `name` would replace one of the map's own files. If so, it says so. */
bool loaded_map_is_read_from(const loaded_map *loaded, const char *name);

scene loaded_map_scene(const loaded_map *loaded);

#endif
