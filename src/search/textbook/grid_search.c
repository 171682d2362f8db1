#include "search/textbook/grid_search.h"

/* The square root of 2, rounded to 32 binary places. A double holds sums of it exactly, so paths
 * that are equally long on paper really tie. */
#define EXACT_ROOT_TWO (6074001000 / 0x1p32)

static node_id cell_of(const grid_search *side, node_id node) {
    return node >> side->headings.bits;
}

static uint32_t heading_in(const grid_search *side, node_id node) {
    return node - (cell_of(side, node) << side->headings.bits);
}

static astar_point point_of(const grid_search *side, node_id node) {
    return grid_point(side->task->grid, cell_of(side, node));
}

static double estimate(const void *context, node_id node) {
    const grid_search *const side = context;
    const astar_point cell = point_of(side, node);
    const double walking = walking_estimate(&side->estimate, cell);
    return side->estimate.portals.useful_count > 0
               ? astar_portals_lower(&side->estimate, cell, walking)
               : walking;
}

static bool is_goal(const void *context, node_id node) {
    const grid_search *const side = context;
    if (!task_is_goal(side->task, cell_of(side, node))) {
        return false;
    }
    const uint32_t wanted = goal_heading_at(&side->headings, cell_of(side, node));
    return wanted == ANY_HEADING || heading_in(side, node) == wanted;
}

static void expand_by_lines(void *context, node_id node) {
    astar_expand_by_lines(&((grid_search *)context)->shortcuts, node);
}

static void observe(void *context, astar_event_kind kind, node_id node, double f) {
    const grid_search *const side = context;
    const textbook_node *const known = &side->search.nodes[node];
    const bool counts_steps = side->search.problem.order <= ORDER_DEPTH_FIRST;
    const astar_event event = {.kind = kind,
                               .cell = point_of(side, node),
                               .parent = point_of(side, known->parent),
                               .g = known->g / unit_cost(side),
                               .h = estimate(side, node) / unit_cost(side),
                               .f = counts_steps ? f : f / unit_cost(side),
                               .backward = side->moves.rules.is_backward};
    astar_task_observe(side->task, &event);
}

/* BFS, DFS and greedy search ignore costs, so they have no use for headings. */
static graph graph_for(grid_search *side) {
    const astar_options *const options = side->task->options;
    side->headings.bits = 0;
    side->shortcuts = (shortcut_moves){&side->moves.rules, &side->search, side->task,
                                       astar_stack_moves(&side->moves)};
    switch (options->algorithm) {
    case ASTAR_ALGORITHM_JPS:
        return astar_jump_graph(&side->shortcuts);
    case ASTAR_ALGORITHM_THETA:
    case ASTAR_ALGORITHM_BFS:
    case ASTAR_ALGORITHM_DFS:
    case ASTAR_ALGORITHM_GREEDY:
        return astar_stack_moves(&side->moves);
    default:
        side->headings.layer = (move_layer){&side->moves.rules, astar_stack_moves(&side->moves)};
        side->headings.task = side->task;
        /* The two sides of a bidirectional search must meet in the same heading, so neither may
         * skip any. */
        side->headings.search =
            options->algorithm != ASTAR_ALGORITHM_BIDIRECTIONAL ? &side->search : NULL;
        return options->turn_cost > 0 || (options->fewest_turns && side->task->features != 0)
                   ? astar_heading_graph(&side->headings)
                   : side->headings.layer.inner;
    }
}

/* How far apart rounding may take two values of f that are equal on paper, on a grid of whole
 * costs. */
static double rounding_of(const search_task *task) {
    if (task->features == 0) {
        /* Sums of steps are exact, but square roots and weights are not. */
        return task->heuristic == ASTAR_HEURISTIC_EUCLIDEAN || task->weight > 1 ? 4e-6 : 0;
    }
    /* A diagonal such as 1.4 is rounded. With other moves, even a tiny difference may be real. This
     * is in the ground's unit. */
    return task->grid->ground->given.diagonal != 0 ? 1.0 / 256 : 0;
}

textbook_problem astar_grid_problem(grid_search *side, search_task *task, bool is_backward) {
    const astar_grid *const grid = task->grid;
    const astar_options *const options = task->options;
    const pricing prices = pricing_for(grid, options->step_cost, is_backward);
    side->task = task;
    side->moves.rules =
        move_rules_for(grid, options->neighbours, options->cut_corners, prices, task->avoided);
    side->moves.rules.is_backward = is_backward;
    if (task->features == 0) {
        side->moves.rules.straight = 1;
        side->moves.rules.diagonal = EXACT_ROOT_TWO;
    }
    side->estimate.goals = is_backward ? side->starts : task->boxes;
    side->estimate.goal_count =
        is_backward ? astar_box_points(task->starts, side->starts) : task->box_count;
    astar_distance_rule_set(&side->estimate.rule, &side->moves.rules, task->heuristic);
    astar_portals_find(&side->estimate, &side->moves.rules);

    const bool counts_steps = options->algorithm == ASTAR_ALGORITHM_BFS;
    return (textbook_problem){
        .world = graph_for(side),
        .order = order_of(options->algorithm),
        .ties = ties_of(options->algorithm, options->ties),
        .weight = task->weight,
        .max_f = counts_steps ? task->budget / grid->min_cost : task->budget * unit_cost(side),
        .rounding = prices.real ? 0 : rounding_of(task),
        .estimate = estimate,
        .is_goal = is_goal,
        .observe = task_is_observed(task) ? observe : NULL,
        .expand = options->algorithm == ASTAR_ALGORITHM_THETA ? expand_by_lines : NULL,
        .context = side};
}

