/* A robot's radius and margin, by an exact distance transform: first down the columns, then along
 * each row as the lower envelope of parabolas (Felzenszwalb and Huttenlocher, "Distance Transforms
 * of Sampled Functions", 2012). A wall is a square, not a point, so the parabolas stand on the
 * edges between columns. Lengths count half cells, which keeps them whole. */
#include "astar/robot.h"

#include "geometry/sight.h"
#include "grid/grid.h"

#include <math.h>
#include <stdlib.h>

#define NO_WALL UINT16_MAX
#define FAR_AWAY INT64_MAX
#define FACTOR_AT_RADIUS 5.0

typedef struct parabola {
    int64_t at;
    int64_t height;
} parabola;

static uint16_t one_further(uint16_t rows) {
    return (uint16_t)(rows + (rows != NO_WALL));
}

/* For each cell, the rows to the nearest wall in its column. */
static void measure_columns(const astar_grid *grid, uint16_t *rows_to_wall) {
    const size_t width = (size_t)grid->width;
    for (int32_t y = 0; y < grid->height; y++) {
        const uint8_t *const costs = astar_grid_row(grid, y);
        uint16_t *const row = rows_to_wall + (size_t)y * width;
        for (size_t x = 0; x < width; x++) {
            const uint16_t from_above = y == 0 ? NO_WALL : one_further((row - width)[x]);
            row[x] = costs[x] == ASTAR_WALL ? 0 : from_above;
        }
    }
    for (int32_t y = grid->height - 2; y >= 0; y--) {
        uint16_t *const row = rows_to_wall + (size_t)y * width;
        for (size_t x = 0; x < width; x++) {
            const uint16_t from_below = one_further(row[x + width]);
            row[x] = MIN(row[x], from_below);
        }
    }
}

static int64_t squared_gap(uint16_t rows_to_wall) {
    const int64_t gap = rows_to_wall == 0 ? 0 : 2 * (int64_t)rows_to_wall - 1;
    return rows_to_wall == NO_WALL ? FAR_AWAY : gap * gap;
}

static int64_t value_at(parabola curve, int64_t x) {
    return (x - curve.at) * (x - curve.at) + curve.height;
}

/* Whether `middle` is nowhere below both of its neighbours. */
static bool is_hidden(parabola left, parabola middle, parabola right) {
    return (value_at(right, 0) - value_at(middle, 0)) * (middle.at - left.at) <=
           (value_at(middle, 0) - value_at(left, 0)) * (right.at - middle.at);
}

static size_t lower_envelope(const uint16_t *rows_to_wall, int32_t width, parabola *envelope) {
    size_t count = 0;
    for (int32_t x = 1; x < width; x++) {
        const parabola next = {2 * (int64_t)x - 1,
                               squared_gap(MIN(rows_to_wall[x - 1], rows_to_wall[x]))};
        if (next.height == FAR_AWAY) {
            continue;
        }
        while (count >= 2 && is_hidden(envelope[count - 2], envelope[count - 1], next)) {
            count--;
        }
        envelope[count++] = next;
    }
    return count;
}

static uint8_t cost_in_margin(uint8_t cost, double beyond_radius, double margin) {
    const double share = fmin(fmax(beyond_radius / margin, 0), 1);
    const double factor = FACTOR_AT_RADIUS - (FACTOR_AT_RADIUS - 1) * share;
    return (uint8_t)fmin(floor(cost * factor + 0.5 + DISTANCE_TOLERANCE), UINT8_MAX);
}

static void inflate_row(astar_grid *inflated, int32_t y, const uint8_t *costs,
                        const uint16_t *rows_to_wall, parabola *envelope, double margin) {
    const double radius = inflated->radius;
    const double too_near = pow(2 * fmax(radius - DISTANCE_TOLERANCE, 0), 2);
    const double margin_end = margin > 0 ? pow(2 * (radius + margin), 2) : 0;
    const int32_t width = inflated->width;
    const size_t count = lower_envelope(rows_to_wall, width, envelope);
    const uint32_t first = grid_cell(inflated, (astar_point){0, y});
    uint8_t *const terrain = inflated->terrain + first;
    uint8_t *const usable = inflated->costs + first;
    size_t lowest = 0;
    for (int32_t x = 0; x < width; x++) {
        const int64_t centre = 2 * (int64_t)x;
        while (lowest + 1 < count &&
               value_at(envelope[lowest + 1], centre) <= value_at(envelope[lowest], centre)) {
            lowest++;
        }
        const int64_t beside = count > 0 ? value_at(envelope[lowest], centre) : FAR_AWAY;
        const int64_t nearest = MIN(beside, squared_gap(rows_to_wall[x]));
        const double squared = nearest == FAR_AWAY ? HUGE_VAL : (double)nearest;
        terrain[x] = squared < margin_end
                         ? cost_in_margin(costs[x], sqrt(squared) / 2 - radius, margin)
                         : costs[x];
        usable[x] = squared < too_near ? ASTAR_WALL : terrain[x];
    }
}

astar_status astar_grid_inflate(const astar_grid *grid, double radius, double margin,
                                astar_grid **inflated) {
    *inflated = NULL;
    if (!isfinite(radius) || !isfinite(margin) || radius < 0 || margin < 0) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (grid_is_inflated(grid)) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    const size_t width = (size_t)grid->width;
    uint16_t *const rows_to_wall = calloc(width * (size_t)grid->height, sizeof *rows_to_wall);
    parabola *const envelope = malloc(width * sizeof *envelope);
    uint8_t *terrain = calloc(grid_padded_cells(grid), 1);
    astar_status status = rows_to_wall == NULL || envelope == NULL || terrain == NULL
                              ? ASTAR_ERROR_MEMORY
                              : astar_grid_allocate(grid->width, grid->height, inflated);
    if (status == ASTAR_OK) {
        (*inflated)->terrain = terrain;
        terrain = NULL;
        (*inflated)->terrain_has_walls = grid->cost_counts[ASTAR_WALL] > 0;
        (*inflated)->radius = radius;
        measure_columns(grid, rows_to_wall);
        for (int32_t y = 0; y < grid->height; y++) {
            inflate_row(*inflated, y, astar_grid_row(grid, y), rows_to_wall + (size_t)y * width,
                        envelope, margin);
        }
        status = astar_grid_finish(inflated);
    }
    free(rows_to_wall);
    free(envelope);
    free(terrain);
    return status;
}
