/* A corridor is the sum of two fields, and each must allow for the ends of the other. */
#ifndef PREPARE_CORRIDOR_H
#define PREPARE_CORRIDOR_H

#include "astar/field.h"

typedef struct corridor_ends {
    astar_points cells;
    const double *costs; /* NULL if each starts at 0 */
} corridor_ends;

/* Begins one of the two fields. The options' limit is that of the sum. All cells lie on the grid.
 */
astar_status corridor_begin_field(astar_field *field, const astar_grid *grid, corridor_ends own,
                                  corridor_ends other, astar_field_options options);

#endif
