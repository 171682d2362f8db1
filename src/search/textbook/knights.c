/* The knight's moves, for 16 neighbours. Both cells that one crosses must be free. */
#include "search/textbook/moves.h"

static size_t list_knights(const void *context, node_id cell, edge *edges) {
    const move_layer *const layer = context;
    const move_rules *const rules = layer->rules;
    const astar_grid *const grid = rules->grid;
    const uint8_t *const bytes = rules->costs.bytes;
    const astar_point here = grid_point(grid, cell);
    size_t count = list_inner(layer, cell, edges);
    for (uint32_t move = DIRECTION_COUNT; move < MOVE_COUNT; move++) {
        const direction *const crosses = KNIGHT_CROSSES[move - DIRECTION_COUNT];
        const node_id first = cell_after_move(grid, here, crosses[0]);
        const node_id second = cell_after_move(grid, here, crosses[1]);
        if (bytes[first] == ASTAR_WALL || bytes[second] == ASTAR_WALL) {
            continue;
        }
        const node_id end = cell_after_move(grid, here, move);
        if (bytes[end] != ASTAR_WALL) {
            const double price =
                knight_price(rules->prices, price_between(rules->prices, rules->costs, cell, end),
                             cost_as_priced(rules->prices, rules->costs, first),
                             cost_as_priced(rules->prices, rules->costs, second));
            edges[count++] = (edge){end, move, lengths_in_row(grid->ground, here.y)[move] * price};
        }
    }
    return count;
}

graph astar_knight_graph(const move_layer *layer) {
    return (graph){layer->inner.node_count, MOVE_COUNT, list_knights, layer};
}
