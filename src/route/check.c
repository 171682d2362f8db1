/* Checks a path against the grid as it is now. Consecutive points need not be neighbours: the whole
 * straight segment between them must be allowed. */
#include "base/sized.h"
#include "route/route.h"

size_t astar_path_check(const astar_grid *grid, astar_points given, const astar_options *options) {
    astar_options rules = ASTAR_OPTIONS_INIT;
    const astar_point *const points = given.points;
    if (points == NULL || !sized_copy(&rules, options)) {
        return 0;
    }
    const bool is_any_angle = rules.smooth || rules.algorithm == ASTAR_ALGORITHM_THETA;
    const bool needs_straight_steps = rules.neighbours == ASTAR_NEIGHBOURS_4 && !is_any_angle;
    for (size_t i = 0; i < given.count; i++) {
        const astar_point from = points[i > 0 ? i - 1 : 0];
        if (astar_grid_cost(grid, points[i]) == ASTAR_WALL ||
            (needs_straight_steps && from.x != points[i].x && from.y != points[i].y) ||
            !astar_line_of_sight(sight_of(grid, &rules), from, points[i])) {
            return i;
        }
    }
    return given.count;
}
