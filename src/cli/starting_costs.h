/* The ends of a field that --from-costs or --to-costs gives: a matrix or raster of their costs. */
#ifndef CLI_STARTING_COSTS_H
#define CLI_STARTING_COSTS_H

#include "cli/loaded_map.h"

/* The cells that have a number, row by row. */
typedef struct starting_costs {
    astar_point *cells;
    double *costs; /* in the library's units */
    size_t count;
} starting_costs;

/* False after saying what is wrong. Free them either way. */
bool starting_costs_read(starting_costs *made, const char *name, const loaded_map *loaded,
                         const map_settings *asked);
void starting_costs_free(starting_costs *freed);

#endif
