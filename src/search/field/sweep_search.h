/* The algorithm `sweep`. */
#ifndef FIELD_SWEEP_SEARCH_H
#define FIELD_SWEEP_SEARCH_H

#include "search/task.h"

/* Its state is a pointer to a field, which starts as NULL. */
extern const search_method astar_sweep_method;

#endif
