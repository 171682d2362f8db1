/* Headings, between a grid's frame and the world's. Both are angles on the ground, so the size of
 * the cells plays no part. Whole turns are kept, so a yaw that is taken there and back is the same
 * number. A NULL transform changes nothing. */
#ifndef GEOMETRY_YAW_H
#define GEOMETRY_YAW_H

#include "astar/robot.h"

#include <math.h>

#define WHOLE_TURN 6.283185307179586

static inline double yaw_by_axes(astar_position x_axis, astar_position y_axis, double yaw) {
    return atan2(x_axis.y * cos(yaw) + y_axis.y * sin(yaw),
                 x_axis.x * cos(yaw) + y_axis.x * sin(yaw)) +
           (yaw - remainder(yaw, WHOLE_TURN));
}

static inline astar_position unit_vector(astar_position axis) {
    return (astar_position){axis.x / hypot(axis.x, axis.y), axis.y / hypot(axis.x, axis.y)};
}

static inline double yaw_to_world(const astar_transform *transform, double yaw) {
    return transform != NULL
               ? yaw_by_axes(unit_vector(transform->right), unit_vector(transform->down), yaw)
               : yaw;
}

/* The yaw in the world of a direction on the grid. Adding 0 makes a negative zero plain. */
static inline double yaw_of_way(const astar_transform *transform, astar_position way) {
    const astar_position right =
        transform != NULL ? unit_vector(transform->right) : (astar_position){1, 0};
    const astar_position down =
        transform != NULL ? unit_vector(transform->down) : (astar_position){0, 1};
    return atan2(right.y * way.x + down.y * way.y + 0.0, right.x * way.x + down.x * way.y);
}

static inline double yaw_to_grid(const astar_transform *transform, double yaw) {
    if (transform == NULL) {
        return yaw;
    }
    const astar_position right = unit_vector(transform->right);
    const astar_position down = unit_vector(transform->down);
    return yaw_by_axes((astar_position){right.x, down.x}, (astar_position){right.y, down.y}, yaw);
}

#endif
