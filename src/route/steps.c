#include "route/steps.h"

#include "geometry/yaw.h"
#include "textbook/moves.h"

#include <string.h>

/* The distance between two rows of hexagons. */
#define HEXAGON_ROW_PITCH 0.8660254037844386

/* The move from point `i` to the next. */
static uint32_t move_at(stepped_path route, size_t i) {
    return move_by(step_to(route.found, i + 1).offset);
}

/* The yaw of a move in the grid's frame, from -pi to pi. */
static double yaw_of_move(const astar_grid *grid, astar_point from, uint32_t move) {
    return grid_is_hexagonal(grid) || grid->ground->angles != NULL
               ? remainder(astar_move_degrees(grid, from, move), 360) / 360 * WHOLE_TURN
               : atan2(MOVE_Y[move], MOVE_X[move]);
}

size_t astar_steps_turns(stepped_path route) {
    size_t turns = 0;
    double heading = NAN;
    for (size_t i = 0; i + 1 < route.found->count; i++) {
        const uint32_t move = move_at(route, i);
        if (move != LINK_MOVE) {
            const double yaw = grid_is_hexagonal(route.grid)
                                   ? yaw_of_move(route.grid, route.found->points[i], move)
                                   : move;
            turns += fabs(yaw - heading) > DISTANCE_TOLERANCE;
            heading = yaw;
        }
    }
    return turns;
}

/* Whether a move stays on the map, so that a straight line joins its two cells. */
static bool is_line(stepped_path route, size_t i, uint32_t move) {
    const astar_point from = route.found->points[i];
    return move != LINK_MOVE &&
           astar_grid_contains(route.grid,
                               (astar_point){from.x + MOVE_X[move], from.y + MOVE_Y[move]});
}

/* The heading before the first step, which shows where a path begins with a link. */
static double first_yaw(stepped_path route) {
    if (route.options->start_yaw != NULL) {
        return *route.options->start_yaw;
    }
    for (size_t i = 0; i + 1 < route.found->count; i++) {
        if (move_at(route, i) != LINK_MOVE) {
            return yaw_of_move(route.grid, route.found->points[i], move_at(route, i));
        }
    }
    return 0;
}

static double world_length(const astar_grid *grid, const astar_transform *transform, int32_t row,
                           uint32_t move) {
    return grid->ground->given.lengths != NULL
               ? lengths_in_row(grid->ground, row)[move] / STRAIGHT_COST
               : hypot(MOVE_X[move], MOVE_Y[move]) * astar_transform_scale(transform);
}

double astar_steps_poses(stepped_path route, const astar_transform *transform, double spacing,
                         astar_pose *poses) {
    const astar_point *const points = route.found->points;
    const size_t last = route.found->count - 1;
    double count = 1;
    double yaw = yaw_to_world(transform, first_yaw(route));
    for (size_t first = 0, end = 0; first < last; first = end) {
        const uint32_t move = move_at(route, first);
        double longest = 0;
        while (spacing > 0 && end < last && move_at(route, end) == move &&
               is_line(route, end, move)) {
            longest = fmax(longest, world_length(route.grid, transform, points[end].y, move));
            end++;
        }
        const double pieces =
            end > first
                ? MAX(ceil(longest * (double)(end - first) / spacing * (1 - DISTANCE_TOLERANCE)), 1)
                : 1;
        end = MAX(end, first + 1);
        count += pieces;
        if (move != LINK_MOVE) {
            yaw = yaw_to_world(transform, yaw_of_move(route.grid, points[first], move));
        }
        const astar_position from = astar_transform_to_world(transform, centre_of(points[first]));
        const astar_position to = astar_transform_to_world(transform, centre_of(points[end]));
        for (size_t piece = 0; poses != NULL && piece < (size_t)pieces; piece++) {
            const double fraction = (double)piece / pieces;
            *poses++ = (astar_pose){from.x + fraction * (to.x - from.x),
                                    from.y + fraction * (to.y - from.y), yaw};
        }
    }
    if (poses != NULL) {
        const astar_position end = astar_transform_to_world(transform, centre_of(points[last]));
        *poses = (astar_pose){end.x, end.y, yaw};
    }
    return count;
}

