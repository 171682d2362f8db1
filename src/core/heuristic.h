/* Estimates of the cost that remains, in the units of g. */
#ifndef CORE_HEURISTIC_H
#define CORE_HEURISTIC_H

#include "astar/search.h"
#include "grid/price.h"

/* All but the Euclidean are one formula: a price for each cell of the longer side of the box from
 * here to the goal, and another for each of the shorter side. */
typedef struct estimator {
    uint64_t per_long;
    uint64_t per_short;
    bool euclidean;
} estimator;

/* `scale` is the cheapest cell's cost times the weight. Rounding down keeps the weight's bound. */
static inline estimator estimator_for(astar_heuristic heuristic, pricing prices, double scale) {
    scale *= prices.leaving + prices.entering;
    const uint64_t straight =
        prices.real ? bits_of(scale) : (uint64_t)(scale * (double)STRAIGHT_COST);
    switch (heuristic) {
    case ASTAR_HEURISTIC_MANHATTAN:
        return (estimator){straight, straight, false};
    case ASTAR_HEURISTIC_OCTILE:
        return (estimator){straight,
                           prices.real ? bits_of(scale * (ROOT_TWO - 1))
                                       : (uint64_t)(scale * (double)DIAGONAL_COST) - straight,
                           false};
    case ASTAR_HEURISTIC_EUCLIDEAN:
        return (estimator){straight, 0, true};
    case ASTAR_HEURISTIC_CHEBYSHEV:
        return (estimator){straight, 0, false};
    default:
        return (estimator){0, 0, false};
    }
}

FORCE_INLINE uint64_t estimate_across(estimator by, bool real, uint32_t across, uint32_t down) {
    if (by.euclidean) {
        const double length = sqrt((double)(int32_t)(across * across + down * down));
        return real ? bits_of(length * real_of(by.per_long))
                    : (uint64_t)(int64_t)(length * (double)(int64_t)by.per_long);
    }
    return real ? bits_of(MAX(across, down) * real_of(by.per_long) +
                          MIN(across, down) * real_of(by.per_short))
                : (across + down) * by.per_long - MIN(across, down) * (by.per_long - by.per_short);
}

FORCE_INLINE uint64_t estimate(estimator by, bool real, astar_point from, astar_point to) {
    return estimate_across(by, real, (uint32_t)abs(from.x - to.x), (uint32_t)abs(from.y - to.y));
}

/* The cost of the shortest 8-neighbour path between two points, were there no walls. */
FORCE_INLINE uint64_t octile_cost(astar_point from, astar_point to) {
    return estimate((estimator){STRAIGHT_COST, DIAGONAL_COST - STRAIGHT_COST, false}, false, from,
                    to);
}

/* What a search may know beyond the distance to one goal. */
typedef enum guidance {
    BY_DISTANCE,
    /* Where a few cells are cheaper than all others, a path costs at least its distance at the
     * usual cost, less what all those few could save. */
    BY_USUAL_COST,
    BY_NEAREST_BOX, /* of those around the goals */
    /* A landmark's cost to the goal, less its cost to here, by the triangle inequality (Goldberg
     * and Harrelson, SODA 2005). Costs toward a landmark are negated, which makes it the same sum.
     */
    BY_LANDMARKS
} guidance;

enum {
    MOST_BOXES = 8,
    ACTIVE_LANDMARKS = 6
};

typedef struct goal_box {
    astar_point low;
    astar_point high;
} goal_box;

typedef struct guide {
    estimator usual;
    uint64_t savings;
    goal_box boxes[MOST_BOXES];
    size_t box_count;
    const float *landmarks[ACTIVE_LANDMARKS]; /* by cell */
    float signs[ACTIVE_LANDMARKS];
    float at_goal[ACTIVE_LANDMARKS];
    double g_a_cost;
} guide;

FORCE_INLINE astar_point nearest_in_box(goal_box box, astar_point cell) {
    return (astar_point){MIN(MAX(cell.x, box.low.x), box.high.x),
                         MIN(MAX(cell.y, box.low.y), box.high.y)};
}

FORCE_INLINE uint64_t estimate_to_boxes(const guide *known, estimator by, bool real,
                                        astar_point cell) {
    uint64_t least = INFINITE_COST;
    for (size_t i = 0; i < known->box_count; i++) {
        const uint64_t h = estimate(by, real, cell, nearest_in_box(known->boxes[i], cell));
        least = MIN(least, h);
    }
    return least;
}

FORCE_INLINE uint64_t estimate_by_landmarks(const guide *known, bool real, uint32_t cell) {
    float most = 0;
    UNROLL(8)
    for (size_t i = 0; i < ACTIVE_LANDMARKS; i++) {
        const float bound = known->at_goal[i] - known->signs[i] * known->landmarks[i][cell];
        most = MAX(most, bound);
    }
    return real ? bits_of(most * known->g_a_cost) : (uint64_t)(int64_t)(most * known->g_a_cost);
}

#endif
