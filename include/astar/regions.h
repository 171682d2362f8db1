/* Connected regions tell which cells can reach each other. Without them, a search for an
 * unreachable goal visits every cell that it can reach. With astar_options.regions, it answers at
 * once. */
#ifndef ASTAR_REGIONS_H
#define ASTAR_REGIONS_H

#include "astar/grid.h"

typedef struct astar_regions astar_regions;

/* Finds the regions under a move rule, in time linear in the cells. */
ASTAR_API astar_status astar_regions_create(const astar_grid *grid, astar_neighbours neighbours,
                                            astar_cut_corners cut_corners, astar_regions **regions);

/* Frees regions. */
ASTAR_API void astar_regions_destroy(astar_regions *regions);

/* Updates the regions after edits of the grid. The time depends on how much the edits changed. No
 * other thread may use the regions meanwhile. After a failure they are stale, and the call may be
 * repeated. */
ASTAR_API astar_status astar_regions_refresh(astar_regions *regions);

/* Whether a wall was added or removed since the regions were created or refreshed. */
ASTAR_API bool astar_regions_are_stale(const astar_regions *regions);

/* Whether a path joined two points when the regions were created or last refreshed. False if either
 * is a wall. With links or slopes, true means only that there may be a path, and a refresh finds
 * all regions anew. */
ASTAR_API bool astar_regions_connect(const astar_regions *regions, astar_point a, astar_point b);

#endif
