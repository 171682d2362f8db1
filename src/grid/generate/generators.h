/* Each generator writes the costs of a grid that starts as all walls. False when out of memory. */
#ifndef GENERATE_GENERATORS_H
#define GENERATE_GENERATORS_H

#include "astar/generate.h"
#include "grid/grid.h"

bool astar_generate_random(astar_grid *grid, const astar_generate_options *options);
bool astar_generate_maze(astar_grid *grid, const astar_generate_options *options);
bool astar_generate_rooms(astar_grid *grid, const astar_generate_options *options);

static inline void set_wall(astar_grid *grid, int32_t x, int32_t y, bool wall) {
    grid->costs.bytes[grid_cell(grid, (astar_point){x, y})] = wall ? ASTAR_WALL : ASTAR_FREE;
}

#endif
