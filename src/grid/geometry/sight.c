#include "grid/geometry/sight.h"

#include "grid/geometry/walk.h"

/* Enters the next cell. False where a wall or the corner rule forbids that. */
FORCE_INLINE bool enter_next_cell(walk *along, const uint8_t *terrain,
                                  astar_cut_corners cut_corners) {
    if (along->error == 0 &&
        !corner_is_passable(cut_corners, terrain[along->cell + along->step_x] != ASTAR_WALL,
                            terrain[along->cell + along->step_y] != ASTAR_WALL)) {
        return false;
    }
    walk_on(along);
    return terrain[along->cell] != ASTAR_WALL;
}

/* Checks that the segment keeps the radius from the walls in the rows around a cell. It skips the
 * rows before `*next_row`, which earlier cells of the walk have checked. */
static bool keeps_radius_around(const astar_grid *grid, astar_position from, astar_position to,
                                uint32_t cell, int32_t *next_row) {
    const int32_t y = (int32_t)(cell / grid->stride) - 1;
    const bool downward = to.y > from.y;
    const int32_t bottom = grid->height - 1;
    const int32_t reach = (int32_t)MIN(grid->radius + 1, ASTAR_MAX_SIDE);
    const int32_t middle = downward ? y : bottom - y; /* rows count in the walk's direction */
    for (*next_row = MAX(*next_row, middle - reach); *next_row <= MIN(middle + reach, bottom);
         ++*next_row) {
        if (astar_row_clearance(grid, from, to, downward ? *next_row : bottom - *next_row,
                                grid->radius) < grid->radius - DISTANCE_TOLERANCE) {
            return false;
        }
    }
    return true;
}

FORCE_INLINE bool is_clear(sight_rules rules, segment_end from, segment_end to) {
    const astar_grid *const grid = rules.grid;
    const bool has_radius = grid->radius > 0;
    int32_t next_row = 0;
    for (walk along = walk_between(grid, from, to);;) {
        if (has_radius && is_near_walls(grid, along.cell) &&
            !keeps_radius_around(grid, from.at, to.at, along.cell, &next_row)) {
            return false;
        }
        if (along.cell == along.last) {
            return true;
        }
        if (!enter_next_cell(&along, grid->terrain.bytes, rules.cut_corners)) {
            return false;
        }
    }
}

/* Whether the segment touches a wall, even at a corner. A wide segment is tested row by row and a
 * tall one column by column, many cells at a time. The place where it leaves each row is a
 * fixed-point number. The rounding error stays below EPSILON, and a segment that misses a corner
 * misses it by more than that. */
static bool touches_wall(const astar_grid *grid, astar_point from, astar_point to) {
    enum {
        FRACTION_BITS = 40,
        EPSILON = 1 << 20
    };
    const int32_t dx = to.x - from.x;
    const int32_t dy = to.y - from.y;
    const bool is_wide = abs(dx) >= abs(dy);
    const direction toward[2] = {dy > 0 ? SOUTH : NORTH, dx > 0 ? EAST : WEST};
    const direction way = toward[is_wide];
    const uint8_t *const walls = board_plane(&grid->scans, WALL_PLANE);
    const uint32_t to_next_row = grid->scans.layout[way].per_step[toward[!is_wide]];
    const uint32_t length = (uint32_t)MAX(abs(dx), abs(dy));
    const uint32_t rows = (uint32_t)MIN(abs(dx), abs(dy));
    const uint64_t half_a_row = ((uint64_t)length << FRACTION_BITS) / MAX(2 * rows, 1);
    uint64_t exit = (UINT64_C(1) << (FRACTION_BITS - 1)) + half_a_row;
    uint32_t position = board_position(&grid->scans, way, from);
    uint32_t first = 0;
    for (uint32_t row = 0; row <= rows; row++, position += to_next_row, exit += 2 * half_a_row) {
        const uint32_t span =
            MIN((uint32_t)((exit + EPSILON) >> FRACTION_BITS), length) - first + 1;
        if (UNLIKELY(span > BOARD_WINDOW)
                ? board_scan(walls, position + first - 1, span) <= span
                : board_window(walls, position + first) << (64 - span) != 0) {
            return true;
        }
        first = (uint32_t)((exit - EPSILON) >> FRACTION_BITS);
    }
    return false;
}

NEVER_INLINE bool is_clear_between_centres(sight_rules rules, astar_point from, astar_point to) {
    return is_clear(rules, end_at_centre(from), end_at_centre(to));
}

bool astar_line_of_sight(sight_rules rules, astar_point from, astar_point to) {
    if (rules.grid->radius == 0 && rules.grid->uniform) {
        const bool touches = touches_wall(rules.grid, from, to);
        if (!touches || rules.cut_corners == ASTAR_CUT_NEVER) {
            return !touches;
        }
    }
    return is_clear_between_centres(rules, from, to);
}

/* The segment's cost for each unit of length. Returns INFINITY at a wall, or once that is known to
 * be above `max_rate`. */
static double rate_along(sight_rules rules, segment_end from, segment_end to, double max_rate) {
    const cost_plane terrain = rules.grid->terrain;
    const bool is_mean = rules.step_cost == ASTAR_STEP_MEAN;
    walk along = walk_between(rules.grid, from, to);
    double rate = 0;
    double behind = 0;
    while (along.cell != along.last) {
        if (is_mean) {
            const double fraction = fraction_at_edge(&along);
            rate += (fraction - behind) * plane_cost(terrain, along.cell);
            behind = fraction;
        }
        if (!enter_next_cell(&along, terrain.bytes, rules.cut_corners) || rate > max_rate) {
            return HUGE_VAL;
        }
        rate = is_mean ? rate : MAX(rate, plane_cost(terrain, along.cell));
    }
    const double last = plane_cost(terrain, along.last);
    return is_mean ? rate + (1 - behind) * last : MAX(rate, last);
}

double astar_price_segment(sight_rules rules, segment_end from, segment_end to, double max_cost) {
    if (!sight_is_plain(rules)) {
        return astar_price_line(rules, from, to, max_cost, NULL);
    }
    const astar_grid *const grid = rules.grid;
    const double length = distance_between(from.at, to.at);
    if (length * grid->min_cost > max_cost) {
        return HUGE_VAL;
    }
    if (grid->uniform && grid->radius == 0 && is_at_centre(from) && is_at_centre(to)) {
        return astar_line_of_sight(rules, from.cell, to.cell) ? length * grid->min_cost : HUGE_VAL;
    }
    /* Under a radius, a segment may pass through unusable cells of any cost. */
    const bool has_one_cost = grid->uniform && (grid->radius == 0 || grid->derived.is_one_cost);
    const double rate =
        has_one_cost ? grid->min_cost
                     : rate_along(rules, from, to, length > 0 ? max_cost / length : HUGE_VAL);
    const bool is_allowed = rate < HUGE_VAL && rate * length <= max_cost &&
                            ((!has_one_cost && grid->radius == 0) || is_clear(rules, from, to));
    return is_allowed ? rate * length : HUGE_VAL;
}

double astar_segment_cost(const astar_grid *grid, astar_cut_corners cut_corners, astar_point from,
                          astar_point to) {
    if (astar_grid_cost(grid, from) == ASTAR_WALL || astar_grid_cost(grid, to) == ASTAR_WALL) {
        return HUGE_VAL;
    }
    return astar_price_segment((sight_rules){grid, cut_corners, ASTAR_STEP_ENTER, NULL},
                               end_at_centre(from), end_at_centre(to), HUGE_VAL);
}
