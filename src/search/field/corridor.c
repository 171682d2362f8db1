/* A corridor. The cheapest path through a cell is the cheapest way to it, followed by the cheapest
 * way on from it, so its cost is the sum of two fields. */
#include "search/field/field.h"

astar_status astar_field_corridor(const astar_field *from, const astar_field *toward,
                                  double max_cost, double cell_length, double *costs) {
    const astar_grid *const grid = from->grid;
    if (astar_field_is_stale(from) || astar_field_is_stale(toward)) {
        return ASTAR_ERROR_STALE;
    }
    if (toward->grid != grid || from->options.toward || !toward->options.toward ||
        astar_field_horizon(from) < HUGE_VAL || astar_field_horizon(toward) < HUGE_VAL ||
        isnan(max_cost)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    const double limit = cost_limit(grid, max_cost,
                                    field_cost_of(from, from->lowest_start + toward->lowest_start) *
                                        from->units.cell_length);
    const astar_status status = astar_field_layer(from, ASTAR_LAYER_COST, 1, costs);
    for (astar_point cell = {0, 0}; status == ASTAR_OK && cell.y < grid->height; cell.y++) {
        for (cell.x = 0; cell.x < grid->width; cell.x++, costs++) {
            const double sum = *costs + astar_field_cost(toward, cell);
            *costs = sum <= limit && sum < HUGE_VAL ? sum * cell_length : HUGE_VAL;
        }
    }
    return status;
}
