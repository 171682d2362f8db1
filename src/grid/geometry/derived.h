/* The two shapes of unit: a disc and a square. Each has a function that writes an area of a derived
 * grid, using the grid's scratch memory. */
#ifndef GEOMETRY_DERIVED_H
#define GEOMETRY_DERIVED_H

#include "astar/unit.h"
#include "grid/ground.h"

/* As astar_grid_derive, but the source may be a derived grid without a body. Unless `moves` is
 * NULL, the new grid has those in place of the source's. */
astar_status astar_derived_create(const astar_grid *source, const astar_unit *unit,
                                  const astar_moves *moves, astar_grid **derived,
                                  const char **reason);

/* These two edit a derived grid that has no body. Its refreshes keep their changes. */
astar_status astar_derived_close(astar_grid *derived, astar_rectangle area);
astar_status astar_derived_add_link(astar_grid *derived, astar_link link);

/* A wall affects cells up to `before` to its left and above it, and up to `after` to its right and
 * below it. */
typedef struct body_reach {
    int32_t before;
    int32_t after;
} body_reach;

static inline body_reach reach_of(const astar_grid *grid, double margin) {
    const int32_t around = (int32_t)MIN(ceil(grid->radius + margin), ASTAR_MAX_SIDE);
    return around > 0 ? (body_reach){around, around}
                      : (body_reach){MAX(grid->derived.square - 1, 0), 0};
}

/* A cell of the source, after the unit's changes of cost. */
static inline double derived_cost(const derivation *from, uint32_t cell) {
    const double cost = plane_cost(from->source->costs, cell);
    for (size_t i = 0; i < from->change_count; i++) {
        if (from->changes[i].cost == cost) {
            return from->changes[i].new_cost;
        }
    }
    return cost;
}

/* Below, `window` holds every cell of the source that affects `area`. It may reach beyond an edge
 * that is joined. */

size_t astar_disc_scratch_bytes(astar_rectangle window);

/* The grid's `terrain` must already hold the unit's costs in the area, and the walls in the whole
 * window. */
void astar_disc_write(astar_grid *grid, astar_rectangle area, astar_rectangle window);

/* It needs a float of scratch for each cell of the window. */
void astar_square_write(astar_grid *grid, astar_rectangle area, astar_rectangle window);

/* Closes the cells of an area where the body would meet a thin wall. */
void astar_thin_walls_write(astar_grid *grid, astar_rectangle area);

#endif
