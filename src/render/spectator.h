/* Runs a search in slices, and keeps a scene of it up to date. */
#ifndef RENDER_SPECTATOR_H
#define RENDER_SPECTATOR_H

#include "render/scene.h"

/* Set `shown` with its ends, and `options`; leave the rest zero. It must not move once begun. */
typedef struct spectator {
    scene shown;
    astar_options options; /* their observer, if any, hears every event too */
    astar_result result;
    astar_planner *planner;
    uint8_t *marks;
} spectator;

/* Starts the search, or starts it again, with nothing expanded yet. */
astar_status spectator_begin(spectator *watcher);

astar_status spectator_step(spectator *watcher, uint64_t budget);

/* Begins, and steps to the end. */
astar_status spectator_run(spectator *watcher);

/* Frees its memory. It may then be given another scene. */
void spectator_free(spectator *watcher);

static inline bool spectator_is_searching(const spectator *watcher) {
    return watcher->planner != NULL && watcher->result.outcome == ASTAR_SEARCHING;
}

#endif
