/* A square unit pays for the most expensive cell that it covers. That is a sliding maximum, first
 * along rows and then along columns. Each pass combines the maxima of two spans, and so doubles
 * their length. */
#include "grid/geometry/derived.h"

static void widen_spans(float *costs, size_t count, size_t stride, int32_t side) {
    for (int32_t span = 1; span < side; span *= 2) {
        const size_t apart = stride * (size_t)MIN(span, side - span);
        for (size_t i = 0; i + apart < count; i++) {
            costs[i] = MAX(costs[i], costs[i + apart]);
        }
    }
}

void astar_square_write(astar_grid *grid, astar_rectangle area, astar_rectangle window) {
    const int32_t side = grid->derived.square;
    float *const costs = (void *)grid->derived.scratch;
    size_t count = 0;
    for (int32_t y = window.y; y < window.y + window.height; y++) {
        for (int32_t x = window.x; x < window.x + window.width; x++) {
            const double cost =
                derived_cost(&grid->derived, grid_cell(grid, grid_wrap(grid, (astar_point){x, y})));
            costs[count++] = cost > 0 ? (float)cost : HUGE_VALF;
        }
    }
    widen_spans(costs, count, 1, side);
    widen_spans(costs, count, (size_t)window.width, side);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const float *const row = costs + (size_t)(y - window.y) * (size_t)window.width;
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            const bool fits =
                x + side <= window.x + window.width && y + side <= window.y + window.height;
            plane_set(grid->costs, grid_cell(grid, (astar_point){x, y}),
                      fits ? cost_or_wall(row[x - window.x]) : ASTAR_WALL);
        }
    }
}
