/* Checks a path against the grid as it is now. */
#include "base/sized.h"
#include "route/route.h"
#include "textbook/moves.h"

static bool is_among(astar_points points, astar_point cell) {
    for (size_t i = 0; points.points != NULL && i < points.count; i++) {
        if (same_point(points.points[i], cell)) {
            return true;
        }
    }
    return false;
}

static bool may_enter(const astar_options *rules, astar_points whole, astar_point cell) {
    return !is_among(rules->avoid, cell) || same_point(cell, whole.points[0]) ||
           same_point(cell, whole.points[whole.count - 1]) || is_among(rules->via, cell);
}

static bool is_move(const astar_grid *grid, const astar_options *rules, astar_points whole,
                    astar_point from, astar_point to) {
    edge edges[MAX_EDGES_BETWEEN];
    const size_t count =
        may_enter(rules, whole, to) ? astar_edges_between(grid, rules, NULL, from, to, edges) : 0;
    for (const edge *step = edges; step < edges + count; step++) {
        const bool is_knight =
            is_knight_move(step->move) && find_link(&grid->links, step->from, step->to) == 0;
        bool is_allowed = true;
        for (size_t i = 0; is_knight && i < 2; i++) {
            const direction way = KNIGHT_CROSSES[step->move - DIRECTION_COUNT][i];
            is_allowed &= may_enter(rules, whole, point_after_move(grid, from, way));
        }
        if (is_allowed) {
            return true;
        }
    }
    return same_point(from, to);
}

/* On the plain grid two points need not be neighbours, if the whole line between them is clear. */
static bool is_line(const astar_grid *grid, const astar_options *rules, astar_point from,
                    astar_point to) {
    const bool is_any_angle = rules->smooth || rules->algorithm == ASTAR_ALGORITHM_THETA;
    const bool must_be_straight = rules->neighbours == ASTAR_NEIGHBOURS_4 && !is_any_angle;
    return !(must_be_straight && from.x != to.x && from.y != to.y) &&
           astar_line_of_sight(sight_of(grid, rules), from, to);
}

size_t astar_path_check(const astar_grid *grid, astar_points given, const astar_options *options) {
    astar_options rules = ASTAR_OPTIONS_INIT;
    const astar_point *const points = given.points;
    if (points == NULL || !sized_copy(&rules, options)) {
        return 0;
    }
    const bool is_plain = has_plain_moves(grid, &rules);
    if (!is_plain && !move_rule_is_valid(rules.neighbours, rules.cut_corners)) {
        return 0;
    }
    for (size_t i = 0; i < given.count; i++) {
        const astar_point from = points[i > 0 ? i - 1 : 0];
        if (astar_grid_cost(grid, points[i]) == ASTAR_WALL ||
            !(is_plain ? is_line(grid, &rules, from, points[i])
                       : is_move(grid, &rules, given, from, points[i]))) {
            return i;
        }
    }
    return given.count;
}
