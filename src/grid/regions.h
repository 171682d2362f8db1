/* The inside of connected regions. Each row is stored as its runs of free cells, and each run has
 * a label. When an edit joins regions, their labels point to one of them, which is their root. */
#ifndef GRID_REGIONS_H
#define GRID_REGIONS_H

#include "astar/regions.h"
#include "grid/ground.h"

#define NO_REGION UINT32_MAX

enum {
    SPARE_LABELS = 1024
};

typedef struct free_run {
    uint16_t first;
    uint16_t last;
    uint32_t label;
} free_run;

/* Where a row's runs are in the array of all runs. A row that outgrows its room moves to the end.
 */
typedef struct run_row {
    uint32_t start;
    uint16_t count;
    uint16_t room;
} run_row;

/* The working memory of a refresh, which is kept for the next one. See regions_refresh.c. */
typedef struct region_repair {
    struct region_front *fronts;
    size_t front_count;
    size_t front_capacity;
    size_t live_fronts; /* the root fronts that can still spread */
    struct queued_run *queue;
    size_t queue_count;
    size_t queue_capacity;
    free_run *found; /* the new runs of one row */
    size_t found_capacity;
    uint32_t kept_label; /* all old labels at the edit are joined to this one */
    size_t budget;       /* the work that is left, in runs, before a rebuild would be quicker */
} region_repair;

struct astar_regions {
    const astar_grid *grid;
    astar_allocator memory;
    uint64_t revision;
    bool is_whole; /* false after a failed refresh */
    astar_neighbours neighbours;
    astar_cut_corners cut_corners;
    bool joins_diagonals;
    bool has_joins; /* the grid was not plain, so the regions cannot be repaired */
    run_row *rows;
    free_run *runs;
    size_t run_count;
    size_t run_capacity;
    uint32_t *roots; /* by label */
    size_t label_count;
    size_t label_capacity;
    region_repair repair;
};

/* A diagonal step connects more than straight steps do only if it may pass between two walls. */
static inline bool rule_joins_diagonals(const astar_grid *grid, astar_neighbours neighbours,
                                        astar_cut_corners rule) {
    return neighbours != ASTAR_NEIGHBOURS_4 && rule == ASTAR_CUT_ALWAYS && !grid_is_hexagonal(grid);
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

/* Builds the regions from scratch. Returns false when out of memory. */
bool astar_regions_rebuild(astar_regions *regions);

/* The last part of that, on a grid that is not plain. */
void astar_regions_join_moves(astar_regions *regions);

/* The root label of a point's region; NO_REGION for a wall, or off the grid. */
uint32_t astar_region_at(const astar_regions *regions, astar_point point);

/* Finds a cell of the largest region. Returns false if there is none, or when out of memory. */
bool astar_regions_largest(const astar_regions *regions, astar_point *member);

size_t astar_regions_bytes(const astar_regions *regions);

#endif
