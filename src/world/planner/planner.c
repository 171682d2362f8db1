/* A planner's public functions: its memory, the checks on a query, slices, limits and the result.
 */
#include "world/planner/planner.h"

#include "base/clock.h"
#include "grid/geometry/yaw.h"
#include "grid/regions.h"
#include "search/field/field.h"

astar_status astar_planner_create(const astar_grid *grid, astar_planner **planner) {
    *planner = NULL;
    astar_planner *const made = memory_zeroed(&grid->memory, 1, sizeof *made);
    if (made == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    made->memory = grid->memory;
    if (!astar_fast_init(&made->fast, grid, &made->memory)) {
        astar_planner_destroy(made);
        return ASTAR_ERROR_MEMORY;
    }
    made->size = grid_area(grid);
    made->task = (search_task){.grid = grid, .memory = &made->memory, .moves = &made->moves};
    made->index.found = &made->leg;
    *planner = made;
    return ASTAR_OK;
}

void astar_planner_destroy(astar_planner *planner) {
    if (planner == NULL) {
        return;
    }
    const astar_allocator memory = planner->memory;
    astar_fast_free(&planner->fast);
    astar_corners_free(&planner->corners, &memory);
    astar_grid_search_free(&planner->textbook.forward, &memory);
    astar_grid_search_free(&planner->textbook.backward, &memory);
    astar_index_workspace_destroy(planner->index.workspace);
    astar_field_destroy(planner->sweep);
    astar_drive_destroy(planner->drive, &memory);
    astar_avoid_free(&planner->avoided, &memory);
    astar_marked_free(&planner->marked, &memory);
    astar_regions_destroy(planner->own_regions);
    for (size_t i = 0; planner->routes != NULL && i < MOVE_COUNT; i++) {
        astar_path_free(&planner->routes->ending_in[i], &memory);
        astar_path_free(&planner->routes->next[i], &memory);
    }
    astar_path_free(&planner->leg, &memory);
    astar_path_free(&planner->found, &memory);
    astar_path_free(&planner->smoothing.piece, &memory);
    void *const blocks[] = {planner->task.marks,
                            planner->starts.points,
                            planner->goals.points,
                            planner->via.points,
                            planner->given[0].positions,
                            planner->given[1].positions,
                            planner->via_positions.positions,
                            planner->via_order,
                            planner->sources.points,
                            planner->targets.points,
                            planner->routes,
                            planner->positions.positions,
                            planner->lines.positions,
                            planner->smoothing.waypoints,
                            planner->smoothing.costs_so_far,
                            planner->smoothing.knots,
                            planner->poses,
                            planner};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        memory_free(&memory, blocks[i]);
    }
}

static void forget_query(astar_planner *planner) {
    astar_task_unmark(&planner->task);
    if (planner->found.capacity > planner->leg.capacity) {
        /* The first leg's array becomes the path's, so give it the larger. */
        path_swap(&planner->found, &planner->leg);
    }
    if (planner->routes != NULL) {
        planner->routes->are_in_use = false;
    }
    path_clear(&planner->found);
    path_clear(&planner->leg);
    planner->begun = planner->optimal = planner->has_moved_end = false;
    planner->outcome = ASTAR_SEARCHING;
    planner->leg_number = planner->way_out_steps = 0;
    planner->unsmoothed_cost = 0;
    planner->end_numbers[0] = planner->end_numbers[1] = 0;
    planner->is_exact[0] = planner->is_exact[1] = false;
    planner->earlier = planner->task.counts = (search_counts){0};
    planner->climbs[0] = planner->climbs[1] = 0;
    planner->nanoseconds = 0;
}

astar_status astar_planner_set_grid(astar_planner *planner, const astar_grid *grid) {
    if (grid->width != planner->size.width || grid->height != planner->size.height) {
        return ASTAR_ERROR_ARGUMENT;
    }
    /* The last grid may be gone by now, so nothing may look at it again. */
    planner->task.grid = grid;
    planner->fast.cache.revision = planner->texture.revision = 0;
    planner->marked.revision = planner->avoided.version = planner->corners.revision = 0;
    planner->fast.ground.estimate.portals.revision = 0;
    planner->textbook.forward.estimate.portals.revision = 0;
    planner->textbook.backward.estimate.portals.revision = 0;
    if (planner->drive != NULL) {
        planner->drive->room.revision = 0;
    }
    astar_regions_destroy(planner->own_regions);
    planner->own_regions = NULL;
    forget_query(planner);
    return ASTAR_OK;
}

