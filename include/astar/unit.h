/* A derived grid is a map as one kind of unit sees it, with that unit's size and costs. Every
 * algorithm runs on it at full speed. It changes only when it is refreshed. So a paused search, or
 * another thread, may go on using it while the source grid is edited. */
#ifndef ASTAR_UNIT_H
#define ASTAR_UNIT_H

#include "astar/grid.h"

/* For this unit, cells that have `cost` get `new_cost`. Either may be ASTAR_WALL. */
typedef struct astar_cost_change {
    double cost;
    double new_cost;
} astar_cost_change;

/* A kind of unit. It is a point, a disc or a square. A square unit's position is its top-left cell,
 * and it pays for the most expensive cell that it covers. Start from ASTAR_UNIT_INIT. */
typedef struct astar_unit {
    const astar_cost_change *changes; /* applied before the shape; they are copied */
    size_t change_count;
    /* A cell is usable when its centre is at least this far from every wall, thin ones too. The
     * grid's edge is no wall. Every point of a path keeps that distance. */
    double radius;
    double margin;  /* this far beyond the radius, costs have a factor that falls from 5 to 1 */
    int32_t square; /* the side of a square; above 1, it excludes a radius and a margin */
} astar_unit;

#define ASTAR_UNIT_INIT                                                                            \
    { NULL, 0, 0.0, 0.0, 1 }

/* Makes the grid for a unit whose sizes are in cells, in time linear in the cells. The source must
 * not itself be derived. The new grid has the source's moves and links. Returns
 * ASTAR_ERROR_UNSUPPORTED for a disc where steps have their own lengths, and for a disc or a square
 * on hexagons. */
ASTAR_API astar_status astar_grid_derive(const astar_grid *source, const astar_unit *unit,
                                         astar_grid **derived);

/* Updates a derived grid after edits of its source. The time depends on how much the edits changed.
 * For objects made from the derived grid, this counts as an edit. A failure changes nothing. On a
 * grid that is not derived, the call does nothing.
 *
 * A margin's costs are rounded and capped at 255, unless the source is real or a new cost of the
 * unit's needs a float. So a grid with a margin is written anew when its source becomes real, or
 * stops being real. */
ASTAR_API astar_status astar_grid_refresh(astar_grid *derived);

/* Whether a derived grid's source was edited since it was made or refreshed. */
ASTAR_API bool astar_grid_is_stale(const astar_grid *derived);

#endif
