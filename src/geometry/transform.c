/* Between cells and positions in the world. */
#include "geometry/sight.h"
#include "grid/grid.h"

/* In cells. It is wide enough for the rounding of coordinates in the millions. */
#define EDGE_TOLERANCE 1e-7

static double determinant(const astar_transform *transform) {
    return transform->right.x * transform->down.y - transform->right.y * transform->down.x;
}

astar_transform astar_frame_transform(const astar_frame *frame, int32_t grid_height) {
    const astar_position right = {frame->resolution * cos(frame->yaw),
                                  frame->resolution * sin(frame->yaw)};
    const astar_position down = {right.y, -right.x};
    return (astar_transform){
        {frame->origin.x - grid_height * down.x, frame->origin.y - grid_height * down.y},
        right,
        down};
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
    if (transform == NULL) {
        return position;
    }
    const double x = position.x + 0.5;
    const double y = position.y + 0.5;
    return (astar_position){transform->corner.x + x * transform->right.x + y * transform->down.x,
                            transform->corner.y + x * transform->right.y + y * transform->down.y};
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

bool astar_frame_cell(const astar_frame *frame, const astar_grid *grid, astar_position position,
                      astar_point *cell) {
    const astar_transform transform = astar_frame_transform(frame, grid->height);
    return astar_transform_cell(&transform, grid, position, cell);
}

astar_position astar_frame_position(const astar_frame *frame, const astar_grid *grid,
                                    astar_point cell) {
    const astar_transform transform = astar_frame_transform(frame, grid->height);
    return astar_transform_to_world(&transform, centre_of(cell));
}
