/* What can be done with a path once it is found: smoothing, exact ends, turns and poses. */
#ifndef ROUTE_ROUTE_H
#define ROUTE_ROUTE_H

#include "search/frame.h"
#include "search/path.h"

/* Scratch memory for smoothing. It starts as zeros. */
typedef struct smoothing_space {
    struct waypoint *waypoints;
    size_t waypoint_capacity;
    double *costs_so_far;
    size_t costs_capacity;
    path piece;
    struct knot *knots;
    size_t knot_capacity;
} smoothing_space;

typedef enum smoothing_effort {
    PULL_TAUT,   /* shortens the path, which still passes each obstacle on the same side */
    SMOOTH_FULLY /* also tries the other side, and drops waypoints that are too close */
} smoothing_effort;

/* Those of these functions that return a bool return false when they are out of memory. */

/* Turns a path into a few waypoints that cost no more. If it has steps, none may be a link, and its
 * points go on beyond any joined edge. */
bool astar_path_smooth(path *found, sight_rules rules, smoothing_effort effort,
                       smoothing_space *space, const astar_allocator *memory);

/* Writes a smoothed copy of a path that has steps. It keeps the links and the via points, and so
 * many steps at the start and at the goal. */
bool astar_path_straighten(const path *found, sight_rules rules, const size_t kept[2],
                           path *smoothed, smoothing_space *space, const astar_allocator *memory);

/* Lets a smoothed path bend anywhere, also between the cells' centres, wherever that is cheaper. It
 * keeps the ends, the links, the via points and so many steps at the start. */
bool astar_path_refine(path *found, sight_rules rules, size_t kept, astar_points via,
                       smoothing_space *space, const astar_allocator *memory);

/* Moves the start (0) or the goal (1) to a position in its cell, if a legal path is left. */
bool astar_path_move_end(path *found, sight_rules rules, size_t end, astar_position to,
                         const astar_allocator *memory, bool *is_moved);

/* How far a path with steps turns, in right angles. Each of the yaws at its ends may be NULL. */
double astar_path_turning(const path *found, const astar_grid *grid, astar_neighbours neighbours,
                          const double *const yaws[2]);

static inline bool is_turn(astar_position before, astar_position after) {
    return fabs(before.x * after.y - before.y * after.x) > DISTANCE_TOLERANCE ||
           before.x * after.x + before.y * after.y < 0;
}

size_t astar_path_turns(const path *found, const astar_grid *grid);

/* The line that leads to a point, as a vector in cells. On hexagons, it has its true direction. */
astar_position astar_path_heading(const path *found, const astar_grid *grid, size_t i);

/* Adds up the rises and the falls. */
void astar_path_climbs(const path *found, sight_rules rules, double climbs[2]);

/* Counts a path's poses, and writes them unless `poses` is NULL. The count is a double, because a
 * tiny spacing could overflow an integer. */
double astar_path_poses(const path *found, const astar_grid *grid, const frame *units,
                        const double *const yaws[2], double spacing, astar_pose *poses);

/* The same for the positions of astar_planner_lines. */
size_t astar_path_lines(const path *found, const astar_grid *grid, const frame *units,
                        astar_position *lines);

#endif
