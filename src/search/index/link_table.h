/* A table of the subgoals that each cell is linked to, so that a query need not scan the grid for
 * them. Nearby cells share most of their subgoals, so the table has one list for each tile of 8x8
 * cells. */
#ifndef INDEX_LINK_TABLE_H
#define INDEX_LINK_TABLE_H

#include "search/index/subgoals.h"

enum {
    TILE_SIDE = 8
};

/* A subgoal, and the cells of a tile that reach it by straight steps followed by diagonal ones. */
typedef struct tile_link {
    uint64_t cells; /* a bit for each of the tile's, in reading order */
    subgoal linked;
} tile_link;

typedef struct link_table {
    uint32_t tiles_across;
    uint32_t *firsts; /* tile i has the links from firsts[i] up to firsts[i + 1] */
    tile_link *links; /* NULL where there would be too many */
} link_table;

static inline uint32_t tile_of(const link_table *table, astar_point cell) {
    return (uint32_t)cell.y / TILE_SIDE * table->tiles_across + (uint32_t)cell.x / TILE_SIDE;
}

/* Lists a cell's subgoals, and returns their count. `found` needs room for one more. */
static inline size_t links_from_table(const link_table *table, astar_point cell, subgoal *found) {
    const uint32_t *const bounds = table->firsts + tile_of(table, cell);
    const uint32_t bit = (uint32_t)cell.y % TILE_SIDE * TILE_SIDE + (uint32_t)cell.x % TILE_SIDE;
    const tile_link *const end = table->links + bounds[1];
    size_t count = 0;
    for (const tile_link *each = table->links + bounds[0]; each < end; each++) {
        found[count] = each->linked;
        count += each->cells >> bit & 1;
    }
    return count;
}

#endif
