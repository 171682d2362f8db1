/* The inside of a grid. Its arrays have a border of walls, so that no search checks bounds. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "base/memory.h"
#include "grid/array.h"
#include "grid/bitboards.h"
#include "grid/edits.h"
#include "grid/moves.h"

enum {
    JUMP_PLANE, /* scans stop at walls, where a wall at the side ends, and beside another cost */
    WALL_PLANE  /* at walls alone */
};

typedef struct cost_plane {
    uint8_t *bytes;
    float *reals; /* NULL unless the grid is real */
} cost_plane;

/* How a derived grid follows its source. */
typedef struct derivation {
    const astar_grid *source; /* NULL if the grid follows none */
    uint64_t revision;
    double margin;
    int32_t square;
    bool is_one_cost; /* all of the terrain is known to be, the unusable cells too */
    struct astar_cost_change *changes;
    size_t change_count;
    uint8_t *scratch;
    size_t scratch_bytes;
} derivation;

struct astar_grid {
    int32_t width;
    int32_t height;
    uint32_t stride; /* the padded width */
    uint32_t padded_height;
    uint32_t offsets[DIRECTION_COUNT]; /* from a cell to its neighbours; negative ones wrap */
    cost_plane costs;

    /* These follow from the costs, and every change keeps them right. */
    uint8_t *surroundings; /* a direction_set for each cell: its free neighbours */
    uint8_t *differs;      /* those of them that have another cost; untouched on a uniform grid */
    bitboards scans;
    uint8_t min_byte;
    bool uniform;
    double min_cost; /* bounds on the costs of free cells */
    double max_cost;
    uint64_t magnitude_sum; /* of their floats' bits, which grow as their logarithms do */
    uint32_t cost_counts[256];
    board_stops stops;

    /* With a radius, `costs` makes walls of the cells too near one, and `terrain` does not. On any
     * other grid, they are the same arrays. */
    cost_plane terrain;
    uint32_t terrain_walls;
    double radius;
    bool is_derived;
    derivation derived;

    astar_allocator memory;
    edit_log edits;
    edit_log wall_edits; /* those that put up or took down a wall */
};

/* A point's place in the padded arrays. */
static inline uint32_t grid_cell(const astar_grid *grid, astar_point point) {
    return (uint32_t)(point.y + 1) * grid->stride + (uint32_t)(point.x + 1);
}

static inline astar_point grid_point(const astar_grid *grid, uint32_t cell) {
    return (astar_point){(int32_t)(cell % grid->stride) - 1, (int32_t)(cell / grid->stride) - 1};
}

static inline size_t grid_padded_cells(const astar_grid *grid) {
    return (size_t)grid->stride * grid->padded_height;
}

static inline astar_rectangle grid_area(const astar_grid *grid) {
    return (astar_rectangle){0, 0, grid->width, grid->height};
}

static inline bool grid_is_real(const astar_grid *grid) {
    return grid->costs.reals != NULL;
}

static inline bool grid_is_free(const astar_grid *grid, astar_point point) {
    return grid->costs.bytes[grid_cell(grid, point)] != ASTAR_WALL;
}

/* Pruning relies on a detour costing more. Beside very high real costs, rounding may hide that. */
static inline bool grid_allows_pruning(const astar_grid *grid) {
    return grid->max_cost <= 1e6 * grid->min_cost;
}

FORCE_INLINE double plane_cost(cost_plane plane, uint32_t cell) {
    return plane.reals != NULL ? (double)plane.reals[cell] : plane.bytes[cell];
}

FORCE_INLINE void plane_set(cost_plane plane, uint32_t cell, double cost) {
    plane.bytes[cell] = nearest_byte(cost);
    if (plane.reals != NULL) {
        plane.reals[cell] = (float)cost;
    }
}

/* Makes a grid of walls. Its first change is of the whole, and need not be begun. */
astar_status astar_grid_allocate(int32_t width, int32_t height, const astar_allocator *memory,
                                 astar_grid **grid);

/* Adds the floats, if it has none. False when out of memory. */
bool astar_grid_make_real(astar_grid *grid);

/* Costs are written between these two, which keep all that follows from them right. */
void astar_grid_begin_change(astar_grid *grid, astar_rectangle area);
void astar_grid_end_change(astar_grid *grid, astar_rectangle area);

/* About the geometric mean of the free cells' costs. */
double astar_grid_typical_cost(const astar_grid *grid);

#endif
