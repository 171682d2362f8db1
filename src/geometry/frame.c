#include "astar/robot.h"

#include "geometry/sight.h"
#include "grid/grid.h"

#include <math.h>

bool astar_frame_cell(const astar_frame *frame, const astar_grid *grid, astar_position position,
                      astar_point *cell) {
    const double dx = position.x - frame->origin.x;
    const double dy = position.y - frame->origin.y;
    const double right = (dx * cos(frame->yaw) + dy * sin(frame->yaw)) / frame->resolution;
    const double up = (dy * cos(frame->yaw) - dx * sin(frame->yaw)) / frame->resolution;
    const double column = floor(right + DISTANCE_TOLERANCE);
    const double row = grid->height - 1 - floor(up + DISTANCE_TOLERANCE);
    if (column >= 0 && column < grid->width && row >= 0 && row < grid->height) {
        *cell = (astar_point){(int32_t)column, (int32_t)row};
        return true;
    }
    return false;
}

astar_position astar_frame_position(const astar_frame *frame, const astar_grid *grid,
                                    astar_point cell) {
    const double right = (cell.x + 0.5) * frame->resolution;
    const double up = (grid->height - 0.5 - cell.y) * frame->resolution;
    return (astar_position){frame->origin.x + right * cos(frame->yaw) - up * sin(frame->yaw),
                            frame->origin.y + right * sin(frame->yaw) + up * cos(frame->yaw)};
}
