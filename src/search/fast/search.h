/* The fast search: Dijkstra, A*, JPS and Theta* on a square grid, in whatever order is quickest.
 * Read textbook/search.c first. docs/architecture.md lists the tricks that this search adds, and
 * what each of them gains. */
#ifndef FAST_SEARCH_H
#define FAST_SEARCH_H

#include "search/fast/ground.h"
#include "search/fast/heuristic.h"
#include "search/fast/jump_cache.h"
#include "search/fast/open_list.h"
#include "search/path.h"

/* How one search differs from another. The loop is inlined with a constant policy for each common
 * kind of search, so that the compiler drops all that this kind does not need. */
typedef struct policy {
    pricing prices;
    estimator heuristic;
    queue_kind queue;
    bool has_terrain;   /* Cells differ in cost. */
    bool prunes;        /* It skips the successors that an equally cheap path reaches anyway. */
    bool jumps;         /* One expansion may open many cells. */
    bool is_sparse;     /* It opens few cells, and finds their nodes through a hash table. */
    bool has_landmarks; /* An index sharpens its estimate. */
    const usual_cost *usual;  /* It is NULL where it would not raise the estimate much. */
    const uint8_t *marks;     /* The bits of the marked cells. It is NULL if there are none. */
    const fast_ground *guide; /* Unless it is NULL, this gives the estimate. */
    bool has_extras; /* There is an observer, a budget, a partial path or a list of goals. */
} policy;

/* What a step in each direction adds to a packed point, to a node's number, and to g. The last
 * holds only on a grid of one cost. */
typedef struct step_table {
    uint32_t points[DIRECTION_COUNT];
    uint32_t numbers[DIRECTION_COUNT];
    uint64_t costs[DIRECTION_COUNT];
} step_table;

/* The loop runs on a local copy of this, so it holds only what is worth a register. */
typedef struct fast_search {
    const astar_grid *grid;
    const move_table *moves;
    const step_table *steps;
    const uint8_t *surroundings;
    search_task *task;
    jump_cache *cache;
    const fast_ground *ground;
    struct turning *turns; /* It is made for the first search with a turn cost. */
    policy rules;
    astar_point goal;
    uint64_t max_f;
    node_store store;
    open_list open;

    uint64_t expanded;
    uint64_t opened;     /* A cell counts each time that it is opened. */
    uint64_t repeats;    /* How often an opened cell had been reached before. */
    uint64_t reopened;   /* How often it had been expanded before. */
    uint64_t jumps;      /* The jump points that it has found, each as often as it was found. */
    search_stop failure; /* It is STOP_PAUSED unless the search has given up. */
    uint64_t batch_end;  /* The loop pauses when `expanded` reaches this. */
    int64_t run_credit;  /* A* expands runs of cells while this is above 0. See astar.c. */
} fast_search;

/* The state of the methods below. */
typedef struct fast_state {
    fast_search current;
    step_table steps;
    usual_cost usual;
    bucket_ring ring;
    jump_cache cache;
    fast_ground ground;
    uint64_t marked_changes; /* The cache was filled with these marks. */
    /* A weighted search goes on only while it makes headway. See astar.c. */
    uint64_t allowance;
    double least_left;
} fast_state;

extern const search_method astar_fast_astar_method; /* It is Dijkstra's too. */
extern const search_method astar_fast_jps_method;
extern const search_method astar_fast_theta_method;
extern const search_method astar_fast_other_moves_method; /* For hexagons and knight's moves. */
extern const search_method astar_fast_turns_method;

/* Whether one of these methods can run an algorithm that serves the features. */
bool astar_fast_serves(const astar_grid *grid, const astar_options *options, feature_set features);

enum {
    /* No expansion opens more cells. */
    MAX_SUCCESSORS = 512,
    /* The loop may open this many cells between two checks for room. */
    BATCH_CAPACITY = 2 * MAX_SUCCESSORS,
    /* Real sums whose bits are this close differ only by the order of adding. */
    ROUNDING = 1024
};

/* Sets up a state of zeros. False when out of memory; free it either way. */
bool astar_fast_init(fast_state *whole, const astar_grid *grid, const astar_allocator *memory);
void astar_fast_free(fast_state *whole);

