/* Theta* as its paper has it (Nash, Daniel, Koenig and Felner, AAAI 2007). A neighbour that can
 * see the expanded cell's parent is reached straight from there, so paths run at any angle. */
#include "core/path.h"
#include "textbook/moves.h"

static size_t list_lines(const void *context, node_id cell, edge *edges) {
    const shortcut_moves *const moves = context;
    const textbook_search *const search = moves->search;
    const astar_grid *const grid = moves->task->grid;
    const node_id parent = search->nodes[cell].parent;
    const astar_point from = grid_point(grid, parent);
    const size_t steps = astar_neighbour_graph(moves->steps).successors(moves->steps, cell, edges);
    size_t count = 0;
    for (size_t i = 0; i < steps; i++) {
        const astar_point to = grid_point(grid, edges[i].to);
        const edge line = {parent, edges[i].to, (double)line_cost(grid, from, to), edges[i].move};
        /* Checking the line of sight is slow, so it is skipped where even a clear line would gain
         * nothing. */
        const textbook_node *const known = &search->nodes[line.to];
        if (!textbook_has_reached(search, line.to) ||
            (!known->is_closed && search->nodes[parent].g + line.cost < known->g)) {
            edges[count++] = astar_line_is_clear(sight_of(grid, moves->task->options), from, to)
                                 ? line
                                 : edges[i];
        }
    }
    return count;
}

graph astar_any_angle_graph(const shortcut_moves *moves) {
    return (graph){grid_padded_cells(moves->task->grid), DIRECTION_COUNT, list_lines, moves};
}
