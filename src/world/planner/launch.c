/* Choosing the method for one search, and handing it its task. */
#include "search/field/sweep_search.h"
#include "world/planner/planner.h"

/* Beyond this a weight changes next to nothing, and f could overflow. Its bound still holds. */
#define MAX_WEIGHT 4096.0

/* Diagonal jumps find corners best, and a straight line may take them under any rule. Those that
 * cut one corner join the same cells as 4 neighbours do. */
static void choose_moves(move_table *moves, const astar_options *options) {
    if (astar_options_go_by_corners(options) && options->neighbours == ASTAR_NEIGHBOURS_4) {
        astar_move_table_build(moves, ASTAR_NEIGHBOURS_8,
                               options->cut_corners == ASTAR_CUT_NEVER ? ASTAR_CUT_NEVER
                                                                       : ASTAR_CUT_ONE);
    } else {
        astar_move_table_build(moves, options->neighbours, options->cut_corners);
    }
}

static void use(astar_planner *planner, const search_method *method, void *state) {
    planner->method = method;
    planner->method_state = state;
}

/* An index without a graph is a set of landmarks, which guide JPS or a sweep. */
static void use_index(astar_planner *planner) {
    search_task *const task = &planner->task;
    const astar_options *const options = task->options;
    if (astar_index_has_graph(options->index)) {
        use(planner, &astar_index_method, &planner->index);
        return;
    }
    task->heuristic = options->neighbours == ASTAR_NEIGHBOURS_4 ? ASTAR_HEURISTIC_MANHATTAN
                                                                : ASTAR_HEURISTIC_OCTILE;
    if (astar_index_choose_landmarks(options->index, task, &planner->index.active)) {
        task->landmarks = &planner->index.active;
    }
    if (astar_planner_should_sweep(planner)) {
        use(planner, &astar_sweep_method, &planner->sweep);
    } else {
        use(planner, &astar_fast_jps_method, &planner->fast);
    }
}

static const search_method *fast_method_for(const algorithm_row *row, feature_set features,
                                            const astar_options *options) {
    if ((features & (HAS_HEXAGONS | HAS_KNIGHTS)) != 0) {
        return &astar_fast_other_moves_method;
    }
    return options->turn_cost > 0 && options->algorithm != ASTAR_ALGORITHM_BFS
               ? &astar_fast_turns_method
               : row->fast;
}

/* Only jumps could pass over one of several goals. */
static bool mark_cells(astar_planner *planner) {
    search_task *const task = &planner->task;
    const bool jumps =
        task->options->algorithm == ASTAR_ALGORITHM_JPS && planner->purpose != FOR_WAY_OUT;
    const bool marks_goals = planner->method == &astar_fast_jps_method && task->goals.count > 1;
    const bool has_marks = marks_goals || ((task->features & LOCAL_FEATURES) != 0 &&
                                           (jumps || planner->method_state == &planner->fast));
    task->marked = has_marks ? &planner->marked : NULL;
    return !has_marks || astar_marked_set(&planner->marked, task->grid, task->memory,
                                          planner->avoided.count > 0 ? &planner->avoided : NULL,
                                          (astar_points){task->goals.points,
                                                         marks_goals ? task->goals.count : 0});
}

