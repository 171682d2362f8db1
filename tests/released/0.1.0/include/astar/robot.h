/* For robots: a body with a radius, straight lines between cells, and positions in metres. */
#ifndef ASTAR_ROBOT_H
#define ASTAR_ROBOT_H

#include "astar/grid.h"

/* Makes the grid on which a disc's centre may move, in time linear in the cells. Both distances
 * are in cells. A cell is usable when its centre is at least `radius` from every point of every
 * wall; the grid's edge is no wall. Within `margin` beyond that, its cost is multiplied by a factor
 * that falls from 5 to 1. Every path planned on the result keeps the radius at every point. The
 * result does not depend on `grid`, which must not itself be inflated. */
ASTAR_API astar_status astar_grid_inflate(const astar_grid *grid, double radius, double margin,
                                          astar_grid **inflated);

/* The cost of the straight segment between two cells' centres: its length times the highest cost
 * among the cells that it enters. INFINITY where a wall, the corner rule or the radius forbids it.
 * Smoothing and Theta* use this test. */
ASTAR_API double astar_segment_cost(const astar_grid *grid, astar_cut_corners cut_corners,
                                    astar_point from, astar_point to);

typedef struct astar_position {
    double x;
    double y;
} astar_position;

/* Where a grid lies in the world, by the convention of ROS: y points up. */
typedef struct astar_frame {
    double resolution;     /* metres a cell */
    astar_position origin; /* the outer corner of the bottom-left cell */
    double yaw;            /* radians, anticlockwise about the origin */
} astar_frame;

/* Finds the cell that holds a position in metres. False if it is off the grid. */
ASTAR_API bool astar_frame_cell(const astar_frame *frame, const astar_grid *grid,
                                astar_position position, astar_point *cell);

/* The position of a cell's centre, in metres. */
ASTAR_API astar_position astar_frame_position(const astar_frame *frame, const astar_grid *grid,
                                              astar_point cell);

#endif
