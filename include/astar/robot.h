/* Straight lines between cells, and positions in metres. */
#ifndef ASTAR_ROBOT_H
#define ASTAR_ROBOT_H

#include "astar/grid.h"

/* The cost of the straight segment between two cells' centres: its length times the highest cost
 * among the cells that it enters. INFINITY where a wall, the corner rule or the radius forbids it.
 * Theta*, and smoothing under ASTAR_STEP_ENTER, use this. */
ASTAR_API double astar_segment_cost(const astar_grid *grid, astar_cut_corners cut_corners,
                                    astar_point from, astar_point to);

typedef struct astar_position {
    double x;
    double y;
} astar_position;

typedef struct astar_pose {
    double x;
    double y;
    double yaw; /* in radians, from +x toward +y */
} astar_pose;

/* Where a grid lies in the world. A NULL transform stands for the grid's own coordinates, in which
 * a cell's centre is at its x and y. */
typedef struct astar_transform {
    astar_position corner; /* the outer corner of cell 0,0 */
    astar_position right;  /* from one column to the next */
    astar_position down;   /* from one row to the next */
} astar_transform;

/* Places a grid as ROS does: y points up, and `origin` is its bottom-left corner. */
ASTAR_API astar_transform astar_transform_from_origin(astar_pose origin, double resolution,
                                                      int32_t grid_height);

/* The length of a cell's side, in the world's units. */
ASTAR_API double astar_transform_scale(const astar_transform *transform);

/* These two convert a position from the world's coordinates to the grid's, and back. */
ASTAR_API astar_position astar_transform_to_grid(const astar_transform *transform,
                                                 astar_position position);
ASTAR_API astar_position astar_transform_to_world(const astar_transform *transform,
                                                  astar_position position);

/* Finds the cell that holds a position. False if it is off the grid. */
ASTAR_API bool astar_transform_cell(const astar_transform *transform, const astar_grid *grid,
                                    astar_position position, astar_point *cell);

#endif
