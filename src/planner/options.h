/* What follows from a search's options. */
#ifndef PLANNER_OPTIONS_H
#define PLANNER_OPTIONS_H

#include "astar/search.h"

/* Whether f = g + h never falls along a path, which also means that h never overestimates. */
bool astar_options_are_consistent(const astar_options *options);

/* Whether the search itself, before any smoothing, is certain to find the cheapest path. */
bool astar_options_find_cheapest(const astar_grid *grid, const astar_options *options);

#endif