bool astar_grid_search_begin(grid_search *side, const textbook_problem *problem) {
    search_task *const task = side->task;
    const heading_moves *const headings = &side->headings;
    const bool is_backward = side->moves.rules.is_backward;
    const astar_points ends = is_backward ? task->goals : task->starts;
    const double *const yaw = task->yaws[is_backward];
    const double *const costs = is_backward || headings->bits == 0 ? NULL : task->start_costs;
    bool has_memory = astar_textbook_begin(&side->search, problem, task->memory);
    for (size_t i = 0; i < ends.count; i++) {
        const uint32_t given =
            headings->bits > 0 ? astar_compass_round(&headings->directions, ends.points[i].y, yaw)
                               : 0;
        /* An end without a yaw is opened in every heading. */
        const uint32_t first = given == ANY_HEADING ? 0 : given;
        const uint32_t last = given == ANY_HEADING ? headings->directions.count - 1 : given;
        for (uint32_t heading = first; has_memory && heading <= last; heading++) {
            const node_id cell = grid_cell(task->grid, ends.points[i]);
            const double g = costs != NULL ? costs[heading] * unit_cost(side) : 0;
            has_memory = g == HUGE_VAL || astar_textbook_add_start(
                                              &side->search, cell << headings->bits | heading, g);
        }
    }
    task->counts = side->search.counts;
    return has_memory;
}

/* A turn on the spot adds a node, but no cell. */
bool astar_grid_search_add_parents(grid_search *tracer, const grid_search *side, node_id end,
                                   path *found) {
    const astar_allocator *const memory = side->task->memory;
    const bool has_headings = side->headings.bits > 0;
    for (node_id node = end;; node = side->search.nodes[node].parent) {
        const astar_point cell = point_of(side, node);
        const bool is_new = found->count == 0 || !same_point(found->points[found->count - 1], cell);
        if ((is_new && !astar_path_add(found, memory, cell)) ||
            (has_headings &&
             !ARRAY_RESERVE(memory, tracer->arrivals, tracer->arrival_capacity, found->count))) {
            return false;
        }
        if (has_headings && (is_new || side == tracer)) {
            tracer->arrivals[found->count - 1] = (uint8_t)heading_in(side, node);
        }
        if (side->search.nodes[node].parent == node) {
            return true;
        }
    }
}

bool astar_grid_search_trace(grid_search *side, node_id end, path *found) {
    found->count = 0;
    if (!astar_grid_search_add_parents(side, side, end, found)) {
        return false;
    }
    astar_points_reverse(found->points, found->count);
    for (size_t low = 0, high = found->count - 1; side->headings.bits > 0 && low < high;
         low++, high--) {
        const uint8_t swapped = side->arrivals[low];
        side->arrivals[low] = side->arrivals[high];
        side->arrivals[high] = swapped;
    }
    side->task->first_heading = side->headings.bits > 0 ? side->arrivals[0] : 0;
    return true;
}

bool astar_grid_search_complete(const grid_search *side, path *found) {
    return astar_path_finish(found, side->task, side->headings.bits > 0 ? side->arrivals : NULL);
}

void astar_grid_search_free(grid_search *side, const astar_allocator *memory) {
    astar_textbook_free(&side->search);
    memory_free(memory, side->arrivals);
}

/* The cheapest node that the search has reached in a cell. */
static node_id best_node_in(const grid_search *side, astar_point cell) {
    const textbook_search *const search = &side->search;
    const node_id first = grid_cell(side->task->grid, cell) << side->headings.bits;
    node_id best = first;
    for (node_id node = first + 1; cell_of(side, node) == cell_of(side, first); node++) {
        const bool is_better =
            !textbook_has_reached(search, best) || search->nodes[node].g < search->nodes[best].g;
        best = textbook_has_reached(search, node) && is_better ? node : best;
    }
    return best;
}

static bool begin(void *state, search_task *task) {
    grid_search *const side = &((textbook_state *)state)->forward;
    const textbook_problem problem = astar_grid_problem(side, task, false);
    return astar_grid_search_begin(side, &problem);
}

static search_stop run(void *state, uint64_t pause_at) {
    grid_search *const side = &((textbook_state *)state)->forward;
    const search_stop stop = astar_textbook_run(&side->search, pause_at);
    side->task->counts = side->search.counts;
    if (stop == STOP_AT_GOAL) {
        side->task->reached = point_of(side, side->search.goal);
    }
    return stop;
}

static bool trace(void *state, astar_point end, path *found) {
    grid_search *const side = &((textbook_state *)state)->forward;
    const node_id node = side->task->is_cut_short ? best_node_in(side, end) : side->search.goal;
    return astar_grid_search_trace(side, node, found) && astar_grid_search_complete(side, found);
}

const search_method astar_textbook_method = {begin, run, trace};
