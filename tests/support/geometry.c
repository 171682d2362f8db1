#include "support/geometry.h"

/* The share of the segment that lies in a cell's square, or -1 if it does not even touch it. */
static double share_inside(astar_point from, astar_point to, astar_point cell) {
    const double starts[] = {from.x - cell.x, from.y - cell.y};
    const double moves[] = {to.x - from.x, to.y - from.y};
    double first = 0;
    double last = 1;
    for (size_t axis = 0; axis < 2; axis++) {
        if (moves[axis] == 0 && starts[axis] != 0) {
            return -1;
        }
        if (moves[axis] != 0) {
            const double one = (-0.5 - starts[axis]) / moves[axis];
            const double other = (0.5 - starts[axis]) / moves[axis];
            first = fmax(first, fmin(one, other));
            last = fmin(last, fmax(one, other));
        }
    }
    return last >= first - 1e-12 ? last - first : -1;
}

static double point_to_square(astar_point point, astar_point cell) {
    return hypot(fmax(abs(point.x - cell.x) - 0.5, 0), fmax(abs(point.y - cell.y) - 0.5, 0));
}

static double point_to_segment(double x, double y, astar_point from, astar_point to) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double along = ((x - from.x) * dx + (y - from.y) * dy) / fmax(dx * dx + dy * dy, 1);
    const double share = fmin(1, fmax(0, along));
    return hypot(from.x + share * dx - x, from.y + share * dy - y);
}

static double segment_to_square(astar_point from, astar_point to, astar_point cell) {
    if (share_inside(from, to, cell) > -1) {
        return 0;
    }
    double least = fmin(point_to_square(from, cell), point_to_square(to, cell));
    for (int32_t corner = 0; corner < 4; corner++) {
        least = fmin(least, point_to_segment(cell.x + (corner % 2 == 0 ? -0.5 : 0.5),
                                             cell.y + (corner < 2 ? -0.5 : 0.5), from, to));
    }
    return least;
}

double distance_to_walls(const astar_grid *grid, astar_point from, astar_point to) {
    double least = HUGE_VAL;
    for (astar_point cell = {0, 0}; cell.y < astar_grid_height(grid); cell.y++) {
        for (cell.x = 0; cell.x < astar_grid_width(grid); cell.x++) {
            if (astar_grid_cost(grid, cell) == ASTAR_WALL) {
                least = fmin(least, segment_to_square(from, to, cell));
            }
        }
    }
    return least;
}

/* Whether the segment touches this wall's corner, and there too that of a wall diagonal to it. */
static bool is_pinched(const astar_grid *grid, astar_point from, astar_point to, astar_point wall) {
    for (int32_t corner = 0; corner < 4; corner++) {
        const astar_point way = {corner % 2 == 0 ? -1 : 1, corner < 2 ? -1 : 1};
        if (point_to_segment(wall.x + 0.5 * way.x, wall.y + 0.5 * way.y, from, to) < 1e-9) {
            return astar_grid_cost(grid, (astar_point){wall.x + way.x, wall.y + way.y}) ==
                   ASTAR_WALL;
        }
    }
    return false;
}

double reference_segment_cost(const astar_grid *grid, astar_cut_corners rule, astar_point from,
                              astar_point to) {
    double highest = 0;
    for (astar_point cell = {0, MIN(from.y, to.y)}; cell.y <= MAX(from.y, to.y); cell.y++) {
        for (cell.x = MIN(from.x, to.x); cell.x <= MAX(from.x, to.x); cell.x++) {
            const double share = share_inside(from, to, cell);
            const bool enters = share > 1e-9;
            if (share > -1 && astar_grid_cost(grid, cell) == ASTAR_WALL &&
                (enters || rule == ASTAR_CUT_NEVER ||
                 (rule == ASTAR_CUT_ONE && is_pinched(grid, from, to, cell)))) {
                return HUGE_VAL;
            }
            if (enters && (cell.x != from.x || cell.y != from.y)) {
                highest = fmax(highest, astar_grid_cost(grid, cell));
            }
        }
    }
    return highest * hypot(to.x - from.x, to.y - from.y);
}
