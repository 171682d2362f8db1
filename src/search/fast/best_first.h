/* The fast search's loop. Its open list is only loosely in order, so a cheaper path may open an
 * expanded cell again, and the goal is held back until its exact turn. */
#ifndef FAST_BEST_FIRST_H
#define FAST_BEST_FIRST_H

#include "search/fast/search.h"

/* A way to reach a cell. */
typedef struct successor {
    cell_ref cell;
    packed_point parent;
    uint64_t g;
    direction arrival;
    direction_set moves; /* The moves onward. Finding them now saves a wait for memory later. */
} successor;

/* Passes every successor of a cell to `relax`. */
typedef void (*expander)(fast_search *state, policy rules, cell_ref cell, const search_node *node);

FORCE_INLINE void report(const fast_search *state, policy rules, astar_event_kind kind,
                         packed_point cell, const search_node *node) {
    if (rules.has_extras && task_is_observed(state->task)) {
        const policy copy = rules;
        astar_fast_report(state->task, &copy, kind, cell, node);
    }
}

/* The loop stops before its next expansion. */
FORCE_INLINE void give_up(fast_search *state, search_stop reason) {
    state->failure = reason;
    state->batch_end = 0;
}

/* On open ground that is dotted with walls, every wall's corners scan far, and find the same jump
 * points again and again. Once that has taken a fair share of A*'s time for the whole map, A* takes
 * over. */
FORCE_INLINE void count_jumps(fast_search *state, uint64_t count) {
    enum {
        FEW_JUMPS = 1 << 15,
        CELLS_PER_JUMP = 48,
        JUMPS_PER_POINT = 6
    };
    state->jumps += count;
    if (UNLIKELY(state->jumps > FEW_JUMPS) &&
        state->jumps * CELLS_PER_JUMP > state->store.node_count &&
        state->jumps > JUMPS_PER_POINT * state->opened) {
        give_up(state, STOP_JUMPS_DO_NOT_PAY);
    }
}

/* Whether a reached cell keeps its old path when a new one costs `g`. A closed cell always does
 * under weighted A*, whose bound holds without expanding any cell twice. */
FORCE_INLINE bool keeps_old_path(policy rules, const search_node *node, uint64_t g) {
    return node->g <= g + (rules.prices.real ? ROUNDING : 0) ||
           (rules.queue == HEAP_ONLY && !rules.jumps && node_is_closed(node));
}

/* Keeps a path if it is the first or the cheapest so far to its cell, and opens that cell. */
FORCE_INLINE void relax(fast_search *state, policy rules, successor next) {
    search_node *const node = &state->store.nodes[next.cell.number];
    if (UNLIKELY(node_is_reached(&state->store, node))) {
        if (keeps_old_path(rules, node, next.g)) {
            return;
        }
        state->repeats++;
        if (node_is_closed(node)) {
            /* Reopened cells go to the heap. On the stack they could be expanded many times. */
            if (rules.queue == WITH_BUCKETS) {
                open_bypass_stack(&state->open);
            }
            if (++state->reopened + state->repeats > state->opened + BATCH_CAPACITY) {
                give_up(state, STOP_THRASHING);
            }
        }
    }
    *node = (search_node){next.g, next.parent, mark_for(&state->store, next.arrival, next.moves)};

    const uint64_t h =
        estimate_to_goal(state->task, rules, state->goal, unpack_point(next.cell.point));
    const uint64_t f = g_sum(rules.prices, next.g, h);
    const uint64_t key = rules.prices.real ? f & ~(uint64_t)(ROUNDING - 1) : f;
    /* A cell over the budget must wait for all that are within it. */
    const bool must_wait = rules.has_extras && f > state->max_f;
    open_push(&state->open, must_wait ? HEAP_ONLY : rules.queue, rules.prices.real,
              (heap_entry){key, next.cell.point, next.cell.number});
    state->opened++;
    report(state, rules, ASTAR_EVENT_OPENED, next.cell.point, node);
}

/* The call gets a copy of the state, so that the loop can still keep its own in registers. */
FORCE_INLINE void expand_marked(fast_search *state, cell_ref cell, uint64_t g) {
    fast_search copy = *state;
    astar_fast_expand_marked(&copy, cell, g);
    *state = copy;
}

/* Turns the cost of the graph's edge into the g after it. Whole numbers cannot hold every link's
 * cost, and then the textbook search must take over. */
FORCE_INLINE uint64_t g_after_edge(fast_search *state, policy rules, uint64_t g, edge step) {
    const fast_ground *const ground = state->ground;
    const double cost = ground->counts_steps ? (double)STRAIGHT_COST * state->grid->min_byte
                                             : step.cost * ground->g_per_length;
    if (rules.prices.real) {
        return bits_of(real_of(g) + cost);
    }
    if (cost < 0x1p10 || cost + (double)g > 0x1p60) {
        give_up(state, STOP_THRASHING);
    }
    return g + (uint64_t)(MIN(cost, 0x1p60) + 0.5);
}

