/* How a query proceeds: which search runs next. */
#include "grid/regions.h"
#include "search/field/sweep_search.h"
#include "world/planner/planner.h"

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
    planner->task_options.fewest_turns = false;
    planner->task_options.max_cost = HUGE_VAL;
    planner->purpose = FOR_FLOOD;
    return astar_points_copy(&planner->targets, planner->task.grid, &planner->memory,
                             points_of(&planner->goals)) == ASTAR_OK &&
           astar_planner_launch(planner, &planner->task_options);
}

static bool end_flood(astar_planner *planner) {
    const astar_options *const options = &planner->options;
    const double gap = sqrt(planner->task.closest_gap);
    if (!options->nearest &&
        gap > options->tolerance * (1 + DISTANCE_TOLERANCE) + DISTANCE_TOLERANCE) {
        return end_without_path(planner, planner->failure);
    }
    planner->targets.points[0] = planner->task.closest;
    planner->targets.count = 1;
    planner->purpose = FOR_SUBSTITUTE;
    return astar_planner_launch(planner, options);
}

/* The nearest usable cells are mostly within reach, and then no flood is needed. */
static bool try_near_goal(astar_planner *planner) {
    if (!astar_query_find_usable(planner, &planner->targets, (astar_points){0},
                                 planner->options.tolerance, true)) {
        return false;
    }
    planner->purpose = FOR_NEAR_GOAL;
    return planner->targets.count > 0 ? astar_planner_launch(planner, &planner->options)
                                      : end_without_path(planner, planner->failure);
}

/* The targets are out of reach for this reason. The options may allow other cells in their place.
 */
