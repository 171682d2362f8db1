/* Holding a path to the grid as it is now. */
#include "base/sized.h"
#include "route/route.h"

size_t astar_path_check(const astar_grid *grid, astar_points path_given,
                        const astar_options *options) {
    astar_options rules = ASTAR_OPTIONS_INIT;
    const astar_point *const points = path_given.points;
    if (points == NULL || !sized_copy(&rules, options)) {
        return 0;
    }
    const bool is_any_angle = rules.smooth || rules.algorithm == ASTAR_ALGORITHM_THETA;
    const bool is_straight = rules.neighbours == ASTAR_NEIGHBOURS_4 && !is_any_angle;
    for (size_t i = 0; i < path_given.count; i++) {
        const astar_point from = points[i > 0 ? i - 1 : 0];
        if (astar_grid_cost(grid, points[i]) == ASTAR_WALL ||
            (is_straight && from.x != points[i].x && from.y != points[i].y) ||
            !astar_line_of_sight(sight_of(grid, &rules), from, points[i])) {
            return i;
        }
    }
    return path_given.count;
}
