/* Slopes. Each step's cost is multiplied by a factor for its rise over its flat length, and a step
 * that is too steep is dropped. */
#include "grid/slope.h"
#include "textbook/moves.h"

static size_t list_slopes(const void *context, node_id cell, edge *edges) {
    const move_layer *const layer = context;
    const astar_grid *const grid = layer->rules->grid;
    const grid_ground *const ground = grid->ground;
    const double *const lengths = lengths_in_row(ground, grid_point(grid, cell).y);
    const double upward = layer->rules->is_backward ? -1 : 1;
    const size_t steps = list_inner(layer, cell, edges);
    size_t count = 0;
    for (size_t i = 0; i < steps; i++) {
        edge step = edges[i];
        const double slope = (ground->heights[step.to] - ground->heights[cell]) *
                             (upward * slope_per_rise(ground, lengths[step.move]));
        step.cost *= ground->given.slope_cost_count > 0
                         ? table_factor(ground, slope_degrees(slope, ground->max_gradient))
                         : tobler_factor(slope, ground->max_gradient);
        edges[count] = step;
        count += step.cost < HUGE_VAL;
    }
    return count;
}

graph astar_slope_graph(const move_layer *layer) {
    return (graph){layer->inner.node_count, layer->inner.max_edges, list_slopes, layer};
}
