/* What follows from a map's moves. */
#ifndef PREPARE_MAP_MOVES_H
#define PREPARE_MAP_MOVES_H

#include "astar/astar.h"
#include "astar/formats.h"

/* Whether steps have lengths in the user's units, because the cells are not square. */
static inline bool has_step_lengths(const astar_grid *grid) {
    return astar_grid_moves(grid)->lengths != NULL;
}

#endif
