/* Lists of points, and paths. */
#ifndef CORE_PATH_H
#define CORE_PATH_H

#include "grid/geometry/sight.h"
#include "grid/points.h"
#include "grid/price.h"
#include "search/task.h"

typedef struct path {
    astar_point *points;
    size_t count;
    size_t capacity;
    bool has_steps; /* Without them, a straight line joins each point to the next. */
    astar_arrival *steps;
    size_t step_capacity;
    bool has_positions; /* Without them, the path runs through the centres of its cells. */
    astar_position *positions;
    size_t position_capacity;
    double cost;
    double length;
} path;

static inline astar_arrival step_to(const path *found, size_t i) {
    const astar_point from = found->points[i - 1];
    const astar_point to = found->points[i];
    return found->has_steps ? found->steps[i]
                            : (astar_arrival){.offset = {to.x - from.x, to.y - from.y}};
}

static inline bool is_long_link(astar_arrival step) {
    return step.is_link && step.offset.x == 0 && step.offset.y == 0;
}

static inline astar_position position_at(const path *found, size_t i) {
    return found->has_positions ? found->positions[i] : centre_of(found->points[i]);
}

/* The line that leads to a point. It may end beyond a joined edge. A long link's has no length. */
typedef struct segment {
    segment_end from;
    segment_end to;
} segment;

static inline segment segment_to(const path *found, size_t i) {
    const astar_arrival step = step_to(found, i);
    const segment_end from = {found->points[i - 1], position_at(found, i - 1)};
    const astar_point end = {from.cell.x + step.offset.x, from.cell.y + step.offset.y};
    const astar_position at = position_at(found, i);
    const segment_end to = {
        end, {at.x + (end.x - found->points[i].x), at.y + (end.y - found->points[i].y)}};
    return (segment){from, is_long_link(step) ? from : to};
}

static inline void path_clear(path *found) {
    found->count = 0;
    found->cost = found->length = 0;
    found->has_steps = found->has_positions = false;
}

static inline void path_swap(path *one, path *other) {
    const path kept = *one;
    *one = *other;
    *other = kept;
}

/* The cost of a straight line on a grid of one cost, in the units of g. */
FORCE_INLINE uint64_t line_cost(const astar_grid *grid, astar_point from, astar_point to) {
    return (uint64_t)(int64_t)(sqrt((double)squared_distance(from, to)) *
                               (double)(int64_t)(STRAIGHT_COST * grid->min_byte));
}

/* Whether such a line is legal, and really has that cost. */
bool astar_line_is_clear(sight_rules rules, astar_point from, astar_point to);

void astar_points_reverse(astar_point *points, size_t count);

void astar_path_free(path *found, const astar_allocator *memory);

/* Takes a caller's points, if all are on the grid. On failure the list is as it was. */
astar_status astar_points_copy(point_list *list, const astar_grid *grid,
                               const astar_allocator *memory, astar_points given);

/* Each of these returns false when out of memory. */

bool astar_path_add(path *found, const astar_allocator *memory, astar_point point);

/* Makes room for this many points, in each array that the path has. */
bool astar_path_reserve(path *found, const astar_allocator *memory, size_t count);

/* Adds a path that begins where this one ends. If this one is empty, it becomes a copy. */
bool astar_path_append(path *found, const astar_allocator *memory, const path *more);

/* Turns the cells that a search joined into its finished path. It fills in the cells that jumps
 * passed over, unless the path runs at any angle, and sets the cost and length. */
bool astar_path_complete(path *found, const search_task *task);

/* Only fills in the cells, on any ground that can be jumped over. */
bool astar_path_fill(path *found, const search_task *task);

/* Sets the cost and length of a path of single steps, by the terrain. */
void astar_path_measure_steps(path *found, const astar_grid *grid, astar_step_cost step_cost);

#endif
