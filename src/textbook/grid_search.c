#include "textbook/grid_search.h"

enum {
    /* Square roots and weights are rounded, by much less than this many parts of STRAIGHT_COST. */
    ROUNDED_PARTS = 64
};

/* The length of a path across a box, were there no walls. */
static double distance(astar_heuristic heuristic, astar_point from, astar_point to) {
    const double longer = MAX(abs(from.x - to.x), abs(from.y - to.y));
    const double shorter = MIN(abs(from.x - to.x), abs(from.y - to.y));
    switch (heuristic) {
    case ASTAR_HEURISTIC_MANHATTAN:
        return (longer + shorter) * STRAIGHT_COST;
    case ASTAR_HEURISTIC_OCTILE:
        return (longer - shorter) * STRAIGHT_COST + shorter * DIAGONAL_COST;
    case ASTAR_HEURISTIC_EUCLIDEAN:
        return sqrt(longer * longer + shorter * shorter) * STRAIGHT_COST;
    case ASTAR_HEURISTIC_CHEBYSHEV:
        return longer * STRAIGHT_COST;
    default:
        return 0;
    }
}

static double estimate(const void *context, node_id node) {
    const grid_search *const side = context;
    const search_task *const task = side->task;
    const astar_point cell = grid_point(task->grid, node);
    if (side->is_backward) {
        return side->cheapest_price * distance(task->heuristic, cell, task->starts.points[0]);
    }
    double least = HUGE_VAL;
    for (size_t i = 0; i < task->box_count; i++) {
        const double length = distance(task->heuristic, cell, nearest_in_box(task->boxes[i], cell));
        least = MIN(least, length);
    }
    return side->cheapest_price * least;
}

static bool is_goal(const void *context, node_id node) {
    return task_is_goal(((const grid_search *)context)->task, node);
}

/* What the search counts as a cost of 1. */
static double unit_cost(const grid_search *side) {
    return STRAIGHT_COST / side->steps.prices.unit;
}

void astar_grid_search_observe(void *context, astar_event_kind kind, node_id node, double f) {
    const grid_search *const side = context;
    const astar_grid *const grid = side->task->grid;
    const textbook_node *const known = &side->search.nodes[node];
    const bool counts_steps = side->search.problem.order <= ORDER_DEPTH_FIRST;
    const astar_event event = {.kind = kind,
                               .cell = grid_point(grid, node),
                               .parent = grid_point(grid, known->parent),
                               .g = known->g / unit_cost(side),
                               .h = estimate(side, node) / unit_cost(side),
                               .f = counts_steps ? f : f / unit_cost(side),
                               .backward = side->is_backward};
    astar_task_observe(side->task, &event);
}

static graph graph_for(const grid_search *side) {
    switch (side->task->options->algorithm) {
    case ASTAR_ALGORITHM_JPS:
        return astar_jump_graph(&side->shortcuts);
    case ASTAR_ALGORITHM_THETA:
        return astar_any_angle_graph(&side->shortcuts);
    default:
        return astar_neighbour_graph(&side->steps);
    }
}

textbook_problem astar_grid_problem(grid_search *side, search_task *task, bool is_backward) {
    const astar_grid *const grid = task->grid;
    const astar_options *const options = task->options;
    const pricing prices = pricing_for(grid, options->step_cost, is_backward);
    side->task = task;
    side->is_backward = is_backward;
    side->steps = (neighbour_moves){grid,   grid->costs, options->neighbours, options->cut_corners,
                                    prices, false};
    side->shortcuts = (shortcut_moves){&side->steps, &side->search, task};
    side->cheapest_price = lowest_price(prices, grid);

    const bool is_rounded = task->heuristic == ASTAR_HEURISTIC_EUCLIDEAN || task->weight > 1;
    textbook_problem problem = {
        .world = graph_for(side),
        .order = options->algorithm == ASTAR_ALGORITHM_GREEDY ? ORDER_GREEDY : ORDER_A_STAR,
        .ties = options->ties,
        .weight = task->weight,
        .max_f = task->budget * unit_cost(side),
        .rounding = is_rounded && !prices.real ? ROUNDED_PARTS : 0,
        .estimate = estimate,
        .is_goal = is_goal,
        .observe = task_is_observed(task) ? astar_grid_search_observe : NULL,
        .context = side};
    if (options->algorithm == ASTAR_ALGORITHM_BFS) {
        problem.order = ORDER_BREADTH_FIRST;
        problem.ties = ASTAR_TIES_FIRST;
        problem.max_f = task->budget / grid->min_cost;
    } else if (options->algorithm == ASTAR_ALGORITHM_DFS) {
        problem.order = ORDER_DEPTH_FIRST;
        problem.ties = ASTAR_TIES_LAST;
    }
    return problem;
}

bool astar_grid_search_begin(grid_search *side, const textbook_problem *problem) {
    search_task *const task = side->task;
    const astar_points ends = side->is_backward ? task->goals : task->starts;
    bool has_memory = astar_textbook_begin(&side->search, problem, task->memory);
    for (size_t i = 0; has_memory && i < ends.count; i++) {
        has_memory = astar_textbook_add_start(&side->search, grid_cell(task->grid, ends.points[i]));
    }
    task->counts = side->search.counts;
    return has_memory;
}

bool astar_grid_search_add_parents(const grid_search *side, node_id end, path *found) {
    const search_task *const task = side->task;
    for (node_id node = end; astar_path_add(found, task->memory, grid_point(task->grid, node));
         node = side->search.nodes[node].parent) {
        if (side->search.nodes[node].parent == node) {
            return true;
        }
    }
    return false;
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
        side->task->reached = grid_point(side->task->grid, side->search.goal);
    }
    return stop;
}

static bool trace(void *state, astar_point end, path *found) {
    const grid_search *const side = &((textbook_state *)state)->forward;
    found->count = 0;
    if (!astar_grid_search_add_parents(side, grid_cell(side->task->grid, end), found)) {
        return false;
    }
    astar_points_reverse(found->points, found->count);
    return astar_path_complete(found, side->task);
}

const search_method astar_textbook_method = {begin, run, trace};

static bool is_usable(const void *context, node_id node) {
    return ((const grid_search *)context)->task->grid->costs.bytes[node] != ASTAR_WALL;
}

/* This is Dijkstra's search by length alone, over the terrain that the radius hides. */
static bool begin_way_out(void *state, search_task *task) {
    grid_search *const side = &((textbook_state *)state)->forward;
    textbook_problem problem = astar_grid_problem(side, task, false);
    side->steps.costs = task->grid->terrain;
    side->steps.ignores_costs = true;
    side->steps.prices.unit = 1;
    problem.is_goal = is_usable;
    problem.max_f = task->options->tolerance * (1 + 1e-9) * STRAIGHT_COST;
    return astar_grid_search_begin(side, &problem);
}

static search_stop run_way_out(void *state, uint64_t pause_at) {
    const search_stop stop = run(state, pause_at);
    return stop == STOP_OVER_BUDGET ? STOP_EXHAUSTED : stop;
}

static bool trace_way_out(void *state, astar_point end, path *found) {
    const search_task *const task = ((textbook_state *)state)->forward.task;
    const bool has_memory = trace(state, end, found);
    if (has_memory) {
        astar_path_measure_steps(found, task->grid, task->options->step_cost);
    }
    return has_memory;
}

const search_method astar_way_out_method = {begin_way_out, run_way_out, trace_way_out};
