/* What becomes of a query's legs: they are joined, smoothed, charged for their turns and measured.
 */
#include "world/planner/planner.h"

static bool smooth_leg(astar_planner *planner, smoothing_effort effort) {
    return astar_path_smooth(&planner->leg, sight_of_query(planner), effort, &planner->smoothing,
                             &planner->memory);
}

bool astar_query_append_leg(astar_planner *planner) {
    path *const leg = &planner->leg;
    path *const found = &planner->found;
    planner->unsmoothed_cost += leg->cost;
    /* Where another algorithm has stood in for Theta*, its steps need all the smoothing there is.
     */
    const bool wants_lines = astar_options_go_by_corners(&planner->options);
    const bool has_lines = wants_lines && planner->task.options->algorithm == ASTAR_ALGORITHM_THETA;
    if (planner->purpose != FOR_WAY_OUT && !leg->has_steps &&
        ((has_lines && !smooth_leg(planner, PULL_TAUT)) ||
         ((planner->options.smooth || has_lines != wants_lines) &&
          !smooth_leg(planner, SMOOTH_FULLY)))) {
        return false;
    }
    if (planner->routes != NULL && planner->routes->are_in_use) {
        path_swap(found, &planner->routes->ending_in[planner->task.first_heading]);
        planner->routes->are_in_use = false;
    }
    if (found->count == 0) {
        path_swap(found, leg);
    } else if (!astar_path_append(found, &planner->memory, leg)) {
        return false;
    }
    if (found->has_steps && planner->purpose == FOR_LEG && !is_last_leg(planner) &&
        !planner->task.is_cut_short) {
        found->steps[found->count - 1].is_via = true;
    }
    return true;
}

bool astar_query_extend_routes(astar_planner *planner) {
    if (planner->routes == NULL) {
        planner->routes = memory_zeroed(&planner->memory, 1, sizeof *planner->routes);
    }
    heading_routes *const routes = planner->routes;
    double costs[MOVE_COUNT];
    double least = HUGE_VAL;
    for (uint32_t heading = 0; heading < MOVE_COUNT; heading++) {
        if (routes == NULL || !astar_every_heading_trace(&planner->textbook, heading, &planner->leg,
                                                         &costs[heading])) {
            return false;
        }
        path *const route = &routes->next[heading];
        path_clear(route);
        if (costs[heading] < HUGE_VAL) {
            const path *const before = routes->are_in_use
                                           ? &routes->ending_in[planner->task.first_heading]
                                           : &planner->found;
            if (!astar_path_append(route, &planner->memory, before) ||
                !astar_path_append(route, &planner->memory, &planner->leg)) {
                return false;
            }
            route->steps[route->count - 1].is_via = true;
            least = MIN(least, costs[heading]);
        }
    }
    for (uint32_t heading = 0; heading < MOVE_COUNT; heading++) {
        path_swap(&routes->ending_in[heading], &routes->next[heading]);
        routes->extra_costs[heading] = costs[heading] - least;
    }
    routes->are_in_use = true;
    planner->unsmoothed_cost += least;
    return true;
}

static void charge_turns(const astar_planner *planner, path *found, astar_outcome outcome) {
    const astar_options *const options = &planner->options;
    const double *const yaws[] = {options->start_yaw,
                                  outcome != ASTAR_LIMIT ? options->goal_yaw : NULL};
    if (options->turn_cost > 0) {
        found->cost += options->turn_cost *
                       astar_path_turning(found, planner->task.grid, options->neighbours, yaws);
    }
}

/* A straighter path may turn further from the yaws at its ends. If it then costs more, the first
 * and the last step are kept. If it still does, so is the whole path. */
static bool straighten(astar_planner *planner, astar_outcome outcome) {
    for (size_t kept = 0; kept < 2 && planner->found.count > 2; kept++) {
        if (!astar_path_straighten(&planner->found, sight_of_query(planner),
                                   (size_t[]){planner->way_out_steps + kept, kept}, &planner->leg,
                                   &planner->smoothing, &planner->memory)) {
            return false;
        }
        charge_turns(planner, &planner->leg, outcome);
        if (planner->leg.cost <= planner->found.cost * (1 + 1e-9)) {
            path_swap(&planner->found, &planner->leg);
            break;
        }
    }
    return true;
}

