/* Searches and fields in a world, and what it builds for them. */
#include "search/field/field.h"
#include "world/planner/planner.h"
#include "world/world.h"

static size_t move_rule_of(const astar_options *options) {
    const size_t first = options->neighbours == ASTAR_NEIGHBOURS_16 ? 2 + ASTAR_CUT_ALWAYS : 1;
    return options->neighbours == ASTAR_NEIGHBOURS_4 ? 0 : first + (size_t)options->cut_corners;
}

static astar_status provide_regions(world_state *world, astar_options *options) {
    astar_regions **const regions = &world->regions[move_rule_of(options)];
    astar_status status = ASTAR_OK;
    if (*regions == NULL) {
        status = astar_regions_create(world->shown.grid, options->neighbours, options->cut_corners,
                                      regions);
    } else if (astar_regions_are_stale(*regions)) {
        status = astar_regions_refresh(*regions);
    }
    options->regions = *regions;
    return status;
}

static astar_status provide_index(world_state *world, astar_options *options,
                                  const astar_index_options *progress) {
    astar_index **const index = &world->indexes[move_rule_of(options)][options->step_cost];
    astar_status status = ASTAR_OK;
    if (*index == NULL || astar_index_is_stale(*index)) {
        astar_index_options build =
            progress != NULL ? *progress : (astar_index_options)ASTAR_INDEX_OPTIONS_INIT;
        build.neighbours = options->neighbours;
        build.cut_corners = options->cut_corners;
        build.step_cost = options->step_cost;
        astar_index_destroy(*index);
        *index = NULL;
        status = astar_index_create(world->shown.grid, &build, index);
    }
    options->index = *index;
    options->regions = status == ASTAR_OK ? astar_index_regions(*index) : NULL;
    return status;
}

astar_status astar_world_prepare(astar_world *world, astar_options *options, bool for_many,
                                 const astar_index_options *progress) {
    astar_status status = astar_world_refresh(world);
    status = status == ASTAR_OK ? astar_world_check(world, options, NULL) : status;
    if (status != ASTAR_OK) {
        return status;
    }
    if (options->algorithm == ASTAR_ALGORITHM_INDEX) {
        return provide_index(state_of(world), options, progress);
    }
    /* Under a limit on the cost, only regions can tell "too expensive" from "no path". */
    return for_many || options->regions != NULL || options->nearest || options->max_cost < HUGE_VAL
               ? provide_regions(state_of(world), options)
               : ASTAR_OK;
}

static astar_points cells_of_ends(const astar_ends *ends) {
    return ends != NULL ? (astar_points){ends->cells, ends->count} : (astar_points){NULL, 0};
}

astar_status astar_world_begin(astar_world *world, astar_planner **planner,
                               const astar_ends *starts, const astar_ends *goals,
                               const astar_options *options) {
    astar_options full = options != NULL ? *options : (astar_options)ASTAR_OPTIONS_INIT;
    astar_status status = astar_world_prepare(world, &full, false, NULL);
    if (status == ASTAR_OK && *planner == NULL) {
        status = astar_planner_create(world->grid, planner);
    } else if (status == ASTAR_OK && (*planner)->task.grid != world->grid) {
        status = astar_planner_set_grid(*planner, world->grid);
    }
    if (status != ASTAR_OK) {
        if (*planner != NULL) {
            (*planner)->begun = false;
        }
        return status;
    }
    return astar_planner_begin(*planner,
                               (astar_points[]){cells_of_ends(starts), cells_of_ends(goals)},
                               (const astar_position *[]){starts->positions, goals->positions},
                               &full, &state_of(world)->units);
}

astar_status astar_world_find(astar_world *world, astar_position start, astar_position goal,
                              const astar_options *options, astar_result *result) {
    astar_planner **const planner = &state_of(world)->planner;
    astar_point cells[2];
    *result = (astar_result){.outcome = ASTAR_NO_PATH, .cost = HUGE_VAL, .length = HUGE_VAL};
    if (!astar_world_cell(world, start, &cells[0]) || !astar_world_cell(world, goal, &cells[1])) {
        return ASTAR_ERROR_OFF_MAP;
    }
    const astar_status status = astar_world_begin(
        world, planner, &(astar_ends){.count = 1, .cells = cells, .positions = &start},
        &(astar_ends){.count = 1, .cells = cells + 1, .positions = &goal}, options);
    return status == ASTAR_OK ? astar_step(*planner, UINT64_MAX, result) : status;
}

/* Half of a corridor must reach as far as the other half's lowest start allows. This errs on the
 * high side, since astar_field_corridor applies the exact limit. */
static double limit_beside(const astar_ends *other, double max_cost) {
    double lowest = other->costs != NULL && other->count > 0 ? HUGE_VAL : 0;
    for (size_t i = 0; other->costs != NULL && i < other->count; i++) {
        lowest = fmin(lowest, other->costs[i]);
    }
    return fmax(max_cost + 1e-5 * (fabs(max_cost) + fabs(lowest)) - lowest, 0);
}

astar_status astar_world_begin_field(astar_world *world, astar_field **field,
                                     const astar_ends *starts, const astar_ends *goals, bool toward,
                                     const astar_options *options) {
    const astar_options full = options != NULL ? *options : (astar_options)ASTAR_OPTIONS_INIT;
    const astar_ends *const own = toward ? goals : starts;
    const astar_ends *const other = toward ? starts : goals;
    astar_status status = own != NULL ? astar_world_refresh(world) : ASTAR_ERROR_ARGUMENT;
    if (status == ASTAR_OK && (*field == NULL || (*field)->grid != world->grid)) {
        astar_field_destroy(*field);
        status = astar_field_create(world->grid, field);
    }
    status = status == ASTAR_OK ? astar_points_check(world->grid, cells_of_ends(other)) : status;
    if (status != ASTAR_OK) {
        return status;
    }
    const astar_field_options rules = {
        .toward = toward,
        .neighbours = full.neighbours,
        .cut_corners = full.cut_corners,
        .step_cost = full.step_cost,
        .max_cost = other != NULL ? limit_beside(other, full.max_cost) : full.max_cost,
        .start_costs = own->costs,
        .avoid = full.avoid};
    return astar_field_begin_in(*field, cells_of_ends(own), &rules, state_of(world)->units,
                                cells_of_ends(other));
}
