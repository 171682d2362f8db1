/* The map that the command line names, read or generated, and prepared for searching. The library
 * does the preparation; this file translates the options for it, and reports what goes wrong. */
#ifndef CLI_LOADED_MAP_H
#define CLI_LOADED_MAP_H

#include "cli/args/settings.h"
#include "prepare/prepared_map.h"
#include "render/scene.h"

typedef struct loaded_map {
    const char *name;
    astar_map *map;
    bool generated;
    uint64_t seed;
    astar_cut_corners cut_corners;
    astar_units units; /* of what the user reads and types */
    prepared_map prepared;
    astar_projection *projection; /* from --crs; else NULL */
    astar_projection *to_degrees; /* for GeoJSON, if the map has a coordinate system */
    astar_point *avoided;
    size_t avoided_count;
    double yaws[2]; /* at the start and the goal, in the grid's frame; NAN for none */

    /* These are copied from `prepared`, which owns what they point to. */
    const astar_grid *grid;           /* the one to search */
    const astar_transform *transform; /* NULL if the user counts in cells */
    double unit;                      /* the grid's length of 1, in the user's units */
    const astar_index *index;         /* from the last loaded_map_prepare */
} loaded_map;

/* Reads a file as it is. NULL after saying why not. `hint`, if there is one, ends the message
 * about a map that does not exist. */
astar_map *map_file_load(const char *name, const astar_read_options *how, const char *hint);

/* Opens a generator's map, a file, or "-". False after saying why not. Close it either way. */
bool loaded_map_open(loaded_map *opened, const map_settings *asked, const char *name,
                     uint64_t seed);
void loaded_map_close(loaded_map *closed);

/* Applies --crs to a point that does not state its units. One thread at a time may call this. */
given_point loaded_map_project(const loaded_map *loaded, given_point point);

/* Whether a point is given as a cell, and not in the map's coordinates. */
bool is_in_cells(const loaded_map *loaded, given_point point);

/* Finds a point's cell. False if it is off the map. */
bool loaded_map_cell(const loaded_map *loaded, given_point point, astar_point *cell);

/* Builds its index if that algorithm is asked for, and its regions if they are wanted or useful. */
void loaded_map_prepare(loaded_map *loaded, const search_settings *asked, bool wants_regions);

/* The options for one algorithm, in cells. Those that it does not take are reset. */
astar_options loaded_map_options(const loaded_map *loaded, astar_options asked,
                                 astar_algorithm algorithm);

/* Why a search cannot be served, or NULL. */
const char *loaded_map_refusal(const loaded_map *loaded, const astar_options *options,
                               bool has_lists);

/* Whether a search can be served. If not, it says why. */
bool loaded_map_serves(const loaded_map *loaded, const astar_options *options, bool has_lists);

scene loaded_map_scene(const loaded_map *loaded);

/* Says once which of the options for reading had no effect on these maps. */
void note_idle_map_options(const map_settings *asked, bool any_file, bool any_unknown);

#endif
