/* The shortest way from a start that is too near a wall to a usable cell. */
#include "textbook/grid_search.h"

static bool is_usable(const void *context, node_id node) {
    return ((const grid_search *)context)->task->grid->costs.bytes[node] != ASTAR_WALL;
}

/* This is Dijkstra's search by length alone. It runs on the terrain, where the cells that are too
 * near a wall are still free. */
static bool begin(void *state, search_task *task) {
    grid_search *const side = &((textbook_state *)state)->forward;
    textbook_problem problem = astar_grid_problem(side, task, false);
    side->moves.rules.costs = task->grid->terrain;
    side->moves.rules.ignores_costs = true;
    side->moves.rules.prices.unit = 1;
    problem.is_goal = is_usable;
    problem.max_f = task->options->tolerance * (1 + 1e-9) * STRAIGHT_COST;
    return astar_grid_search_begin(side, &problem);
}

static search_stop run(void *state, uint64_t pause_at) {
    const search_stop stop = astar_textbook_method.run(state, pause_at);
    return stop == STOP_OVER_BUDGET ? STOP_EXHAUSTED : stop;
}

static bool trace(void *state, astar_point end, path *found) {
    const search_task *const task = ((textbook_state *)state)->forward.task;
    const bool has_memory = astar_textbook_method.trace(state, end, found);
    if (has_memory) {
        astar_path_measure_steps(found, task->grid, task->options->step_cost);
    }
    return has_memory;
}

const search_method astar_way_out_method = {begin, run, trace};
