/* A found path, and its making. */
#ifndef CORE_PATH_H
#define CORE_PATH_H

#include "core/search.h"
#include "geometry/sight.h"

typedef struct point_list {
    astar_point *points;
    size_t count;
    size_t capacity;
} point_list;

typedef struct path {
    astar_point *points;
    size_t count;
    size_t capacity;
    double cost;
    double length;
} path;

static inline astar_points points_of(const point_list *list) {
    return (astar_points){list->points, list->count};
}

static inline sight_rules sight_of(const astar_grid *grid, const astar_options *options) {
    return (sight_rules){grid, options->cut_corners, options->step_cost};
}

void astar_points_reverse(astar_point *points, size_t count);

/* Takes a caller's points, if all are on the grid. On failure the list is as it was. */
astar_status astar_points_copy(point_list *list, const astar_grid *grid,
                               const astar_allocator *memory, astar_points given);

/* Each of these returns false when out of memory. */

bool astar_points_add(point_list *list, const astar_allocator *memory, astar_point point);

/* Appends `end` and its parents, back to a start. */
bool astar_path_add_parents(path *found, search *state, astar_point end);

/* Fills in every cell between points that canonical legs join, and measures the path. */
bool astar_path_fill_in(path *found, const search *state);

/* The path to `end`, with every cell that a jump passed over; or with its parents alone. */
bool astar_path_trace_cells(path *found, search *state, astar_point end);
bool astar_path_trace_waypoints(path *found, search *state, astar_point end);

/* These set the cost and length: of single steps on the terrain, or of any straight segments. */
void astar_path_measure_steps(path *found, const astar_grid *grid, astar_step_cost step_cost);
void astar_path_measure(path *found, sight_rules rules);

#endif
