/* Rectangles, and the short log of them that edits leave. */
#ifndef GRID_EDITS_H
#define GRID_EDITS_H

#include "astar/grid.h"
#include "base/compiler.h"

enum {
    LOG_LENGTH = 256
};

typedef struct edit_log {
    uint64_t revision; /* the edits so far; edit i is at i % LOG_LENGTH */
    astar_rectangle areas[LOG_LENGTH];
} edit_log;

static inline void log_edit(edit_log *log, astar_rectangle area) {
    log->areas[log->revision++ % LOG_LENGTH] = area;
}

/* Whether the log still has every edit since a revision. */
static inline bool log_reaches(const edit_log *log, uint64_t since) {
    return log->revision - since <= LOG_LENGTH;
}

static inline astar_rectangle logged_area(const edit_log *log, uint64_t edit) {
    return log->areas[edit % LOG_LENGTH];
}

/* Calls `visit` with rectangles on the grid that together cover every edit since a revision. It
 * stops, and returns false, as soon as `visit` does. */
static inline bool astar_edits_visit(const astar_grid *grid, const edit_log *log, uint64_t since,
                                     bool (*visit)(void *context, astar_rectangle area),
                                     void *context) {
    if (!log_reaches(log, since)) {
        return visit(context,
                     (astar_rectangle){0, 0, astar_grid_width(grid), astar_grid_height(grid)});
    }
    for (uint64_t edit = since; edit < log->revision; edit++) {
        if (!visit(context, logged_area(log, edit))) {
            return false;
        }
    }
    return true;
}

static inline uint64_t cells_of(astar_rectangle area) {
    return (uint64_t)area.width * (uint64_t)area.height;
}

/* The area with `before` more cells to the left and above, and `after` more to the right and below,
 * as far as they are in `whole`. */
static inline astar_rectangle area_grown(astar_rectangle area, int32_t before, int32_t after,
                                         astar_rectangle whole) {
    const int32_t x = MAX(area.x - before, 0);
    const int32_t y = MAX(area.y - before, 0);
    return (astar_rectangle){x, y, MIN(area.x + area.width + after, whole.width) - x,
                             MIN(area.y + area.height + after, whole.height) - y};
}

#endif
