/* Slopes. Each step's cost is multiplied by a factor for its rise over its flat length, and a step
 * that is too steep is dropped. */
#include "grid/slope.h"
#include "search/textbook/moves.h"

static size_t list_slopes(const void *context, node_id cell, edge *edges) {
    const move_layer *const layer = context;
    const astar_grid *const grid = layer->rules->grid;
    const grid_ground *const ground = grid->ground;
    const astar_point here = grid_point(grid, cell);
    const double *const lengths = lengths_in_row(ground, here.y);
    const double upward = layer->rules->is_backward ? -1 : 1;
    const size_t steps = list_inner(layer, cell, edges);
    size_t count = 0;
    for (size_t i = 0; i < steps; i++) {
        edge step = edges[i];
        const double per_rise = upward * slope_per_rise(ground, lengths[step.move]);
        const double from = ground->heights[cell];
        const double to = ground->heights[step.to];
        if (has_halves(grid, step.move)) {
            const double middle = height_halfway(grid, here, step.move);
            step.cost *= (slope_factor(ground, (middle - from) * (2 * per_rise)) +
                          slope_factor(ground, (to - middle) * (2 * per_rise))) /
                         2;
        } else {
            step.cost *= slope_factor(ground, (to - from) * per_rise);
        }
        edges[count] = layer->rules->is_way_out ? edges[i] : step;
        count += step.cost < HUGE_VAL;
    }
    return count;
}

graph astar_slope_graph(const move_layer *layer) {
    return (graph){layer->inner.node_count, layer->inner.max_edges, list_slopes, layer};
}
