/* How a query proceeds: which search runs next, and what becomes of its path. */
#include "field/sweep_search.h"
#include "grid/regions.h"
#include "grid/slope.h"
#include "planner/planner.h"

/* The query's options for another algorithm, without any overestimate. Those keep every promise. */
static const astar_options *exact_options(astar_planner *planner, astar_algorithm algorithm) {
    planner->task_options = planner->options;
    planner->task_options.algorithm = algorithm;
    planner->task_options.heuristic = ASTAR_HEURISTIC_DEFAULT;
    planner->task_options.weight = 1;
    planner->task_options.ties =
        astar_options_resolve_ties(planner->task.grid, &planner->task_options);
    return &planner->task_options;
}

static bool end_without_path(astar_planner *planner, astar_outcome outcome) {
    planner->outcome = outcome;
    planner->found.count = planner->way_out_steps = 0;
    return true;
}

static bool is_last_leg(const astar_planner *planner) {
    return planner->leg_number == planner->via.count;
}

static const astar_regions *regions_for(astar_planner *planner) {
    const astar_options *const options = &planner->options;
    astar_regions **const own = &planner->own_regions;
    if (options->regions != NULL) {
        return options->regions;
    }
    if (*own != NULL &&
        (*own)->joins_diagonals ==
            rule_joins_diagonals(planner->task.grid, options->neighbours, options->cut_corners)) {
        return astar_regions_refresh(*own) == ASTAR_OK ? *own : NULL;
    }
    astar_regions_destroy(*own);
    astar_regions_create(planner->task.grid, options->neighbours, options->cut_corners, own);
    return *own;
}

/* Dijkstra's search, which keeps track of the cell nearest to a goal as it would for a partial
 * path. */
static bool begin_flood(astar_planner *planner) {
    exact_options(planner, ASTAR_ALGORITHM_DIJKSTRA);
    planner->task_options.partial = true;
    planner->task_options.turn_cost = 0;
    planner->task_options.max_cost = HUGE_VAL;
    planner->purpose = FOR_FLOOD;
    return astar_points_copy(&planner->targets, planner->task.grid, &planner->memory,
                             points_of(&planner->goals)) == ASTAR_OK &&
           astar_planner_launch(planner, &planner->task_options);
}

static bool end_flood(astar_planner *planner) {
    const astar_options *const options = &planner->options;
    const double gap = sqrt((double)planner->task.closest_gap);
    if (!options->nearest && gap > options->tolerance + DISTANCE_TOLERANCE) {
        return end_without_path(planner, planner->failure);
    }
    planner->targets.points[0] = planner->task.closest;
    planner->targets.count = 1;
    planner->purpose = FOR_SUBSTITUTE;
    return astar_planner_launch(planner, options);
}

/* The targets are out of reach for this reason. The options may allow other cells in their place.
 */
static bool handle_unreachable(astar_planner *planner, astar_outcome reason) {
    const astar_options *const options = &planner->options;
    if (!is_last_leg(planner) || !(options->nearest || options->tolerance > 0)) {
        return end_without_path(planner, reason);
    }
    if (!has_plain_moves(planner->task.grid, options)) {
        planner->failure = reason;
        return begin_flood(planner);
    }
    const astar_regions *const regions = regions_for(planner);
    if (regions == NULL ||
        !astar_query_find_substitutes(planner, regions,
                                      options->nearest ? HUGE_VAL : options->tolerance)) {
        return false;
    }
    if (planner->targets.count == 0) {
        return end_without_path(planner, reason);
    }
    const bool can_choose =
        planner->targets.count == 1 || (astar_algorithm_of(options)->can.takes_lists &&
                                        astar_options_find_cheapest(planner->task.grid, options));
    planner->purpose = can_choose ? FOR_SUBSTITUTE : FOR_CHOICE;
    return astar_planner_launch(
        planner, can_choose ? options : exact_options(planner, ASTAR_ALGORITHM_ASTAR));
}

/* Keeps the points that are not walls in `cells`. */
static bool keep_free(astar_planner *planner, point_list *kept, astar_points given,
                      const uint8_t *cells) {
    if (!ARRAY_RESERVE(&planner->memory, kept->points, kept->capacity, given.count)) {
        return false;
    }
    kept->count = 0;
    for (size_t i = 0; i < given.count; i++) {
        kept->points[kept->count] = given.points[i];
        kept->count += cells[grid_cell(planner->task.grid, given.points[i])] != ASTAR_WALL;
    }
    return true;
}

