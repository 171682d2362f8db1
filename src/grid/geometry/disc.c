/* Applies a radius and a margin, with an exact distance transform (Felzenszwalb and Huttenlocher,
 * "Distance Transforms of Sampled Functions", 2012). It first measures along each column. It then
 * combines the columns of each row, as the lower envelope of parabolas.
 *
 * A wall is a square, not a point, so the parabolas stand on the edges between columns. Lengths are
 * counted in half cells, which keeps them whole numbers. */
#include "grid/geometry/derived.h"
#include "grid/geometry/sight.h"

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
static void measure_columns(const astar_grid *grid, astar_rectangle window,
                            uint16_t *rows_to_wall) {
    const size_t width = (size_t)window.width;
    for (int32_t y = 0; y < window.height; y++) {
        const uint8_t *const costs =
            grid->terrain.bytes + grid_cell(grid, grid_wrap(grid, (astar_point){0, window.y + y}));
        uint16_t *const row = rows_to_wall + (size_t)y * width;
        /* A row is read in pieces, each of which ends at the grid's edge. */
        for (size_t x = 0; x < width;) {
            const int32_t first = wrapped(window.x + (int32_t)x, grid->width);
            const size_t end = MIN(x + (size_t)(grid->width - first), width);
            for (const uint8_t *cost = costs + first; x < end; x++, cost++) {
                const uint16_t from_above = y == 0 ? NO_WALL : one_further((row - width)[x]);
                row[x] = *cost == ASTAR_WALL ? 0 : from_above;
            }
        }
    }
    for (int32_t y = window.height - 2; y >= 0; y--) {
        uint16_t *const row = rows_to_wall + (size_t)y * width;
        for (size_t x = 0; x < width; x++) {
            const uint16_t from_below = one_further(row[x + width]);
            row[x] = MIN(row[x], from_below);
        }
    }
}

static int64_t squared_height(uint16_t rows_to_wall) {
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
                               squared_height(MIN(rows_to_wall[x - 1], rows_to_wall[x]))};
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

/* Among whole costs, the result is rounded and capped, so that the grid needs no floats. */
static double cost_in_margin(const astar_grid *grid, uint32_t cell, double distance) {
    const double share = fmin(fmax((distance - grid->radius) / grid->derived.margin, 0), 1);
    const double cost =
        plane_cost(grid->terrain, cell) * (FACTOR_AT_RADIUS - (FACTOR_AT_RADIUS - 1) * share);
    return grid->derived.has_real_costs ? fmin(cost, FLT_MAX)
                                        : fmin(floor(cost + 0.5 + DISTANCE_TOLERANCE), UINT8_MAX);
}

/* Writes one row of the area. Columns count from the window's left. */
static void inflate_row(astar_grid *grid, astar_rectangle area, astar_rectangle window, int32_t y,
                        const uint16_t *rows_to_wall, parabola *envelope) {
    const double margin = grid->derived.margin;
    const double too_near = pow(2 * fmax(grid->radius - DISTANCE_TOLERANCE, 0), 2);
    const double margin_end = margin > 0 ? pow(2 * (grid->radius + margin), 2) : 0;
    const size_t count = lower_envelope(rows_to_wall, window.width, envelope);
    const uint32_t first = grid_cell(grid, (astar_point){window.x, y});
    const cost_plane terrain = grid->terrain;
    const cost_plane usable = grid->costs;
    size_t lowest = 0;
    for (int32_t x = area.x - window.x; x < area.x - window.x + area.width; x++) {
        const int64_t centre = 2 * (int64_t)x;
        while (lowest + 1 < count &&
               value_at(envelope[lowest + 1], centre) <= value_at(envelope[lowest], centre)) {
            lowest++;
        }
        const int64_t beside = count > 0 ? value_at(envelope[lowest], centre) : FAR_AWAY;
        const int64_t nearest = MIN(beside, squared_height(rows_to_wall[x]));
        const double squared = nearest == FAR_AWAY ? HUGE_VAL : (double)nearest;
        const uint32_t cell = first + (uint32_t)x;
        if (squared < margin_end) {
            plane_set(terrain, cell, (float)cost_in_margin(grid, cell, sqrt(squared) / 2));
        }
        usable.bytes[cell] = squared < too_near ? ASTAR_WALL : terrain.bytes[cell];
        if (usable.reals != NULL) {
            usable.reals[cell] = squared < too_near ? ASTAR_WALL : terrain.reals[cell];
        }
    }
}

size_t astar_disc_scratch_bytes(astar_rectangle window) {
    return (size_t)window.width * sizeof(parabola) + (size_t)cells_of(window) * sizeof(uint16_t);
}

void astar_disc_write(astar_grid *grid, astar_rectangle area, astar_rectangle window) {
    parabola *const envelope = (void *)grid->derived.scratch;
    uint16_t *const rows_to_wall = (void *)(envelope + window.width);
    measure_columns(grid, window, rows_to_wall);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        inflate_row(grid, area, window, y,
                    rows_to_wall + (size_t)(y - window.y) * (size_t)window.width, envelope);
    }
}
