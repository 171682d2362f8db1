/* The inside of connected regions: each row's runs of free cells, with a label for each. Labels
 * that a later edit joined point to one of them, their root. */
#ifndef GRID_REGIONS_H
#define GRID_REGIONS_H

#include "astar/regions.h"
#include "grid/grid.h"

#define NO_REGION UINT32_MAX

typedef struct free_run {
    uint16_t first;
    uint16_t last;
    uint32_t label;
} free_run;

/* A row's share of the runs. When it is full, it moves to their end with twice the room. */
typedef struct run_row {
    uint32_t start;
    uint16_t count;
    uint16_t room;
} run_row;

struct astar_regions {
    const astar_grid *grid;
    astar_allocator memory;
    uint64_t revision;
    bool is_whole; /* false after a failed refresh */
    bool joins_diagonals;
    run_row *rows;
    free_run *runs;
    size_t run_count;
    size_t run_capacity;
    uint32_t *roots; /* by label */
    size_t label_count;
    size_t label_capacity;
    struct region_scratch *scratch; /* made by the first refresh */
};

/* Only a step between two walls joins what straight steps do not. */
static inline bool rule_joins_diagonals(astar_neighbours neighbours, astar_cut_corners rule) {
    return neighbours == ASTAR_NEIGHBOURS_8 && rule == ASTAR_CUT_ALWAYS;
}

static inline free_run *runs_of(const astar_regions *regions, int32_t y) {
    return regions->runs + regions->rows[y].start;
}

static inline uint32_t root_label(const uint32_t *roots, uint32_t label) {
    while (roots[label] != label) {
        label = roots[label];
    }
    return label;
}

/* How many of a row's runs end to the left of x. */
static inline uint32_t runs_before(const astar_regions *regions, int32_t x, int32_t y) {
    const free_run *const runs = runs_of(regions, y);
    uint32_t count = regions->rows[y].count;
    uint32_t before = 0;
    for (; count > 1; count -= count / 2) {
        before += runs[before + count / 2 - 1].last < x ? count / 2 : 0;
    }
    return before + (count == 1 && runs[before].last < x);
}

/* Finds the regions afresh. False when out of memory. */
bool astar_regions_rebuild(astar_regions *regions);

/* The root label of a point's region; NO_REGION for a wall, or off the grid. */
uint32_t astar_region_at(const astar_regions *regions, astar_point point);

/* A cell of the region with the most. False if there is none, or no memory to find out. */
bool astar_regions_largest(const astar_regions *regions, astar_point *member);

size_t astar_regions_bytes(const astar_regions *regions);

#endif
