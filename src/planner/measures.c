/* What is measured of a planner's last path only on request. */
#include "planner/planner.h"

static bool has_path(const astar_planner *planner) {
    return planner->found.count > 0 && planner->outcome != ASTAR_SEARCHING;
}

double astar_planner_clearance(const astar_planner *planner) {
    const astar_options *const options = &planner->options;
    const astar_grid *const grid = planner->task.grid;
    const path *const found = &planner->found;
    if (!has_path(planner)) {
        return HUGE_VAL;
    }
    const bool any_angle = options->smooth || astar_algorithm_of(options)->can.any_angle;
    const bool cuts =
        options->neighbours == ASTAR_NEIGHBOURS_8 && options->cut_corners != ASTAR_CUT_NEVER;
    const size_t moved[2] = {found->count > 1 && planner->ends.is_used[0],
                             found->count > 1 && planner->ends.is_used[1]};
    const size_t inner = found->count - moved[0] - moved[1];
    double least =
        inner > 0 ? astar_path_clearance(grid, found->points + moved[0], inner, !any_angle && !cuts)
                  : HUGE_VAL;
    for (size_t end = 0; end < 2; end++) {
        if (moved[end]) {
            const size_t first = end * (found->count - 2);
            least =
                astar_segment_clearance(grid, path_end_at(found, &planner->ends, first).at,
                                        path_end_at(found, &planner->ends, first + 1).at, least);
        }
    }
    return least;
}

size_t astar_planner_turns(const astar_planner *planner) {
    return has_path(planner) ? astar_path_turns(&planner->found, &planner->ends) : 0;
}

astar_status astar_planner_poses(astar_planner *planner, const astar_transform *transform,
                                 double spacing, const astar_pose **poses, size_t *count) {
    *poses = NULL;
    *count = 0;
    if (!(spacing >= 0)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (!has_path(planner)) {
        return ASTAR_OK;
    }
    const double needed =
        astar_path_poses(&planner->found, &planner->ends, transform, spacing, NULL);
    if (!(needed <= ASTAR_MAX_POSES)) {
        return ASTAR_ERROR_TOO_LARGE;
    }
    if (!ARRAY_RESERVE(&planner->memory, planner->poses, planner->pose_capacity, (size_t)needed)) {
        return ASTAR_ERROR_MEMORY;
    }
    *count = (size_t)astar_path_poses(&planner->found, &planner->ends, transform, spacing,
                                      planner->poses);
    *poses = planner->poses;
    return ASTAR_OK;
}
