/* A planner's public functions: its memory, the checks on a query, slices, limits and the result.
 */
#include "planner/planner.h"

#include "base/clock.h"
#include "base/sized.h"
#include "field/field.h"
#include "grid/regions.h"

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
    astar_grid_search_free(&planner->textbook.forward, &memory);
    astar_grid_search_free(&planner->textbook.backward, &memory);
    astar_index_workspace_destroy(planner->index.workspace);
    astar_field_destroy(planner->sweep);
    astar_avoid_free(&planner->avoided, &memory);
    astar_regions_destroy(planner->own_regions);
    void *const blocks[] = {planner->task.marks,
                            planner->starts.points,
                            planner->goals.points,
                            planner->via.points,
                            planner->exact[0].positions,
                            planner->exact[1].positions,
                            planner->sources.points,
                            planner->targets.points,
                            planner->leg.points,
                            planner->found.points,
                            planner->leg.steps,
                            planner->found.steps,
                            planner->smoothing.waypoints,
                            planner->smoothing.costs_so_far,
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
        const path larger = planner->found;
        planner->found = planner->leg;
        planner->leg = larger;
    }
    planner->begun = planner->optimal = planner->leg.has_steps = planner->found.has_steps = false;
    planner->outcome = ASTAR_SEARCHING;
    planner->found.count = planner->leg_number = planner->way_out_steps = 0;
    planner->found.cost = planner->found.length = planner->unsmoothed_cost = 0;
    planner->end_numbers[0] = planner->end_numbers[1] = 0;
    planner->ends.is_used[0] = planner->ends.is_used[1] = false;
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
    planner->textbook.forward.estimate.portals.revision = 0;
    planner->textbook.backward.estimate.portals.revision = 0;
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
                              const astar_position *exact) {
    position_list *const kept = &planner->exact[end];
    const astar_status status =
        cells.count > 0 ? astar_points_copy(end == 0 ? &planner->starts : &planner->goals,
                                            planner->task.grid, &planner->memory, cells)
                        : ASTAR_ERROR_ARGUMENT;
    if (status != ASTAR_OK || exact == NULL) {
        return status;
    }
    if (!ARRAY_RESERVE(&planner->memory, kept->positions, kept->capacity, cells.count)) {
        return ASTAR_ERROR_MEMORY;
    }
    for (size_t i = 0; i < cells.count; i++) {
        kept->positions[i] = exact[i];
        if (!(fabs(exact[i].x - cells.points[i].x) < 0.501 &&
              fabs(exact[i].y - cells.points[i].y) < 0.501)) {
            return ASTAR_ERROR_ARGUMENT;
        }
    }
    return ASTAR_OK;
}

/* Copies the options that the caller holds by pointer, other than the ends and the via points. */
static astar_status copy_moves(astar_planner *planner) {
    const astar_grid *const grid = planner->task.grid;
    astar_options *const options = &planner->options;
    const double **const yaws[] = {&options->start_yaw, &options->goal_yaw};
    for (size_t end = 0; end < 2; end++) {
        if (*yaws[end] != NULL) {
            planner->yaws[end] = **yaws[end];
            *yaws[end] = &planner->yaws[end];
        }
    }
    const astar_status status =
        astar_avoid_set(&planner->avoided, grid, &planner->memory, options->avoid);
    astar_avoid_allow(&planner->avoided, grid, points_of(&planner->starts));
    astar_avoid_allow(&planner->avoided, grid, points_of(&planner->goals));
    astar_avoid_allow(&planner->avoided, grid, points_of(&planner->via));
    options->avoid = points_of(&planner->avoided.cells);
    return status;
}

static astar_status take_query(astar_planner *planner, astar_points starts, astar_points goals,
                               const astar_options *given) {
    const astar_grid *const grid = planner->task.grid;
    astar_options *const options = &planner->options;
    const char *reason = NULL;
    forget_query(planner);
    *options = (astar_options)ASTAR_OPTIONS_INIT;
    astar_status status = sized_copy(options, given)
                              ? astar_options_validate(grid, options, &reason)
                              : ASTAR_ERROR_ARGUMENT;
    if (status == ASTAR_OK && MAX(starts.count, goals.count) > 1 &&
        !astar_algorithm_of(options)->can.takes_lists) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    status = status == ASTAR_OK ? check_index_and_regions(grid, options) : status;
    status = status == ASTAR_OK ? copy_ends(planner, 0, starts, options->exact_starts) : status;
    status = status == ASTAR_OK ? copy_ends(planner, 1, goals, options->exact_goals) : status;
    status = status == ASTAR_OK
                 ? astar_points_copy(&planner->via, grid, &planner->memory, options->via)
                 : status;
    status = status == ASTAR_OK ? copy_moves(planner) : status;
    if (status == ASTAR_OK) {
        options->max_cost = options->max_cost > 0 ? options->max_cost : HUGE_VAL;
        options->observer = astar_algorithm_of(options)->can.observable ? options->observer : NULL;
        options->ties = astar_options_resolve_ties(grid, options);
        if (options->algorithm == ASTAR_ALGORITHM_AUTO) {
            options->algorithm = astar_planner_choose_algorithm(planner);
            options->ties = astar_options_resolve_ties(grid, options);
        }
        planner->revision = grid->edits.revision;
    }
    return status;
}

