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
 * Where the open list is only loosely in order, a cheaper route may open an expanded cell again,
 * and the goal is held back until its exact turn.
 *
 * The functions are inlined into each caller, so the parts of a policy that are constant there
 * cost nothing. */
#ifndef CORE_BEST_FIRST_H
#define CORE_BEST_FIRST_H

#include "core/search.h"
#include "core/watch.h"

/* A way to reach a cell. */
typedef struct route {
    spot end;
    packed_point parent;
    uint64_t g;
    direction arrival;
    direction_set moves; /* from there on; known now, they are at hand as soon as it is taken */
} route;

/* Offers every successor of a cell to `relax`. */
typedef void (*expander)(search *state, policy rules, spot here, const node *known);

/* Whether a cell that was reached before keeps its route against one of this cost. */
FORCE_INLINE bool keeps_its_route(policy rules, const node *known, uint64_t g) {
    return known->g <= g + (rules.prices.real ? ROUNDING : 0) ||
           (!rules.reopens && node_is_closed(known));
}

/* Keeps a route if it is the first or the cheapest so far to its cell, and opens that cell. */
FORCE_INLINE void relax(search *state, policy rules, route offer) {
    node *const known = &state->store.nodes[offer.end.cell];
    const bool is_seen = node_is_seen(&state->store, known);
    if (UNLIKELY(is_seen)) {
        if (keeps_its_route(rules, known, offer.g)) {
            return;
        }
        /* Or each cell of a loose bucket might lead the search over the same ground again. */
        if (rules.open_by == WITH_LOOSE_BUCKETS && node_is_closed(known)) {
            open_bypass_stack(&state->open);
        }
    }
    *known = (node){offer.g, offer.parent, mark_for(&state->store, offer.arrival, offer.moves)};

    const uint64_t h = estimate_rest(state, rules, unpack_point(offer.end.point));
    const uint64_t f = rules.counts_g ? g_sum(rules.prices, offer.g, h) : h;
    /* However loosely others are ordered, a cell over the budget waits for all that are within. */
    const bool must_wait = rules.watched && uses_buckets(rules.open_by) && f > state->task->most_f;
    open_push(&state->open, must_wait ? HEAP_ONLY : rules.open_by, rules.prices.real,
              entry_for(state, rules, f, offer.end));
    state->generated++;
    state->credit += rules.may_thrash && !is_seen ? 2 : 0;
    if (rules.watched) {
        report(state, ASTAR_EVENT_OPENED, unpack_point(offer.end.point), known);
    }
}

FORCE_INLINE search_stop best_first(search *state, policy rules, expander expand,
                                    uint64_t pause_at) {
    const uint64_t full_at = state->generated + SPELL_ROOM - MOST_SUCCESSORS;
    while (!open_is_empty(&state->open, rules.open_by)) {
        if (state->expanded >= pause_at || (rules.jumps && state->generated > full_at)) {
            return STOP_PAUSED;
        }
        const heap_entry best = open_pop(&state->open, rules.open_by, rules.prices.real);
        const spot here = spot_of(state, rules, best);
        node *const known = &state->store.nodes[here.cell];
        prefetch_ahead(state, rules);

        /* A cheaper route pushes the cell again instead of moving its old entry,
         * so a cell that is already closed here is a leftover. */
        if (node_is_closed(known)) {
            continue;
        }
        if (rules.watched && state->open.current_f > state->task->most_f) {
            return STOP_OVER_BUDGET;
        }
        const bool has_arrived = is_goal(state, rules, here);
        if (UNLIKELY(has_arrived) && rules.open_by == WITH_LOOSE_BUCKETS &&
            open_holds_back(&state->open, best)) {
            continue;
        }
        known->mark |= NODE_CLOSED;
        state->expanded++;
        state->credit -= rules.may_thrash;
        if (rules.watched) {
            watch_expansion(state, unpack_point(here.point), known);
        }
        if (has_arrived) {
            state->goal = unpack_point(here.point);
            return STOP_AT_GOAL;
        }
        expand(state, rules, here, known);
    }
    return STOP_EXHAUSTED;
}

/* Runs the loop on a local copy of the state, which the compiler can keep in registers, and in
 * spells for which there is sure to be room. What it expands past a pause counts only afterwards,
 * so that pausing changes nothing. */
FORCE_INLINE search_stop run_best_first(search *state, policy rules, expander expand,
                                        uint64_t pause_at) {
    search local = *state;
    const uint64_t spell = SPELL_ROOM / DIRECTION_COUNT;
    search_stop stop = STOP_PAUSED;
    local.expanded += local.uncounted;
    do {
        if (!search_has_room(&local, rules)) {
            stop = STOP_NEEDS_ROOM;
        } else if (rules.may_thrash && local.credit < 0) {
            stop = STOP_THRASHING;
        } else {
            stop = best_first(&local, rules, expand, MIN(pause_at, local.expanded + spell));
        }
    } while (stop == STOP_PAUSED && local.expanded < pause_at);
    local.uncounted = local.expanded - MIN(local.expanded, pause_at);
    local.expanded -= local.uncounted;
    *state = local;
    return local.uncounted > 0 ? STOP_PAUSED : stop;
}

/* The commonest kinds of search get a loop compiled for them alone, from a policy of constants. */
static inline bool is_plain(policy rules) {
    return (rules.canonical || rules.prices.real) && rules.open_by == WITH_LOOSE_BUCKETS &&
           !rules.heuristic.euclidean && !rules.watched;
}

FORCE_INLINE policy uniform_policy(uint64_t per_long, uint64_t per_short, bool jumps) {
    return (policy){.prices.entering = 1,
                    .heuristic = {per_long, per_short, false},
                    .counts_g = true,
                    .open_by = WITH_LOOSE_BUCKETS,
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
