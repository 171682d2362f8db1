/* Thin walls stop the whole body. */
#include "grid/geometry/derived.h"
#include "grid/geometry/sight.h"

/* The unit's cell is so many cells across the wall, and along it, from the cell before the wall. */
static bool body_meets(const astar_grid *grid, int32_t across, int32_t along) {
    const int32_t side = grid->derived.square;
    if (side > 1) {
        return across <= 0 && across > 1 - side && along <= 0 && along > -side;
    }
    /* Beyond the wall's end, the step between the two nearest cells comes closer than either. */
    const double beside = along != 0 && (across == 0 || across == 1) ? 0 : fabs(across - 0.5);
    const double beyond = MAX(abs(along) - 0.5, 0);
    return grid->radius > 0.5 + DISTANCE_TOLERANCE &&
           hypot(beside, beyond) < grid->radius - DISTANCE_TOLERANCE;
}

static void write_wall(astar_grid *grid, astar_rectangle area, astar_point before,
                       bool is_upright) {
    const body_reach most = reach_of(grid, 0);
    for (int32_t dy = -MIN(most.before, grid->height); dy <= MIN(most.after, grid->height); dy++) {
        for (int32_t dx = -MIN(most.before, grid->width); dx <= MIN(most.after, grid->width);
             dx++) {
            const astar_point cell = grid_wrap(grid, (astar_point){before.x + dx, before.y + dy});
            if (cell.x >= area.x && cell.x < area.x + area.width && cell.y >= area.y &&
                cell.y < area.y + area.height &&
                body_meets(grid, is_upright ? dx : dy, is_upright ? dy : dx)) {
                plane_set(grid->costs, grid_cell(grid, cell), ASTAR_WALL);
            }
        }
    }
}

void astar_thin_walls_write(astar_grid *grid, astar_rectangle area) {
    for (size_t i = 0; i < grid->links.count && (grid->radius > 0 || grid->derived.square > 1);
         i++) {
        const astar_link link = grid->links.links[i];
        for (direction way = SOUTH; way <= EAST && is_thin_wall(grid, link); way++) {
            if (same_point(point_after_move(grid, link.from, way), link.to)) {
                write_wall(grid, area, link.from, way == EAST);
            }
        }
    }
}
