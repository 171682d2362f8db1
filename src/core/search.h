/* The state of one search, and the loops that advance it. */
#ifndef CORE_SEARCH_H
#define CORE_SEARCH_H

#include "astar/search.h"
#include "core/heuristic.h"
#include "core/jump_memory.h"
#include "core/open_list.h"
#include "grid/grid.h"

/* How one search differs from another. */
typedef struct policy {
    pricing prices;
    estimator heuristic;
    guidance guided;
    bool counts_g; /* f = g + h; greedy search has f = h */
    shortcuts open_by;
    bool canonical;  /* skip the successors that an equally cheap path reaches anyway */
    bool reopens;    /* a cheaper route to an expanded cell expands it again */
    bool may_thrash; /* and that may happen again and again */
    bool jumps;      /* one expansion may open many cells */
    bool sparse;     /* it opens few cells, far apart */
    bool weighted;   /* cells differ in cost */
    bool watched;    /* there is an observer, a budget, a list of goals or a partial path */
} policy;

/* What a search is asked, and what only a watched or guided one needs. */
typedef struct search_task {
    astar_points starts; /* all free */
    astar_points goals;
    const astar_options *options;
    astar_heuristic heuristic;
    bool is_consistent; /* f never falls along a path */
    bool is_cautious;   /* it thrashed before */
    double weight;
    double budget;
    uint64_t most_f;
    guide known;
    const uint8_t *goal_marks; /* by cell, not 0 at a goal; NULL where there is one goal */
    uint8_t *marks;            /* by cell, for the search's own use; zeros between searches */

    bool has_closest; /* the expanded cell nearest to a goal, for a partial path */
    int64_t closest_gap;
    astar_point closest;
    bool has_arrived; /* where a search goes on past its first path: that path's g and its cell */
    uint64_t arrival_g;
    astar_point arrival;

    bool is_cut_short; /* by a limit: only a partial path is wanted */
    struct index_workspace *index_scratch;
    jump_memory jumps;
    struct path *leg;
} search_task;

typedef struct search {
    const astar_grid *grid;
    move_table *moves;
    const astar_allocator *memory;
    search_task *task;
    const uint8_t *surroundings; /* the grid's, one load nearer */
    policy rules;
    astar_point start; /* the first of them */
    astar_point goal;  /* the first of them, and in the end the one that was reached */
    node_store store;
    open_list open;
    size_t queue_head; /* BFS uses the open list's stack as a queue, and reads it from here */

    uint64_t expanded;
    uint64_t generated;
    int64_t credit;     /* where it may thrash: the expansions that its new cells would justify */
    int64_t run_credit; /* the steps by which its runs have been longer than they must be to pay */
    uint64_t uncounted; /* the expansions of a run that went past a pause */
    struct search *opposite; /* the other side of a bidirectional search */
    uint64_t turns;          /* that the two have taken */
    bool backward;
} search;

/* Why a loop returned. */
typedef enum search_stop {
    STOP_PAUSED,
    STOP_NEEDS_ROOM, /* make room, and call again */
    STOP_NO_MEMORY,
    STOP_OVER_BUDGET,
    STOP_THRASHING, /* an overestimate makes it expand the same cells again and again */
    STOP_IN_DOUBT,  /* it found no path, but cannot prove that there is none */
    STOP_AT_GOAL,
    STOP_EXHAUSTED
} search_stop;

enum {
    MOST_SUCCESSORS = 512,            /* of one expansion */
    SPELL_ROOM = 2 * MOST_SUCCESSORS, /* the cells that a loop may open between two checks */
    ROUNDING = 1024 /* real sums this few bits apart differ only by the order of adding */
};

/* Each loop runs until `state->expanded` reaches `pause_at`, or it has another reason to stop. */
typedef search_stop (*search_loop)(search *state, uint64_t pause_at);

/* A search's memory. Creating it returns false when out of memory; free it either way. */
bool astar_search_init(search *state, const astar_grid *grid, const astar_allocator *memory,
                       open_tables *tables);
void astar_search_free(search *state);

/* Sets the policy that the task calls for. An algorithm may then adjust it. */
void astar_search_choose_policy(search *state);

/* Forgets the last search, and opens the starts. False when out of memory, as is the next. */
bool astar_search_open(search *state, astar_points starts);
bool astar_search_make_room(search *state);

