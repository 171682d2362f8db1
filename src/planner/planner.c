/* A planner's life: its memory, the checks on a query, slices, limits and the result. */
#include "planner/planner.h"

#include "base/clock.h"
#include "base/sized.h"
#include "geometry/sight.h"
#include "grid/regions.h"

astar_status astar_planner_create(const astar_grid *grid, astar_planner **planner) {
    *planner = NULL;
    astar_planner *const made = calloc(1, sizeof *made);
    if (made == NULL || !astar_nodes_init(&made->state.store, grid_padded_cells(grid))) {
        astar_planner_destroy(made);
        return ASTAR_ERROR_MEMORY;
    }
    made->state.grid = grid;
    made->state.moves = &made->moves;
    made->state.nearest = &made->nearest;
    made->state.open.chain_ends = made->chain_ends;
    made->state.open.shortlist = made->shortlist;
    *planner = made;
    return ASTAR_OK;
}

void astar_planner_destroy(astar_planner *planner) {
    if (planner == NULL) {
        return;
    }
    astar_nodes_free(&planner->state.store);
    free(planner->state.open.later.entries);
    free(planner->state.open.stack);
    free(planner->state.open.links);
    free(planner->found.points);
    free(planner->found.waypoints);
    free(planner->found.costs_so_far);
    astar_index_workspace_destroy(planner->index_scratch);
    free(planner);
}

