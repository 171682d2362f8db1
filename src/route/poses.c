/* A path's corners, and the poses along it. */
#include "route/route.h"

/* The next point at which the path changes direction, or its last. */
static size_t next_corner(const path *found, const exact_ends *exact, size_t from) {
    astar_position here = path_end_at(found, exact, from).at;
    astar_position heading = {0, 0};
    for (size_t i = from; i + 1 < found->count; i++) {
        const astar_position next = path_end_at(found, exact, i + 1).at;
        const astar_position step = {next.x - here.x, next.y - here.y};
        if (fabs(heading.x * step.y - heading.y * step.x) > DISTANCE_TOLERANCE ||
            heading.x * step.x + heading.y * step.y < 0) {
            return i;
        }
        heading = step.x != 0 || step.y != 0 ? step : heading;
        here = next;
    }
    return found->count - 1;
}

size_t astar_path_turns(const path *found, const exact_ends *exact) {
    size_t turns = 0;
    for (size_t at = 0;
         found->count > 0 && (at = next_corner(found, exact, at)) + 1 < found->count;) {
        turns++;
    }
    return turns;
}

double astar_path_poses(const path *found, const exact_ends *exact,
                        const astar_transform *transform, double spacing, astar_pose *poses) {
    const double cell_length = astar_transform_scale(transform);
    double count = 1;
    double yaw = 0;
    for (size_t at = 0; at + 1 < found->count;) {
        const astar_position start = path_end_at(found, exact, at).at;
        at = spacing > 0 ? next_corner(found, exact, at) : at + 1;
        const astar_position end = path_end_at(found, exact, at).at;
        const double length = distance_between(start, end) * cell_length;
        const double spaced =
            spacing > 0 ? MAX(ceil(length / spacing * (1 - DISTANCE_TOLERANCE)), 1) : 1;
        const double pieces = length > 0 ? spaced : 0;
        count += pieces;
        if (poses != NULL && pieces > 0) {
            const astar_position from = astar_transform_to_world(transform, start);
            const astar_position to = astar_transform_to_world(transform, end);
            yaw = atan2(to.y - from.y, to.x - from.x);
            for (size_t piece = 0; piece < (size_t)pieces; piece++) {
                const double fraction = (double)piece / pieces;
                *poses++ = (astar_pose){from.x + fraction * (to.x - from.x),
                                        from.y + fraction * (to.y - from.y), yaw};
            }
        }
    }
    if (poses != NULL) {
        const astar_position last =
            astar_transform_to_world(transform, path_end_at(found, exact, found->count - 1).at);
        *poses = (astar_pose){last.x, last.y, yaw};
    }
    return count;
}