/* The stack shows which cells come next, so their memory can be fetched early. */
FORCE_INLINE void prefetch_ahead(const fast_search *state, policy rules) {
    const open_list *const open = &state->open;
    if (rules.has_terrain && rules.queue == WITH_BUCKETS && open->top - open->stack > 2) {
        const astar_grid *const grid = state->grid;
        const uint32_t cell = open->top[-3].tag;
        PREFETCH(&state->store.nodes[cell]);
        PREFETCH(&state->store.nodes[cell - grid->stride]);
        PREFETCH(&state->store.nodes[cell + grid->stride]);
        PREFETCH(&grid->surroundings[cell]);
        PREFETCH(&grid->differs[cell]);
    }
}

/* Expands one batch of cells, for whose successors there is sure to be room. */
FORCE_INLINE search_stop best_first(fast_search *state, policy rules, expander expand) {
    const uint64_t full_at = state->opened + BATCH_CAPACITY - MAX_SUCCESSORS;
    while (!open_is_empty(&state->open)) {
        const heap_entry best = open_pop(&state->open, rules.queue, rules.prices.real);
        const cell_ref cell = {best.item, best.tag};
        search_node *const node = &state->store.nodes[cell.number];
        prefetch_ahead(state, rules);

        /* A cheaper path adds a second entry for its cell. The first is dropped here, later. */
        if (node_is_closed(node)) {
            continue;
        }
        if (UNLIKELY(state->expanded >= state->batch_end ||
                     (rules.jumps && state->opened > full_at))) {
            open_put_back(&state->open, best);
            return STOP_PAUSED;
        }
        if (rules.has_extras && best.key > state->max_f) {
            return STOP_OVER_BUDGET;
        }
        const bool has_arrived = is_goal(state, rules, cell);
        if (UNLIKELY(has_arrived) && rules.queue == WITH_BUCKETS &&
            open_defers_goal(&state->open, best)) {
            continue;
        }
        node->mark |= NODE_CLOSED;
        state->expanded++;
        report(state, rules, ASTAR_EVENT_EXPANDED, cell.point, node);
        if (has_arrived) {
            state->task->reached = unpack_point(cell.point);
            return STOP_AT_GOAL;
        }
        expand(state, rules, cell, node);
    }
    return STOP_EXHAUSTED;
}

/* Runs the loop on a local copy of the state, which the compiler can keep in registers. A run of
 * cells may go past `pause_at`. Those cells are reported only after the pause, so that pausing
 * changes no result. */
FORCE_INLINE search_stop run_best_first(fast_search *state, policy rules, expander expand,
                                        uint64_t pause_at) {
    const uint64_t batch = BATCH_CAPACITY / DIRECTION_COUNT;
    search_stop stop = STOP_PAUSED;
    fast_search local = *state;
    do {
        if (UNLIKELY(!search_has_room(&local, rules))) {
            *state = local;
            if (!astar_fast_make_room(state)) {
                return STOP_NO_MEMORY;
            }
            local = *state;
        }
        local.batch_end = MIN(pause_at, local.expanded + batch);
        stop = local.failure != STOP_PAUSED ? local.failure : best_first(&local, rules, expand);
    } while (stop == STOP_PAUSED && local.expanded < pause_at);
    *state = local;
    local.task->counts =
        (search_counts){MIN(local.expanded, pause_at), local.opened - local.repeats, 0};
    return local.expanded > pause_at ? STOP_PAUSED : stop;
}

/* Whether a search is of a common kind, which has a loop compiled for it alone. */
static inline bool is_common(policy rules) {
    return (rules.prunes || rules.prices.real) && rules.queue == WITH_BUCKETS &&
           !rules.heuristic.euclidean && !rules.has_extras && rules.usual == NULL;
}

static inline bool is_on_plain_ground(policy rules) {
    return rules.marks == NULL && rules.guide == NULL;
}

/* A common policy, on the ground of another. */
FORCE_INLINE policy on_ground_of(policy rules, policy common) {
    common.marks = rules.marks;
    common.guide = rules.guide;
    common.prices.lengths = rules.prices.lengths;
    return common;
}

FORCE_INLINE policy uniform_policy(uint64_t per_long, uint64_t per_short, bool jumps) {
    return (policy){.prices.entering = 1,
                    .heuristic = {per_long, per_short, false},
                    .queue = WITH_BUCKETS,
                    .prunes = true,
                    .jumps = jumps,
                    .is_sparse = jumps};
}

FORCE_INLINE policy terrain_policy(policy rules, bool real, bool has_landmarks, bool jumps) {
    return (policy){.prices = {real, rules.prices.leaving, 1, 0, NULL},
                    .heuristic = {rules.heuristic.per_long, rules.heuristic.per_short, false},
                    .queue = WITH_BUCKETS,
                    .has_terrain = true,
                    .prunes = !real || rules.prunes,
                    .jumps = jumps,
                    .has_landmarks = has_landmarks};
}

#endif
