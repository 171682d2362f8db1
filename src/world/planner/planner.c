/* A planner's public functions: its memory, slices, limits and the result. */
#include "world/planner/planner.h"

#include "base/clock.h"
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

void astar_planner_forget_query(astar_planner *planner) {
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
    astar_planner_forget_query(planner);
    return ASTAR_OK;
}

static astar_status begin(astar_planner *planner, const astar_points ends[2],
                          const astar_position *const positions[2], const astar_options *options,
                          const frame *units) {
    const astar_status status = astar_planner_take_query(planner, ends, positions, options, units);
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
        status = astar_planner_take_query(planner, (astar_points[]){{&cell, 1}, {&cell, 1}}, NULL,
                                          &rules, &field->units);
    }
    planner->via.count = 0;
    status = status == ASTAR_OK ? take_field_path(planner, field, cell) : status;
    planner->begun = status == ASTAR_OK;
    planner->nanoseconds = clock_nanoseconds() - started_at;
    return write_result(planner, status, result);
}
