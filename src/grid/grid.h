/* The inside of a grid. Its arrays have a border of walls, so that no search checks bounds. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "astar/grid.h"
#include "grid/lanes.h"
#include "grid/moves.h"

enum {
    JUMP_PLANE, /* scans stop at walls, and where a wall at the side ends */
    WALL_PLANE  /* at walls alone */
};

struct astar_grid {
    int32_t width;
    int32_t height;
    uint32_t stride; /* the padded width */
    uint32_t padded_height;
    uint32_t offsets[DIRECTION_COUNT]; /* from a cell to its neighbours; negative ones wrap */
    uint8_t *costs;
    uint64_t revision;

    /* Derived from the costs, and kept right by astar_grid_set_cost. */
    uint8_t *surroundings; /* a direction_set for each cell */
    lane_stops stops;
    lanes scans;
    uint32_t cost_counts[256];
    uint8_t cheapest; /* the lowest cost of a free cell */
    bool uniform;

    /* On an inflated grid, `costs` makes walls of the cells too near one, and `terrain` does not.
     * On any other, they are the same array. */
    uint8_t *terrain;
    bool terrain_has_walls; /* set only on an inflated grid */
    double radius;
};

/* A point's place in the padded arrays. */
static inline uint32_t grid_cell(const astar_grid *grid, astar_point point) {
    return (uint32_t)(point.y + 1) * grid->stride + (uint32_t)(point.x + 1);
}

static inline size_t grid_padded_cells(const astar_grid *grid) {
    return (size_t)grid->stride * grid->padded_height;
}

static inline bool grid_is_inflated(const astar_grid *grid) {
    return grid->terrain != grid->costs;
}

/* A grid is built in three steps: allocate it, all walls; write its costs; finish it. */
astar_status astar_grid_allocate(int32_t width, int32_t height, astar_grid **grid);

/* Derives the rest from the costs. On failure it destroys the grid, and sets it to NULL. */
astar_status astar_grid_finish(astar_grid **grid);

#endif