/* Takes the marks of the last task's goals off again. */
void astar_search_unmark(search *state);

/* Pruning relies on a detour costing more. Beside very high real costs, rounding may hide that. */
static inline bool can_prune(const astar_grid *grid) {
    return grid->max_cost <= 1e6 * grid->min_cost;
}

/* A search that goes on past its goal, or is followed by hand, must keep to the exact order. */
static inline shortcuts buckets_for(const search_task *task, bool is_textbook) {
    return is_textbook || task->options->fewest_turns ? WITH_BUCKETS : WITH_LOOSE_BUCKETS;
}

FORCE_INLINE uint64_t estimate_rest(const search *state, policy rules, astar_point cell) {
    const guide *const known = &state->task->known;
    if (rules.guided == BY_NEAREST_BOX) {
        return estimate_to_boxes(known, rules.heuristic, rules.prices.real, cell);
    }
    const uint64_t h = estimate(rules.heuristic, rules.prices.real, cell, state->goal);
    if (rules.guided == BY_USUAL_COST) {
        return MAX(h + known->savings, estimate(known->usual, false, cell, state->goal)) -
               known->savings;
    }
    const uint64_t bound =
        rules.guided == BY_LANDMARKS
            ? estimate_by_landmarks(known, rules.prices.real, grid_cell(state->grid, cell))
            : 0;
    return MAX(h, bound);
}

FORCE_INLINE spot spot_at(const search *state, policy rules, astar_point point) {
    return (spot){pack_point(point), rules.sparse
                                         ? number_of(&state->task->jumps.numbers, pack_point(point))
                                         : grid_cell(state->grid, point)};
}

FORCE_INLINE spot spot_after(const move_table *moves, spot from, direction way) {
    return (spot){from.point + moves->point_steps[way], from.cell + moves->cell_steps[way]};
}

/* The moves that a canonical path may need from a cell, on a grid of one cost. */
FORCE_INLINE direction_set moves_onward(const search *state, uint32_t cell, direction arrival) {
    return state->moves->onward[arrival][state->surroundings[cell]];
}

FORCE_INLINE bool is_goal(const search *state, policy rules, spot at) {
    return rules.watched && state->task->goal_marks != NULL ? state->task->goal_marks[at.cell] != 0
                                                            : at.point == pack_point(state->goal);
}

/* The node of a cell that was opened. */
FORCE_INLINE node *node_at(const search *state, policy rules, astar_point cell) {
    return &state->store.nodes[spot_at(state, rules, cell).cell];
}

/* An open entry is tagged with its node's number, or for the tie rules with its turn. */
FORCE_INLINE heap_entry entry_for(const search *state, policy rules, uint64_t f, spot at) {
    return (heap_entry){rules.prices.real ? f & ~(uint64_t)(ROUNDING - 1) : f, at.point,
                        rules.open_by == BY_TIE_RULE ? (uint32_t)state->generated : at.cell};
}

FORCE_INLINE spot spot_of(const search *state, policy rules, heap_entry entry) {
    return rules.open_by == BY_TIE_RULE ? spot_at(state, rules, unpack_point(entry.item))
                                        : (spot){entry.item, entry.tag};
}

/* A poured bucket tells which cells come next, so their memory can be asked for early. */
FORCE_INLINE void prefetch_ahead(const search *state, policy rules) {
    const open_list *const open = &state->open;
    if ((rules.weighted || !rules.canonical) && rules.open_by == WITH_LOOSE_BUCKETS &&
        open->top - open->stack > 2) {
        const astar_grid *const grid = state->grid;
        const uint32_t cell = open->top[-3].tag;
        PREFETCH(&state->store.nodes[cell]);
        PREFETCH(&state->store.nodes[cell - grid->stride]);
        PREFETCH(&state->store.nodes[cell + grid->stride]);
        PREFETCH(&grid->surroundings[cell]);
        PREFETCH(rules.weighted ? &grid->differs[cell] : &grid->costs.bytes[cell]);
    }
}

FORCE_INLINE bool search_has_room(const search *state, policy rules) {
    return open_has_room(&state->open, SPELL_ROOM) &&
           (!rules.sparse || numbering_has_room(&state->task->jumps.numbers, SPELL_ROOM));
}

#endif
