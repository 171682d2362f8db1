/* A rectangle of cells. Each is a wall, or has a cost above 0 for each unit of distance.
 *
 * While its costs are whole numbers up to 255, a grid keeps a byte for each. Any other cost makes
 * it a "real" grid, which keeps a float too. There, the functions that deal in bytes see each cost
 * rounded into 1 to 255. */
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

typedef struct astar_points {
    const astar_point *points;
    size_t count;
} astar_points;

/* The cells from x,y to the right and down. */
typedef struct astar_rectangle {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} astar_rectangle;

typedef enum astar_type {
    ASTAR_TYPE_UINT8,
    ASTAR_TYPE_INT32,
    ASTAR_TYPE_FLOAT,
    ASTAR_TYPE_DOUBLE
} astar_type;

/* Numbers in someone else's memory. The one for x,y is `x * x_stride + y * y_stride` bytes from
 * `data`; a stride may be 0 or negative. As costs, 0 or less, NaN and infinity are walls. */
typedef struct astar_array {
    const void *data;
    astar_type type;
    int32_t width;
    int32_t height;
    ptrdiff_t x_stride;
    ptrdiff_t y_stride;
} astar_array;

/* What a step from a to b costs. */
typedef enum astar_step_cost {
    ASTAR_STEP_ENTER, /* its length times b's cost */
    ASTAR_STEP_MEAN   /* its length times the mean of both: the same either way */
} astar_step_cost;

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

/* Makes a grid from a copy of any costs. ASTAR_ERROR_ARGUMENT if a float cannot hold one. */
ASTAR_API astar_status astar_grid_from_array(const astar_array *costs,
                                             const astar_allocator *allocator, astar_grid **grid);

/* Frees a grid. What was made from it may be destroyed later, but not used. */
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

/* A cell's cost on any grid: 0 for a wall, and for a point off the grid. */
ASTAR_API double astar_grid_real_cost(const astar_grid *grid, astar_point point);

/* All costs, as bytes or on a real grid as floats. The view lasts until the next edit. */
ASTAR_API astar_array astar_grid_costs(const astar_grid *grid);

/* Bounds on the free cells' costs. They are exact, unless a real grid was edited. */
ASTAR_API void astar_grid_cost_range(const astar_grid *grid, double *cheapest, double *dearest);

/* Edits take time for their own cells alone. No other thread may be using the grid. Planners stay
 * usable; paused searches and all else that was made from the grid become stale. A failed edit
 * changes nothing, and a derived grid cannot be edited. */

/* Changes one cell. */
ASTAR_API astar_status astar_grid_set_cost(astar_grid *grid, astar_point point, uint8_t cost);

/* Gives a rectangle one cost. */
ASTAR_API astar_status astar_grid_fill(astar_grid *grid, astar_rectangle area, double cost);

/* Copies an array, which is no view of this grid, with its top left at `corner`. */
ASTAR_API astar_status astar_grid_paste(astar_grid *grid, astar_point corner,
                                        const astar_array *costs);

/* How many cells have this cost. */
ASTAR_API uint32_t astar_grid_count(const astar_grid *grid, uint8_t cost);

/* Whether all cells but the walls have one cost. */
ASTAR_API bool astar_grid_is_uniform(const astar_grid *grid);

/* Finds the cell nearest to `point` in a straight line that is no wall. False if there is none,
 * or if `point` is off the grid. */
ASTAR_API bool astar_grid_nearest_free(const astar_grid *grid, astar_point point,
                                       astar_point *nearest);

#endif
