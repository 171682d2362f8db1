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

/* Catches up with the grid's edits, in time for what they touch. No other thread may be using the
 * regions. After a failure they are stale, and may be refreshed again. */
ASTAR_API astar_status astar_regions_refresh(astar_regions *regions);

/* Whether a wall went up or came down since the regions were found or refreshed. */
ASTAR_API bool astar_regions_are_stale(const astar_regions *regions);

/* Whether a path joined two points at that time. Walls join nothing. */
ASTAR_API bool astar_regions_connect(const astar_regions *regions, astar_point a, astar_point b);

#endif
