/* A grid as a graph: a cell's successors are its free neighbours. The grid has a border of walls,
 * so no step can leave it. */
#include "search/textbook/moves.h"

static bool is_free(const move_rules *rules, node_id cell, direction way) {
    return rules->costs.bytes[cell + rules->grid->offsets[way]] != ASTAR_WALL;
}

/* A diagonal step passes between two other neighbours. The corner rule says which may be walls. */
static bool can_step(const move_rules *rules, node_id cell, direction way) {
    return is_free(rules, cell, way) &&
           (!is_diagonal(way) ||
            corner_is_passable(rules->cut_corners, is_free(rules, cell, SIDES[way][0]),
                               is_free(rules, cell, SIDES[way][1])));
}

static size_t list_neighbours(const void *context, node_id cell, edge *edges) {
    const move_rules *const rules = context;
    size_t count = 0;
    /* The four straight directions come first. */
    for (direction way = NORTH;
         way < (rules->neighbours == ASTAR_NEIGHBOURS_4 ? NORTH_EAST : NO_DIRECTION); way++) {
        if (can_step(rules, cell, way)) {
            const node_id next = cell + rules->grid->offsets[way];
            const double length = is_diagonal(way) ? rules->diagonal : rules->straight;
            const double price = price_between(rules->prices, rules->costs, cell, next);
            edges[count++] = (edge){.to = next, .move = way, .cost = length * price};
        }
    }
    return count;
}

graph astar_neighbour_graph(const move_rules *rules) {
    return (graph){grid_padded_cells(rules->grid), DIRECTION_COUNT, list_neighbours, rules};
}
