/* The poses along a path. */
#include "grid/geometry/yaw.h"
#include "world/route/route.h"

/* No pose is added along a long link, or along a single step over an edge. */
static bool is_spaced(const path *found, size_t i) {
    const segment line = segment_to(found, i);
    return same_point(line.to.cell, found->points[i]) ||
           (!step_to(found, i).is_link && move_by(step_to(found, i).offset) == LINK_MOVE);
}

/* The last point of the straight run that leaves a point. */
static size_t end_of_run(const path *found, const astar_grid *grid, size_t first) {
    astar_position heading = {0, 0};
    size_t last = first;
    for (; last + 1 < found->count &&
           same_point(segment_to(found, last + 1).to.cell, found->points[last + 1]);
         last++) {
        const segment line = segment_to(found, last + 1);
        const astar_position way = {line.to.at.x - line.from.at.x, line.to.at.y - line.from.at.y};
        if (is_turn(heading, way) ||
            (last > first && is_turn(astar_path_heading(found, grid, last),
                                     astar_path_heading(found, grid, last + 1)))) {
            break;
        }
        heading = way.x != 0 || way.y != 0 ? way : heading;
    }
    return MAX(last, first + 1);
}

/* A line's length, were it all in the row where that is the greatest. */
static double longest_length(const astar_grid *grid, astar_position from, astar_position to) {
    double longest = 0;
    const int32_t top = (int32_t)floor(MIN(from.y, to.y) + 0.5);
    const int32_t bottom =
        grid->ground->given.lengths != NULL ? (int32_t)floor(MAX(from.y, to.y) + 0.5) : top;
    for (int32_t y = top; y <= bottom; y++) {
        const astar_position side = cell_sides(grid, wrapped(y, grid->height));
        longest = fmax(longest, hypot((to.x - from.x) * side.x, (to.y - from.y) * side.y));
    }
    return longest;
}

static double yaw_along(const astar_grid *grid, const frame *units, int32_t row,
                        astar_position way) {
    const astar_position side = cell_sides(grid, row);
    return yaw_of_way(transform_of_frame(units), (astar_position){way.x * side.x, way.y * side.y});
}

static double yaw_of_step(const path *found, const astar_grid *grid, const frame *units, size_t i,
                          double before) {
    const astar_position way = astar_path_heading(found, grid, i);
    return way.x != 0 || way.y != 0 ? yaw_along(grid, units, found->points[i - 1].y, way) : before;
}

/* The heading before the first step, which shows where a path begins with a link. */
static double first_yaw(const path *found, const astar_grid *grid, const frame *units,
                        const double *given) {
    double yaw = given != NULL ? yaw_to_world(transform_of_frame(units), *given) : (double)NAN;
    for (size_t i = 1; isnan(yaw) && i < found->count; i++) {
        yaw = yaw_of_step(found, grid, units, i, yaw);
    }
    return isnan(yaw) ? 0 : yaw;
}

/* An exact end bends the last short step, but the unit need not park that way. */
static double last_yaw(const path *found, const astar_grid *grid, const frame *units,
                       double before) {
    for (size_t i = found->count - 1; found->has_positions && i > 0; i--) {
        const astar_point offset = step_to(found, i).offset;
        if (offset.x != 0 || offset.y != 0) {
            return move_by(offset) == LINK_MOVE
                       ? yaw_of_step(found, grid, units, i, before)
                       : yaw_along(grid, units, found->points[i - 1].y, centre_of(offset));
        }
    }
    return before;
}

static astar_pose pose_at(const astar_grid *grid, const frame *units, astar_position at,
                          double yaw) {
    at.x -= grid_wraps(grid, ASTAR_WRAP_X) ? floor((at.x + 0.5) / grid->width) * grid->width : 0;
    at.y -= grid_wraps(grid, ASTAR_WRAP_Y) ? floor((at.y + 0.5) / grid->height) * grid->height : 0;
    at = astar_transform_to_world(transform_of_frame(units), at);
    return (astar_pose){at.x, at.y, yaw};
}

double astar_path_poses(const path *found, const astar_grid *grid, const frame *units,
                        const double *const yaws[2], double spacing, astar_pose *poses) {
    double count = 1;
    double yaw = first_yaw(found, grid, units, yaws[0]);
    for (size_t first = 0, last = 0; first + 1 < found->count; first = last) {
        last = spacing > 0 ? end_of_run(found, grid, first) : first + 1;
        const astar_position from = position_at(found, first);
        const astar_position to = segment_to(found, last).to.at;
        const double length = longest_length(grid, from, to) * units->cell_length;
        const double spaced = spacing > 0 && is_spaced(found, last)
                                  ? MAX(ceil(length / spacing * (1 - DISTANCE_TOLERANCE)), 1)
                                  : 1;
        const double pieces = length > 0 || step_to(found, last).is_link ? spaced : 0;
        yaw =
            yaw_of_step(found, grid, units, first + 1, yaw_of_step(found, grid, units, last, yaw));
        count += pieces;
        for (size_t piece = 0; poses != NULL && piece < (size_t)pieces; piece++) {
            *poses++ =
                pose_at(grid, units, position_between(from, to, (double)piece / pieces), yaw);
        }
    }
    if (poses != NULL) {
        *poses = pose_at(grid, units, position_at(found, found->count - 1),
                         yaws[1] != NULL ? yaw_to_world(transform_of_frame(units), *yaws[1])
                                         : last_yaw(found, grid, units, yaw));
    }
    return count;
}
