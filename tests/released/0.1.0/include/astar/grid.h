/* A rectangle of cells. Each is a wall, or has a cost from 1 to 255 that a path pays to enter. */
#ifndef ASTAR_GRID_H
#define ASTAR_GRID_H

#include "astar/status.h"

#include <stdbool.h>
#include <stdint.h>

#define ASTAR_MAX_SIDE 32768
#define ASTAR_MAX_CELLS 268435456

#define ASTAR_WALL 0
#define ASTAR_FREE 1

typedef struct astar_grid astar_grid;

/* x is the column and y the row, from 0,0 at the top left. */
typedef struct astar_point {
    int32_t x;
    int32_t y;
} astar_point;

typedef enum astar_neighbours {
    ASTAR_NEIGHBOURS_4 = 4,
    ASTAR_NEIGHBOURS_8 = 8
} astar_neighbours;

/* When a diagonal step may pass the two cells at its sides. */
typedef enum astar_cut_corners {
    ASTAR_CUT_NEVER, /* both must be free */
    ASTAR_CUT_ONE,   /* at least one must be free */
    ASTAR_CUT_ALWAYS /* both may be walls */
} astar_cut_corners;

/* ASTAR_OK if a grid can have this size, else the error that creating it would give. */
ASTAR_API astar_status astar_grid_check_size(int64_t width, int64_t height);

/* Makes a grid from a copy of `width * height` costs, row by row. NULL makes every cell free. */
ASTAR_API astar_status astar_grid_create(int32_t width, int32_t height, const uint8_t *costs,
                                         astar_grid **grid);

/* Frees a grid. Its planners, regions and indexes may be destroyed later, but not used. */
ASTAR_API void astar_grid_destroy(astar_grid *grid);

/* The number of columns. */
ASTAR_API int32_t astar_grid_width(const astar_grid *grid);

/* The number of rows. */
ASTAR_API int32_t astar_grid_height(const astar_grid *grid);

/* Whether the point is on the grid. */
ASTAR_API bool astar_grid_contains(const astar_grid *grid, astar_point point);

/* The cost of entering a cell: ASTAR_WALL for a wall, and for a point off the grid. */
ASTAR_API uint8_t astar_grid_cost(const astar_grid *grid, astar_point point);

/* The costs of one row, left to right, or NULL for a row off the grid. The grid owns them. */
ASTAR_API const uint8_t *astar_grid_row(const astar_grid *grid, int32_t y);

/* Changes one cell, in constant time. No other thread may be using the grid. Paused searches,
 * regions and indexes become stale; planners stay usable. An inflated grid cannot be edited. */
ASTAR_API astar_status astar_grid_set_cost(astar_grid *grid, astar_point point, uint8_t cost);

/* How many cells have this cost. */
ASTAR_API uint32_t astar_grid_count(const astar_grid *grid, uint8_t cost);

/* Whether all cells but the walls have one cost. */
ASTAR_API bool astar_grid_is_uniform(const astar_grid *grid);

/* Finds the cell nearest to `point` in a straight line that is no wall. False if there is none,
 * or if `point` is off the grid. */
ASTAR_API bool astar_grid_nearest_free(const astar_grid *grid, astar_point point,
                                       astar_point *nearest);

#endif