/* A cell's centre, where a step has the length 1. The cell may lie off the map. */
static astar_position true_centre(astar_hex hex, astar_point cell) {
    if (hex == ASTAR_HEX_NONE) {
        return centre_of(cell);
    }
    const double shift = hex_is_shifted(hex, cell) ? 0.5 : 0;
    return has_hex_rows(hex) ? (astar_position){cell.x + shift, cell.y * HEXAGON_ROW_PITCH}
                             : (astar_position){cell.x * HEXAGON_ROW_PITCH, cell.y + shift};
}

/* A hexagon's three pairs of sides are alike, so the point is mirrored to face one of them. */
static double distance_to_cell(astar_hex hex, astar_position point, astar_point cell) {
    const astar_position centre = true_centre(hex, cell);
    const double across = fabs(point.x - centre.x);
    const double down = fabs(point.y - centre.y);
    if (hex == ASTAR_HEX_NONE) {
        return hypot(MAX(across - 0.5, 0), MAX(down - 0.5, 0));
    }
    const double ahead = has_hex_rows(hex) ? across : down;
    const double aside = has_hex_rows(hex) ? down : across;
    const double mirrored = 0.5 * ahead + HEXAGON_ROW_PITCH * aside;
    const double along = mirrored > ahead ? fabs(HEXAGON_ROW_PITCH * ahead - 0.5 * aside) : aside;
    return hypot(MAX(MAX(ahead, mirrored) - 0.5, 0), MAX(along - 0.25 / HEXAGON_ROW_PITCH, 0));
}

/* Looks at the walls in one row from `left` to `right`, which may lie beyond a joined edge. */
static double nearest_in_row(const astar_grid *grid, astar_position point, int32_t y, int32_t left,
                             int32_t right, double least) {
    const uint8_t *const row = astar_grid_row(grid, wrapped(y, grid->height));
    for (int32_t x = left; x <= right;) {
        const uint8_t *const first = row + wrapped(x, grid->width);
        const int32_t count = MIN(right - x + 1, (int32_t)(row + grid->width - first));
        const uint8_t *const wall = memchr(first, ASTAR_WALL, (size_t)count);
        x += wall != NULL ? (int32_t)(wall - first) + 1 : count;
        if (wall != NULL) {
            least = fmin(least,
                         distance_to_cell(grid->ground->given.hex, point, (astar_point){x - 1, y}));
        }
    }
    return least;
}

/* The distance from a point near a cell to the nearest wall, if that is below `least`. */
static double clearance_at(const astar_grid *grid, astar_position point, astar_point cell,
                           double least) {
    for (int32_t rows = 0; rows <= grid->height && (rows - 3) * HEXAGON_ROW_PITCH < least; rows++) {
        for (int32_t y = cell.y - rows; y <= cell.y + rows; y += MAX(2 * rows, 1)) {
            const int32_t reach = (int32_t)MIN(least / HEXAGON_ROW_PITCH + 3, grid->width);
            const bool wraps = grid_wraps(grid, ASTAR_WRAP_X);
            if (grid_wraps(grid, ASTAR_WRAP_Y) || (y >= 0 && y < grid->height)) {
                least = nearest_in_row(
                    grid, point, y, wraps ? cell.x - reach : MAX(cell.x - reach, 0),
                    wraps ? cell.x + reach : MIN(cell.x + reach, grid->width - 1), least);
            }
        }
    }
    return least;
}

/* A step comes nearest to a cell's corner at an end or in its middle. For a knight's move, that is
 * at a whole number of tenths of its length. */
double astar_steps_clearance(stepped_path route) {
    const astar_grid *const grid = route.grid;
    const astar_hex hex = grid->ground->given.hex;
    double least = HUGE_VAL;
    for (size_t i = 0; i < route.found->count && astar_grid_count(grid, ASTAR_WALL) > 0; i++) {
        const astar_point cell = route.found->points[i];
        const uint32_t move = i + 1 < route.found->count ? move_at(route, i) : LINK_MOVE;
        const astar_position from = true_centre(hex, cell);
        least = clearance_at(grid, from, cell, least);
        if (move == LINK_MOVE) {
            continue;
        }
        const astar_position to =
            true_centre(hex, (astar_point){cell.x + MOVE_X[move], cell.y + MOVE_Y[move]});
        const int32_t parts = move < DIRECTION_COUNT ? 2 : 10;
        for (int32_t part = 1; part < parts; part++) {
            const astar_position between = {from.x + (to.x - from.x) * part / parts,
                                            from.y + (to.y - from.y) * part / parts};
            least = clearance_at(grid, between, cell, least);
        }
    }
    return least;
}
