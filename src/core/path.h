/* Lists of points, and paths. */
#ifndef CORE_PATH_H
#define CORE_PATH_H

#include "base/array.h"
#include "core/task.h"
#include "geometry/sight.h"
#include "grid/price.h"

typedef struct point_list {
    astar_point *points;
    size_t count;
    size_t capacity;
} point_list;

/* How a path comes to one of its points. Two cells alone do not tell: on a map that wraps, several
 * moves may join them. */
typedef struct path_step {
    astar_point offset; /* As if the map went on beyond its edges. It is 0,0 for a long link. */
    bool is_link;
} path_step;

typedef struct path {
    astar_point *points;
    size_t count;
    size_t capacity;
    path_step *steps; /* One for each point, unless the moves are plain. The first means nothing. */
    size_t step_capacity;
    bool has_steps;
    double cost;
    double length;
} path;

static inline path_step step_to(const path *found, size_t i) {
    const astar_point from = found->points[i - 1];
    const astar_point to = found->points[i];
    return found->has_steps ? found->steps[i] : (path_step){{to.x - from.x, to.y - from.y}, false};
}

static inline bool is_long_link(path_step step) {
    return step.is_link && step.offset.x == 0 && step.offset.y == 0;
}

static inline astar_points points_of(const point_list *list) {
    return (astar_points){list->points, list->count};
}

static inline sight_rules sight_of(const astar_grid *grid, const astar_options *options) {
    return (sight_rules){grid, options->cut_corners, options->step_cost};
}

/* The cost of a straight line on a grid of one cost, in the units of g. */
FORCE_INLINE uint64_t line_cost(const astar_grid *grid, astar_point from, astar_point to) {
    return (uint64_t)(int64_t)(sqrt((double)squared_distance(from, to)) *
                               (double)(int64_t)(STRAIGHT_COST * grid->min_byte));
}

/* Whether such a line is legal, and really has that cost. */
bool astar_line_is_clear(sight_rules rules, astar_point from, astar_point to);

void astar_points_reverse(astar_point *points, size_t count);

/* Whether a caller's points are all on the grid. */
astar_status astar_points_check(const astar_grid *grid, astar_points given);

/* Takes a caller's points, if all are on the grid. On failure the list is as it was. */
astar_status astar_points_copy(point_list *list, const astar_grid *grid,
                               const astar_allocator *memory, astar_points given);

/* Each of these returns false when out of memory. */

bool astar_points_add(point_list *list, const astar_allocator *memory, astar_point point);

bool astar_path_add(path *found, const astar_allocator *memory, astar_point point);

/* Turns the cells that a search joined into its finished path. It fills in the cells that jumps
 * passed over, unless the path runs at any angle, and sets the cost and length. */
bool astar_path_complete(path *found, const search_task *task);

/* Sets the cost and length of a path of single steps, by the terrain. */
void astar_path_measure_steps(path *found, const astar_grid *grid, astar_step_cost step_cost);

#endif
