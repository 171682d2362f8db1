/* Gives a map the moves that a user asked for, together with those that follow from its place. */
#ifndef PREPARE_MAP_MOVES_H
#define PREPARE_MAP_MOVES_H

#include "astar/astar.h"
#include "astar/formats.h"

/* Call it before the map is prepared. For a user who counts in cells, the map's place plays no
 * part. `notes` may be NULL. */
static inline astar_status map_set_moves(astar_map *map, bool in_cells, const astar_moves *moves,
                                         const astar_read_options *notes, astar_error *error) {
    astar_map unplaced = {.grid = map->grid, .allocator = map->allocator};
    return astar_map_set_moves(in_cells ? &unplaced : map, moves, notes, error);
}

/* Whether steps have lengths in the user's units, because the cells are not square. */
static inline bool has_step_lengths(const astar_grid *grid) {
    return astar_grid_moves(grid)->lengths != NULL;
}

#endif
