#include "geometry/sight.h"
#include "grid/grid.h"

astar_position astar_frame_to_grid(const astar_frame *frame, const astar_grid *grid,
                                   astar_position position) {
    if (frame == NULL) {
        return position;
    }
    const double dx = position.x - frame->origin.x;
    const double dy = position.y - frame->origin.y;
    const double right = (dx * cos(frame->yaw) + dy * sin(frame->yaw)) / frame->resolution;
    const double up = (dy * cos(frame->yaw) - dx * sin(frame->yaw)) / frame->resolution;
    return (astar_position){right - 0.5, grid->height - 0.5 - up};
}

astar_position astar_frame_to_world(const astar_frame *frame, const astar_grid *grid,
                                    astar_position position) {
    if (frame == NULL) {
        return position;
    }
    const double right = (position.x + 0.5) * frame->resolution;
    const double up = (grid->height - 0.5 - position.y) * frame->resolution;
    return (astar_position){frame->origin.x + right * cos(frame->yaw) - up * sin(frame->yaw),
                            frame->origin.y + right * sin(frame->yaw) + up * cos(frame->yaw)};
}

bool astar_frame_cell(const astar_frame *frame, const astar_grid *grid, astar_position position,
                      astar_point *cell) {
    const astar_position at = astar_frame_to_grid(frame, grid, position);
    /* An edge belongs to the cell that begins there, and in the world y runs the other way. */
    const double column = floor(at.x + 0.5 + DISTANCE_TOLERANCE);
    const double row = frame != NULL ? ceil(at.y - 0.5 - DISTANCE_TOLERANCE) : floor(at.y + 0.5);
    if (column >= 0 && column < grid->width && row >= 0 && row < grid->height) {
        *cell = (astar_point){(int32_t)column, (int32_t)row};
        return true;
    }
    return false;
}

astar_position astar_frame_position(const astar_frame *frame, const astar_grid *grid,
                                    astar_point cell) {
    return astar_frame_to_world(frame, grid, centre_of(cell));
}
