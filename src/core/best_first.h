/* Best-first search: the one loop behind every search but BFS.
 *
 * Every reached cell has g, the cost of the cheapest known route from the start, and h, an estimate
 * of the cost from there to the goal. The loop always expands the open cell with the lowest f:
 *
 *     Dijkstra  f = g        the cheapest first, so it spreads evenly
 *     greedy    f = h        the most promising first, whatever it cost to get there
 *     A*        f = g + h    the cheapest whole path that is still possible
 *
 * If h never overestimates, then when the goal is taken no open cell can lead to a cheaper path.
 * That is why the goal is tested when it is taken from the open list, not when it is put there.
 *
 * The functions are inlined into each caller, so the parts of a policy that are constant there
 * cost nothing. */
#ifndef CORE_BEST_FIRST_H
#define CORE_BEST_FIRST_H

#include "core/search.h"
#include "core/watch.h"

/* A way to reach `cell`. */
typedef struct route {
    astar_point cell;
    astar_point parent;
    direction arrival;
    uint64_t g;
} route;

/* Offers every successor of a cell to `relax`. */
typedef void (*expander)(search *state, policy rules, astar_point cell, const node *known);

/* Keeps a route if it is the first or the cheapest so far to its cell, and opens that cell. */
FORCE_INLINE void relax(search *state, policy rules, route offer) {
    const meeting met = meet_node(state, rules, offer.cell);
    node *const known = met.known;
    const uint64_t to_beat = offer.g + (rules.prices.real ? ROUNDING : 0);
    if (met.seen && (known->g <= to_beat || (!rules.reopens && node_is_closed(known)))) {
        return;
    }
    *known = (node){offer.g, pack_point(offer.parent), state->store.stamp + offer.arrival};

    const uint64_t h = estimate_rest(state, rules, offer.cell);
    const uint64_t f = rules.counts_g ? g_sum(rules.prices, offer.g, h) : h;
    /* However loosely other cells are ordered, the goal must wait for all that have a lower f. */
    const bool must_wait = rules.open_by == WITH_LOOSE_BUCKETS && is_goal(state, rules, offer.cell);
    open_push(&state->open, must_wait ? HEAP_ONLY : rules.open_by,
              entry_for(state, rules, f, offer.cell, known));
    state->generated++;
    state->credit += rules.may_thrash && !met.seen ? 2 : 0;
    if (rules.watched) {
        report(state, ASTAR_EVENT_OPENED, offer.cell, known);
    }
}

FORCE_INLINE search_stop best_first(search *state, policy rules, expander expand,
                                    uint64_t pause_at) {
    while (!open_is_empty(&state->open, rules.open_by)) {
        if (state->expanded == pause_at) {
            return STOP_PAUSED;
        }
        const heap_entry best = open_pop(&state->open, rules.open_by);
        const astar_point cell = unpack_point(best.item);
        node *const known = node_of(state, rules, best);
        prefetch_ahead(state, rules);

        /* A cheaper route pushes the cell again instead of moving its old entry,
         * so a cell that is already closed here is a leftover. */
        if (node_is_closed(known)) {
            continue;
        }
        if (rules.watched && state->open.current_f > state->task->most_f) {
            return STOP_OVER_BUDGET;
        }
        known->mark |= NODE_CLOSED;
        state->expanded++;
        state->credit -= rules.may_thrash;
        if (rules.watched) {
            watch_expansion(state, cell, known);
        }
        if (is_goal(state, rules, cell)) {
            state->goal = cell;
            return STOP_AT_GOAL;
        }
        expand(state, rules, cell, known);
    }
    return STOP_EXHAUSTED;
}

/* Runs the loop on a local copy of the state, which the compiler can keep in registers, and in
 * spells for which there is sure to be room. */
FORCE_INLINE search_stop run_best_first(search *state, policy rules, expander expand,
                                        uint64_t pause_at) {
    search local = *state;
    const uint64_t after_jumps = rules.weighted ? MOST_TERRAIN_LEAPS : MOST_SUCCESSORS;
    const uint64_t spell = MOST_SUCCESSORS / (rules.jumps ? after_jumps : DIRECTION_COUNT);
    search_stop stop = STOP_PAUSED;
    while (stop == STOP_PAUSED && local.expanded < pause_at) {
        if (!search_has_room(&local, rules)) {
            stop = STOP_NEEDS_ROOM;
        } else if (rules.may_thrash && local.credit < 0) {
            stop = STOP_THRASHING;
        } else {
            stop = best_first(&local, rules, expand, MIN(pause_at, local.expanded + spell));
        }
    }
    *state = local;
    return stop;
}

/* The commonest kinds of search get a loop compiled for them alone, from a policy of constants. */
static inline bool is_plain(policy rules) {
    return (rules.canonical || rules.prices.real) && rules.open_by >= WITH_STACK_AND_CHAINS &&
           !rules.heuristic.euclidean && !rules.watched;
}

/* With a consistent heuristic no cheaper route ever reaches an expanded cell, so setting `reopens`
 * just spares `relax` a test. */
FORCE_INLINE policy uniform_policy(uint64_t per_long, uint64_t per_short, bool jumps) {
    return (policy){.prices.entering = 1,
                    .heuristic = {per_long, per_short, false},
                    .counts_g = true,
                    .open_by = jumps ? WITH_SHORTLIST : WITH_STACK_AND_CHAINS,
                    .jumps = jumps,
                    .sparse = jumps,
                    .canonical = true,
                    .reopens = true};
}

FORCE_INLINE policy terrain_policy(policy rules, bool real, guidance guided, bool jumps) {
    return (policy){.prices = {real, rules.prices.leaving, 1, 0},
                    .heuristic = {rules.heuristic.per_long, rules.heuristic.per_short, false},
                    .guided = guided,
                    .counts_g = true,
                    .open_by = WITH_LOOSE_BUCKETS,
                    .canonical = !real || rules.canonical,
                    .reopens = true,
                    .may_thrash = guided == BY_USUAL_COST,
                    .jumps = jumps,
                    .weighted = true};
}

#endif
