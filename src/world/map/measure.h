/* How a map is measured: in which units, and with which lengths of step. */
#ifndef MAP_MEASURE_H
#define MAP_MEASURE_H

#include "astar/io.h"

/* A projection's scale is a length on it over the true one. */
typedef struct map_scale {
    double lowest;
    double highest;
    bool depends_on_row; /* and on nothing else */
} map_scale;

/* What takes a library of geography. A map gets this together with its coordinate system. */
typedef struct astar_geodesy {
    astar_status (*measure_rows)(const astar_map *map, astar_step_lengths *rows,
                                 astar_error *error);
    /* False if the map is not projected, or its scale cannot be found. */
    bool (*measure_scale)(const astar_map *map, map_scale *scale);
} astar_geodesy;

typedef struct measures {
    astar_moves moves;
    bool are_new;             /* The map's grid has other moves. */
    astar_step_lengths *rows; /* The moves may point to these. The caller frees them. */
    astar_units units;
    double cell_length;
    double full_turn;
} measures;

/* Completes some moves, or those of the map's grid if they are NULL. `notes` gets the warnings. */
astar_status astar_map_measure(const astar_map *map, const astar_moves *moves, astar_units units,
                               const astar_read_options *notes, measures *made, astar_error *error);

#endif
