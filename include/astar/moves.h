/* How a unit moves on a grid that is more than flat squares: hexagons, joined edges, true step
 * lengths, slopes and links. These belong to the grid, so searches, fields, regions and derived
 * grids all follow them. */
#ifndef ASTAR_MOVES_H
#define ASTAR_MOVES_H

#include "astar/grid.h"

/* A hexagon has six steps of length 1. The options for neighbours and corners do not apply. */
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

/* The lengths of the steps from any cell of one row. A step to the left is as long as its mirror
 * image, and a step up as the step back down. Each must be above 0, unless it would leave
 * the grid. */
typedef struct astar_step_lengths {
    double across;      /* one right */
    double down;        /* one down */
    double diagonal;    /* one right and one down */
    double wide_knight; /* two right and one down */
    double tall_knight; /* one right and two down */
} astar_step_lengths;

/* A row of a table of slopes. A step at this angle has its cost multiplied by the factor. */
typedef struct astar_slope_cost {
    double degrees; /* negative is downhill */
    double factor;  /* above 0 */
} astar_slope_cost;

/* A grid's moves. Start from ASTAR_MOVES_INIT. */
typedef struct astar_moves {
    astar_hex hex;
    astar_wrap wrap;
    double diagonal; /* a diagonal step's length, from 1 to 2; 0 for the square root of 2 */
    /* NULL, or one for each row. Costs and lengths are then in the units of these. */
    const astar_step_lengths *lengths;

    /* With an elevation, a step's cost is multiplied by a factor for its slope. A diagonal step or
     * a knight's move has two halves, each with its own slope. Cells whose height is not finite
     * become walls. */
    const astar_array *elevation;
    double unit_length; /* what a length of 1 is in the units of the heights */
    /* A table in order of rising angle, interpolated linearly. Steps steeper than it lists are
     * forbidden. Without a table, the factor is Tobler's: 0.6 exp(3.5 |slope + 0.05|). */
    const astar_slope_cost *slope_costs;
    size_t slope_cost_count;
    double max_slope;   /* in degrees; steeper steps, up or down, are forbidden */
    double unit_metres; /* Tobler's factor is for a metre, so it is multiplied by this */
} astar_moves;

#define ASTAR_MOVES_INIT                                                                           \
    { ASTAR_HEX_NONE, ASTAR_WRAP_NONE, 0.0, NULL, NULL, 1.0, NULL, 0, 90.0, 1.0 }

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

/* The grid's links, in no particular order. They last until its next edit. */
ASTAR_API const astar_link *astar_grid_links(const astar_grid *grid, size_t *count);

#endif
