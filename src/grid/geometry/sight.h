/* Line of sight: whether a straight segment is allowed, what it costs, and how near it comes to a
 * wall. Positions are in cells, and a cell's centre is at its own x and y. */
#ifndef GEOMETRY_SIGHT_H
#define GEOMETRY_SIGHT_H

#include "grid/geometry/avoid.h"

#include <math.h>

/* Distances this close count as equal, so that 0.15 m at 0.05 m a cell is exactly 3 cells. */
#define DISTANCE_TOLERANCE 1e-9

typedef struct sight_rules {
    const astar_grid *grid;
    astar_cut_corners cut_corners;
    astar_step_cost step_cost;
    const avoided_cells *avoided; /* NULL if there are none */
} sight_rules;

static inline bool sight_is_plain(sight_rules rules) {
    return grid_is_plain(rules.grid) && rules.avoided == NULL;
}

/* A position and its cell. The cell is given because a position on an edge could belong to either
 * side. */
typedef struct segment_end {
    astar_point cell;
    astar_position at;
} segment_end;

static inline astar_position centre_of(astar_point cell) {
    return (astar_position){cell.x, cell.y};
}

static inline segment_end end_at_centre(astar_point cell) {
    return (segment_end){cell, centre_of(cell)};
}

static inline bool is_at_centre(segment_end end) {
    return end.at.x == end.cell.x && end.at.y == end.cell.y;
}

static inline double distance_between(astar_position a, astar_position b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static inline astar_position position_between(astar_position from, astar_position to,
                                              double share) {
    return (astar_position){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

/* Whether no wall, corner rule or radius forbids the segment between two usable cells. */
bool astar_line_of_sight(sight_rules rules, astar_point from, astar_point to);

/* The cost of such a segment; INFINITY where it is forbidden, or costs more than `max_cost`. */
double astar_price_segment(sight_rules rules, segment_end from, segment_end to, double max_cost);

/* The same under any moves but hexagons. The end may lie beyond an edge that is joined. Unless
 * `climbs` is NULL, the line's rises and falls are added to it. */
double astar_price_line(sight_rules rules, segment_end from, segment_end to, double max_cost,
                        double climbs[2]);

/* Such a line's length on the ground. */
double astar_line_length(const astar_grid *grid, astar_position from, astar_position to);

/* The distance from such a line, or from a step between hexagons, to what a body keeps clear of. It
 * is `limit` if that is less. */
double astar_line_clearance(sight_rules rules, astar_position from, astar_position to,
                            double limit);

/* The distance from a segment to a cell's square that it does not cross. */
double astar_distance_to_wall(astar_position from, astar_position to, astar_point wall);

/* The distance from a segment to the nearest wall, or `limit` if that is less. Where the segment
 * enters a wall, it is some number below 1. */
double astar_segment_clearance(const astar_grid *grid, astar_position from, astar_position to,
                               double limit);

/* The same, to the walls of one row of the grid. */
double astar_row_clearance(const astar_grid *grid, astar_position from, astar_position to,
                           int32_t y, double limit);

/* The least distance from a whole path to any wall. With `keeps_half_a_cell`, the caller promises
 * that it is at least 0.5, so the first point beside a wall settles the answer. */
double astar_path_clearance(const astar_grid *grid, const astar_point *path, size_t count,
                            bool keeps_half_a_cell);

static inline astar_position placed_by(const astar_transform *transform, astar_position position) {
    const double x = position.x + 0.5;
    const double y = position.y + 0.5;
    return (astar_position){transform->corner.x + x * transform->right.x + y * transform->down.x,
                            transform->corner.y + x * transform->right.y + y * transform->down.y};
}

/* The column and row of the cell that holds a position, on the grid or off it. */
astar_position astar_transform_round(const astar_transform *transform, astar_position position);

#endif
