/* Runs a search in slices, and keeps a scene of it up to date. */
#ifndef RENDER_SPECTATOR_H
#define RENDER_SPECTATOR_H

#include "render/scene.h"

typedef struct cell_values {
    float g;
    float h;
    float f;
    astar_point parent;
    uint32_t order; /* its place among the expanded cells, from 1; 0 if it is only open */
} cell_values;

/* Set `shown` with its ends, `options` and `keeps_values`; leave the rest zero. It must not move
 * once begun. */
typedef struct spectator {
    scene shown;
    astar_options options; /* their observer, if any, gets every event too */
    bool keeps_values;
    astar_result result;
    astar_planner *planner;
    uint8_t *marks;
    cell_values *values; /* of the cells that were opened */
    uint32_t expansions;
} spectator;

/* Starts the search, or starts it again, with nothing expanded yet. */
astar_status spectator_begin(spectator *watcher);

astar_status spectator_step(spectator *watcher, uint64_t budget);

/* Begins, and steps to the end. */
astar_status spectator_run(spectator *watcher);

/* Frees its memory. It may then be given another scene. */
void spectator_free(spectator *watcher);

/* NULL for a cell that was not opened. Distances are multiplied by `unit`. */
const cell_values *spectator_values(const spectator *watcher, astar_point cell, double unit,
                                    cell_values *scaled);

static inline bool spectator_is_searching(const spectator *watcher) {
    return watcher->planner != NULL && watcher->result.outcome == ASTAR_SEARCHING;
}

#endif
