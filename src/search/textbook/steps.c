/* A cell's neighbours on any ground: squares or hexagons, with joined edges, and with steps of any
 * length. Hexagons are stored as squares, and differ only in which diagonals they have. */
#include "search/textbook/moves.h"

static size_t list_steps(const void *context, node_id cell, edge *edges) {
    const move_rules *const rules = context;
    const astar_grid *const grid = rules->grid;
    const astar_point here = grid_point(grid, cell);
    const astar_hex layout = grid->ground->given.hex;
    const double *const lengths = lengths_in_row(grid->ground, here.y);
    const bool is_at_edge =
        here.x == 0 || here.y == 0 || here.x == grid->width - 1 || here.y == grid->height - 1;

    node_id around[DIRECTION_COUNT];
    direction_set free_cells = 0;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        around[way] = is_at_edge ? cell_after_move(grid, here, way) : cell + grid->offsets[way];
        free_cells |= rules->costs.bytes[around[way]] != ASTAR_WALL ? only(way) : 0;
    }
    direction_set legal = layout != ASTAR_HEX_NONE
                              ? free_cells & hex_directions(layout, here)
                              : legal_moves(rules->neighbours, rules->cut_corners, free_cells);
    size_t count = 0;
    for (; legal != 0; legal &= legal - 1) {
        const uint32_t way = lowest_bit(legal);
        const double price =
            rules->is_way_out ? 1 : price_between(rules->prices, rules->costs, cell, around[way]);
        edges[count++] = (edge){around[way], way, lengths[way] * price};
    }
    return count;
}

graph astar_step_graph(const move_rules *rules) {
    return (graph){grid_padded_cells(rules->grid), DIRECTION_COUNT, list_steps, rules};
}
