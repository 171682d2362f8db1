/* The cheapest order in which to visit some stops. */
#ifndef SEARCH_TOUR_H
#define SEARCH_TOUR_H

#include "base/memory.h"

#include <stdbool.h>

enum {
    MOST_EXACT_STOPS = 15
};

/* `costs` has a row and a column for the ends, and then one for each stop. The way from the start
 * is in row 0, and the way to the goal in column 0. All are finite, and may differ by direction.
 * `order` gets the stops, from 0. False when out of memory. */
bool astar_tour(const double *costs, size_t stops, const astar_allocator *memory, size_t *order);

#endif
