/* Derived grids: a map as one kind of unit sees it. Every algorithm runs on one at full speed. It
 * changes only when it is refreshed, so a sliced search or another thread may go on using it while
 * its source is edited. */
#ifndef ASTAR_UNIT_H
#define ASTAR_UNIT_H

#include "astar/grid.h"

/* Cells of one cost get another. Either may be ASTAR_WALL. */
typedef struct astar_cost_change {
    double cost;
    double new_cost;
} astar_cost_change;

/* A kind of unit, in cells. Start from ASTAR_UNIT_INIT: later versions append fields. */
typedef struct astar_unit {
    size_t size;
    const astar_cost_change *changes; /* made first; they are copied */
    size_t change_count;
    double radius; /* a disc, as in astar_grid_inflate */
    double margin;
    int32_t square; /* or this many cells a side, placed by the top-left one; it pays the dearest */
} astar_unit;

#define ASTAR_UNIT_INIT                                                                            \
    { sizeof(astar_unit), NULL, 0, 0.0, 0.0, 1 }

/* The same as the macro. `size` is the struct's, as the caller knows it. */
ASTAR_API void astar_unit_init(astar_unit *unit, size_t size);

/* Makes the grid for a unit, in time linear in the cells. The source must not itself be derived. */
ASTAR_API astar_status astar_grid_derive(const astar_grid *source, const astar_unit *unit,
                                         astar_grid **derived);

/* Catches up with the source's edits, in time for what they touch. This is an edit of the derived
 * grid. After a failure it is as it was. On any other grid it does nothing. */
ASTAR_API astar_status astar_grid_refresh(astar_grid *derived);

/* Whether a derived grid's source was edited since it was made or refreshed. */
ASTAR_API bool astar_grid_is_stale(const astar_grid *derived);

#endif
