#include "geometry/sight.h"

#include "astar/robot.h"
#include "grid/grid.h"

#include <math.h>
#include <stdlib.h>

/* Checks the radius against the rows around `y`, leaving out those before `*next_row`, which a walk
 * from `from` has checked already. */
static bool keeps_radius_around(const astar_grid *grid, astar_point from, astar_point to, int32_t y,
                                int32_t *next_row) {
    const bool downward = to.y > from.y;
    const int32_t bottom = grid->height - 1;
    const int32_t reach = (int32_t)MIN(grid->radius + 1, ASTAR_MAX_SIDE);
    const int32_t middle = downward ? y : bottom - y; /* rows count in the walk's direction */
    for (*next_row = MAX(*next_row, middle - reach); *next_row <= MIN(middle + reach, bottom);
         ++*next_row) {
        if (astar_row_clearance(grid, from, to, downward ? *next_row : bottom - *next_row,
                                grid->radius) < grid->radius - DISTANCE_TOLERANCE) {
            return false;
        }
    }
    return true;
}

uint8_t astar_line_of_sight(const astar_grid *grid, astar_cut_corners cut_corners, astar_point from,
                            astar_point to, uint8_t dearest) {
    const uint8_t *const terrain = grid->terrain;
    const int32_t across = abs(to.x - from.x);
    const int32_t down = abs(to.y - from.y);
    const uint32_t step_x = grid->offsets[to.x > from.x ? EAST : WEST];
    const uint32_t step_y = grid->offsets[to.y > from.y ? SOUTH : NORTH];
    const uint32_t last = grid_cell(grid, to);
    const bool has_radius = grid->radius > 0;
    int32_t next_row = 0;
    uint8_t highest = terrain[last];
    /* Its sign says which edge of the cell the segment meets first; at 0 it meets the corner. */
    int32_t lean = across - down;
    for (uint32_t cell = grid_cell(grid, from);;) {
        /* Every point of a cell keeps the radius if the cell and all its neighbours are usable. */
        if (has_radius &&
            (grid->surroundings[cell] != UINT8_MAX || grid->costs[cell] == ASTAR_WALL) &&
            !keeps_radius_around(grid, from, to, (int32_t)(cell / grid->stride) - 1, &next_row)) {
            return ASTAR_WALL;
        }
        if (cell == last) {
            return highest;
        }
        if (lean == 0 && !corner_is_passable(cut_corners, terrain[cell + step_x] != ASTAR_WALL,
                                             terrain[cell + step_y] != ASTAR_WALL)) {
            return ASTAR_WALL;
        }
        cell += (lean >= 0 ? step_x : 0) + (lean <= 0 ? step_y : 0);
        lean += (lean >= 0 ? -2 * down : 0) + (lean <= 0 ? 2 * across : 0);
        if (terrain[cell] == ASTAR_WALL || terrain[cell] > dearest) {
            return ASTAR_WALL;
        }
        highest = MAX(highest, terrain[cell]);
    }
}

double astar_segment_cost(const astar_grid *grid, astar_cut_corners cut_corners, astar_point from,
                          astar_point to) {
    if (astar_grid_cost(grid, from) == ASTAR_WALL || astar_grid_cost(grid, to) == ASTAR_WALL) {
        return HUGE_VAL;
    }
    const uint8_t highest = astar_line_of_sight(grid, cut_corners, from, to, UINT8_MAX);
    return highest == ASTAR_WALL ? HUGE_VAL : highest * sqrt((double)squared_distance(from, to));
}