static astar_status begin(astar_planner *planner, astar_points starts, astar_points goals,
                          const astar_options *options) {
    const astar_status status = take_query(planner, starts, goals, options);
    planner->begun = status == ASTAR_OK && astar_query_open(planner);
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
        budget = MIN(budget, may_jump ? 8U : 512U);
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
        if (stop != STOP_PAUSED) {
            has_memory = astar_query_advance(planner, stop);
        } else if (past_limit(planner, resumed_at)) {
            has_memory = astar_query_advance(planner, STOP_OVER_BUDGET);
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
        sized_copy(result, &(astar_result){.size = sizeof *result,
                                           .outcome = ASTAR_NO_PATH,
                                           .cost = HUGE_VAL,
                                           .length = HUGE_VAL});
        return status;
    }
    const path *const found = &planner->found;
    const astar_options *const options = &planner->options;
    const search_counts counts = planner_counts(planner);
    const bool is_textbook =
        options->ties != ASTAR_TIES_FASTEST && astar_algorithm_of(options)->textbook != NULL;
    const bool has_path = found->count > 0 && planner->outcome != ASTAR_SEARCHING;
    const astar_result full = {.size = sizeof full,
                               .outcome = planner->outcome,
                               .heuristic = astar_options_heuristic_on(planner->task.grid, options),
                               .optimal = planner->optimal,
                               .path = has_path ? found->points : NULL,
                               .path_count = has_path ? found->count : 0,
                               .cost = has_path ? found->cost : HUGE_VAL,
                               .length = has_path ? found->length : HUGE_VAL,
                               .expanded = counts.expanded,
                               .generated = counts.generated,
                               .time_us = (double)planner->nanoseconds / 1e3,
                               .start_index = planner->end_numbers[0],
                               .goal_index = planner->end_numbers[1],
                               .leg = planner->leg_number,
                               .way_out_steps = planner->way_out_steps,
                               .exact_start = planner->ends.is_used[0],
                               .exact_goal = planner->ends.is_used[1],
                               .peak_open = is_textbook ? counts.peak_open : 0,
                               .ties = options->ties,
                               .algorithm = options->algorithm,
                               .ascent = planner->climbs[0],
                               .descent = planner->climbs[1]};
    return sized_copy(result, &full) ? ASTAR_OK : ASTAR_ERROR_ARGUMENT;
}

void astar_result_init(astar_result *result, size_t size) {
    sized_init(result, size, &(astar_result)ASTAR_RESULT_INIT);
}

astar_status astar_begin_any(astar_planner *planner, astar_points starts, astar_points goals,
                             const astar_options *options) {
    const int64_t started_at = clock_nanoseconds();
    const astar_status status = begin(planner, starts, goals, options);
    planner->nanoseconds = clock_nanoseconds() - started_at;
    return status;
}

astar_status astar_step(astar_planner *planner, uint64_t budget, astar_result *result) {
    return write_result(planner, resume(planner, budget, clock_nanoseconds()), result);
}

astar_status astar_find_any(astar_planner *planner, astar_points starts, astar_points goals,
                            const astar_options *options, astar_result *result) {
    const int64_t started_at = clock_nanoseconds();
    const astar_status status = begin(planner, starts, goals, options);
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
                               .avoided = avoided_marks(&field->avoided)};
    const bool is_plain = has_plain_moves(field->grid, &planner->options);
    if (is_plain) {
        astar_path_measure_steps(leg, field->grid, field->options.step_cost);
    }
    if (!(is_plain || astar_path_measure_moves(leg, &rules, NULL)) ||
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
    astar_options given = ASTAR_OPTIONS_INIT;
    astar_options rules = ASTAR_OPTIONS_INIT;
    astar_status status = ASTAR_ERROR_ARGUMENT;
    if (sized_copy(&given, options) && field->grid == planner->task.grid && field->is_begun) {
        rules.algorithm = ASTAR_ALGORITHM_DIJKSTRA;
        rules.neighbours = field->options.neighbours;
        rules.cut_corners = field->options.cut_corners;
        rules.step_cost = field->options.step_cost;
        rules.smooth = given.smooth;
        rules.avoid = points_of(&field->avoided.cells);
        status = take_query(planner, (astar_points){&cell, 1}, (astar_points){&cell, 1}, &rules);
    }
    status = status == ASTAR_OK ? take_field_path(planner, field, cell) : status;
    planner->begun = status == ASTAR_OK;
    planner->nanoseconds = clock_nanoseconds() - started_at;
    return write_result(planner, status, result);
}
