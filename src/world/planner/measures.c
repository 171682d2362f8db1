/* What is measured of a planner's last path only on request. */
#include "world/planner/planner.h"

static bool has_path(const astar_planner *planner) {
    return planner->found.count > 0 && planner->outcome != ASTAR_SEARCHING;
}

static double clearance_in_cells(const astar_planner *planner) {
    const astar_options *const options = &planner->options;
    const sight_rules rules = sight_of_query(planner);
    const astar_grid *const grid = rules.grid;
    const path *const found = &planner->found;
    const bool has_only_walls = (planner->features & (HAS_HEXAGONS | HAS_WRAP | HAS_LINKS)) == 0 &&
                                (rules.avoided == NULL || grid->radius == 0);
    const bool any_angle =
        options->smooth || astar_algorithm_of(options)->can.any_angle || found->has_positions;
    const bool cuts =
        options->neighbours == ASTAR_NEIGHBOURS_16 ||
        (options->neighbours == ASTAR_NEIGHBOURS_8 && options->cut_corners != ASTAR_CUT_NEVER);
    const bool keeps_half_a_cell = !any_angle && !cuts && grid->links.count == 0;
    if (has_only_walls && !found->has_positions) {
        return astar_path_clearance(grid, found->points, found->count, keeps_half_a_cell);
    }
    /* Most paths soon come as near to a wall as their steps can. On hexagons, that is half a side.
     */
    const double lowest = grid_is_hexagonal(grid)                  ? 0.25 / HEXAGON_ROW_PITCH
                          : keeps_half_a_cell && grid->radius == 0 ? 0.5
                                                                   : 0;
    const astar_position last = position_at(found, found->count - 1);
    double least = astar_line_clearance(rules, last, last, HUGE_VAL);
    for (size_t i = 1; i < found->count && least > lowest + 1e-12; i++) {
        const segment line = segment_to(found, i);
        least = has_only_walls ? astar_segment_clearance(grid, line.from.at, line.to.at, least)
                               : astar_line_clearance(rules, line.from.at, line.to.at, least);
    }
    return least;
}

double astar_planner_clearance(const astar_planner *planner) {
    if (!has_path(planner)) {
        return HUGE_VAL;
    }
    return (planner->features & HAS_LENGTHS) != 0
               ? (double)NAN
               : clearance_in_cells(planner) * planner->units.cell_length;
}

size_t astar_planner_turns(const astar_planner *planner) {
    if (!has_path(planner)) {
        return 0;
    }
    return is_driving(planner) ? planner->drive->arcs
                               : astar_path_turns(&planner->found, planner->task.grid);
}

astar_status astar_planner_poses(astar_planner *planner, const astar_transform *transform,
                                 double spacing, const astar_pose **poses, size_t *count) {
    const astar_grid *const grid = planner->task.grid;
    const double *const yaws[] = {planner->options.start_yaw, planner->options.goal_yaw};
    frame units = planner->units;
    if (!units.is_world && transform != NULL) {
        units.is_placed = true;
        units.transform = *transform;
        units.cell_length =
            (planner->features & HAS_LENGTHS) != 0 ? 1 : astar_transform_scale(transform);
    }
    *poses = NULL;
    *count = 0;
    if (!(spacing >= 0)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (!has_path(planner)) {
        return ASTAR_OK;
    }
    const double in_cells = spacing > 0 ? spacing / units.cell_length : 1;
    const double needed =
        is_driving(planner) ? astar_drive_poses(planner->drive, in_cells, NULL)
                            : astar_path_poses(&planner->found, grid, &units, yaws, spacing, NULL);
    if (!(needed <= ASTAR_MAX_POSES)) {
        return ASTAR_ERROR_TOO_LARGE;
    }
    if (!ARRAY_RESERVE(&planner->memory, planner->poses, planner->pose_capacity, (size_t)needed)) {
        return ASTAR_ERROR_MEMORY;
    }
    if (is_driving(planner)) {
        *count = (size_t)astar_drive_poses(planner->drive, in_cells, planner->poses);
        astar_drive_place(planner, transform_of_frame(&units), planner->poses, *count);
    } else {
        *count =
            (size_t)astar_path_poses(&planner->found, grid, &units, yaws, spacing, planner->poses);
    }
    *poses = planner->poses;
    return ASTAR_OK;
}

astar_status astar_planner_lines(astar_planner *planner, const astar_position **lines,
                                 size_t *count) {
    const astar_grid *const grid = planner->task.grid;
    position_list *const kept = &planner->lines;
    const size_t needed =
        has_path(planner) ? astar_path_lines(&planner->found, grid, &planner->units, NULL) : 0;
    const bool has_room = ARRAY_RESERVE(&planner->memory, kept->positions, kept->capacity, needed);
    *count = has_room && needed > 0
                 ? astar_path_lines(&planner->found, grid, &planner->units, kept->positions)
                 : 0;
    *lines = kept->positions;
    return has_room ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}
