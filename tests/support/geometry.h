/* Distances to walls by brute force: every wall is a unit square about its cell's centre. */
#ifndef SUPPORT_GEOMETRY_H
#define SUPPORT_GEOMETRY_H

#include "support/samples.h"

/* Infinite without walls. */
double distance_to_walls(const astar_grid *grid, astar_point from, astar_point to);

/* The length times the highest cost of the cells entered after the first; infinite where the
 * segment enters a wall, or passes a corner against the rule. */
double reference_segment_cost(const astar_grid *grid, astar_cut_corners rule, astar_point from,
                              astar_point to);

#endif
