/* For robots: a body with a radius, straight lines between cells, and positions in metres. */
#ifndef ASTAR_ROBOT_H
#define ASTAR_ROBOT_H

#include "astar/grid.h"

/* Makes the grid of cells where the centre of a round robot may be, in time linear in the cells.
 * `radius` and `margin` are in cells.
 *
 * A cell is usable when its centre is at least `radius` from every point of every wall. The grid's
 * edge does not count as a wall. Every point of a path on the new grid keeps that distance too. For
 * `margin` cells beyond the radius, costs are multiplied by a factor that falls from 5 to 1.
 *
 * `grid` must not be a derived grid. The new grid is independent of it. For one that follows later
 * edits, see astar/unit.h. */
ASTAR_API astar_status astar_grid_inflate(const astar_grid *grid, double radius, double margin,
                                          astar_grid **inflated);

/* The cost of the straight segment between two cells' centres: its length times the highest cost
 * among the cells that it enters. INFINITY where a wall, the corner rule or the radius forbids it.
 * Theta*, and smoothing under ASTAR_STEP_ENTER, use this. */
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

/* Where a grid lies in the world, by the convention of rasters. It is more general than a frame. A
 * NULL transform stands for the grid's own coordinates, in which a cell's centre is at its x and
 * y. */
typedef struct astar_transform {
    astar_position corner; /* the outer corner of cell 0,0 */
    astar_position right;  /* from one column to the next */
    astar_position down;   /* from one row to the next */
} astar_transform;

/* The transform that places a grid as this frame does. */
ASTAR_API astar_transform astar_frame_transform(const astar_frame *frame, int32_t grid_height);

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
