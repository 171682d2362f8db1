/* A grid is a rectangle of cells. Each cell is a wall, or has a cost above 0 for each unit of
 * distance travelled.
 *
 * While all costs are whole numbers up to 255, a grid uses one byte for each cell's cost. While it
 * has any other cost, it is a "real" grid, which also uses a float for each cell. On a real grid,
 * the functions that return bytes round each cost into the range 1 to 255.
 *
 * An edited grid gives the same answers and the same paths as a new grid with the same costs. */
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

/* A rectangle of cells. x,y is its top-left cell. */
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

/* A view of a two-dimensional array that it does not own. The number for x,y lies at
 * `data + x * x_stride + y * y_stride`, counted in bytes. A stride may be 0 or negative. When the
 * numbers are costs, a wall is 0, a negative number, NaN or infinity. */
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
    ASTAR_NEIGHBOURS_8 = 8,
    ASTAR_NEIGHBOURS_16 = 16, /* adds the knight's moves, which may cross no wall */
    /* Straight lines in any direction. Each cell counts for the length inside it. On flat squares
     * of one cost, a point's path is the shortest; any other is close to the cheapest. */
    ASTAR_NEIGHBOURS_ANY = 360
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

/* Makes a grid from a copy of an array of costs. Returns ASTAR_ERROR_ARGUMENT if a cost does not
 * fit in a float. */
ASTAR_API astar_status astar_grid_from_array(const astar_array *costs,
                                             const astar_allocator *allocator, astar_grid **grid);

/* Frees a grid. Planners, fields and other objects made from it can then only be destroyed. */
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

/* A view of all costs: floats on a real grid, otherwise bytes. It is valid until the next edit. */
ASTAR_API astar_array astar_grid_costs(const astar_grid *grid);

/* The lowest and highest cost of a free cell. */
ASTAR_API void astar_grid_cost_range(const astar_grid *grid, double *min_cost, double *max_cost);

/* The next three functions edit a grid, in time proportional to the cells that they change. No
 * other thread may use the grid meanwhile. Planners stay usable. Paused searches, and all other
 * objects made from the grid, become stale. A failed edit changes nothing. A derived grid cannot be
 * edited. The first edit that makes a grid real takes longer, because it adds the floats. */

/* Changes one cell. */
ASTAR_API astar_status astar_grid_set_cost(astar_grid *grid, astar_point point, uint8_t cost);

/* Gives a rectangle one cost. */
ASTAR_API astar_status astar_grid_fill(astar_grid *grid, astar_rectangle area, double cost);

/* Copies an array into the grid, with its top-left cell at `corner`. The array must not be a view
 * of this grid. */
ASTAR_API astar_status astar_grid_paste(astar_grid *grid, astar_point corner,
                                        const astar_array *costs);

/* How many cells have this cost. */
ASTAR_API uint32_t astar_grid_count(const astar_grid *grid, uint8_t cost);

/* Whether all free cells have the same cost. */
ASTAR_API bool astar_grid_is_uniform(const astar_grid *grid);

/* Finds the free cell nearest to `point`, by straight-line distance. Returns false if there is
 * none, or if `point` is off the grid. */
ASTAR_API bool astar_grid_nearest_free(const astar_grid *grid, astar_point point,
                                       astar_point *nearest);

#endif