/* A leg begins at the sources, or at the end of the path so far. */
static bool open_leg(astar_planner *planner) {
    const astar_options *const options = &planner->options;
    const path *const found = &planner->found;
    const astar_points ends = is_last_leg(planner)
                                  ? points_of(&planner->goals)
                                  : (astar_points){planner->via.points + planner->leg_number, 1};
    if (found->count > 0) {
        planner->sources.points[0] = found->points[found->count - 1];
        planner->sources.count = 1;
    }
    if (!keep_free(planner, &planner->targets, ends, planner->task.grid->costs.bytes)) {
        return false;
    }
    if (planner->targets.count == 0) {
        return handle_unreachable(planner, ASTAR_GOAL_BLOCKED);
    }
    if (options->regions != NULL && !astar_query_is_joined(planner, options->regions)) {
        return handle_unreachable(planner, ASTAR_NO_PATH);
    }
    planner->purpose = FOR_LEG;
    return astar_planner_launch(planner, options);
}

bool astar_query_open(astar_planner *planner) {
    const astar_grid *const grid = planner->task.grid;
    const astar_points starts = points_of(&planner->starts);
    if (!keep_free(planner, &planner->sources, starts, grid->costs.bytes)) {
        return false;
    }
    if (planner->sources.count > 0) {
        return open_leg(planner);
    }
    if (!keep_free(planner, &planner->sources, starts, grid->terrain.bytes) ||
        !keep_free(planner, &planner->targets,
                   (astar_points){planner->sources.points, MIN(planner->sources.count, 1)},
                   grid->terrain.bytes)) {
        return false;
    }
    if (planner->sources.count == 0 || planner->options.tolerance == 0) {
        return end_without_path(planner, ASTAR_START_BLOCKED);
    }
    planner->purpose = FOR_WAY_OUT;
    return astar_planner_launch(planner, exact_options(planner, ASTAR_ALGORITHM_DIJKSTRA));
}

static bool smooth_leg(astar_planner *planner, smoothing_effort effort) {
    return astar_path_smooth(&planner->leg, sight_of(planner->task.grid, &planner->options), effort,
                             &planner->smoothing, &planner->memory);
}

static bool append_leg(astar_planner *planner) {
    path *const leg = &planner->leg;
    path *const found = &planner->found;
    planner->unsmoothed_cost += leg->cost;
    /* Where another algorithm has stood in for Theta*, its steps need all the smoothing there is.
     */
    const bool wants_lines = astar_options_go_by_corners(&planner->options);
    const bool has_lines = wants_lines && planner->task.options->algorithm == ASTAR_ALGORITHM_THETA;
    if (planner->purpose != FOR_WAY_OUT &&
        ((has_lines && !smooth_leg(planner, PULL_TAUT)) ||
         ((planner->options.smooth || has_lines != wants_lines) &&
          !smooth_leg(planner, SMOOTH_FULLY)))) {
        return false;
    }
    if (found->count == 0) {
        const path whole = *leg;
        *leg = *found;
        *found = whole;
        return true;
    }
    const size_t first = found->count - 1;
    if (!ARRAY_RESERVE(&planner->memory, found->points, found->capacity, first + leg->count) ||
        (found->has_steps && !ARRAY_RESERVE(&planner->memory, found->steps, found->step_capacity,
                                            first + leg->count))) {
        return false;
    }
    for (size_t i = 1; found->has_steps && i < leg->count; i++) {
        found->steps[first + i] = step_to(leg, i);
    }
    memcpy(found->points + first, leg->points, leg->count * sizeof *leg->points);
    found->count = first + leg->count;
    found->cost += leg->cost;
    found->length += leg->length;
    return true;
}

static size_t nearest_among(const astar_grid *grid, const point_list *ends, astar_point cell) {
    const astar_point here = {0, 0};
    size_t nearest = 0;
    for (size_t i = 1; i < ends->count; i++) {
        nearest = squared_distance(grid_gap(grid, ends->points[i], cell), here) <
                          squared_distance(grid_gap(grid, ends->points[nearest], cell), here)
                      ? i
                      : nearest;
    }
    return nearest;
}

static void add_up_climbs(astar_planner *planner) {
    const astar_grid *const grid = planner->task.grid;
    const double *const heights = grid->ground->heights;
    const astar_point *const points = planner->found.points;
    for (size_t i = 1; heights != NULL && i < planner->found.count; i++) {
        const uint32_t move = move_by(step_to(&planner->found, i).offset);
        const double from = heights[grid_cell(grid, points[i - 1])];
        const double to = heights[grid_cell(grid, points[i])];
        const double middle =
            has_halves(grid, move) ? height_halfway(grid, points[i - 1], move) : to;
        const double rises[] = {middle - from, to - middle};
        for (size_t half = 0; half < 2 && !isnan(from + to); half++) {
            planner->climbs[rises[half] < 0] += fabs(rises[half]);
        }
    }
}

