/* What is measured of a planner's last path only on request. */
#include "geometry/yaw.h"
#include "planner/planner.h"
#include "route/steps.h"
#include "textbook/moves.h"

static bool has_path(const astar_planner *planner) {
    return planner->found.count > 0 && planner->outcome != ASTAR_SEARCHING;
}

static stepped_path steps_of(const astar_planner *planner) {
    return (stepped_path){&planner->found, planner->task.grid, &planner->options};
}

/* Whether straight lines on flat squares join all the points of a path. */
static bool runs_on_squares(const astar_grid *grid) {
    return !grid_is_hexagonal(grid) && !grid_wraps(grid, ASTAR_WRAP_XY) && grid->links.count == 0;
}

double astar_planner_clearance(const astar_planner *planner) {
    const astar_options *const options = &planner->options;
    const astar_grid *const grid = planner->task.grid;
    const path *const found = &planner->found;
    if (!has_path(planner)) {
        return HUGE_VAL;
    }
    if (!runs_on_squares(grid)) {
        return astar_steps_clearance(steps_of(planner));
    }
    const bool any_angle = options->smooth || astar_algorithm_of(options)->can.any_angle;
    const bool cuts =
        options->neighbours == ASTAR_NEIGHBOURS_16 ||
        (options->neighbours == ASTAR_NEIGHBOURS_8 && options->cut_corners != ASTAR_CUT_NEVER);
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
    if (!has_path(planner)) {
        return 0;
    }
    return runs_on_squares(planner->task.grid) ? astar_path_turns(&planner->found, &planner->ends)
                                               : astar_steps_turns(steps_of(planner));
}

static double list_poses(const astar_planner *planner, const astar_transform *transform,
                         double spacing, astar_pose *poses) {
    const astar_grid *const grid = planner->task.grid;
    return runs_on_squares(grid) && grid->ground->given.lengths == NULL
               ? astar_path_poses(&planner->found, &planner->ends, transform, spacing, poses)
               : astar_steps_poses(steps_of(planner), transform, spacing, poses);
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
    const double needed = list_poses(planner, transform, spacing, NULL);
    if (!(needed <= ASTAR_MAX_POSES)) {
        return ASTAR_ERROR_TOO_LARGE;
    }
    if (!ARRAY_RESERVE(&planner->memory, planner->poses, planner->pose_capacity, (size_t)needed)) {
        return ASTAR_ERROR_MEMORY;
    }
    *count = (size_t)list_poses(planner, transform, spacing, planner->poses);
    const astar_options *const options = &planner->options;
    const double *const last_yaw =
        options->goal_yaw == NULL && *count == 1 ? options->start_yaw : options->goal_yaw;
    if (last_yaw != NULL) {
        planner->poses[*count - 1].yaw = yaw_to_world(transform, *last_yaw);
    }
    *poses = planner->poses;
    return ASTAR_OK;
}
