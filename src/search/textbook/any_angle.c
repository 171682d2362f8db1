/* Theta* as its paper has it (Nash, Daniel, Koenig and Felner, AAAI 2007). A neighbour that can
 * see the expanded cell's parent is reached straight from there, so paths run at any angle. */
#include "search/path.h"
#include "search/textbook/moves.h"

void astar_expand_by_lines(const shortcut_moves *moves, node_id cell) {
    textbook_search *const search = moves->search;
    const astar_grid *const grid = moves->task->grid;
    const node_id parent = search->nodes[cell].parent;
    const astar_point from = grid_point(grid, parent);
    edge steps[DIRECTION_COUNT];
    const size_t count =
        search->problem.world.successors(search->problem.world.context, cell, steps);
    for (size_t i = 0; i < count; i++) {
        const node_id next = steps[i].to;
        const astar_point to = grid_point(grid, next);
        const double line = (double)line_cost(grid, from, to) / STRAIGHT_COST;
        /* Checking the line of sight is slow, so it is skipped where even a clear line would gain
         * nothing. */
        if (textbook_has_reached(search, next) &&
            (search->nodes[next].is_closed ||
             search->nodes[parent].g + line >= search->nodes[next].g)) {
            continue;
        }
        if (astar_line_is_clear(sight_of(moves->task), from, to)) {
            astar_textbook_relax(search, parent, next, line);
        } else {
            astar_textbook_relax(search, cell, next, steps[i].cost);
        }
    }
}
