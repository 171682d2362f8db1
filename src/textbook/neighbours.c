/* A grid as a graph: a cell's successors are its free neighbours. The grid has a border of walls,
 * so no step can leave it. */
#include "textbook/moves.h"

static bool is_free(const neighbour_moves *moves, node_id cell, direction way) {
    return moves->costs.bytes[cell + moves->grid->offsets[way]] != ASTAR_WALL;
}

/* A diagonal step passes between two other neighbours. The corner rule says which may be walls. */
static bool can_step(const neighbour_moves *moves, node_id cell, direction way) {
    return is_free(moves, cell, way) &&
           (!is_diagonal(way) ||
            corner_is_passable(moves->cut_corners, is_free(moves, cell, SIDES[way][0]),
                               is_free(moves, cell, SIDES[way][1])));
}

static size_t list_neighbours(const void *context, node_id cell, edge *edges) {
    const neighbour_moves *const moves = context;
    size_t count = 0;
    /* The four straight directions come first. */
    for (direction way = NORTH; way < (direction)moves->neighbours; way++) {
        if (can_step(moves, cell, way)) {
            const node_id next = cell + moves->grid->offsets[way];
            const double price =
                moves->ignores_costs ? 1 : price_between(moves->prices, moves->costs, cell, next);
            edges[count++] = (edge){cell, next, (double)step_length(way) * price, way};
        }
    }
    return count;
}

graph astar_neighbour_graph(const neighbour_moves *moves) {
    return (graph){grid_padded_cells(moves->grid), DIRECTION_COUNT, list_neighbours, moves};
}
