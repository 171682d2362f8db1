/* Straight segments between cells' centres: what they cross, and how near they come to a wall. */
#ifndef GEOMETRY_SIGHT_H
#define GEOMETRY_SIGHT_H

#include "astar/grid.h"

#include <stddef.h>

/* Distances this close count as equal, so that 0.15 m at 0.05 m a cell is exactly 3 cells. */
#define DISTANCE_TOLERANCE 1e-9

/* The highest cost among the cells entered between two usable cells, or ASTAR_WALL where a wall,
 * a cost above `dearest`, the corner rule or the radius forbids the segment. */
uint8_t astar_line_of_sight(const astar_grid *grid, astar_cut_corners cut_corners, astar_point from,
                            astar_point to, uint8_t dearest);

/* The distance from a segment to the nearest wall, or `limit` if that is less. Where the segment
 * enters a wall, it is some number below 1. */
double astar_segment_clearance(const astar_grid *grid, astar_point from, astar_point to,
                               double limit);

/* The same, to the walls of one row of the grid. */
double astar_row_clearance(const astar_grid *grid, astar_point from, astar_point to, int32_t y,
                           double limit);

/* The same for a whole path, to any wall. `keeps_half_a_cell` is a promise that allows an early
 * answer. */
double astar_path_clearance(const astar_grid *grid, const astar_point *path, size_t count,
                            bool keeps_half_a_cell);

#endif
