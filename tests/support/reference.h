/* A planner and a path checker that are too simple to be wrong. They share no code with the
 * library. */
#ifndef SUPPORT_REFERENCE_H
#define SUPPORT_REFERENCE_H

#include "support/samples.h"

/* The least cost, or the fewest steps, to every cell, row by row. The caller frees them. */
double *reference_costs(const astar_grid *grid, const astar_options *rules, astar_point start);
double *reference_steps(const astar_grid *grid, const astar_options *rules, astar_point start);

/* Infinite where the step is not legal. */
double reference_step_cost(const astar_grid *grid, const astar_options *rules, astar_point from,
                           astar_point to);

static inline double value_at(const double *values, const astar_grid *grid, astar_point point) {
    return values[point.y * astar_grid_width(grid) + point.x];
}

/* The path joins the ends by legal steps, and has the cost and length that the result says. */
void assert_grid_path(const astar_grid *grid, const astar_options *rules,
                      const astar_result *result, astar_point start, astar_point end);

/* Runs a query, and holds it to what its options promise. `costs` are the reference's. */
astar_result assert_query(astar_planner *planner, const astar_grid *grid,
                          const astar_options *options, astar_point start, astar_point goal,
                          const double *costs);

#endif