static bool handle_unreachable(astar_planner *planner, astar_outcome reason) {
    const astar_options *const options = &planner->options;
    if (!is_last_leg(planner) || !(options->nearest || options->tolerance > 0)) {
        return end_without_path(planner, reason);
    }
    if (planner->features != 0) {
        planner->failure = reason;
        return reason == ASTAR_GOAL_BLOCKED && !options->nearest ? try_near_goal(planner)
                                                                 : begin_flood(planner);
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
        planner->targets.count == 1 || astar_options_find_cheapest(planner->task.grid, options);
    planner->purpose = can_choose ? FOR_SUBSTITUTE : FOR_CHOICE;
    return astar_planner_launch(
        planner, can_choose ? options : exact_options(planner, ASTAR_ALGORITHM_ASTAR));
}

/* Keeps the points that the body can use or, with `on_floor`, all that are not walls. */
static bool keep_free(astar_planner *planner, point_list *kept, astar_points given, bool on_floor) {
    const astar_grid *const grid = planner->task.grid;
    if (!ARRAY_RESERVE(&planner->memory, kept->points, kept->capacity, given.count)) {
        return false;
    }
    kept->count = 0;
    for (size_t i = 0; i < given.count; i++) {
        const uint32_t cell = grid_cell(grid, given.points[i]);
        kept->points[kept->count] = given.points[i];
        kept->count += on_floor ? grid->terrain.bytes[cell] != ASTAR_WALL
                                : grid->costs.bytes[cell] != ASTAR_WALL &&
                                      !is_unusable(avoided_if_any(&planner->avoided), cell);
    }
    return true;
}

/* If a list is empty because its points are blocked, the tolerance may move them. */
static bool move_if_blocked(astar_planner *planner, point_list *usable, astar_points given) {
    if (usable->count > 0 || planner->options.tolerance == 0) {
        return true;
    }
    planner->has_moved_end = true;
    return astar_query_find_usable(planner, usable, given, planner->options.tolerance, true);
}

static bool find_targets(astar_planner *planner) {
    point_list *const targets = &planner->targets;
    if (is_last_leg(planner)) {
        return planner->options.within > 0
                   ? astar_query_find_usable(planner, targets, (astar_points){0},
                                             planner->options.within, false)
                   : keep_free(planner, targets, points_of(&planner->goals), false);
    }
    const astar_points via = {planner->via.points + planner->leg_number, 1};
    const bool has_memory =
        keep_free(planner, targets, via, false) && move_if_blocked(planner, targets, via);
    targets->count = needs_every_heading(planner) ? MIN(targets->count, 1) : targets->count;
    return has_memory;
}

/* A leg begins at the sources. */
static bool open_leg(astar_planner *planner) {
    const astar_options *const options = &planner->options;
    if (!find_targets(planner)) {
        return false;
    }
    if (planner->targets.count == 0) {
        return handle_unreachable(planner, ASTAR_GOAL_BLOCKED);
    }
    if (options->regions != NULL && !astar_query_is_joined(planner, options->regions)) {
        return handle_unreachable(planner, ASTAR_NO_PATH);
    }
    planner->purpose = FOR_LEG;
    const bool stands_in =
        needs_every_heading(planner) && options->algorithm == ASTAR_ALGORITHM_BIDIRECTIONAL;
    return astar_planner_launch(planner, stands_in ? exact_options(planner, ASTAR_ALGORITHM_ASTAR)
                                                   : options);
}

static bool open_leg_at(astar_planner *planner, astar_point start) {
    planner->sources.points[0] = start;
    planner->sources.count = 1;
    return open_leg(planner);
}

static bool begin_way_out(astar_planner *planner) {
    exact_options(planner, ASTAR_ALGORITHM_DIJKSTRA);
    planner->task_options.turn_cost = 0;
    planner->task_options.fewest_turns = false;
    planner->task_options.neighbours = MIN(planner->options.neighbours, ASTAR_NEIGHBOURS_8);
    planner->purpose = FOR_WAY_OUT;
    return keep_free(planner, &planner->targets, (astar_points){planner->sources.points, 1},
                     true) &&
           astar_planner_launch(planner, &planner->task_options);
}

bool astar_query_open(astar_planner *planner) {
    point_list *const sources = &planner->sources;
    const astar_points starts = points_of(&planner->starts);
    if ((planner->options.any_order && planner->via.count > 0 && !astar_query_order_via(planner)) ||
        !keep_free(planner, sources, starts, false)) {
        return false;
    }
    if (planner->outcome == ASTAR_LIMIT) {
        return true;
    }
    if (sources->count == 0 && planner->options.tolerance > 0) {
        keep_free(planner, sources, starts, true);
        if (sources->count > 0) {
            return begin_way_out(planner);
        }
    }
    if (!move_if_blocked(planner, sources, starts)) {
        return false;
    }
    return sources->count > 0 ? open_leg(planner) : end_without_path(planner, ASTAR_START_BLOCKED);
}

bool astar_query_adopt_leg(astar_planner *planner) {
    planner->purpose = FOR_LEG;
    planner->task.options = &planner->options;
    return astar_query_append_leg(planner) && astar_query_end_with_path(planner, ASTAR_FOUND);
}

bool astar_query_give_up(astar_planner *planner) {
    search_task *const task = &planner->task;
    astar_task_unmark(task);
    if (!planner->options.partial) {
        return end_without_path(planner, ASTAR_LIMIT);
    }
    const bool is_leaving = planner->purpose == FOR_WAY_OUT;
    task->is_cut_short = true;
    return planner->method->trace(planner->method_state,
                                  is_leaving ? task->starts.points[0] : task->closest,
                                  &planner->leg) &&
           astar_query_append_leg(planner) && astar_query_end_with_path(planner, ASTAR_LIMIT);
}

/* A caller who gives regions wants "no path" told from "too expensive". They know nothing of
 * avoided cells, one-way moves and steep slopes, so there it takes a search. */
static bool end_over_budget(astar_planner *planner) {
    if (planner->options.regions == NULL || planner->options.partial ||
        planner->purpose != FOR_LEG ||
        (planner->features & (HAS_AVOIDED | HAS_LINKS | HAS_SLOPES)) == 0) {
        return astar_query_give_up(planner);
    }
    exact_options(planner, ASTAR_ALGORITHM_GREEDY);
    planner->task_options.max_cost = HUGE_VAL;
    planner->task_options.observer = NULL;
    planner->task_options.fewest_turns = false;
    planner->purpose = FOR_PROOF;
    return astar_planner_launch(planner, &planner->task_options);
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
    if (planner->method == &astar_every_heading_method) {
        const bool has_memory = astar_query_extend_routes(planner);
        planner->leg_number++;
        return has_memory && open_leg_at(planner, planner->targets.points[0]);
    }
    if (!planner->method->trace(planner->method_state, planner->task.reached, &planner->leg)) {
        return false;
    }
    if (planner->unsmoothed_cost + planner->leg.cost >
        cost_limit(planner->task.grid, options->max_cost, 0) * (1 + 1e-12)) {
        return astar_query_give_up(planner);
    }
    if (!astar_query_append_leg(planner)) {
        return false;
    }
    if (purpose == FOR_WAY_OUT) {
        planner->way_out_steps = planner->found.count - 1;
    } else if (is_last_leg(planner)) {
        return astar_query_end_with_path(planner, purpose == FOR_LEG ? ASTAR_FOUND : ASTAR_NEAREST);
    } else {
        planner->leg_number++;
    }
    return open_leg_at(planner, planner->found.points[planner->found.count - 1]);
}

static bool end_exhausted(astar_planner *planner) {
    switch (planner->purpose) {
    case FOR_FLOOD:
        return end_flood(planner);
    case FOR_NEAR_GOAL:
        return begin_flood(planner);
    case FOR_WAY_OUT:
        return end_without_path(planner, ASTAR_START_BLOCKED);
    default:
        assert(planner->purpose <= FOR_PROOF);
        return handle_unreachable(planner, ASTAR_NO_PATH);
    }
}

/* Begins the search again in a safer form. One that overestimates becomes exact. One that is exact
 * already becomes the textbook's A*, which expands no cell twice. A sweep becomes the fast A*. */
static bool start_over(astar_planner *planner) {
    const astar_algorithm tried = planner->task.options->algorithm;
    if (tried == ASTAR_ALGORITHM_BFS) {
        exact_options(planner, tried);
        planner->task_options.ties = ASTAR_TIES_DEFAULT;
    } else if (planner->task.is_consistent) {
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
    if (planner->purpose == FOR_PROOF) {
        planner->task.counts = (search_counts){0};
        if (stop == STOP_AT_GOAL) {
            return end_without_path(planner, ASTAR_LIMIT);
        }
    }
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
        return end_over_budget(planner);
    case STOP_EXHAUSTED:
        return end_exhausted(planner);
    default:
        return false;
    }
}
