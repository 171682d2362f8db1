/* The inside of connected regions: each row's runs of free cells, labelled by region. */
#ifndef GRID_REGIONS_H
#define GRID_REGIONS_H

#include "astar/regions.h"

#include <stddef.h>

typedef struct free_run {
    uint16_t first;
    uint16_t last;
    uint32_t region; /* the region's earliest run */
} free_run;

struct astar_regions {
    const astar_grid *grid;
    uint64_t revision;
    bool joins_diagonals;
    uint32_t *row_starts; /* row y has the runs from row_starts[y] up to row_starts[y + 1] */
    free_run *runs;
    size_t bytes;
};

/* Only a step between two walls joins what straight steps do not. */
static inline bool rule_joins_diagonals(astar_neighbours neighbours, astar_cut_corners rule) {
    return neighbours == ASTAR_NEIGHBOURS_8 && rule == ASTAR_CUT_ALWAYS;
}

/* The squared distance from `point` to the nearest cell in the region of the free cell `member`. */
int64_t astar_regions_gap(const astar_regions *regions, astar_point member, astar_point point);

#endif
