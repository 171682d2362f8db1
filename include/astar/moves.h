/* How a unit moves on a grid that is more than flat squares: hexagons, joined edges, true step
 * lengths, slopes and links. These belong to the grid, so searches, fields, regions and derived
 * grids all follow them. BFS, DFS, Dijkstra, greedy search, A*, bidirectional search and auto serve
 * them. */
#ifndef ASTAR_MOVES_H
#define ASTAR_MOVES_H

#include "astar/grid.h"

/* Each of a hexagon's six steps has the length 1. Options for neighbours and corners do not apply.
 */
typedef enum astar_hex {
    ASTAR_HEX_NONE,
    ASTAR_HEX_ODD_R, /* odd rows are shifted right */
    ASTAR_HEX_EVEN_R,
    ASTAR_HEX_ODD_Q, /* odd columns are shifted down */
    ASTAR_HEX_EVEN_Q
} astar_hex;

/* Which opposite edges are joined. */
typedef enum astar_wrap {
    ASTAR_WRAP_NONE,
    ASTAR_WRAP_X,
    ASTAR_WRAP_Y,
    ASTAR_WRAP_XY
} astar_wrap;

/* The lengths of the steps from a cell of one row. Their mirror images are as long. All must be
 * above 0, but those of steps that would leave the grid are not used. */
typedef struct astar_step_lengths {
    double across;      /* one right */
    double down;        /* one down */
    double diagonal;    /* one right and one down */
    double wide_knight; /* two right and one down */
    double tall_knight; /* one right and two down */
} astar_step_lengths;

typedef struct astar_slope_cost {
    double degrees; /* negative is downhill */
    double factor;  /* above 0 */
} astar_slope_cost;

/* Start from ASTAR_MOVES_INIT: later versions append fields. */
typedef struct astar_moves {
    size_t size;
    astar_hex hex;
    astar_wrap wrap;
    double diagonal; /* its length, from 1 to 2; 0 for the square root of 2 */
    const astar_step_lengths
        *lengths; /* NULL, or one for each row; costs are then in their units */

    /* With an elevation, a step's cost is multiplied by a factor for its slope. Cells whose height
     * is not finite become walls. */
    const astar_array *elevation;
    double unit_length; /* a length of 1, in the units of the heights */
    /* Factors by rising angle, with straight lines between them. Steeper steps are forbidden.
     * Without any, the factor is Tobler's: 0.6 exp(3.5 |slope + 0.05|). */
    const astar_slope_cost *slope_costs;
    size_t slope_cost_count;
    double max_slope; /* in degrees, up or down */
} astar_moves;

#define ASTAR_MOVES_INIT                                                                           \
    { sizeof(astar_moves), ASTAR_HEX_NONE, ASTAR_WRAP_NONE, 0.0, NULL, NULL, 1.0, NULL, 0, 90.0 }

/* The same as the macro. `size` is the struct's, as the caller knows it. */
ASTAR_API void astar_moves_init(astar_moves *moves, size_t size);

/* Gives a grid a copy of these moves; NULL means flat squares again. This is an edit of the whole
 * grid, and keeps its links. If it fails, `reason` (may be NULL) gets a static sentence. */
ASTAR_API astar_status astar_grid_set_moves(astar_grid *grid, const astar_moves *moves,
                                            const char **reason);

/* The grid's own copy, which lasts until its moves are set again. */
ASTAR_API const astar_moves *astar_grid_moves(const astar_grid *grid);

/* A one-way move with a total cost of its own, such as stairs or a portal. It cannot be used while
 * either end is a wall. Between neighbours it replaces the ordinary step, and there the cost
 * ASTAR_WALL forbids that step. */
typedef struct astar_link {
    astar_point from;
    astar_point to;
    double cost;
} astar_link;

/* These two are edits, like those of cells. A second link between the same cells replaces the
 * first. Removing one that is not there does nothing. */
ASTAR_API astar_status astar_grid_set_link(astar_grid *grid, astar_link link);
ASTAR_API astar_status astar_grid_remove_link(astar_grid *grid, astar_point from, astar_point to);

/* The grid's links, in no certain order. They last until its next edit. */
ASTAR_API const astar_link *astar_grid_links(const astar_grid *grid, size_t *count);

#endif
