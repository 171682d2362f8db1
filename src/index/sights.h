/* The subgoals that each cell is linked to, stored so that a query need not scan for them. Cells
 * near each other share most, so they are listed for tiles of 8x8. */
#ifndef INDEX_SIGHTS_H
#define INDEX_SIGHTS_H

#include "index/subgoals.h"

enum {
    TILE_SIDE = 8
};

/* Each cell goes straight and then diagonally to the subgoal. */
typedef struct sight {
    uint64_t cells; /* a bit for each of the tile's, in reading order */
    subgoal seen;
} sight;

typedef struct sight_table {
    uint32_t tiles_across;
    uint32_t *firsts; /* tile i has the sights from firsts[i] up to firsts[i + 1] */
    sight *sights;    /* NULL where there would be too many */
} sight_table;

static inline uint32_t tile_of(const sight_table *table, astar_point cell) {
    return (uint32_t)cell.y / TILE_SIDE * table->tiles_across + (uint32_t)cell.x / TILE_SIDE;
}

/* Lists a cell's subgoals, and says how many they are. It writes one more. */
static inline size_t sights_from(const sight_table *table, astar_point cell, subgoal *found) {
    const uint32_t *const bounds = table->firsts + tile_of(table, cell);
    const uint32_t bit = (uint32_t)cell.y % TILE_SIDE * TILE_SIDE + (uint32_t)cell.x % TILE_SIDE;
    const sight *const end = table->sights + bounds[1];
    size_t count = 0;
    for (const sight *each = table->sights + bounds[0]; each < end; each++) {
        found[count] = each->seen;
        count += each->cells >> bit & 1;
    }
    return count;
}

#endif