static bool end_with_path(astar_planner *planner, astar_outcome outcome) {
    const astar_options *const options = &planner->options;
    path *const found = &planner->found;
    const bool wants_exact[2] = {options->exact_starts != NULL,
                                 options->exact_goals != NULL && outcome == ASTAR_FOUND};
    add_up_climbs(planner);
    planner->outcome = outcome;
    planner->end_numbers[0] = nearest_among(planner->task.grid, &planner->starts, found->points[0]);
    planner->end_numbers[1] =
        nearest_among(planner->task.grid, &planner->goals, found->points[found->count - 1]);
    planner->optimal = outcome != ASTAR_LIMIT &&
                       astar_options_find_cheapest(planner->task.grid, options) &&
                       !options->smooth && planner->way_out_steps == 0;
    for (size_t end = 0; end < 2; end++) {
        if (wants_exact[end]) {
            const double length = found->length;
            if (!ARRAY_RESERVE(&planner->memory, found->points, found->capacity,
                               found->count + 2)) {
                return false;
            }
            astar_path_move_end(found, sight_of(planner->task.grid, options), &planner->ends, end,
                                planner->exact[end].positions[planner->end_numbers[end]]);
            planner->optimal &= fabs(found->length - length) < DISTANCE_TOLERANCE;
        }
    }
    return true;
}

bool astar_query_adopt_leg(astar_planner *planner) {
    planner->purpose = FOR_LEG;
    return append_leg(planner) && end_with_path(planner, ASTAR_FOUND);
}

static bool end_at_limit(astar_planner *planner) {
    search_task *const task = &planner->task;
    if (!planner->options.partial) {
        return end_without_path(planner, ASTAR_LIMIT);
    }
    const bool is_leaving = planner->purpose == FOR_WAY_OUT;
    task->is_cut_short = true;
    return planner->method->trace(planner->method_state,
                                  is_leaving ? task->starts.points[0] : task->closest,
                                  &planner->leg) &&
           append_leg(planner) && end_with_path(planner, ASTAR_LIMIT);
}

static bool arrive(astar_planner *planner) {
    const astar_options *const options = &planner->options;
    const search_purpose purpose = planner->purpose;
    if (purpose == FOR_CHOICE) {
        planner->targets.points[0] = planner->task.reached;
        planner->targets.count = 1;
        planner->purpose = FOR_SUBSTITUTE;
        return astar_planner_launch(planner, options);
    }
    if (!planner->method->trace(planner->method_state, planner->task.reached, &planner->leg)) {
        return false;
    }
    if (planner->unsmoothed_cost + planner->leg.cost >
        cost_limit(planner->task.grid, options->max_cost, 0) * (1 + 1e-12)) {
        return end_at_limit(planner);
    }
    if (!append_leg(planner)) {
        return false;
    }
    if (purpose == FOR_WAY_OUT) {
        planner->way_out_steps = planner->found.count - 1;
        return open_leg(planner);
    }
    if (is_last_leg(planner)) {
        return end_with_path(planner, purpose == FOR_LEG ? ASTAR_FOUND : ASTAR_NEAREST);
    }
    planner->leg_number++;
    return open_leg(planner);
}

/* Begins the search again in a safer form. One that overestimates becomes exact. One that is exact
 * already becomes the textbook's A*, which expands no cell twice. A sweep becomes the fast A*. */
static bool start_over(astar_planner *planner) {
    const astar_algorithm tried = planner->task.options->algorithm;
    if (planner->task.is_consistent) {
        exact_options(planner, tried == ASTAR_ALGORITHM_DIJKSTRA ? tried : ASTAR_ALGORITHM_ASTAR);
        if (planner->method != &astar_sweep_method) {
            planner->task_options.ties = ASTAR_TIES_GOAL;
        }
    } else {
        exact_options(planner, tried == ASTAR_ALGORITHM_THETA ? ASTAR_ALGORITHM_JPS : tried);
    }
    return astar_planner_launch(planner, &planner->task_options);
}

static bool settle_doubt(astar_planner *planner) {
    const astar_regions *const regions = regions_for(planner);
    return regions != NULL &&
           (astar_query_is_joined(planner, regions) ? start_over(planner)
                                                    : handle_unreachable(planner, ASTAR_NO_PATH));
}

bool astar_query_advance(astar_planner *planner, search_stop stop) {
    astar_task_unmark(&planner->task);
    switch (stop) {
    case STOP_AT_GOAL:
        return arrive(planner);
    case STOP_THRASHING:
        return start_over(planner);
    case STOP_JUMPS_DO_NOT_PAY:
        return astar_planner_launch(planner, exact_options(planner, ASTAR_ALGORITHM_ASTAR));
    case STOP_IN_DOUBT:
        return settle_doubt(planner);
    case STOP_OVER_BUDGET:
        return end_at_limit(planner);
    case STOP_EXHAUSTED:
        if (planner->purpose == FOR_FLOOD) {
            return end_flood(planner);
        }
        assert(planner->purpose <= FOR_LEG);
        return planner->purpose == FOR_WAY_OUT ? end_without_path(planner, ASTAR_START_BLOCKED)
                                               : handle_unreachable(planner, ASTAR_NO_PATH);
    default:
        return false;
    }
}
