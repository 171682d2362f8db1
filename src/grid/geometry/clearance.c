/* Clearance: the exact distance from a segment or a path to the nearest wall.
 *
 * Near a segment it looks along each row, where only two walls matter: the first on either side.
 * Farther out it searches the grid's quadtree of walls. */
#include "grid/geometry/sight.h"
#include "grid/grid.h"

#include <math.h>
#include <string.h>

enum {
    FAR_FROM_WALLS = 16
};

static double squared_to_square(astar_position point, astar_point wall) {
    const double dx = MAX(fabs(point.x - wall.x) - 0.5, 0);
    const double dy = MAX(fabs(point.y - wall.y) - 0.5, 0);
    return dx * dx + dy * dy;
}

/* A segment and a wall are closest at an end of the segment, or at a corner of the wall. */
double astar_distance_to_wall(astar_position from, astar_position to, astar_point wall) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double span = dx * dx + dy * dy;
    double squared = MIN(squared_to_square(from, wall), squared_to_square(to, wall));
    for (direction corner = NORTH_EAST; corner < NO_DIRECTION; corner++) {
        const double x = wall.x - from.x + 0.5 * STEP_X[corner];
        const double y = wall.y - from.y + 0.5 * STEP_Y[corner];
        const double along = x * dx + y * dy;
        if (along > 0 && along < span) {
            const double across = x * dy - y * dx;
            squared = MIN(squared, across * across / span);
        }
    }
    return sqrt(squared);
}

/* The last wall from `first` to `last`, or NULL. */
static const uint8_t *last_wall(const uint8_t *first, const uint8_t *last) {
    enum {
        BLOCK = 64
    };
    for (const uint8_t *end = last + 1; end > first;) {
        const size_t count = (size_t)MIN(end - first, BLOCK);
        if (memchr(end - count, ASTAR_WALL, count) != NULL) {
            while (*--end != ASTAR_WALL) {
            }
            return end;
        }
        end -= count;
    }
    return NULL;
}

static double row_clearance(const astar_grid *grid, astar_position top, astar_position bottom,
                            int32_t y, double limit) {
    const double height = bottom.y - top.y;
    const double slope = height > 0 ? (bottom.x - top.x) / height : 0;
    const double down = y - top.y;
    const double reach = limit + 0.5;
    /* Only the part of the segment within reach of this row can come nearer than the limit. */
    const double near_top = top.x + slope * MAX(down - reach, 0);
    const double near_bottom = bottom.x - slope * MAX(height - down - reach, 0);
    const int32_t middle =
        (int32_t)MIN(top.x + slope * MIN(MAX(down, 0), height) + 0.5, grid->width - 1);
    const int32_t left = (int32_t)MAX(MIN(near_top, near_bottom) - reach, 0);
    const int32_t right = (int32_t)MIN(MAX(near_top, near_bottom) + reach, grid->width - 1);
    const uint8_t *const row = grid->terrain.bytes + grid_cell(grid, (astar_point){0, y});
    const uint8_t *const walls[2] = {
        last_wall(row + left, row + middle),
        memchr(row + middle, ASTAR_WALL, (size_t)MAX(right - middle + 1, 0))};
    for (size_t side = 0; side < 2; side++) {
        if (walls[side] != NULL) {
            const astar_point wall = {(int32_t)(walls[side] - row), y};
            limit = fmin(limit, astar_distance_to_wall(top, bottom, wall));
        }
    }
    return limit;
}

double astar_row_clearance(const astar_grid *grid, astar_position from, astar_position to,
                           int32_t y, double limit) {
    return from.y <= to.y ? row_clearance(grid, from, to, y, limit)
                          : row_clearance(grid, to, from, y, limit);
}

/* No wall in the box is nearer to the segment than this. One bound is tight for a short segment,
 * and the other for a small box. */
static double distance_to_box(astar_position from, astar_position to, wall_box box) {
    const double across =
        fmax(box.left - 0.5 - MAX(from.x, to.x), MIN(from.x, to.x) - box.right + 0.5);
    const double down =
        fmax(box.top - 0.5 - MAX(from.y, to.y), MIN(from.y, to.y) - box.bottom + 0.5);
    const double between_boxes =
        distance_between((astar_position){0, 0}, (astar_position){MAX(across, 0), MAX(down, 0)});
    const astar_position way = {to.x - from.x, to.y - from.y};
    const astar_position centre = {(box.left + box.right - 1) / 2.0,
                                   (box.top + box.bottom - 1) / 2.0};
    const double aside =
        fabs((centre.x - from.x) * way.y - (centre.y - from.y) * way.x) -
        ((box.right - box.left) * fabs(way.y) + (box.bottom - box.top) * fabs(way.x)) / 2;
    const double from_line = aside > 0 ? aside / distance_between(from, to) : 0;
    return box.right > 0 ? MAX(between_boxes, from_line) : HUGE_VAL;
}

