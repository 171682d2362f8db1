/* Between cells and positions in the world. */
#include "grid/geometry/sight.h"
#include "grid/grid.h"

/* In cells. It is wide enough for the rounding of coordinates in the millions. */
#define EDGE_TOLERANCE 1e-7

static double determinant(const astar_transform *transform) {
    return transform->right.x * transform->down.y - transform->right.y * transform->down.x;
}

astar_transform astar_transform_from_origin(astar_pose origin, double resolution,
                                            int32_t grid_height) {
    const astar_position right = {resolution * cos(origin.yaw), resolution * sin(origin.yaw)};
    const astar_position down = {right.y, -right.x};
    return (astar_transform){
        {origin.x - grid_height * down.x, origin.y - grid_height * down.y}, right, down};
}

double astar_transform_scale(const astar_transform *transform) {
    return transform != NULL ? sqrt(fabs(determinant(transform))) : 1;
}

astar_position astar_transform_to_grid(const astar_transform *transform, astar_position position) {
    if (transform == NULL) {
        return position;
    }
    const double dx = position.x - transform->corner.x;
    const double dy = position.y - transform->corner.y;
    return (astar_position){
        (dx * transform->down.y - dy * transform->down.x) / determinant(transform) - 0.5,
        (dy * transform->right.x - dx * transform->right.y) / determinant(transform) - 0.5};
}

astar_position astar_transform_to_world(const astar_transform *transform, astar_position position) {
    return transform != NULL ? placed_by(transform, position) : position;
}

/* A position on the edge between two cells belongs to the one with the higher world coordinate. In
 * most transforms the world's y points up, while rows count down. */
astar_position astar_transform_round(const astar_transform *transform, astar_position position) {
    const astar_position at = astar_transform_to_grid(transform, position);
    const bool y_is_up = transform != NULL && determinant(transform) < 0;
    return (astar_position){floor(at.x + 0.5 + EDGE_TOLERANCE),
                            y_is_up ? ceil(at.y - 0.5 - EDGE_TOLERANCE)
                                    : floor(at.y + 0.5 + EDGE_TOLERANCE)};
}

bool astar_transform_cell(const astar_transform *transform, const astar_grid *grid,
                          astar_position position, astar_point *cell) {
    const astar_position at = astar_transform_round(transform, position);
    if (at.x >= 0 && at.x < grid->width && at.y >= 0 && at.y < grid->height) {
        *cell = (astar_point){(int32_t)at.x, (int32_t)at.y};
        return true;
    }
    return false;
}
