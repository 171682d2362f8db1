/* The inside of a grid. Its arrays have a border of walls, so that no search checks bounds. */
#ifndef GRID_GRID_H
#define GRID_GRID_H

#include "base/memory.h"
#include "base/views.h"
#include "grid/bitboards.h"
#include "grid/bounds.h"
#include "grid/edits.h"
#include "grid/links.h"
#include "grid/moves.h"
#include "grid/wall_tree.h"

typedef struct grid_ground grid_ground;

/* The two planes of a grid's bitboards. */
enum {
    JUMP_PLANE, /* scans stop at walls, where a wall at the side ends, and beside another cost */
    WALL_PLANE  /* scans stop only at walls */
};

/* A cost for each cell. The floats are added when a cost first needs them. From then on they are
 * kept up to date, even while bytes would do, so that the next such cost is a cheap edit. */
typedef struct cost_plane {
    uint8_t *bytes;
    float *reals; /* may be NULL, unless the grid is real */
} cost_plane;

/* How a derived grid follows its source. */
typedef struct derivation {
    const astar_grid *source; /* NULL if the grid follows none */
    uint64_t revision;        /* the source's revision at the last refresh */
    double margin;
    int32_t square;
    bool has_real_costs; /* the source is real, or the unit has a cost that no byte holds */
    bool is_one_cost;    /* all of the terrain is known to have one cost, even the unusable cells */
    struct astar_cost_change *changes;
    size_t change_count;
    bool has_own_moves; /* it does not follow those of the source */
    uint8_t *closed;    /* NULL, or row by row, 1 for a wall that the source need not have */
    astar_link *links;  /* these go over the source's */
    size_t link_count;
    size_t link_capacity;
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

    /* These depend only on the costs as they are now. Every change keeps them up to date. */
    uint8_t *surroundings; /* a direction_set for each cell: its free neighbours */
    uint8_t *differs;      /* those of the free neighbours that have another cost */
    bitboards scans;
    uint8_t min_byte; /* the lowest byte of a free cell */
    bool uniform;
    double min_cost; /* the lowest and highest cost of a free cell */
    double max_cost;
    uint64_t magnitude_sum;    /* the sum of magnitude_of() over all cells */
    uint32_t real_cells;       /* how many cells of the terrain have a cost that no byte holds */
    uint32_t cost_counts[256]; /* how many cells have each byte */
    bounds_tree bounds;        /* exists only if the floats do */
    board_stops stops;

    /* With a radius, the cells that are too near a wall are walls in `costs`, but not in `terrain`.
     * On a grid without a radius or a margin, both are the same arrays. */
    cost_plane terrain;
    wall_tree walls;
    double radius;
    bool is_derived;
    derivation derived;

    const grid_ground *ground; /* see ground.h */
    uint64_t ground_revision;  /* the grid's revision when that was last set */
    link_set links;

    astar_allocator memory;
    edit_log edits;
    edit_log wall_edits; /* only the edits that added or removed a wall */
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

/* Whether some cost needs a float. */
static inline bool grid_is_real(const astar_grid *grid) {
    return grid->real_cells > 0;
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
    plane.bytes[cell] = (uint8_t)nearest_byte((float)cost);
    if (plane.reals != NULL) {
        plane.reals[cell] = (float)cost;
    }
}

/* Makes a grid of walls. The caller writes its costs, and then calls astar_grid_end_change for the
 * whole grid. This first change needs no astar_grid_begin_change. */
astar_status astar_grid_allocate(int32_t width, int32_t height, const astar_allocator *memory,
                                 astar_grid **grid);

/* Adds the floats, if the grid has none. Returns false when out of memory. */
bool astar_grid_add_floats(astar_grid *grid);

/* Call one before writing the costs of an area, and the other after. They update everything that
 * depends on the costs, and log the edit. They cannot fail. */
void astar_grid_begin_change(astar_grid *grid, astar_rectangle area);
void astar_grid_end_change(astar_grid *grid, astar_rectangle area);

/* Logs an edit that changes how cells are joined, but no cost. */
static inline void grid_note_new_moves(astar_grid *grid, astar_rectangle area) {
    astar_edits_record(grid, &grid->wall_edits, area);
    astar_edits_record(grid, &grid->edits, area);
}

/* Roughly the geometric mean of the free cells' costs. */
double astar_grid_typical_cost(const astar_grid *grid);

#endif
