/* The log of a grid's edits. It tells a refresh where the grid has changed since some revision. Its
 * size is fixed, yet it serves any number of edits and of readers. */
#ifndef GRID_EDITS_H
#define GRID_EDITS_H

#include "astar/grid.h"
#include "base/compiler.h"

enum {
    MAX_LOG_LEVELS = 12
};

typedef struct edit_log {
    uint64_t revision; /* the number of edits so far; the first one wrote the whole new grid */
    struct edit_node *nodes;
    uint32_t level_starts[MAX_LOG_LEVELS]; /* where each level of the tree begins in `nodes` */
    int32_t level_count;
} edit_log;

/* Returns false when out of memory. The caller frees `nodes`. */
bool astar_edits_allocate(const astar_grid *grid, edit_log *log);

/* Adds an edit of an area, which must not be empty. */
void astar_edits_record(const astar_grid *grid, edit_log *log, astar_rectangle area);

/* Calls `visit` with rectangles on the grid that together cover every edit since a revision. They
 * do not overlap. It stops, and returns false, as soon as `visit` does. */
bool astar_edits_visit(const astar_grid *grid, const edit_log *log, uint64_t since,
                       bool (*visit)(void *context, astar_rectangle area), void *context);

static inline uint64_t cells_of(astar_rectangle area) {
    return (uint64_t)area.width * (uint64_t)area.height;
}

/* Grows an area by `before` cells to the left and above, and by `after` cells to the right and
 * below. The result stays within `whole`. */
static inline astar_rectangle area_grown(astar_rectangle area, int32_t before, int32_t after,
                                         astar_rectangle whole) {
    const int32_t x = MAX(area.x - before, 0);
    const int32_t y = MAX(area.y - before, 0);
    return (astar_rectangle){x, y, MIN(area.x + area.width + after, whole.width) - x,
                             MIN(area.y + area.height + after, whole.height) - y};
}

#endif
