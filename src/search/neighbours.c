/* Dijkstra, greedy search and A*: best-first search whose successors are a cell's neighbours. */
#include "core/steps.h"
#include "search/methods.h"

NEVER_INLINE search_stop run_on_terrain(search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    if (rules.prices.real) {
        return run_best_first(state, terrain_policy(rules, true, BY_DISTANCE, false),
                              expand_neighbours, pause_at);
    }
    if (rules.guided == BY_USUAL_COST) {
        return run_best_first(state, terrain_policy(rules, false, BY_USUAL_COST, false),
                              expand_neighbours, pause_at);
    }
    policy bytes = terrain_policy(rules, false, BY_DISTANCE, false);
    if (rules.prices.leaving == 0) {
        bytes.prices.leaving = 0;
        return run_best_first(state, bytes, expand_neighbours, pause_at);
    }
    return run_best_first(state, bytes, expand_neighbours, pause_at);
}

NEVER_INLINE search_stop run_on_one_cost(search *state, uint64_t pause_at) {
    const estimator h = state->rules.heuristic;
    if (h.per_long == 0) {
        return run_best_first(state, uniform_policy(0, 0, false), expand_neighbours, pause_at);
    }
    return run_best_first(state, uniform_policy(h.per_long, h.per_short, false), expand_neighbours,
                          pause_at);
}

static search_stop run(search *state, uint64_t pause_at) {
    if (!is_plain(state->rules)) {
        return run_best_first(state, state->rules, expand_neighbours, pause_at);
    }
    return state->rules.weighted ? run_on_terrain(state, pause_at)
                                 : run_on_one_cost(state, pause_at);
}

static bool begin_greedy(search *state) {
    state->rules.counts_g = false;
    return begin_at_starts(state);
}

const method astar_method_neighbours = {begin_at_starts, run, astar_path_trace_cells, false};
const method astar_method_greedy = {begin_greedy, run, astar_path_trace_cells, false};
