/* The table of algorithms, and what follows from a search's options. */
#ifndef PLANNER_ALGORITHMS_H
#define PLANNER_ALGORITHMS_H

#include "astar/world.h"
#include "search/task.h"

typedef struct algorithm_row {
    astar_capabilities can;
    const search_method *textbook; /* Either method may be NULL. */
    const search_method *fast;
    feature_set serves;
} algorithm_row;

/* The options must be valid. */
const algorithm_row *astar_algorithm_of(const astar_options *options);

/* Why some options cannot be served on a grid. Its sentence is NULL if they can. */
astar_remark astar_options_refusal(const astar_grid *grid, const astar_options *options,
                                   double cell_length);

static inline astar_status status_of_refusal(astar_remark refusal) {
    if (refusal.sentence == NULL) {
        return ASTAR_OK;
    }
    return refusal.code == ASTAR_REMARK_INVALID ? ASTAR_ERROR_ARGUMENT : ASTAR_ERROR_UNSUPPORTED;
}

/* As astar_options_ties, for options that are valid. */
astar_ties astar_options_resolve_ties(const astar_grid *grid, const astar_options *options);

/* As astar_options_heuristic, on any grid. */
astar_heuristic astar_options_heuristic_on(const astar_grid *grid, const astar_options *options);

/* Whether f = g + h never falls along a path, which also means that h never overestimates. */
bool astar_options_are_consistent(const astar_grid *grid, const astar_options *options);

/* Whether the search itself, before any smoothing, is certain to find the cheapest path. */
bool astar_options_find_cheapest(const astar_grid *grid, const astar_options *options);

/* Whether it is a search at any angle from corner to corner, whose path is then pulled taut. */
bool astar_options_go_by_corners(const astar_options *options);

#endif
