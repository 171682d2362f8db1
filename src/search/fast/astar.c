/* Fast A* and Dijkstra: a cell's successors are its neighbours. */
#include "search/fast/steps.h"

enum {
    MAX_RUN_STEPS = 16,
    /* A search gains credit by runs longer than this, and loses it by shorter ones. Among scattered
     * walls it soon has none left, and stops trying. */
    WORTHWHILE_RUN = 3,
    FIRST_RUN_CREDIT = 256,
    SMALL_SEARCH = 512 /* The runs of a search this small would mostly overshoot its goal. */
};

/* On a grid of one cost, most cells have one successor, straight ahead. Expanding a "run" of those
 * at once, before their turn, spares the open list. Few of them prove needless, or are reached more
 * cheaply later. It is close to bounded jumping (Sturtevant and Rabin, IJCAI 2016). */
FORCE_INLINE void expand_in_runs(fast_search *state, policy rules, cell_ref cell,
                                 const search_node *node) {
    if (rules.has_terrain) {
        expand_neighbours(state, rules, cell, node);
        return;
    }
    const direction_set moves = node_moves(node);
    const direction way = node_arrival(node);
    uint64_t g = node->g;
    if (state->run_credit > 0 && state->expanded >= SMALL_SEARCH && moves == only(way)) {
        const cell_ref step = cell_after(state->steps, (cell_ref){0, 0}, way);
        const uint64_t step_cost = state->steps->costs[way];
        const uint32_t mark = node->mark;
        uint32_t steps = 0;
        for (; steps < MAX_RUN_STEPS; steps++) {
            const cell_ref next = {cell.point + step.point, cell.number + step.number};
            search_node *const ahead = &state->store.nodes[next.number];
            if (moves_onward(state, next.number, way) != moves || is_goal(state, rules, next)) {
                break;
            }
            if (UNLIKELY(node_is_reached(&state->store, ahead))) {
                if (ahead->g <= g + step_cost) {
                    break;
                }
                state->repeats++;
            }
            g += step_cost;
            *ahead = (search_node){g, cell.point, mark};
            cell = next;
            report(state, rules, ASTAR_EVENT_OPENED, cell.point, ahead);
            report(state, rules, ASTAR_EVENT_EXPANDED, cell.point, ahead);
        }
        state->expanded += steps;
        state->opened += steps;
        state->run_credit += (int64_t)steps - WORTHWHILE_RUN;
    }
    relax_steps(state, rules, cell, g, moves);
}

NEVER_INLINE search_stop run_on_terrain(fast_search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    return rules.prices.real ? run_best_first(state, terrain_policy(rules, true, false, false),
                                              expand_neighbours, pause_at)
                             : run_best_first(state, terrain_policy(rules, false, false, false),
                                              expand_neighbours, pause_at);
}

NEVER_INLINE search_stop run_on_one_cost(fast_search *state, uint64_t pause_at) {
    const estimator h = state->rules.heuristic;
    if (h.per_long == 0) {
        return run_best_first(state, uniform_policy(0, 0, false), expand_in_runs, pause_at);
    }
    return run_best_first(state, uniform_policy(h.per_long, h.per_short, false), expand_in_runs,
                          pause_at);
}

static search_stop run(void *whole, uint64_t pause_at) {
    fast_search *const state = &((fast_state *)whole)->current;
    if (!is_common(state->rules)) {
        return run_best_first(state, state->rules, expand_in_runs, pause_at);
    }
    return state->rules.has_terrain ? run_on_terrain(state, pause_at)
                                    : run_on_one_cost(state, pause_at);
}

/* Runs expand cells out of turn, so the search must be one that can reopen them. They are left out
 * with a budget or a partial path, because they would go past the limit. */
static bool begin(void *whole, search_task *task) {
    fast_search *const state = astar_fast_prepare(whole, task);
    if (state->rules.prunes && state->max_f == INFINITE_COST && !task->options->partial) {
        state->run_credit = FIRST_RUN_CREDIT;
    }
    return astar_fast_open_starts(state);
}

const search_method astar_fast_astar_method = {begin, run, astar_fast_trace, 0};
