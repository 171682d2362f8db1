/* The shortest way from a start that is too near a wall to a usable cell. */
#include "search/textbook/grid_search.h"

static bool is_usable(const void *context, node_id node) {
    const search_task *const task = ((const grid_search *)context)->task;
    return task->grid->costs.bytes[node] != ASTAR_WALL && !is_unusable(task->avoided, node);
}

/* This is Dijkstra's search by length alone. It runs on the terrain, where the cells that are too
 * near a wall are still free. */
static bool begin(void *state, search_task *task) {
    grid_search *const side = &((textbook_state *)state)->forward;
    textbook_problem problem = astar_grid_problem(side, task, false);
    move_rules *const rules = &side->moves.rules;
    *rules = move_rules_for(task->grid, rules->neighbours, rules->cut_corners, (pricing){.unit = 1},
                            task->avoided);
    rules->costs = task->grid->terrain;
    rules->is_way_out = true;
    problem.world = astar_stack_moves(&side->moves);
    problem.is_goal = is_usable;
    problem.max_f = task->options->tolerance * (1 + 1e-9) * STRAIGHT_COST;
    return astar_grid_search_begin(side, &problem);
}

static search_stop run(void *state, uint64_t pause_at) {
    const search_stop stop = astar_textbook_method.run(state, pause_at);
    return stop == STOP_OVER_BUDGET ? STOP_EXHAUSTED : stop;
}

static bool trace(void *state, astar_point end, path *found) {
    grid_search *const side = &((textbook_state *)state)->forward;
    const search_task *const task = side->task;
    move_rules rules = side->moves.rules;
    rules.is_way_out = false;
    rules.avoided = NULL;
    if (!astar_grid_search_trace(
            side, task->is_cut_short ? grid_cell(task->grid, end) : side->search.goal, found) ||
        !astar_path_measure_moves(found, task, rules, NULL)) {
        return false;
    }
    found->has_steps = task->features != 0;
    return true;
}

const search_method astar_way_out_method = {begin, run, trace};
