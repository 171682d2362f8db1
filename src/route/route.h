/* What can be done with a path once it is found: smoothing, exact ends, turns and poses. */
#ifndef ROUTE_ROUTE_H
#define ROUTE_ROUTE_H

#include "core/path.h"

/* Scratch memory for smoothing. It starts as zeros. */
typedef struct smoothing_space {
    struct waypoint *waypoints;
    size_t waypoint_capacity;
    double *costs_so_far;
    size_t costs_capacity;
} smoothing_space;

typedef enum smoothing_effort {
    PULL_TAUT,   /* shortens the path, which still passes each obstacle on the same side */
    SMOOTH_FULLY /* also tries the other side, and drops waypoints that are too close */
} smoothing_effort;

/* Turns a path into a few waypoints that cost no more. False when out of memory. */
bool astar_path_smooth(path *found, sight_rules rules, smoothing_effort effort,
                       smoothing_space *space, const astar_allocator *memory);

/* Positions that take the place of a path's first and last cell. */
typedef struct exact_ends {
    bool is_used[2];
    astar_position at[2];
} exact_ends;

static inline segment_end path_end_at(const path *found, const exact_ends *exact, size_t i) {
    const size_t end = i > 0;
    const bool is_exact = (i == 0 || i + 1 == found->count) && exact->is_used[end];
    return (segment_end){found->points[i], is_exact ? exact->at[end] : centre_of(found->points[i])};
}

/* Moves the start (0) or the goal (1) to a position in its cell, if a legal path is left. The path
 * needs room for two more points. */
void astar_path_move_end(path *found, sight_rules rules, exact_ends *exact, size_t end,
                         astar_position to);

size_t astar_path_turns(const path *found, const exact_ends *exact);

/* Counts a path's poses, and writes them unless `poses` is NULL. The count is a double, because a
 * tiny spacing could overflow an integer. */
double astar_path_poses(const path *found, const exact_ends *exact,
                        const astar_transform *transform, double spacing, astar_pose *poses);

#endif
