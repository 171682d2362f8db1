/* The course of a query: which search runs, under which policy, and what follows it.
 *
 * Only a search that expands cells one by one at their cheapest cost can tell which reachable cell
 * is nearest to a cut-off goal. So A* makes that "survey" for every algorithm, and one that does
 * not promise the cheapest path then plans its own way to the cell. */
#include "core/best_first.h"
#include "grid/regions.h"
#include "planner/options.h"
#include "planner/planner.h"

/* Beyond this a weight changes next to nothing, and f could overflow. Its bound still holds. */
#define HEAVIEST_WEIGHT 4096.0

static search_loop loop_for(const astar_options *options) {
    switch (options->algorithm) {
    case ASTAR_ALGORITHM_BFS:
        return astar_run_bfs;
    case ASTAR_ALGORITHM_JPS:
        return astar_run_jps;
    case ASTAR_ALGORITHM_THETA:
        return astar_run_theta;
    case ASTAR_ALGORITHM_INDEX:
        return astar_index_has_graph(options->index) ? NULL : astar_run_jps;
    default:
        return astar_run_neighbours;
    }
}

static shortcuts shortcuts_for(bool jumps, bool observed) {
    if (jumps) {
        return WITH_SHORTLIST;
    }
    return observed ? WITH_STACK : WITH_STACK_AND_CHAINS;
}

static policy policy_for(const astar_planner *planner, const astar_options *options) {
    const astar_grid *const grid = planner->state.grid;
    const bool jumps = planner->loop == astar_run_jps;
    const bool consistent = astar_options_are_consistent(options);
    const astar_heuristic heuristic = options->algorithm == ASTAR_ALGORITHM_INDEX
                                          ? ASTAR_HEURISTIC_OCTILE
                                          : astar_options_heuristic(options);
    return (policy){
        .heuristic = estimator_for(heuristic, planner->state.weight * grid->cheapest),
        .counts_g = options->algorithm != ASTAR_ALGORITHM_GREEDY,
        .open_by = consistent ? shortcuts_for(jumps, options->observer != NULL) : HEAP_ONLY,
        .canonical = jumps || (consistent && grid->uniform && options->observer == NULL),
        /* Jumps depend on how a cell was reached, so a cheaper arrival may open new ground. */
        .reopens = jumps,
        .sparse = jumps,
        .weighted = !grid->uniform,
        .watched = options->observer != NULL || planner->nearest.active};
}

static bool launch(astar_planner *planner, const astar_options *options, astar_point goal) {
    search *const state = &planner->state;
    state->goal = goal;
    planner->loop = loop_for(options);
    if (planner->loop == NULL) {
        return true;
    }
    if (planner->moves.neighbours != options->neighbours ||
        planner->moves.cut_corners != options->cut_corners) {
        astar_move_table_build(&planner->moves, options->neighbours, options->cut_corners);
    }
    state->weight = MIN(options->weight, HEAVIEST_WEIGHT);
    state->rules = policy_for(planner, options);
    astar_nodes_forget_all(&state->store);
    if (!open_reset(&state->open) || !search_make_room(state)) {
        return false;
    }
    relax(state, state->rules, (route){state->start, state->start, NO_DIRECTION, 0});
    if (planner->loop == astar_run_bfs) {
        state->open.stack[state->open.stack_count++] = heap_pop(&state->open.later).item;
        state->queue_head = 0;
        state->layer_end = 1;
        state->layer = 0;
    }
    return true;
}

static bool can_survey(const astar_options *options) {
    return loop_for(options) == astar_run_neighbours && astar_options_are_consistent(options);
}

static int64_t least_gap(const astar_planner *planner) {
    if (planner->options.regions != NULL) {
        return astar_regions_gap(planner->options.regions, planner->state.start, planner->goal);
    }
    astar_point free_cell = planner->goal;
    astar_grid_nearest_free(planner->state.grid, planner->goal, &free_cell);
    return squared_distance(free_cell, planner->goal);
}

static bool launch_survey(astar_planner *planner) {
    astar_options survey = planner->options;
    if (!can_survey(&survey)) {
        survey.algorithm = ASTAR_ALGORITHM_ASTAR;
        survey.heuristic = ASTAR_HEURISTIC_DEFAULT;
        survey.weight = 1;
    }
    planner->nearest =
        (nearest_watch){.active = true, .least_gap = least_gap(planner), .gap = INT64_MAX};
    if (!launch(planner, &survey, planner->goal)) {
        return false;
    }
    /* No heuristic is above Manhattan's, which is at most the straight distance times root 2. */
    const double most_steps = ceil(sqrt(2.0 * (double)planner->nearest.least_gap));
    planner->nearest.slack = (uint64_t)most_steps * planner->state.rules.heuristic.per_long;
    return true;
}

bool astar_query_open(astar_planner *planner) {
    const astar_grid *const grid = planner->state.grid;
    const astar_options *const options = &planner->options;
    const astar_point start = planner->state.start;
    planner->nearest.active = false;
    if (astar_grid_cost(grid, start) == ASTAR_WALL) {
        planner->outcome = ASTAR_START_BLOCKED;
        return true;
    }
    const bool walled = astar_grid_cost(grid, planner->goal) == ASTAR_WALL;
    const bool cut_off = walled || (options->regions != NULL &&
                                    !astar_regions_connect(options->regions, start, planner->goal));
    if (options->nearest && (cut_off || can_survey(options))) {
        return launch_survey(planner);
    }
    if (cut_off) {
        planner->outcome = walled ? ASTAR_GOAL_BLOCKED : ASTAR_NO_PATH;
        return true;
    }
    return launch(planner, options, planner->goal);
}

static bool arrive(astar_planner *planner, astar_point end) {
    search *const state = &planner->state;
    const astar_options *const options = &planner->options;
    path *const found = &planner->found;
    planner->outcome = same_point(end, planner->goal) ? ASTAR_FOUND : ASTAR_NEAREST;
    planner->optimal = astar_options_find_cheapest(state->grid, options) && !options->smooth;
    if (planner->loop != NULL &&
        !(planner->loop == astar_run_theta ? astar_path_trace_waypoints(found, state, end)
                                           : astar_path_trace_cells(found, state, end))) {
        return false;
    }
    return !options->smooth || astar_path_smooth(found, state->grid, options->cut_corners);
}

bool astar_query_advance(astar_planner *planner, search_stop stop) {
    const astar_options *const options = &planner->options;
    if (stop == STOP_AT_GOAL) {
        return arrive(planner, planner->state.goal);
    }
    if (stop == STOP_THRASHING) {
        /* An exact search keeps every promise, and expands each cell once. */
        astar_options exact = *options;
        exact.heuristic = ASTAR_HEURISTIC_DEFAULT;
        exact.weight = 1;
        return launch(planner, &exact, planner->state.goal);
    }
    if (!options->nearest) {
        planner->outcome = ASTAR_NO_PATH;
        return true;
    }
    if (!planner->nearest.active) {
        return launch_survey(planner);
    }
    planner->nearest.active = false;
    if (astar_options_find_cheapest(planner->state.grid, options)) {
        return arrive(planner, planner->nearest.cell);
    }
    return launch(planner, options, planner->nearest.cell);
}
