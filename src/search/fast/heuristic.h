/* Estimates of the cost that remains, in the units of g. */
#ifndef FAST_HEURISTIC_H
#define FAST_HEURISTIC_H

#include "astar/search.h"
#include "grid/price.h"

/* Think of the box from a cell to the goal. All heuristics but the Euclidean charge one price for
 * each cell of its longer side, and another for each cell of its shorter side. */
typedef struct estimator {
    uint64_t per_long;
    uint64_t per_short;
    bool euclidean;
} estimator;

/* `scale` is the lowest price times the weight. Rounding down keeps the weight's bound. */
static inline estimator estimator_for(astar_heuristic heuristic, bool real, double scale) {
    const uint64_t straight = real ? bits_of(scale) : (uint64_t)(scale * (double)STRAIGHT_COST);
    switch (heuristic) {
    case ASTAR_HEURISTIC_MANHATTAN:
        return (estimator){straight, straight, false};
    case ASTAR_HEURISTIC_OCTILE:
        return (estimator){straight,
                           real ? bits_of(scale * (ROOT_TWO - 1))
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

FORCE_INLINE uint64_t estimate(estimator by, bool real, astar_point from, astar_point to) {
    const uint32_t across = (uint32_t)abs(from.x - to.x);
    const uint32_t down = (uint32_t)abs(from.y - to.y);
    if (by.euclidean) {
        const double length = sqrt((double)(int32_t)(across * across + down * down));
        return real ? bits_of(length * real_of(by.per_long))
                    : (uint64_t)(int64_t)(length * (double)(int64_t)by.per_long);
    }
    return real ? bits_of(MAX(across, down) * real_of(by.per_long) +
                          MIN(across, down) * real_of(by.per_short))
                : (across + down) * by.per_long - MIN(across, down) * (by.per_long - by.per_short);
}

/* One cheap cell would make every estimate on a map far too low. But where such cells are few, a
 * path costs at least its distance at the usual cost, less all that those few could save. */
typedef struct usual_cost {
    estimator heuristic;
    uint64_t savings;
} usual_cost;

enum {
    ACTIVE_LANDMARKS = 6
};

/* By the triangle inequality, the rest of a path costs at least a landmark's cost to the goal, less
 * its cost to here (Goldberg and Harrelson, SODA 2005). Costs toward a landmark have a sign of -1,
 * which makes the same sum hold for them. */
typedef struct landmarks {
    const float *costs[ACTIVE_LANDMARKS]; /* Each has a cost for every cell. */
    float signs[ACTIVE_LANDMARKS];
    float at_goal[ACTIVE_LANDMARKS];
    double g_per_cost;
} landmarks;

/* This is more than a float's rounding. Estimates are lowered by this share, so that they stay
 * bounds. */
#define LANDMARK_ERROR 0x1p-21

FORCE_INLINE float landmark_bound(const landmarks *active, uint32_t cell) {
    float most = 0;
    UNROLL(16)
    for (size_t i = 0; i < ACTIVE_LANDMARKS; i++) {
        const float bound = active->at_goal[i] - active->signs[i] * active->costs[i][cell];
        most = MAX(most, bound);
    }
    return most;
}

FORCE_INLINE uint64_t estimate_by_landmarks(const landmarks *active, bool real, uint32_t cell) {
    const float most = landmark_bound(active, cell);
    return real ? bits_of(most * active->g_per_cost)
                : (uint64_t)(int64_t)(most * active->g_per_cost);
}

#endif
