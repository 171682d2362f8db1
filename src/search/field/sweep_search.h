/* Fields that are filled only as far as they are needed. One of them is the algorithm `sweep`. */
#ifndef FIELD_SWEEP_SEARCH_H
#define FIELD_SWEEP_SEARCH_H

#include "search/task.h"

/* Its state is a pointer to a field, which starts as NULL. */
extern const search_method astar_sweep_method;

/* Has a field that was just begun spread toward some goals first, as A* does. It must fill by
 * sweeps alone, as it does at any angle. */
void astar_field_aim(astar_field *field, goal_box goals);

/* Goes on until the cheapest of some cells has its final cost, and returns that. An aimed field
 * takes one cell. NaN when out of memory. */
double astar_field_settle(astar_field *field, astar_points cells);

#endif