/* Checks the index and regions that came with the options. An index brings its own regions. */
static astar_status check_index_and_regions(const astar_grid *grid, astar_options *options) {
    const bool needs_index = options->algorithm == ASTAR_ALGORITHM_INDEX;
    if (needs_index && options->index == NULL) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (needs_index) {
        options->regions = astar_index_regions(options->index);
    }
    const astar_regions *const regions = options->regions;
    if (regions == NULL) {
        return ASTAR_OK;
    }
    if (needs_index && regions->grid == grid && !astar_index_serves(options->index, options)) {
        return astar_index_is_stale(options->index) ? ASTAR_ERROR_STALE : ASTAR_ERROR_UNSUPPORTED;
    }
    if (regions->grid != grid ||
        regions->joins_diagonals !=
            rule_joins_diagonals(grid, options->neighbours, options->cut_corners)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    return (needs_index ? astar_index_is_stale(options->index) : astar_regions_are_stale(regions))
               ? ASTAR_ERROR_STALE
               : ASTAR_OK;
}

static astar_status copy_ends(astar_planner *planner, size_t end, astar_points cells,
                              const astar_position *positions) {
    position_list *const kept = &planner->given[end];
    const astar_status status =
        cells.count > 0 ? astar_points_copy(end == 0 ? &planner->starts : &planner->goals,
                                            planner->task.grid, &planner->memory, cells)
                        : ASTAR_ERROR_ARGUMENT;
    planner->has_given[end] = positions != NULL;
    if (status != ASTAR_OK || positions == NULL) {
        return status;
    }
    if (!ARRAY_RESERVE(&planner->memory, kept->positions, kept->capacity, cells.count)) {
        return ASTAR_ERROR_MEMORY;
    }
    memcpy(kept->positions, positions, cells.count * sizeof *positions);
    return ASTAR_OK;
}

/* A longitude may be a whole turn off, and rounding may put a position just outside its cell. */
static astar_position position_in(const astar_planner *planner, astar_point cell,
                                  const astar_position *given) {
    const astar_position centre = centre_of(cell);
    const astar_transform *const transform = transform_of_frame(&planner->units);
    if (given == NULL) {
        return centre;
    }
    astar_position at = *given;
    if (planner->units.full_turn > 0) {
        const double middle = astar_transform_to_world(transform, centre).x;
        at.x = middle + remainder(at.x - middle, planner->units.full_turn);
    }
    at = astar_transform_to_grid(transform, at);
    return (astar_position){fmin(fmax(at.x, centre.x - 0.5), centre.x + 0.5),
                            fmin(fmax(at.y, centre.y - 0.5), centre.y + 0.5)};
}

astar_position astar_planner_end_at(const astar_planner *planner, size_t end, size_t number) {
    return position_in(planner, (end == 0 ? &planner->starts : &planner->goals)->points[number],
                       planner->has_given[end] ? &planner->given[end].positions[number] : NULL);
}

static astar_status copy_via(astar_planner *planner) {
    const astar_options *const options = &planner->options;
    position_list *const list = &planner->via_positions;
    const size_t count = is_driving(planner) ? options->via.count : 0;
    if (!ARRAY_RESERVE(&planner->memory, list->positions, list->capacity, count)) {
        return ASTAR_ERROR_MEMORY;
    }
    const astar_status status =
        astar_points_copy(&planner->via, planner->task.grid, &planner->memory, options->via);
    for (size_t i = 0; status == ASTAR_OK && i < count; i++) {
        list->positions[i] =
            position_in(planner, planner->via.points[i],
                        options->via_positions != NULL ? &options->via_positions[i] : NULL);
    }
    return status;
}

/* Where no exact search serves, a path at any angle begins as one of steps. Those of 16 neighbours
 * and the mean of their cells cost just what their lines do. */
static void adopt_any_angle(astar_planner *planner) {
    const astar_grid *const grid = planner->task.grid;
    astar_options *const options = &planner->options;
    const bool is_any = options->neighbours == ASTAR_NEIGHBOURS_ANY && options->vehicle == NULL;
    planner->goes_by_corners = is_any && astar_corners_serve(grid, features_of(grid, options));
    planner->is_refined = is_any && !planner->goes_by_corners;
    if (is_any) {
        const bool is_small =
            grid_padded_cells(grid) < 1 << 24; /* A turn cost needs a node for each heading. */
        options->neighbours =
            planner->is_refined && grid->radius == 0 && (options->turn_cost == 0 || is_small)
                ? ASTAR_NEIGHBOURS_16
                : ASTAR_NEIGHBOURS_8;
        options->heuristic = ASTAR_HEURISTIC_DEFAULT;
        options->step_cost = ASTAR_STEP_MEAN;
        options->smooth = planner->is_refined;
        options->fewest_turns = false;
    }
}

/* Turns the options into cells, and copies what the caller holds by pointer. */
static astar_status adopt_options(astar_planner *planner) {
    const astar_grid *const grid = planner->task.grid;
    astar_options *const options = &planner->options;
    const double **const yaws[] = {&options->start_yaw, &options->goal_yaw};
    for (size_t end = 0; end < 2; end++) {
        if (*yaws[end] != NULL) {
            planner->yaws[end] = yaw_to_grid(transform_of_frame(&planner->units), **yaws[end]);
            *yaws[end] = &planner->yaws[end];
        }
    }
    double *const distances[] = {&options->max_cost, &options->turn_cost, &options->tolerance,
                                 &options->within};
    for (size_t i = 0; planner->units.is_world && i < COUNT_OF(distances); i++) {
        *distances[i] /= planner->units.cell_length;
    }
    adopt_any_angle(planner);
    planner->features = features_of(grid, options);
    options->observer = astar_algorithm_of(options)->can.observable ? options->observer : NULL;
    options->ties = astar_options_resolve_ties(grid, options);
    astar_status status = copy_via(planner);
    const astar_points ends[] = {points_of(&planner->starts), points_of(&planner->goals),
                                 points_of(&planner->via)};
    status = status == ASTAR_OK
                 ? astar_avoid_set(&planner->avoided, grid, &planner->memory, options->avoid,
                                   options->avoid_version, ends, COUNT_OF(ends))
                 : status;
    options->avoid.points = NULL;
    return status;
}

static astar_status take_query(astar_planner *planner, const astar_points ends[2],
                               const astar_position *const positions[2], const astar_options *given,
                               const frame *units) {
    const astar_grid *const grid = planner->task.grid;
    astar_options *const options = &planner->options;
    forget_query(planner);
    *options = given != NULL ? *given : (astar_options)ASTAR_OPTIONS_INIT;
    planner->units = *units;
    astar_status status =
        status_of_refusal(astar_options_refusal(grid, options, units->cell_length));
    status = status == ASTAR_OK ? check_index_and_regions(grid, options) : status;
    for (size_t end = 0; status == ASTAR_OK && end < 2; end++) {
        status = copy_ends(planner, end, ends[end], positions != NULL ? positions[end] : NULL);
    }
    const astar_ties asked = options->ties;
    status = status == ASTAR_OK ? adopt_options(planner) : status;
    if (status == ASTAR_OK && options->algorithm == ASTAR_ALGORITHM_AUTO) {
        options->algorithm = astar_planner_choose_algorithm(planner, asked);
        options->ties = astar_options_resolve_ties(grid, options);
    }
    options->ties =
        planner->goes_by_corners || is_driving(planner) ? ASTAR_TIES_DEFAULT : options->ties;
    planner->revision = grid->edits.revision;
    return status;
}

static astar_status begin(astar_planner *planner, const astar_points ends[2],
                          const astar_position *const positions[2], const astar_options *options,
                          const frame *units) {
    const astar_status status = take_query(planner, ends, positions, options, units);
    planner->begun =
        status == ASTAR_OK && (is_driving(planner) ? astar_drive_open : astar_query_open)(planner);
    return planner->begun || status != ASTAR_OK ? status : ASTAR_ERROR_MEMORY;
}

static bool past_limit(const astar_planner *planner, int64_t resumed_at) {
    const astar_options *const options = &planner->options;
    if (options->max_expansions > 0 &&
        planner_counts(planner).expanded >= options->max_expansions) {
        return true;
    }
    return options->timeout_seconds > 0 && (double)(planner->nanoseconds + clock_nanoseconds() -
                                                    resumed_at) >= options->timeout_seconds * 1e9;
}

/* The expansions to make before the limits are looked at again. */
static uint64_t next_slice(const astar_planner *planner, uint64_t budget) {
    const astar_options *const options = &planner->options;
    if (options->timeout_seconds > 0) {
        const astar_algorithm algorithm = planner->task.options->algorithm;
        const bool may_jump =
            algorithm >= ASTAR_ALGORITHM_JPS && algorithm <= ASTAR_ALGORITHM_INDEX;
        budget = MIN(budget, may_jump || planner->goes_by_corners ? 8U : 512U);
    }
    const uint64_t most = options->max_expansions > 0 ? options->max_expansions : UINT64_MAX;
    return MIN(budget, most - MIN(planner_counts(planner).expanded, most));
}

/* Returns false when out of memory. */
static bool run(astar_planner *planner, uint64_t budget, int64_t resumed_at) {
    bool has_memory = true;
    while (has_memory && planner->outcome == ASTAR_SEARCHING && budget > 0) {
        const uint64_t before = planner->task.counts.expanded;
        const search_stop stop =
            planner->method->run(planner->method_state, before + next_slice(planner, budget));
        budget -= MIN(planner->task.counts.expanded - before, budget);
        if (stop == STOP_PAUSED && !past_limit(planner, resumed_at)) {
            continue;
        }
        if (is_driving(planner)) {
            has_memory = astar_drive_advance(planner, stop);
        } else {
            has_memory = stop == STOP_PAUSED ? astar_query_give_up(planner)
                                             : astar_query_advance(planner, stop);
        }
    }
    return has_memory;
}

static astar_status resume(astar_planner *planner, uint64_t budget, int64_t resumed_at) {
    if (!planner->begun) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (planner->outcome != ASTAR_SEARCHING) {
        return ASTAR_OK;
    }
    if (planner->revision != planner->task.grid->edits.revision) {
        return ASTAR_ERROR_STALE;
    }
    planner->begun = run(planner, budget, resumed_at);
    planner->nanoseconds += clock_nanoseconds() - resumed_at;
    return planner->begun ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

/* Fills in the result. After an error, it must not still describe the query before. */
static astar_status write_result(astar_planner *planner, astar_status status,
                                 astar_result *result) {
    if (status != ASTAR_OK) {
        planner->found.count = 0;
        *result = (astar_result){.outcome = ASTAR_NO_PATH, .cost = HUGE_VAL, .length = HUGE_VAL};
        return status;
    }
    const path *const found = &planner->found;
    const astar_options *const options = &planner->options;
    const search_counts counts = planner_counts(planner);
    const drive_state *const drive = is_driving(planner) ? planner->drive : NULL;
    const bool is_textbook =
        options->ties != ASTAR_TIES_FASTEST && astar_algorithm_of(options)->textbook != NULL;
    const bool has_path = found->count > 0 && planner->outcome != ASTAR_SEARCHING;
    const frame *const units = &planner->units;
    *result = (astar_result){
        .outcome = planner->outcome,
        .heuristic = planner->goes_by_corners || drive != NULL
                         ? ASTAR_HEURISTIC_EUCLIDEAN
                         : astar_options_heuristic_on(planner->task.grid, options),
        .optimal = planner->optimal,
        .path = has_path ? found->points : NULL,
        .path_count = has_path ? found->count : 0,
        .cost = has_path ? found->cost * units->cell_length : HUGE_VAL,
        .length = has_path ? found->length * units->cell_length : HUGE_VAL,
        .expanded = counts.expanded,
        .generated = counts.generated,
        .time_us = (double)planner->nanoseconds / 1e3,
        .start_index = planner->end_numbers[0],
        .goal_index = planner->end_numbers[1],
        .leg = planner->leg_number,
        .way_out_steps = planner->way_out_steps,
        .exact_start = planner->is_exact[0],
        .exact_goal = planner->is_exact[1],
        .peak_open = is_textbook ? counts.peak_open : 0,
        .ties = options->ties,
        .algorithm = options->algorithm,
        .ascent = planner->climbs[0] * units->height_length,
        .descent = planner->climbs[1] * units->height_length,
        .positions = has_path && has_positions(planner) ? planner->positions.positions : NULL,
        .arrivals = has_path && found->has_steps ? found->steps : NULL,
        .poses = has_path && drive != NULL ? drive->poses.poses : NULL,
        .reversals = has_path && drive != NULL ? drive->reversals : 0,
        .wall = drive != NULL ? drive->wall : (astar_point){-1, -1},
        .via_order = options->any_order && planner->via.count > 0 ? planner->via_order : NULL};
    return ASTAR_OK;
}

astar_status astar_planner_begin(astar_planner *planner, const astar_points ends[2],
                                 const astar_position *const positions[2],
                                 const astar_options *options, const frame *units) {
    const int64_t started_at = clock_nanoseconds();
    const astar_status status = begin(planner, ends, positions, options, units);
    planner->nanoseconds = clock_nanoseconds() - started_at;
    return status;
}

astar_status astar_begin_any(astar_planner *planner, astar_points starts, astar_points goals,
                             const astar_options *options) {
    return astar_planner_begin(planner, (astar_points[]){starts, goals}, NULL, options, &IN_CELLS);
}

astar_status astar_step(astar_planner *planner, uint64_t budget, astar_result *result) {
    return write_result(planner, resume(planner, budget, clock_nanoseconds()), result);
}

astar_status astar_find_any(astar_planner *planner, astar_points starts, astar_points goals,
                            const astar_options *options, astar_result *result) {
    const int64_t started_at = clock_nanoseconds();
    const astar_status status =
        begin(planner, (astar_points[]){starts, goals}, NULL, options, &IN_CELLS);
    if (planner->outcome != ASTAR_SEARCHING) {
        /* `resume` times only a search that is still running. */
        planner->nanoseconds = clock_nanoseconds() - started_at;
    }
    return write_result(
        planner, status == ASTAR_OK ? resume(planner, UINT64_MAX, started_at) : status, result);
}

astar_status astar_begin(astar_planner *planner, astar_point start, astar_point goal,
                         const astar_options *options) {
    return astar_begin_any(planner, (astar_points){&start, 1}, (astar_points){&goal, 1}, options);
}

astar_status astar_find(astar_planner *planner, astar_point start, astar_point goal,
                        const astar_options *options, astar_result *result) {
    return astar_find_any(planner, (astar_points){&start, 1}, (astar_points){&goal, 1}, options,
                          result);
}

static astar_status take_field_path(astar_planner *planner, const astar_field *field,
                                    astar_point cell) {
    const bool toward = field->options.toward;
    path *const leg = &planner->leg;
    astar_status status = astar_field_path(field, cell, leg->points, leg->capacity, &leg->count);
    if (leg->count > leg->capacity) {
        status = ARRAY_RESERVE(&planner->memory, leg->points, leg->capacity, leg->count)
                     ? astar_field_path(field, cell, leg->points, leg->capacity, &leg->count)
                     : ASTAR_ERROR_MEMORY;
    }
    if (status != ASTAR_OK || leg->count == 0) {
        const bool is_limited =
            field->options.max_cost < HUGE_VAL || astar_field_horizon(field) < HUGE_VAL;
        const astar_outcome blocked = toward ? ASTAR_START_BLOCKED : ASTAR_GOAL_BLOCKED;
        const astar_outcome unreached = is_limited ? ASTAR_LIMIT : ASTAR_NO_PATH;
        planner->outcome = grid_is_free(field->grid, cell) ? unreached : blocked;
        return status;
    }
    astar_points_reverse(leg->points, toward ? 0 : leg->count);
    const search_task rules = {.grid = field->grid,
                               .memory = &planner->memory,
                               .options = &planner->options,
                               .features = planner->features,
                               .avoided = avoided_if_any(&field->avoided)};
    const bool is_plain = planner->features == 0;
    if (is_plain) {
        astar_path_measure_steps(leg, field->grid, field->options.step_cost);
    }
    if (!(is_plain || astar_path_measure_moves(leg, &rules, move_rules_of(&rules), NULL)) ||
        !astar_query_adopt_leg(planner)) {
        return ASTAR_ERROR_MEMORY;
    }
    planner->optimal &= astar_field_cost(field, cell) < astar_field_horizon(field);
    planner->end_numbers[toward] = (size_t)astar_field_nearest(field, cell);
    return ASTAR_OK;
}

astar_status astar_follow(astar_planner *planner, const astar_field *field, astar_point cell,
                          const astar_options *options, astar_result *result) {
    const int64_t started_at = clock_nanoseconds();
    astar_options given = options != NULL ? *options : (astar_options)ASTAR_OPTIONS_INIT;
    astar_options rules = ASTAR_OPTIONS_INIT;
    astar_status status = ASTAR_ERROR_ARGUMENT;
    if (field->grid == planner->task.grid && field->is_begun) {
        rules.algorithm = ASTAR_ALGORITHM_DIJKSTRA;
        rules.neighbours = field->options.neighbours;
        rules.cut_corners = field->options.cut_corners;
        rules.step_cost = field->options.step_cost;
        rules.smooth = given.smooth || field->rules.has_triangles;
        rules.avoid = (astar_points){field->avoided.cells, field->avoided.count};
        rules.avoid_version = given.avoid_version;
        rules.via = points_of(&field->avoided.lifted); /* The field's ends are not avoided. */
        status = take_query(planner, (astar_points[]){{&cell, 1}, {&cell, 1}}, NULL, &rules,
                            &field->units);
    }
    planner->via.count = 0;
    status = status == ASTAR_OK ? take_field_path(planner, field, cell) : status;
    planner->begun = status == ASTAR_OK;
    planner->nanoseconds = clock_nanoseconds() - started_at;
    return write_result(planner, status, result);
}
