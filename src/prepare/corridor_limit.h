/* How far each of a corridor's two fields has to be filled. */
#ifndef PREPARE_CORRIDOR_LIMIT_H
#define PREPARE_CORRIDOR_LIMIT_H

#include <float.h>
#include <math.h>
#include <stddef.h>

/* The limit for one field, given the limit of the sum and the starting costs of the other field,
 * if it has any. It errs on the high side, since astar_field_corridor applies the exact limit. */
static inline double corridor_field_limit(double max_cost, const double *other_costs,
                                          size_t count) {
    double lowest = count > 0 ? other_costs[0] : 0;
    for (size_t i = 1; i < count; i++) {
        lowest = fmin(lowest, other_costs[i]);
    }
    return max_cost != 0 ? fmax(max_cost + 1e-5 * fabs(max_cost) - lowest, DBL_MIN) : 0;
}

#endif
