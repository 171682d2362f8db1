/* Putting a query's via points into their cheapest order. A field from each gives the distances. */
#include "base/clock.h"
#include "search/field/field.h"
#include "search/field/sweep_search.h"
#include "search/tour.h"
#include "world/planner/planner.h"

/* A via point that is blocked stands where the tolerance would move it. */
static bool list_stops(astar_planner *planner, point_list *stops) {
    bool has_memory = astar_points_copy(stops, planner->task.grid, &planner->memory,
                                        points_of(&planner->via)) == ASTAR_OK;
    for (size_t i = 0; has_memory && planner->options.tolerance > 0 && i < stops->count; i++) {
        has_memory = astar_query_find_usable(planner, &planner->targets,
                                             (astar_points){stops->points + i, 1},
                                             planner->options.tolerance, true);
        stops->points[i] = has_memory && planner->targets.count > 0 ? planner->targets.points[0]
                                                                    : stops->points[i];
    }
    return has_memory;
}

/* Lists where the path may end, given the field from the starts. That may be short of the goals. */
static bool list_goals(astar_planner *planner, astar_field *field) {
    const astar_options *const options = &planner->options;
    point_list *const goals = &planner->targets;
    if (options->within > 0
            ? !astar_query_find_usable(planner, goals, (astar_points){0}, options->within, false)
            : astar_points_copy(goals, planner->task.grid, &planner->memory,
                                points_of(&planner->goals)) != ASTAR_OK) {
        return false;
    }
    const double cost = options->nearest || options->tolerance > 0
                            ? astar_field_settle(field, points_of(goals))
                            : 0;
    double least = HUGE_VAL;
    bool has_memory = !isnan(cost);
    for (size_t i = 0; has_memory && cost == HUGE_VAL && i < astar_field_reached_count(field);
         i++) {
        const astar_point cell = astar_field_reached(field, i);
        const double gap =
            squared_gap(planner->task.grid, cell,
                        planner->goals.points[astar_planner_end_near(planner, 1, cell)]);
        goals->count = gap < least ? 0 : goals->count;
        least = MIN(least, gap);
        has_memory = gap > least || astar_points_add(goals, &planner->memory, cell);
    }
    return has_memory;
}

/* Where there is no way, it costs more than any whole tour, so the tour fails as late as it must.
 */
static bool measure(astar_planner *planner, astar_field *field, double *costs) {
    const astar_options *const options = &planner->options;
    const size_t side = planner->via.count + 1;
    const double deadline =
        options->timeout_seconds > 0 ? clock_seconds() + options->timeout_seconds : HUGE_VAL;
    const astar_field_options rules = {.neighbours = planner->goes_by_corners ? ASTAR_NEIGHBOURS_ANY
                                                                              : options->neighbours,
                                       .cut_corners = options->cut_corners,
                                       .step_cost = options->step_cost,
                                       .max_cost = HUGE_VAL,
                                       .avoid = {planner->avoided.cells, planner->avoided.count}};
    const astar_point *const stops = planner->sources.points;
    double largest = 0;
    for (size_t from = 0; from < side; from++) {
        if (clock_seconds() > deadline) {
            planner->outcome = ASTAR_LIMIT;
            break;
        }
        const astar_points ends =
            from == 0 ? points_of(&planner->starts) : (astar_points){stops + from - 1, 1};
        if (astar_field_begin_in(field, ends, &rules, IN_CELLS,
                                 points_of(&planner->avoided.lifted)) != ASTAR_OK ||
            (from == 0 && !list_goals(planner, field))) {
            return false;
        }
        for (size_t to = from == 0; to < side; to++) {
            const double cost = costs[from * side + to] = astar_field_settle(
                field, to == 0 ? points_of(&planner->targets) : (astar_points){stops + to - 1, 1});
            if (isnan(cost)) {
                return false;
            }
            largest = cost < HUGE_VAL ? MAX(largest, cost) : largest;
        }
    }
    for (size_t i = 0; i < side * side; i++) {
        costs[i] = MIN(costs[i], (double)side * largest + 1);
    }
    return true;
}

bool astar_query_order_via(astar_planner *planner) {
    const size_t count = planner->via.count;
    double *const costs = memory_zeroed(&planner->memory, (count + 1) * (count + 1), sizeof *costs);
    astar_field *field = NULL;
    const bool has_memory =
        costs != NULL && list_stops(planner, &planner->sources) &&
        ARRAY_RESERVE(&planner->memory, planner->via_order, planner->via_order_capacity, count) &&
        astar_field_create(planner->task.grid, &field) == ASTAR_OK &&
        measure(planner, field, costs) &&
        astar_tour(costs, count, &planner->memory, planner->via_order);
    for (size_t i = 0; has_memory && i < count; i++) {
        planner->sources.points[i] = planner->via.points[planner->via_order[i]];
    }
    for (size_t i = 0; has_memory && i < count; i++) {
        planner->via.points[i] = planner->sources.points[i];
    }
    astar_field_destroy(field);
    memory_free(&planner->memory, costs);
    return has_memory;
}

bool astar_query_order_is_best(const astar_planner *planner) {
    const astar_options *const options = &planner->options;
    return !options->any_order || planner->via.count <= 1 ||
           (planner->via.count <= MOST_EXACT_STOPS && options->turn_cost == 0 &&
            options->within == 0 && !planner->goes_by_corners && planner->outcome == ASTAR_FOUND);
}
