/* Straight segments between cells' centres: what they cross, and how near they come to a wall. */
#ifndef GRID_SIGHT_H
#define GRID_SIGHT_H

#include "astar/grid.h"

#include <stddef.h>

/* Distances this close count as equal, so that 0.15 m at 0.05 m a cell is exactly 3 cells. */
#define DISTANCE_TOLERANCE 1e-9

/* The highest cost among the cells entered between two usable cells, or ASTAR_WALL where a wall,
 * the corner rule or the radius forbids the segment. */
uint8_t astar_line_of_sight(const astar_grid *grid, astar_cut_corners cut_corners, astar_point from,
                            astar_point to);

/* The distance from a segment that enters no wall to the nearest one, or `limit` if that is less.
 */
double astar_segment_clearance(const astar_grid *grid, astar_point from, astar_point to,
                               double limit);

/* The same for a whole path. `keeps_half_a_cell` is a promise that allows an early answer. */
double astar_path_clearance(const astar_grid *grid, const astar_point *path, size_t count,
                            bool keeps_half_a_cell);

#endif
