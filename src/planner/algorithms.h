/* The table of algorithms, and what follows from a search's options. */
#ifndef PLANNER_ALGORITHMS_H
#define PLANNER_ALGORITHMS_H

#include "core/task.h"

typedef enum moves_served {
    PLAIN_MOVES, /* See `has_plain_moves`. */
    ALL_MOVES
} moves_served;

typedef struct algorithm_row {
    astar_capabilities can;
    const search_method *textbook; /* Either method may be NULL. */
    const search_method *fast;
    moves_served moves;
} algorithm_row;

/* The options must be valid. */
const algorithm_row *astar_algorithm_of(const astar_options *options);

/* As astar_options_check, for options of the full size. */
astar_status astar_options_validate(const astar_grid *grid, const astar_options *options,
                                    const char **reason);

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
