/* The cells that a search or a field may not enter. */
#ifndef TEXTBOOK_AVOID_H
#define TEXTBOOK_AVOID_H

#include "core/path.h"

/* It starts as zeros. The list tells which marks to clear, so a change takes no time for the rest
 * of the grid. */
typedef struct avoided_cells {
    point_list cells;
    uint8_t *marks;
} avoided_cells;

/* Replaces the cells. On failure they are as they were. */
astar_status astar_avoid_set(avoided_cells *avoided, const astar_grid *grid,
                             const astar_allocator *memory, astar_points cells);

/* A path may always enter its own ends. */
void astar_avoid_allow(avoided_cells *avoided, const astar_grid *grid, astar_points ends);

void astar_avoid_free(avoided_cells *avoided, const astar_allocator *memory);

static inline const uint8_t *avoided_marks(const avoided_cells *avoided) {
    return avoided->cells.count > 0 ? avoided->marks : NULL;
}

#endif
