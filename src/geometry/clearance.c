/* Clearance: the exact distance from a segment or a path to the nearest wall. Along a row of cells,
 * the distance to a segment first falls and then rises. So only two walls in each row matter: the
 * first on either side of the segment. */
#include "geometry/sight.h"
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
static double distance_to_wall(astar_position from, astar_position to, astar_point wall) {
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
            limit = fmin(limit, distance_to_wall(top, bottom, wall));
        }
    }
    return limit;
}

double astar_row_clearance(const astar_grid *grid, astar_position from, astar_position to,
                           int32_t y, double limit) {
    return from.y <= to.y ? row_clearance(grid, from, to, y, limit)
                          : row_clearance(grid, to, from, y, limit);
}

double astar_segment_clearance(const astar_grid *grid, astar_position from, astar_position to,
                               double limit) {
    if (grid->terrain_walls == 0) {
        return limit;
    }
    const astar_position top = from.y <= to.y ? from : to;
    const astar_position bottom = from.y <= to.y ? to : from;
    limit = MIN(limit, 2.0 * ASTAR_MAX_SIDE);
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

/* A few consecutive short segments of a path, and their bounding box. */
typedef struct section {
    const astar_point *points;
    size_t segments;
    double longest;
    astar_point low;
    astar_point high;
} section;

static section section_from(const astar_point *path, size_t count, double length) {
    section made = {path, 0, 1, path[0], path[0]};
    for (double so_far = 0; so_far < length && made.segments + 1 < count; made.segments++) {
        const astar_point next = path[made.segments + 1];
        const double step = distance_between(centre_of(path[made.segments]), centre_of(next));
        if (step > length / 4 && made.segments > 0) {
            break;
        }
        so_far += step;
        made.longest = fmax(made.longest, step);
        made.low = (astar_point){MIN(made.low.x, next.x), MIN(made.low.y, next.y)};
        made.high = (astar_point){MAX(made.high.x, next.x), MAX(made.high.y, next.y)};
    }
    return made;
}

/* The distance to a wall cannot shrink by more than the length travelled, so most segments can be
 * skipped. */
static double section_to_wall(const section *part, astar_point wall, double least) {
    for (size_t i = 0; i < part->segments; i++) {
        const double distance =
            distance_to_wall(centre_of(part->points[i]), centre_of(part->points[i + 1]), wall);
        least = fmin(least, distance);
        i += (size_t)((distance - least) / part->longest);
    }
    return least;
}

/* Stops early once the distance is below half of `limit`. The caller then tries again with a
 * shorter section, whose box is quicker to scan. */
static double section_clearance(const astar_grid *grid, const section *part, double limit) {
    const int32_t reach = (int32_t)limit + 1;
    const int32_t left = MAX(part->low.x - reach, 0);
    const int32_t right = MIN(part->high.x + reach, grid->width - 1);
    const ptrdiff_t stride = (ptrdiff_t)grid->stride;
    double least = limit;
    for (int32_t y = MAX(part->low.y - reach, 0);
         y <= MIN(part->high.y + reach, grid->height - 1) && least >= limit / 2; y++) {
        const uint8_t *const row = grid->terrain.bytes + grid_cell(grid, (astar_point){0, y});
        for (const uint8_t *wall = row + left;
             (wall = memchr(wall, ASTAR_WALL, (size_t)(row + right + 1 - wall))) != NULL; wall++) {
            if ((wall[-1] | wall[1] | wall[-stride] | wall[stride]) != ASTAR_WALL) {
                least = section_to_wall(part, (astar_point){(int32_t)(wall - row), y}, least);
            }
        }
    }
    return least;
}

/* Far from the walls, measuring each segment would scan the same wide area again and again. So
 * there the path is measured in sections, with one scan for each. */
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
        const double limit = least;
        if (least < FAR_FROM_WALLS ||
            distance_between(centre_of(path[from]), centre_of(path[to])) > least / 4) {
            least =
                astar_segment_clearance(grid, centre_of(path[from]), centre_of(path[to]), limit);
            from = to;
        } else {
            const section part = section_from(path + from, count - from, limit);
            least = section_clearance(grid, &part, limit);
            from += least >= limit / 2 ? part.segments : 0;
        }
    }
    return least;
}
