/* Fast A*, Dijkstra and BFS: a cell's successors are its neighbours. */
#include "search/fast/steps.h"

enum {
    MAX_RUN_STEPS = 16,
    /* A search gains credit by runs longer than this, and loses it by shorter ones. Among scattered
     * walls it soon has none left, and stops trying. */
    WORTHWHILE_RUN = 3,
    FIRST_RUN_CREDIT = 256,
    SMALL_SEARCH = 512, /* The runs of a search this small would mostly overshoot its goal. */
    /* A weighted search may expand so many cells at first, and so many more for each cell that it
     * comes nearer to its goal. */
    FIRST_ALLOWANCE = 24,
    ALLOWANCE_PER_CELL = 5
};

/* On a grid of one cost, most cells have one successor, straight ahead. Expanding a "run" of those
 * at once, before their turn, spares the open list. Few of them prove needless, or are reached more
 * cheaply later. It is close to bounded jumping (Sturtevant and Rabin, IJCAI 2016). */
FORCE_INLINE void expand_in_runs(fast_search *state, policy rules, cell_ref cell,
                                 const search_node *node) {
    if (is_marked(rules, cell.number)) {
        expand_marked(state, cell, node->g);
        return;
    }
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
            if (moves_onward(state, next.number, way) != moves || is_goal(state, rules, next) ||
                is_marked(rules, next.number)) {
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

NEVER_INLINE search_stop run_on_other_ground(fast_search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    const estimator h = rules.heuristic;
    if (rules.has_terrain) {
        return run_best_first(
            state, on_ground_of(rules, terrain_policy(rules, rules.prices.real, false, false)),
            expand_in_runs, pause_at);
    }
    if (h.per_long == 0 && rules.marks == NULL) {
        return run_best_first(state, uniform_policy(0, 0, false), expand_in_runs, pause_at);
    }
    return run_best_first(state,
                          on_ground_of(rules, uniform_policy(h.per_long, h.per_short, false)),
                          expand_in_runs, pause_at);
}

static search_stop run_any(fast_search *state, uint64_t pause_at) {
    if (!is_common(state->rules)) {
        return run_best_first(state, state->rules, expand_in_runs, pause_at);
    }
    if (!is_on_plain_ground(state->rules)) {
        return run_on_other_ground(state, pause_at);
    }
    return state->rules.has_terrain ? run_on_terrain(state, pause_at)
                                    : run_on_one_cost(state, pause_at);
}

/* How far the best open cell is from the nearest goal, in cells. */
static double distance_left(const fast_search *state) {
    const astar_point cell =
        state->open.later.count > 0 ? unpack_point(state->open.later.entries[1].item) : state->goal;
    double least = HUGE_VAL;
    for (size_t i = 0; i < state->task->box_count; i++) {
        const astar_point gap = gap_to_box(state->grid, cell, state->task->boxes[i]);
        least = MIN(least, MAX(gap.x, gap.y));
    }
    return least;
}

/* A weight rules out pruning, runs and buckets, so each expansion takes many times as long. That
 * pays only while the search heads for its goal. Once it stalls, the exact search takes over, whose
 * path is within any bound. On terrain that one covers a wide area, so a weight gets more time. */
search_stop astar_fast_run_weighted(fast_state *whole,
                                    search_stop (*run)(fast_search *state, uint64_t pause_at),
                                    uint64_t pause_at) {
    fast_search *const state = &whole->current;
    if (state->task->weight == 1 || state->task->is_consistent) {
        return run(state, pause_at);
    }
    if (whole->allowance == 0) {
        whole->allowance = FIRST_ALLOWANCE;
        whole->least_left = distance_left(state);
    }
    search_stop stop = run(state, MIN(pause_at, whole->allowance));
    while (stop == STOP_PAUSED && state->expanded < pause_at) {
        const double left = distance_left(state);
        if (left >= whole->least_left) {
            return STOP_THRASHING;
        }
        whole->allowance +=
            (uint64_t)((whole->least_left - left) *
                       (ALLOWANCE_PER_CELL + (state->rules.has_terrain ? left / 16 : 0)));
        whole->least_left = left;
        stop = run(state, MIN(pause_at, whole->allowance));
    }
    return stop;
}

static search_stop run(void *whole, uint64_t pause_at) {
    return astar_fast_run_weighted(whole, run_any, pause_at);
}

/* Runs expand cells out of turn, so the search must be one that can reopen them. They are left out
 * with a budget or a partial path, because they would go past the limit. */
static bool begin(void *whole, search_task *task) {
    fast_search *const state = astar_fast_prepare(whole, task);
    if (state == NULL) {
        return false;
    }
    if (state->rules.prunes && state->max_f == INFINITE_COST && !task->options->partial) {
        state->run_credit = FIRST_RUN_CREDIT;
    }
    return astar_fast_open_starts(state);
}

const search_method astar_fast_astar_method = {begin, run, astar_fast_trace};