/* Checks the index and regions that came with the options. An index brings its own regions. */
static astar_status adopt_aids(const astar_grid *grid, astar_options *options) {
    if (options->algorithm == ASTAR_ALGORITHM_INDEX) {
        if (options->index == NULL) {
            return ASTAR_ERROR_ARGUMENT;
        }
        options->regions = astar_index_regions(options->index);
        options->observer = NULL;
    }
    const astar_regions *const regions = options->regions;
    if (regions == NULL) {
        return ASTAR_OK;
    }
    if (regions->grid != grid ||
        regions->joins_diagonals !=
            rule_joins_diagonals(options->neighbours, options->cut_corners)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    return astar_regions_are_stale(regions) ? ASTAR_ERROR_STALE : ASTAR_OK;
}

static astar_status begin(astar_planner *planner, astar_point start, astar_point goal,
                          const astar_options *options) {
    search *const state = &planner->state;
    planner->begun = false;
    planner->found.count = 0;
    planner->options = (astar_options)ASTAR_OPTIONS_INIT;
    astar_status status = astar_options_check(state->grid, options, NULL);
    if (status == ASTAR_OK) {
        sized_copy(&planner->options, options);
        status = adopt_aids(state->grid, &planner->options);
    }
    if (status != ASTAR_OK) {
        return status;
    }
    if (!astar_grid_contains(state->grid, start) || !astar_grid_contains(state->grid, goal)) {
        return ASTAR_ERROR_OFF_MAP;
    }
    state->start = start;
    state->expanded = 0;
    state->generated = 0;
    state->observer = planner->options.observer;
    state->observer_context = planner->options.observer_context;
    planner->goal = goal;
    planner->revision = state->grid->revision;
    planner->outcome = ASTAR_SEARCHING;
    planner->optimal = false;
    planner->nanoseconds = 0;
    planner->begun = astar_query_open(planner);
    return planner->begun ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

static bool past_limit(const astar_planner *planner, int64_t resumed_at) {
    const astar_options *const options = &planner->options;
    if (options->max_expansions > 0 && planner->state.expanded >= options->max_expansions) {
        return true;
    }
    return options->timeout_seconds > 0 && (double)(planner->nanoseconds + clock_nanoseconds() -
                                                    resumed_at) >= options->timeout_seconds * 1e9;
}

/* The expansions to make before the limits are looked at again. */
static uint64_t next_slice(const astar_planner *planner, uint64_t budget) {
    const astar_options *const options = &planner->options;
    if (options->timeout_seconds > 0) {
        const bool slow_steps = planner->loop == astar_run_jps || planner->loop == astar_run_theta;
        budget = MIN(budget, slow_steps ? 8U : 512U);
    }
    const uint64_t most = options->max_expansions > 0 ? options->max_expansions : UINT64_MAX;
    return MIN(budget, most - planner->state.expanded);
}

static bool ask_index(astar_planner *planner) {
    const uint64_t most = planner->options.max_expansions;
    if (!astar_index_answer(planner->options.index, &planner->index_scratch, &planner->state,
                            &planner->found)) {
        return false;
    }
    if (most > 0 && planner->state.expanded > most) {
        planner->found.count = 0;
        planner->outcome = ASTAR_LIMIT;
        return true;
    }
    return astar_query_advance(planner, STOP_AT_GOAL);
}

/* Returns false when out of memory. */
static bool run(astar_planner *planner, uint64_t budget, int64_t resumed_at) {
    search *const state = &planner->state;
    bool has_memory = true;
    while (has_memory && planner->outcome == ASTAR_SEARCHING && budget > 0) {
        if (planner->loop == NULL) {
            return ask_index(planner);
        }
        const uint64_t before = state->expanded;
        const search_stop stop = planner->loop(state, before + next_slice(planner, budget));
        budget -= state->expanded - before;
        if (stop == STOP_NEEDS_ROOM) {
            has_memory = search_make_room(state);
        } else if (stop != STOP_PAUSED) {
            has_memory = astar_query_advance(planner, stop);
        } else if (past_limit(planner, resumed_at)) {
            planner->outcome = ASTAR_LIMIT;
        }
    }
    return has_memory;
}

static astar_status resume(astar_planner *planner, uint64_t budget, int64_t resumed_at,
                           astar_result *result) {
    if (!planner->begun) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (planner->outcome == ASTAR_SEARCHING) {
        if (planner->revision != planner->state.grid->revision) {
            return ASTAR_ERROR_STALE;
        }
        if (!run(planner, budget, resumed_at)) {
            planner->begun = false;
            planner->found.count = 0;
            return ASTAR_ERROR_MEMORY;
        }
        planner->nanoseconds += clock_nanoseconds() - resumed_at;
    }
    const path *const found = &planner->found;
    const bool has_path = found->count > 0;
    const astar_result full = {.size = sizeof full,
                               .outcome = planner->outcome,
                               .heuristic = astar_options_heuristic(&planner->options),
                               .optimal = planner->optimal,
                               .path = has_path ? found->points : NULL,
                               .path_count = found->count,
                               .cost = has_path ? found->cost : HUGE_VAL,
                               .length = has_path ? found->length : HUGE_VAL,
                               .expanded = planner->state.expanded,
                               .generated = planner->state.generated,
                               .time_us = (double)planner->nanoseconds / 1e3};
    return sized_copy(result, &full) ? ASTAR_OK : ASTAR_ERROR_ARGUMENT;
}

astar_status astar_begin(astar_planner *planner, astar_point start, astar_point goal,
                         const astar_options *options) {
    const int64_t started_at = clock_nanoseconds();
    const astar_status status = begin(planner, start, goal, options);
    planner->nanoseconds = clock_nanoseconds() - started_at;
    return status;
}

astar_status astar_step(astar_planner *planner, uint64_t budget, astar_result *result) {
    return resume(planner, budget, clock_nanoseconds(), result);
}

astar_status astar_find(astar_planner *planner, astar_point start, astar_point goal,
                        const astar_options *options, astar_result *result) {
    const int64_t started_at = clock_nanoseconds();
    const astar_status status = begin(planner, start, goal, options);
    if (planner->outcome != ASTAR_SEARCHING) {
        /* `resume` times only a search that is still running. */
        planner->nanoseconds = clock_nanoseconds() - started_at;
    }
    return status == ASTAR_OK ? resume(planner, UINT64_MAX, started_at, result) : status;
}

double astar_planner_clearance(const astar_planner *planner) {
    const astar_options *const options = &planner->options;
    if (planner->found.count == 0) {
        return HUGE_VAL;
    }
    const bool any_angle =
        options->smooth || astar_algorithm_capabilities(options->algorithm)->any_angle;
    const bool cuts =
        options->neighbours == ASTAR_NEIGHBOURS_8 && options->cut_corners != ASTAR_CUT_NEVER;
    return astar_path_clearance(planner->state.grid, planner->found.points, planner->found.count,
                                !any_angle && !cuts);
}
