/* The two shapes of unit: a disc and a square. Each has a function that writes an area of a derived
 * grid, using the grid's scratch memory. */
#ifndef GEOMETRY_DERIVED_H
#define GEOMETRY_DERIVED_H

#include "astar/unit.h"
#include "grid/grid.h"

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

/* Below, `window` holds every cell of the source that affects `area`. */

size_t astar_disc_scratch_bytes(astar_rectangle window);

/* The grid's `terrain` must already hold the unit's costs in the area, and the walls in the whole
 * window. */
void astar_disc_write(astar_grid *grid, astar_rectangle area, astar_rectangle window);

/* It needs a float of scratch for each cell of the window. */
void astar_square_write(astar_grid *grid, astar_rectangle area, astar_rectangle window);

#endif
