/* The cells that a search or a field keeps out of. */
#ifndef GEOMETRY_AVOID_H
#define GEOMETRY_AVOID_H

#include "grid/geometry/derived.h"
#include "grid/points.h"

enum {
    MARK_UNUSABLE = 1, /* Here the body would overlap an avoided cell. */
    MARK_AVOIDED = 2
};

/* It starts as zeros. The list tells which marks to clear, so a change takes no time for the rest
 * of the grid. */
typedef struct avoided_cells {
    astar_point *cells;
    size_t count;
    size_t capacity;
    uint8_t *marks;
    body_reach marked;
    point_list lifted; /* These are among the cells, but are ends, and so are not avoided. */
    uint64_t version;  /* The caller's number for the cells, or 0. */
    uint64_t ground_revision;
    uint64_t changes; /* How often the cells were replaced. */
} avoided_cells;

/* Replaces the cells. Those among the lists of ends are lifted. */
astar_status astar_avoid_set(avoided_cells *avoided, const astar_grid *grid,
                             const astar_allocator *memory, astar_points cells, uint64_t version,
                             const astar_points *ends, size_t list_count);

void astar_avoid_free(avoided_cells *avoided, const astar_allocator *memory);

static inline const avoided_cells *avoided_if_any(const avoided_cells *avoided) {
    return avoided->count > avoided->lifted.count ? avoided : NULL;
}

static inline bool is_avoided(const avoided_cells *avoided, const astar_grid *grid,
                              astar_point cell) {
    return astar_grid_contains(grid, cell) &&
           (avoided->marks[grid_cell(grid, cell)] & MARK_AVOIDED) != 0;
}

static inline bool is_unusable(const avoided_cells *avoided, uint32_t cell) {
    return avoided != NULL && avoided->marks[cell] != 0;
}

/* Whether a caller's points are all on the grid. */
astar_status astar_points_check(const astar_grid *grid, astar_points given);

#endif