/* Refining knows nothing of turns, so its path is taken only if it is cheaper with them. */
static bool refine(astar_planner *planner, astar_outcome outcome) {
    path *const refined = &planner->leg;
    path_clear(refined);
    if (!astar_path_append(refined, &planner->memory, &planner->found) ||
        !astar_path_refine(refined, sight_of_query(planner), planner->way_out_steps,
                           points_of(&planner->via), &planner->smoothing, &planner->memory)) {
        return false;
    }
    charge_turns(planner, refined, outcome);
    if (planner->options.turn_cost == 0 || refined->cost < planner->found.cost) {
        path_swap(&planner->found, refined);
    }
    return true;
}

size_t astar_planner_end_near(const astar_planner *planner, size_t end, astar_point cell) {
    const astar_grid *const grid = planner->task.grid;
    const point_list *const ends = end == 0 ? &planner->starts : &planner->goals;
    size_t nearest = 0;
    for (size_t i = 1; i < ends->count; i++) {
        nearest = squared_gap(grid, ends->points[i], cell) <
                          squared_gap(grid, ends->points[nearest], cell)
                      ? i
                      : nearest;
    }
    return nearest;
}

static bool move_ends(astar_planner *planner) {
    path *const found = &planner->found;
    for (size_t end = 0; end < 2; end++) {
        const point_list *const ends = end == 0 ? &planner->starts : &planner->goals;
        const astar_point cell = found->points[end == 0 ? 0 : found->count - 1];
        const size_t number = planner->end_numbers[end] =
            astar_planner_end_near(planner, end, cell);
        const double length = found->length;
        if (planner->options.exact_ends && same_point(cell, ends->points[number]) &&
            (end == 0 || planner->outcome != ASTAR_LIMIT) &&
            !astar_path_move_end(found, sight_of_query(planner), end,
                                 astar_planner_end_at(planner, end, number), &planner->memory,
                                 &planner->is_exact[end])) {
            return false;
        }
        planner->optimal &= fabs(found->length - length) < DISTANCE_TOLERANCE;
    }
    return true;
}

/* An exact end is given back as the very number that was given. */
static bool write_positions(astar_planner *planner) {
    path *const found = &planner->found;
    position_list *const list = &planner->positions;
    const astar_transform at = planner->units.is_placed
                                   ? planner->units.transform
                                   : (astar_transform){{-0.5, -0.5}, {1, 0}, {0, 1}};
    if (!ARRAY_RESERVE(&planner->memory, list->positions, list->capacity, found->count)) {
        return false;
    }
    for (size_t i = 0; i < found->count; i++) {
        list->positions[i] = placed_by(&at, position_at(found, i));
    }
    for (size_t end = 0; end < 2; end++) {
        if (planner->is_exact[end] && planner->has_given[end]) {
            list->positions[end * (found->count - 1)] =
                planner->given[end].positions[planner->end_numbers[end]];
        }
    }
    for (size_t i = 0; found->has_steps && i < found->count; i++) {
        found->steps[i].cost *= planner->units.cell_length;
    }
    return true;
}

bool astar_query_end_with_path(astar_planner *planner, astar_outcome outcome) {
    const astar_options *const options = &planner->options;
    planner->outcome = outcome == ASTAR_FOUND && planner->has_moved_end ? ASTAR_NEAREST : outcome;
    planner->optimal =
        outcome != ASTAR_LIMIT && astar_options_find_cheapest(planner->task.grid, options) &&
        !options->smooth && planner->way_out_steps == 0 && astar_query_order_is_best(planner);
    charge_turns(planner, &planner->found, outcome);
    if ((options->smooth && planner->found.has_steps && !straighten(planner, outcome)) ||
        !move_ends(planner) || (planner->is_refined && !refine(planner, outcome))) {
        return false;
    }
    astar_path_climbs(&planner->found, sight_of_query(planner), planner->climbs);
    return !has_positions(planner) || write_positions(planner);
}
