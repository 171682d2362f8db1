/* A field holds, for every cell, the cheapest way from the nearest of some sources, or to the
 * nearest of some goals. Many threads may read one while none fills or refreshes it. Costs are in
 * cells, unless a world began the field. */
#ifndef ASTAR_FIELD_H
#define ASTAR_FIELD_H

#include "astar/grid.h"

#include <math.h>

typedef struct astar_field astar_field;

/* How to fill. Start from ASTAR_FIELD_OPTIONS_INIT. */
typedef struct astar_field_options {
    bool toward; /* the ends are goals, not sources: a flow field */
    astar_neighbours neighbours;
    astar_cut_corners cut_corners;
    astar_step_cost step_cost;
    double max_cost; /* cells that cost more stay unreached, and take no time */
    /* NULL, or the cost at which each end starts, of any sign. They are copied. */
    const double *start_costs;
    /* Cells that no path may enter, unless they are ends. A path may begin in one. */
    astar_points avoid;
} astar_field_options;

#define ASTAR_FIELD_OPTIONS_INIT                                                                   \
    {                                                                                              \
        false, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER, ASTAR_STEP_ENTER, INFINITY, NULL, {            \
            NULL, 0                                                                                \
        }                                                                                          \
    }

/* Makes an empty field. It reserves 13 bytes a cell, and touches them only where it goes. */
ASTAR_API astar_status astar_field_create(const astar_grid *grid, astar_field **field);

/* Frees a field. */
ASTAR_API void astar_field_destroy(astar_field *field);

/* Fills the field anew. NULL options are the defaults. Ends that are walls are skipped. With no
 * ends, it reaches nothing. */
ASTAR_API astar_status astar_field_fill(astar_field *field, astar_points ends,
                                        const astar_field_options *options);

/* The same in slices: begin once, and then step until the horizon is INFINITY. Each step works on
 * at most `budget` cells, and a fill works on each cell a few times. Cells are taken 256 at a time,
 * so a smaller budget is saved up for later steps. */
ASTAR_API astar_status astar_field_begin(astar_field *field, astar_points ends,
                                         const astar_field_options *options);
ASTAR_API astar_status astar_field_step(astar_field *field, uint64_t budget);

/* Cells that cost less than this are final. INFINITY once the field is complete. */
ASTAR_API double astar_field_horizon(const astar_field *field);

/* Updates the field after edits of the grid, and completes it. The time depends on how many cells'
 * paths change. The field then equals a fresh fill in every layer. After a failure it is stale, and
 * may be refreshed again. */
ASTAR_API astar_status astar_field_refresh(astar_field *field);

/* The same in slices: this notes the edits so far, and astar_field_step does the work. Call it
 * again after further edits. Meanwhile, a cell that is not below the horizon may still have its old
 * cost and next step, or be unreached for a while. */
ASTAR_API astar_status astar_field_begin_refresh(astar_field *field);

/* Whether the grid was edited since the field was begun or refreshed. */
ASTAR_API bool astar_field_is_stale(const astar_field *field);

/* A cell's cost; INFINITY if it is unreached, a wall, or off the grid. */
ASTAR_API double astar_field_cost(const astar_field *field, astar_point cell);

/* Gives the next cell on the way to this cell's end. False at an end, and if the cell
 * is unreached. */
ASTAR_API bool astar_field_next(const astar_field *field, astar_point cell, astar_point *next);

/* Which of the ends a cell's path leads to, from 0; -1 if the cell is unreached. */
ASTAR_API int32_t astar_field_nearest(const astar_field *field, astar_point cell);

/* Writes the path from `cell` to its end, or its first `capacity` cells. `count` gets the number of
 * cells in the whole path, which is 0 if the cell is unreached. */
ASTAR_API astar_status astar_field_path(const astar_field *field, astar_point cell,
                                        astar_point *cells, size_t capacity, size_t *count);

/* These two list the reached cells, in no particular order. */
ASTAR_API size_t astar_field_reached_count(const astar_field *field);
ASTAR_API astar_point astar_field_reached(const astar_field *field, size_t which);

typedef enum astar_layer {
    ASTAR_LAYER_COST, /* doubles */
    /* int32_t: -1 is unreached, and 0 an end. 1 to 8 are the neighbours, clockwise from the right.
     * 9 to 16 are the knight's moves, clockwise from two right and one down. 17 is a link to a cell
     * that is no neighbour. */
    ASTAR_LAYER_NEXT,
    ASTAR_LAYER_NEAREST, /* int32_t */
    ASTAR_LAYER_YAW      /* doubles: the direction toward the end, in radians; else NaN */
} astar_layer;

/* Writes a number for each cell, row by row. Costs are multiplied by `cell_length`. */
ASTAR_API astar_status astar_field_layer(const astar_field *field, astar_layer layer,
                                         double cell_length, void *numbers);

/* Writes a corridor, row by row: for each cell, the cost of the cheapest path through it, from an
 * end of `from` to an end of `toward`. Both must be complete fields of one grid, and only the
 * second has the option `toward`. A cost above `max_cost` is written as INFINITY.
 * The others are multiplied by `cell_length`. */
ASTAR_API astar_status astar_field_corridor(const astar_field *from, const astar_field *toward,
                                            double max_cost, double cell_length, double *costs);

#endif
