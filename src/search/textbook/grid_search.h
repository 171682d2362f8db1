/* Running the textbook search on a grid, for a planner. */
#ifndef TEXTBOOK_GRID_SEARCH_H
#define TEXTBOOK_GRID_SEARCH_H

#include "search/path.h"
#include "search/textbook/estimate.h"
#include "search/textbook/headings.h"

/* One search, with its graph and its estimate. It starts as zeros. */
typedef struct grid_search {
    textbook_search search;
    search_task *task;
    move_stack moves;
    shortcut_moves shortcuts;
    heading_moves headings; /* Its `bits` are 0 unless nodes have headings. */
    cost_estimate estimate;
    goal_box starts[MAX_BOXES]; /* A backward search heads for them. */
    uint8_t *arrivals; /* The heading in which the path that is being traced enters each cell. */
    size_t arrival_capacity;
} grid_search;

/* The state of the methods below. It starts as zeros. */
typedef struct textbook_state {
    grid_search forward;
    grid_search backward; /* Only a bidirectional search uses it. */

    /* A bidirectional search and one for the fewest turns go on after their first path. */
    bool has_path;
    double meeting_cost;
    node_id meeting;
    uint64_t shared_cells; /* Both sides have reached these. */
} textbook_state;

extern const search_method astar_textbook_method;
extern const search_method astar_bidirectional_method;
extern const search_method astar_fewest_turns_method;

extern const search_method astar_every_heading_method;

/* After that method, this gives the cheapest path to the goal in one heading, and its cost with all
 * its turns. That is INFINITY if the heading is of no use. It returns false when out of memory. */
bool astar_every_heading_trace(textbook_state *state, uint32_t heading, path *found, double *cost);

/* What a cost of 1 adds to the search's g. */
static inline double unit_cost(const grid_search *side) {
    return side->moves.rules.straight / side->moves.rules.prices.unit;
}

/* Finds the shortest way from a start that is too near a wall to a usable cell. */
extern const search_method astar_way_out_method;

/* Turns a task into a problem. A method may adjust that before it begins the search. */
textbook_problem astar_grid_problem(grid_search *side, search_task *task, bool is_backward);

/* The next four return false when they are out of memory. */

/* Begins the search at the starts, or at the goals if it runs backward. */
bool astar_grid_search_begin(grid_search *side, const textbook_problem *problem);

/* Appends a node's cell and those of its parents, back to a start. `side` is the search that they
 * belong to, and `tracer` the one that is writing the path. */
bool astar_grid_search_add_parents(grid_search *tracer, const grid_search *side, node_id end,
                                   path *found);

/* Writes the path from a start to a node. */
bool astar_grid_search_trace(grid_search *side, node_id end, path *found);

/* Finishes a path that runs from a start. */
bool astar_grid_search_complete(const grid_search *side, path *found);

void astar_grid_search_free(grid_search *side, const astar_allocator *memory);

/* Finds the move that makes each step of a path, and sets its cost and length. `arrivals` may be
 * NULL. Of several moves between two cells, it then takes the cheapest. */
bool astar_path_measure_moves(path *found, const search_task *task, move_rules rules,
                              const uint8_t *arrivals);

/* As astar_path_complete, with any kind of move. */
bool astar_path_finish(path *found, const search_task *task, const uint8_t *arrivals);

/* The rules by which a task's path is measured. */
static inline move_rules move_rules_of(const search_task *task) {
    const astar_options *const options = task->options;
    return move_rules_for(task->grid, options->neighbours, options->cut_corners,
                          terrain_pricing(task->grid, options->step_cost, false), task->avoided);
}

#endif
