/* The state of one search, and the loops that advance it. */
#ifndef CORE_SEARCH_H
#define CORE_SEARCH_H

#include "astar/search.h"
#include "core/heuristic.h"
#include "core/nodes.h"
#include "core/open_list.h"
#include "grid/grid.h"

/* How one search differs from another. */
typedef struct policy {
    estimator heuristic;
    bool counts_g; /* f = g + h; greedy search has f = h */
    shortcuts open_by;
    bool canonical; /* skip the successors that an equally short path reaches anyway */
    bool reopens;   /* a cheaper route to an expanded cell expands it again */
    bool sparse;    /* it opens few cells, far apart */
    bool weighted;  /* cells differ in cost */
    bool watched;   /* there is an observer, or a nearest_watch */
} policy;

/* Looks out for the expanded cell nearest to a goal that may be out of reach. */
typedef struct nearest_watch {
    bool active;
    int64_t least_gap; /* no reachable cell's squared distance is below this */
    uint64_t slack;    /* no cell at that distance has a higher h */
    int64_t gap;
    uint64_t g;
    astar_point cell;
} nearest_watch;

typedef struct search {
    const astar_grid *grid;
    const move_table *moves;
    policy rules;
    astar_point start;
    astar_point goal;
    node_store store;
    open_list open;
    size_t queue_head; /* BFS uses the open list's stack as a queue, and reads it from here */
    size_t layer_end;  /* up to here, the queue's cells are `layer` steps from the start */
    uint64_t layer;
    uint64_t expanded;
    uint64_t generated;
    double weight;
    astar_observer observer;
    void *observer_context;
    nearest_watch *nearest;
} search;

/* Why a loop returned. */
typedef enum search_stop {
    STOP_PAUSED,
    STOP_NEEDS_ROOM, /* the loops never allocate: make room, and call again */
    STOP_THRASHING,  /* an overestimate makes it expand the same cells again and again */
    STOP_AT_GOAL,
    STOP_EXHAUSTED
} search_stop;

/* No expansion opens more cells than this. */
enum {
    MOST_SUCCESSORS = 1024
};

/* Each loop runs until `state->expanded` reaches `pause_at`, or it has another reason to stop. */
typedef search_stop (*search_loop)(search *state, uint64_t pause_at);

search_stop astar_run_bfs(search *state, uint64_t pause_at);
search_stop astar_run_neighbours(search *state, uint64_t pause_at);
search_stop astar_run_jps(search *state, uint64_t pause_at);
search_stop astar_run_theta(search *state, uint64_t pause_at);

FORCE_INLINE meeting meet_node(search *state, policy rules, astar_point cell) {
    if (rules.sparse) {
        return meet_sparse_node(&state->store, pack_point(cell));
    }
    node *const known = &state->store.nodes[grid_cell(state->grid, cell)];
    return (meeting){known, node_is_seen(&state->store, known)};
}

/* The node of a cell that was opened. */
FORCE_INLINE node *node_at(search *state, policy rules, astar_point cell) {
    return meet_node(state, rules, cell).known;
}

/* A sparse node's entry in the open list is tagged with its number, to save looking it up. */
FORCE_INLINE heap_entry entry_for(const search *state, policy rules, uint64_t f, astar_point cell,
                                  const node *known) {
    return (heap_entry){f, pack_point(cell),
                        rules.sparse ? (uint32_t)(known - state->store.nodes) : 0};
}

FORCE_INLINE node *node_of(search *state, policy rules, heap_entry entry) {
    return rules.sparse ? &state->store.nodes[entry.tag]
                        : node_at(state, rules, unpack_point(entry.item));
}

/* Whether MOST_SUCCESSORS more cells are sure to fit. */
FORCE_INLINE bool search_has_room(const search *state, policy rules) {
    return open_has_room(&state->open, rules.open_by, MOST_SUCCESSORS) &&
           (!rules.sparse || nodes_have_room(&state->store, MOST_SUCCESSORS));
}

FORCE_INLINE bool search_is_thrashing(const search *state, policy rules) {
    return rules.sparse && rules.open_by == HEAP_ONLY &&
           state->expanded > 2 * (uint64_t)nodes_met(&state->store) + MOST_SUCCESSORS;
}

/* False when out of memory. */
static inline bool search_make_room(search *state) {
    return open_make_room(&state->open, MOST_SUCCESSORS) &&
           (!state->rules.sparse || astar_nodes_make_room(&state->store, MOST_SUCCESSORS));
}

/* The cost of one step in direction `way` into a cell. */
FORCE_INLINE uint64_t step_cost(direction way, uint8_t cell_cost) {
    return (is_diagonal(way) ? DIAGONAL_COST : STRAIGHT_COST) * cell_cost;
}

static inline double cost_as_number(uint64_t cost) {
    return (double)cost / (double)STRAIGHT_COST;
}

#endif