/* Sets the policy that a task calls for. A method may then adjust it. It gives NULL when out of
 * memory. */
fast_search *astar_fast_prepare(fast_state *whole, search_task *task);

void astar_fast_restart(fast_search *state);

/* Forgets the last search, and opens the starts. These three return false when out of memory. */
bool astar_fast_open_starts(fast_search *state);
bool astar_fast_make_room(fast_search *state);
bool astar_fast_trace(void *whole, astar_point end, path *found);

/* Opens the successors that the graph gives a marked cell. */
void astar_fast_expand_marked(fast_search *state, cell_ref cell, uint64_t g);

/* Runs a search that may have a weight. */
search_stop astar_fast_run_weighted(fast_state *whole,
                                    search_stop (*run)(fast_search *state, uint64_t pause_at),
                                    uint64_t pause_at);

void astar_fast_turns_free(fast_state *whole);

/* Tells the task's observer about a cell. */
void astar_fast_report(search_task *task, const policy *rules, astar_event_kind kind,
                       packed_point cell, const search_node *node);

/* JPS where costs differ, or where landmarks guide it. */
search_stop astar_fast_run_terrain_jps(fast_search *state, uint64_t pause_at);

/* A cell's h: the highest of the lower bounds that the policy offers. */
FORCE_INLINE uint64_t estimate_to_goal(const search_task *task, policy rules, astar_point goal,
                                       astar_point cell) {
    if (rules.guide != NULL) {
        return estimate_on_ground(rules.guide, rules.prices.real, cell);
    }
    uint64_t h = estimate(rules.heuristic, rules.prices.real, cell, goal);
    for (size_t i = 0; rules.has_extras && task->has_marked_goals && i < task->box_count; i++) {
        const uint64_t to_box = estimate(rules.heuristic, rules.prices.real, cell,
                                         nearest_in_box(task->boxes[i], cell));
        h = MIN(h, to_box);
    }
    if (rules.usual != NULL) {
        const uint64_t savings = rules.usual->savings;
        return MAX(h + savings, estimate(rules.usual->heuristic, false, cell, goal)) - savings;
    }
    const uint64_t bound =
        rules.has_landmarks
            ? estimate_by_landmarks(task->landmarks, rules.prices.real, grid_cell(task->grid, cell))
            : 0;
    return MAX(h, bound);
}

FORCE_INLINE cell_ref cell_at(const fast_search *state, policy rules, astar_point point) {
    return (cell_ref){pack_point(point), rules.is_sparse
                                             ? number_of(&state->cache->numbers, pack_point(point))
                                             : grid_cell(state->grid, point)};
}

FORCE_INLINE cell_ref cell_after(const step_table *steps, cell_ref from, direction way) {
    return (cell_ref){from.point + steps->points[way], from.number + steps->numbers[way]};
}

/* The node of a cell that was opened. */
FORCE_INLINE search_node *node_at(const fast_search *state, policy rules, astar_point point) {
    return &state->store.nodes[cell_at(state, rules, point).number];
}

/* The moves that a canonical path may need from a cell, on a grid of one cost. */
FORCE_INLINE direction_set moves_onward(const fast_search *state, uint32_t cell,
                                        direction arrival) {
    return state->moves->onward[arrival][state->surroundings[cell]];
}

FORCE_INLINE bool is_goal(const fast_search *state, policy rules, cell_ref cell) {
    return rules.has_extras && state->task->has_marked_goals
               ? state->task->marks[grid_cell(state->grid, unpack_point(cell.point))] != 0
               : cell.point == pack_point(state->goal);
}

/* `cell` is a place in the grid's arrays. */
FORCE_INLINE bool is_marked(policy rules, uint32_t cell) {
    return rules.marks != NULL && board_bit(rules.marks, cell);
}

FORCE_INLINE bool search_has_room(const fast_search *state, policy rules) {
    return open_has_room(&state->open, BATCH_CAPACITY) &&
           (!rules.is_sparse || table_has_room(&state->cache->numbers, BATCH_CAPACITY));
}

#endif
