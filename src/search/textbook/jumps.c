/* Jump point search as its paper has it (Harabor and Grastien, AAAI 2011).
 *
 * Of all equally short paths, it follows only the one that takes its diagonal steps first. That
 * path has no choice to make until it passes the end of a wall, or meets another cost. So a cell's
 * successors are not its neighbours, but the next such "jump point" in each direction. */
#include "search/textbook/moves.h"

enum {
    /* Any cell may serve as a jump point. Stopping early bounds the time of one expansion. */
    LONGEST_JUMP = 128
};

/* The directions in which a path that came this way may have to go on. */
static direction_set moves_after(const search_task *task, node_id cell, direction arrival) {
    return terrain_moves(task->moves, arrival, task->grid->surroundings[cell],
                         task->grid->differs[cell]);
}

static bool is_jump_point(const search_task *task, node_id cell, direction way) {
    const direction_set natural = natural_moves(task->options->neighbours, way);
    return task_is_goal(task, cell) || task_has_mark_at(task, cell) ||
           task->grid->differs[cell] != 0 || (moves_after(task, cell, way) & ~natural) != 0;
}

/* Returns the steps to the next jump point, or 0 if a wall comes first. A diagonal jump also ends
 * where a straight jump to either side would find one, so the recursion is one level deep.
 * NOLINTNEXTLINE(misc-no-recursion) */
static uint32_t jump(const search_task *task, node_id cell, direction way) {
    for (uint32_t steps = 1; steps < LONGEST_JUMP; steps++) {
        cell += task->grid->offsets[way];
        if (is_jump_point(task, cell, way)) {
            return steps;
        }
        const direction_set onward = moves_after(task, cell, way);
        for (size_t side = 0; side < 2; side++) {
            if (includes(onward, SIDES[way][side]) && jump(task, cell, SIDES[way][side]) > 0) {
                return steps;
            }
        }
        if (!includes(onward, way)) {
            return 0;
        }
    }
    return LONGEST_JUMP;
}

/* Skipping directions is safe only if the search came by a cheapest path. */
static direction arrival_at(const shortcut_moves *moves, node_id cell) {
    const astar_grid *const grid = moves->task->grid;
    const astar_point here = grid_point(grid, cell);
    const astar_point parent = grid_point(grid, moves->search->nodes[cell].parent);
    return moves->task->is_consistent && grid_allows_pruning(grid)
               ? direction_toward(here.x - parent.x, here.y - parent.y)
               : NO_DIRECTION;
}

static size_t list_jumps(const void *context, node_id cell, edge *edges) {
    const shortcut_moves *const moves = context;
    const move_rules *const rules = moves->steps;
    if (task_has_mark_at(moves->task, cell)) {
        return moves->single_moves.successors(moves->single_moves.context, cell, edges);
    }
    const direction_set onward = moves_after(moves->task, cell, arrival_at(moves, cell));
    size_t count = 0;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const uint32_t steps = includes(onward, way) ? jump(moves->task, cell, way) : 0;
        if (steps > 0) {
            /* Only the first step can cross from one cost to another. */
            const node_id next = cell + rules->grid->offsets[way];
            const double price =
                price_between(rules->prices, rules->costs, cell, next) +
                (steps - 1) * price_between(rules->prices, rules->costs, next, next);
            const double flat = is_diagonal(way) ? rules->diagonal : rules->straight;
            const double length =
                moves->task->features != 0 ? rules->grid->ground->shortest.of[way] : flat;
            edges[count++] = (edge){cell + steps * rules->grid->offsets[way], way, length * price};
        }
    }
    return count;
}

graph astar_jump_graph(const shortcut_moves *moves) {
    return (graph){grid_padded_cells(moves->task->grid), moves->single_moves.max_edges, list_jumps,
                   moves};
}
