/* Dijkstra, greedy search and A*: best-first search whose successors are a cell's neighbours. */
#include "core/steps.h"
#include "search/methods.h"

enum {
    MOST_RUN_STEPS = 16,
    WORTHWHILE_RUN = 3, /* a search gives up on shorter ones, as among scattered walls */
    FIRST_RUN_CREDIT = 256,
    SMALL_SEARCH = 512 /* so many expansions keep to their turn, for those who count them */
};

/* On a grid of one cost, most cells have one successor, straight ahead. Expanding a run of those at
 * once, before their turn, spares the open list. Few of them prove needless, or are reached more
 * cheaply later. It is close to bounded jumping (Sturtevant and Rabin, IJCAI 2016). */
FORCE_INLINE void expand_in_runs(search *state, policy rules, spot here, const node *known) {
    if (rules.weighted) {
        expand_neighbours(state, rules, here, known);
        return;
    }
    const direction_set moves = node_moves(known);
    const direction way = node_arrival(known);
    uint64_t g = known->g;
    if (state->run_credit > 0 && state->expanded >= SMALL_SEARCH && moves == only(way)) {
        const spot step = spot_after(state->moves, (spot){0, 0}, way);
        const uint64_t step_cost = state->moves->g_steps[way];
        const uint32_t mark = known->mark;
        uint32_t steps = 0;
        for (; steps < MOST_RUN_STEPS; steps++) {
            const spot next = {here.point + step.point, here.cell + step.cell};
            node *const rival = &state->store.nodes[next.cell];
            if ((node_is_seen(&state->store, rival) && rival->g <= g + step_cost) ||
                moves_onward(state, next.cell, way) != moves || is_goal(state, rules, next)) {
                break;
            }
            g += step_cost;
            *rival = (node){g, here.point, mark};
            here = next;
            if (rules.watched) {
                report(state, ASTAR_EVENT_OPENED, unpack_point(here.point), rival);
                watch_expansion(state, unpack_point(here.point), rival);
            }
        }
        state->expanded += steps;
        state->generated += steps;
        state->run_credit += (int64_t)steps - WORTHWHILE_RUN;
    }
    relax_steps(state, rules, here, g, moves);
}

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
        return run_best_first(state, uniform_policy(0, 0, false), expand_in_runs, pause_at);
    }
    return run_best_first(state, uniform_policy(h.per_long, h.per_short, false), expand_in_runs,
                          pause_at);
}

static search_stop run(search *state, uint64_t pause_at) {
    if (!is_plain(state->rules)) {
        return run_best_first(state, state->rules, expand_in_runs, pause_at);
    }
    return state->rules.weighted ? run_on_terrain(state, pause_at)
                                 : run_on_one_cost(state, pause_at);
}

/* A run needs a search that can mend a wrong order, and has no budget to keep to. */
static bool begin(search *state) {
    const bool has_memory = begin_at_starts(state);
    if (state->rules.canonical && state->task->most_f == INFINITE_COST) {
        state->run_credit = FIRST_RUN_CREDIT;
    }
    return has_memory;
}

static bool begin_greedy(search *state) {
    state->rules.counts_g = false;
    return begin_at_starts(state);
}

const method astar_method_neighbours = {begin, run, astar_path_trace_cells, false};
const method astar_method_greedy = {begin_greedy, run, astar_path_trace_cells, false};
