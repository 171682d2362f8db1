/* Estimates of the cost that remains. */
#ifndef CORE_HEURISTIC_H
#define CORE_HEURISTIC_H

#include "astar/search.h"
#include "base/compiler.h"
#include "grid/moves.h"

#include <math.h>
#include <stdlib.h>

/* All but the Euclidean are one formula: a price for each cell of the longer side of the box from
 * here to the goal, and another for each of the shorter side. */
typedef struct estimator {
    uint64_t per_long;
    uint64_t per_short;
    bool euclidean;
} estimator;

/* `scale` is the cheapest cell's cost times the weight. Rounding down keeps the weight's bound. */
static inline estimator estimator_for(astar_heuristic heuristic, double scale) {
    const uint64_t straight = (uint64_t)(scale * (double)STRAIGHT_COST);
    const uint64_t diagonal = (uint64_t)(scale * (double)DIAGONAL_COST);
    switch (heuristic) {
    case ASTAR_HEURISTIC_MANHATTAN:
        return (estimator){straight, straight, false};
    case ASTAR_HEURISTIC_OCTILE:
        return (estimator){straight, diagonal - straight, false};
    case ASTAR_HEURISTIC_EUCLIDEAN:
        return (estimator){straight, 0, true};
    case ASTAR_HEURISTIC_CHEBYSHEV:
        return (estimator){straight, 0, false};
    default:
        return (estimator){0, 0, false};
    }
}

FORCE_INLINE uint64_t estimate(estimator by, astar_point from, astar_point to) {
    if (by.euclidean) {
        return (uint64_t)(int64_t)(sqrt((double)squared_distance(from, to)) * (double)by.per_long);
    }
    const uint32_t across = (uint32_t)abs(from.x - to.x);
    const uint32_t down = (uint32_t)abs(from.y - to.y);
    return MAX(across, down) * by.per_long + MIN(across, down) * by.per_short;
}

/* The cost of the shortest 8-neighbour path between two points, were there no walls. */
FORCE_INLINE uint64_t octile_cost(astar_point from, astar_point to) {
    return estimate((estimator){STRAIGHT_COST, DIAGONAL_COST - STRAIGHT_COST, false}, from, to);
}

#endif
