/* Connected regions: which cells can reach each other. With astar_options.regions, a search answers
 * an unreachable goal at once, where it would otherwise flood all that it can reach. */
#ifndef ASTAR_REGIONS_H
#define ASTAR_REGIONS_H

#include "astar/grid.h"

typedef struct astar_regions astar_regions;

/* Finds the regions under a move rule, in time linear in the cells. */
ASTAR_API astar_status astar_regions_create(const astar_grid *grid, astar_neighbours neighbours,
                                            astar_cut_corners cut_corners, astar_regions **regions);

/* Frees regions. */
ASTAR_API void astar_regions_destroy(astar_regions *regions);

/* Whether the grid was edited since the regions were found. */
ASTAR_API bool astar_regions_are_stale(const astar_regions *regions);

/* Whether a path joined two points when the regions were found. Walls join nothing. */
ASTAR_API bool astar_regions_connect(const astar_regions *regions, astar_point a, astar_point b);

#endif
