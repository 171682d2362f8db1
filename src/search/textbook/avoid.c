/* Avoided cells. The edges that would enter one are dropped, and nothing else changes. */
#include "grid/slope.h"
#include "search/textbook/moves.h"

/* A way out begins where the body overlaps an avoided cell, so only those cells themselves bar it.
 */
static bool is_barred_cell(const move_rules *rules, node_id cell) {
    return (rules->avoided->marks[cell] & (rules->is_way_out ? MARK_AVOIDED : UINT8_MAX)) != 0;
}

/* A knight's move passes over two cells, unless a link has taken its place. A diagonal step comes
 * so near to two that it would break a radius. */
static bool passes_avoided(const move_rules *rules, node_id cell, edge step) {
    const astar_grid *const grid = rules->grid;
    if (!is_knight_move(step.move) && !(grid->radius > 0 && has_halves(grid, step.move))) {
        return false;
    }
    const astar_point here = grid_point(grid, cell);
    return link_along(rules, cell, step.to) == 0 &&
           (is_barred_cell(rules, cell_after_move(grid, here, cells_passed(step.move)[0])) ||
            is_barred_cell(rules, cell_after_move(grid, here, cells_passed(step.move)[1])));
}

static size_t list_allowed(const void *context, node_id cell, edge *edges) {
    const move_layer *const layer = context;
    const move_rules *const rules = layer->rules;
    const size_t steps = list_inner(layer, cell, edges);
    size_t count = 0;
    for (size_t i = 0; i < steps; i++) {
        const edge step = edges[i];
        edges[count] = step;
        count += !is_barred_cell(rules, rules->is_backward ? cell : step.to) &&
                 !passes_avoided(rules, cell, step);
    }
    return count;
}

graph astar_avoiding_graph(const move_layer *layer) {
    return (graph){layer->inner.node_count, layer->inner.max_edges, list_allowed, layer};
}
