/* The ends of a field that --from-costs or --to-costs gives: a matrix or raster of their costs. */
#ifndef CLI_STARTING_COSTS_H
#define CLI_STARTING_COSTS_H

#include "cli/loaded_map.h"

/* Lists the cells that have a number, row by row. False after saying what is wrong. Free the cells
 * and the costs either way. */
bool starting_costs_read(astar_ends *made, const char *name, const loaded_map *loaded,
                         const map_settings *asked);

#endif
