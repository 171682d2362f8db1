/* The map that the command line names, read or generated, with its world. This file translates the
 * options for the library, and reports what goes wrong. */
#ifndef CLI_LOADED_MAP_H
#define CLI_LOADED_MAP_H

#include "astar/formats.h"
#include "cli/args/settings.h"
#include "render/scene.h"

typedef struct loaded_map {
    const char *name;
    astar_map *map;
    astar_world *world;
    const astar_grid *grid; /* the world's */
    bool generated;
    uint64_t seed;
    astar_cut_corners cut_corners;
    astar_unit unit;
    astar_read_options for_points;
    astar_projection *projection; /* from --crs; else NULL */
    astar_projection *to_degrees; /* for GeoJSON, if the map has a coordinate system */
    astar_ends avoided;
    double yaws[2]; /* at the start and the goal; NAN for none */
    /* These are from the last loaded_map_prepare. */
    const astar_regions *regions;
    const astar_index *index;
} loaded_map;

/* Reads a file as it is. NULL after saying why not. `hint`, if there is one, ends the message
 * about a map that does not exist. */
astar_map *map_file_load(const char *name, const astar_read_options *how, const char *hint);

/* Opens a generator's map, a file, or "-". False after saying why not. Close it either way. */
bool loaded_map_open(loaded_map *opened, const map_settings *asked, const char *name,
                     uint64_t seed);
void loaded_map_close(loaded_map *closed);

/* Builds what the algorithms need, and the regions too if they are `for_many` queries. */
void loaded_map_prepare(loaded_map *loaded, const search_settings *asked, bool for_many);

/* The options for one algorithm of several. Those that it does not take are reset. */
astar_options loaded_map_options(const loaded_map *loaded, astar_options asked,
                                 astar_algorithm algorithm);

/* Why a search cannot be served, or NULL. */
const char *loaded_map_refusal(const loaded_map *loaded, const astar_options *options);

/* Whether a search can be served. If not, it says why. */
bool loaded_map_serves(const loaded_map *loaded, const astar_options *options);

scene loaded_map_scene(const loaded_map *loaded);

#endif
