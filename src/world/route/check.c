/* Checks a path against the grid as it is now. */
#include "search/textbook/grid_search.h"
#include "world/route/route.h"

static bool is_move(const search_task *task, astar_point from, astar_point to) {
    edge edges[MAX_EDGES_BETWEEN];
    return same_point(from, to) || astar_edges_between(move_rules_of(task), from, to, edges) > 0;
}

/* Where edges are joined, the points do not say which way round a line goes. */
static bool is_line(const search_task *task, astar_point from, astar_point to) {
    const astar_grid *const grid = task->grid;
    bool is_clear = false;
    for (int32_t i = 0; !is_clear && i < 9; i++) {
        const astar_point end = {to.x + ((i + 1) % 3 - 1) * grid->width,
                                 to.y + ((i / 3 + 1) % 3 - 1) * grid->height};
        is_clear = same_point(grid_wrap(grid, end), to) &&
                   astar_price_line(sight_of(task), end_at_centre(from), end_at_centre(end),
                                    HUGE_VAL, NULL) < HUGE_VAL;
    }
    return is_clear;
}

/* On the plain grid two points need not be neighbours, if the whole line between them is clear. */
static bool is_legal(const search_task *task, astar_point from, astar_point to) {
    const astar_options *const rules = task->options;
    const bool is_any_angle = rules->smooth || rules->algorithm == ASTAR_ALGORITHM_THETA;
    if (task->features != 0) {
        return is_move(task, from, to) ||
               (is_any_angle && !grid_is_hexagonal(task->grid) && is_line(task, from, to));
    }
    const bool must_be_straight = rules->neighbours == ASTAR_NEIGHBOURS_4 && !is_any_angle;
    return !(must_be_straight && from.x != to.x && from.y != to.y) &&
           astar_line_of_sight(sight_of(task), from, to);
}

size_t astar_path_check(const astar_grid *grid, astar_points given, const astar_options *options) {
    astar_options rules = options != NULL ? *options : (astar_options)ASTAR_OPTIONS_INIT;
    if (rules.neighbours == ASTAR_NEIGHBOURS_ANY) {
        return 0; /* Cells do not tell where such a path runs. */
    }
    const astar_point *const points = given.points;
    if (points == NULL || given.count == 0 ||
        !move_rule_is_valid(rules.neighbours, rules.cut_corners)) {
        return 0;
    }
    const astar_points ends[] = {
        {points, astar_grid_contains(grid, points[0])},
        {points + given.count - 1, astar_grid_contains(grid, points[given.count - 1])},
        {rules.via.points, astar_points_check(grid, rules.via) == ASTAR_OK ? rules.via.count : 0}};
    avoided_cells avoided = {0};
    const bool is_ready = astar_avoid_set(&avoided, grid, &grid->memory, rules.avoid, 0, ends,
                                          COUNT_OF(ends)) == ASTAR_OK;
    const search_task task = {.grid = grid,
                              .options = &rules,
                              .features = features_of(grid, &rules),
                              .avoided = avoided_if_any(&avoided)};
    size_t legal = 0;
    while (is_ready && legal < given.count && astar_grid_cost(grid, points[legal]) != ASTAR_WALL &&
           is_legal(&task, points[legal > 0 ? legal - 1 : 0], points[legal])) {
        legal++;
    }
    astar_avoid_free(&avoided, &grid->memory);
    return legal;
}
