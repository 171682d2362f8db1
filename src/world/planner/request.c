/* Taking a query in: it is checked, copied, and turned into cells. */
#include "grid/geometry/yaw.h"
#include "grid/regions.h"
#include "world/planner/planner.h"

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

astar_status astar_planner_take_query(astar_planner *planner, const astar_points ends[2],
                                      const astar_position *const positions[2],
                                      const astar_options *given, const frame *units) {
    const astar_grid *const grid = planner->task.grid;
    astar_options *const options = &planner->options;
    astar_planner_forget_query(planner);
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