/* A wall with walls on all four sides is never the nearest. */
static double leaf_clearance(const astar_grid *grid, astar_position from, astar_position to,
                             wall_box box, double limit) {
    const ptrdiff_t stride = (ptrdiff_t)grid->stride;
    for (astar_point cell = {0, box.top}; cell.y < box.bottom; cell.y++) {
        for (cell.x = box.left; cell.x < box.right; cell.x++) {
            const uint8_t *const at = grid->terrain.bytes + grid_cell(grid, cell);
            if (*at == ASTAR_WALL && (at[-1] | at[1] | at[-stride] | at[stride]) != ASTAR_WALL) {
                limit = fmin(limit, astar_distance_to_wall(from, to, cell));
            }
        }
    }
    return limit;
}

/* Takes the nearest child first, since it may rule out the others.
 * NOLINTNEXTLINE(misc-no-recursion): it goes only as deep as the tree. */
static double tree_clearance(const astar_grid *grid, astar_position from, astar_position to,
                             int32_t level, astar_point node, double limit) {
    if (level == 0) {
        return leaf_clearance(grid, from, to, wall_box_at(&grid->walls, 0, node), limit);
    }
    double bounds[4];
    for (int32_t which = 0; which < 4; which++) {
        bounds[which] = distance_to_box(
            from, to, wall_box_at(&grid->walls, level - 1, wall_child(node, which)));
    }
    for (;;) {
        int32_t nearest = 0;
        for (int32_t which = 1; which < 4; which++) {
            nearest = bounds[which] < bounds[nearest] ? which : nearest;
        }
        if (bounds[nearest] >= limit) {
            return limit;
        }
        bounds[nearest] = HUGE_VAL;
        limit = tree_clearance(grid, from, to, level - 1, wall_child(node, nearest), limit);
    }
}

double astar_segment_clearance(const astar_grid *grid, astar_position from, astar_position to,
                               double limit) {
    if (limit > FAR_FROM_WALLS) {
        return tree_clearance(grid, from, to, grid->walls.level_count - 1, (astar_point){0, 0},
                              limit);
    }
    const astar_position top = from.y <= to.y ? from : to;
    const astar_position bottom = from.y <= to.y ? to : from;
    for (int32_t y = (int32_t)top.y; y < grid->height && y - bottom.y - 0.5 < limit; y++) {
        limit = row_clearance(grid, top, bottom, y, limit);
    }
    for (int32_t y = (int32_t)top.y - 1; y >= 0 && top.y - y - 0.5 < limit; y--) {
        limit = row_clearance(grid, top, bottom, y, limit);
    }
    return limit;
}

static bool is_beside_wall(const astar_grid *grid, astar_point point) {
    const direction_set surroundings = grid->surroundings[grid_cell(grid, point)];
    for (direction way = NORTH; way <= WEST; way++) {
        const astar_point beside = point_after(point, way, 1);
        if (!includes(surroundings, way) && astar_grid_contains(grid, beside) &&
            grid->terrain.bytes[grid_cell(grid, beside)] == ASTAR_WALL) {
            return true;
        }
    }
    return false;
}

static bool goes_straight_on(astar_point a, astar_point b, astar_point c) {
    return b.x - a.x == c.x - b.x && b.y - a.y == c.y - b.y;
}

static size_t end_of_straight_run(const astar_point *path, size_t count, size_t from) {
    size_t to = from + 1;
    while (to + 1 < count && goes_straight_on(path[to - 1], path[to], path[to + 1])) {
        to++;
    }
    return to;
}

double astar_path_clearance(const astar_grid *grid, const astar_point *path, size_t count,
                            bool keeps_half_a_cell) {
    for (size_t i = 0; keeps_half_a_cell && i < count; i++) {
        if (is_beside_wall(grid, path[i])) {
            return 0.5;
        }
    }
    double least = astar_segment_clearance(grid, centre_of(path[0]), centre_of(path[0]), HUGE_VAL);
    for (size_t from = 0; from + 1 < count && least > 0 && least < HUGE_VAL;) {
        const size_t to = end_of_straight_run(path, count, from);
        least = astar_segment_clearance(grid, centre_of(path[from]), centre_of(path[to]), least);
        from = to;
    }
    return least;
}
