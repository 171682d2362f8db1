#include "prepare/corridor.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* It errs on the high side, since astar_field_corridor applies the exact limit. */
static double field_limit(double max_cost, corridor_ends other) {
    double lowest = other.costs != NULL ? HUGE_VAL : 0;
    for (size_t i = 0; other.costs != NULL && i < other.cells.count; i++) {
        lowest = fmin(lowest, other.costs[i]);
    }
    return max_cost != 0 ? fmax(max_cost + 1e-5 * (fabs(max_cost) + fabs(lowest)) - lowest, DBL_MIN)
                         : 0;
}

static size_t number_of(astar_point cell, size_t width) {
    return (size_t)cell.y * width + (size_t)cell.x;
}

astar_status corridor_begin_field(astar_field *field, const astar_grid *grid, corridor_ends own,
                                  corridor_ends other, astar_field_options options) {
    options.start_costs = own.costs;
    options.max_cost = field_limit(options.max_cost, other);
    const astar_points avoid = options.avoid;
    if (avoid.count == 0) {
        return astar_field_begin(field, own.cells, &options);
    }
    /* A query never avoids its own ends, but a field knows only half of a corridor's. */
    const size_t width = (size_t)astar_grid_width(grid);
    bool *const is_end = calloc(width * (size_t)astar_grid_height(grid), sizeof *is_end);
    astar_point *const kept = calloc(avoid.count, sizeof *kept);
    astar_status status = ASTAR_ERROR_MEMORY;
    if (is_end != NULL && kept != NULL) {
        for (size_t i = 0; i < other.cells.count; i++) {
            is_end[number_of(other.cells.points[i], width)] = true;
        }
        options.avoid = (astar_points){kept, 0};
        for (size_t i = 0; i < avoid.count; i++) {
            if (!is_end[number_of(avoid.points[i], width)]) {
                kept[options.avoid.count++] = avoid.points[i];
            }
        }
        status = astar_field_begin(field, own.cells, &options);
    }
    free(is_end);
    free(kept);
    return status;
}