static void choose_method(astar_planner *planner, const astar_options *options) {
    const algorithm_row *const row = astar_algorithm_of(options);
    if (planner->purpose == FOR_WAY_OUT) {
        use(planner, &astar_way_out_method, &planner->textbook);
    } else if (planner->goes_by_corners && planner->purpose != FOR_PROOF &&
               planner->purpose != FOR_FLOOD) {
        use(planner, &astar_corner_method, &planner->corners);
    } else if (planner->purpose == FOR_LEG && needs_every_heading(planner)) {
        use(planner, &astar_every_heading_method, &planner->textbook);
    } else if (options->fewest_turns && planner->task.features == 0) {
        use(planner, &astar_fewest_turns_method, &planner->textbook);
    } else if (options->algorithm == ASTAR_ALGORITHM_INDEX &&
               MAX(planner->sources.count, planner->targets.count) > 1) {
        /* An index joins two cells. One search for the whole of a list is quicker than a query for
         * each. */
        planner->task.heuristic = options->neighbours == ASTAR_NEIGHBOURS_4
                                      ? ASTAR_HEURISTIC_MANHATTAN
                                      : ASTAR_HEURISTIC_OCTILE;
        use(planner, &astar_fast_astar_method, &planner->fast);
    } else if (options->algorithm == ASTAR_ALGORITHM_INDEX) {
        use_index(planner);
    } else if (options->algorithm == ASTAR_ALGORITHM_SWEEP) {
        use(planner, &astar_sweep_method, &planner->sweep);
    } else if (options->ties == ASTAR_TIES_FASTEST &&
               (planner->targets.count == 1 || !row->can.any_angle)) {
        use(planner, fast_method_for(row, planner->task.features, options), &planner->fast);
    } else {
        use(planner, row->textbook, &planner->textbook);
    }
}

/* A leg starts in the heading in which the path so far ends, or in each that has a route. */
static void choose_headings(astar_planner *planner) {
    search_task *const task = &planner->task;
    const path *const found = &planner->found;
    const bool has_routes = planner->routes != NULL && planner->routes->are_in_use;
    task->start_costs = has_routes ? planner->routes->extra_costs : NULL;
    task->yaws[0] = has_routes ? NULL : planner->options.start_yaw;
    task->yaws[1] = is_last_leg(planner) ? planner->options.goal_yaw : NULL;
    if (!has_routes && found->count > 1 && (task->features & HAS_TURNS) != 0) {
        const astar_position way = astar_path_heading(found, task->grid, found->count - 1);
        planner->leg_yaw = astar_line_degrees(task->grid, found->points[found->count - 1].y, way) /
                           DEGREES_PER_RADIAN;
        task->yaws[0] = &planner->leg_yaw;
    }
}

/* Long lists come from shapes, whose cells have no other positions than their centres. */
static astar_position place_of(const void *owner, size_t end, astar_point cell) {
    enum {
        LONG_LIST = 4096
    };
    const astar_planner *const planner = owner;
    const point_list *const ends = end == 0 ? &planner->starts : &planner->goals;
    if (!planner->options.exact_ends || ends->count > LONG_LIST ||
        (end == 0 ? planner->leg_number > 0 : !is_last_leg(planner))) {
        return centre_of(cell);
    }
    const size_t number = astar_planner_end_near(planner, end, cell);
    return same_point(ends->points[number], cell) ? astar_planner_end_at(planner, end, number)
                                                  : centre_of(cell);
}

bool astar_planner_launch(astar_planner *planner, const astar_options *options) {
    search_task *const task = &planner->task;
    planner->earlier = planner_counts(planner);
    task->counts = (search_counts){0};
    task->options = options;
    task->heuristic = astar_options_heuristic_on(task->grid, options);
    task->is_consistent = astar_options_are_consistent(task->grid, options);
    task->weight = MIN(options->weight, MAX_WEIGHT);
    task->budget = MAX(cost_limit(task->grid, options->max_cost, 0) - planner->unsmoothed_cost, 0);
    task->landmarks = NULL;
    task->place_of = place_of;
    task->owner = planner;
    task->features = planner->features;
    task->cell_length = planner->units.cell_length;
    task->avoided = avoided_if_any(&planner->avoided);
    choose_headings(planner);
    choose_moves(&planner->moves, options);
    if (!astar_task_set_ends(task, points_of(&planner->sources), points_of(&planner->targets))) {
        return false;
    }
    choose_method(planner, options);
    return mark_cells(planner) && planner->method->begin(planner->method_state, task);
}
