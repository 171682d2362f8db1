/* Runs a search in slices, and keeps a scene of it up to date. */
#ifndef RENDER_WATCHED_SEARCH_H
#define RENDER_WATCHED_SEARCH_H

#include "render/scene.h"

typedef struct cell_values {
    float g;
    float h;
    float f;
    astar_point parent;
    uint32_t order; /* its place among the expanded cells, from 1; 0 if it is only open */
} cell_values;

/* Set `shown`, `world`, `starts`, `goals`, `options` and `keeps_values`, and leave the rest zero.
 * The planner points to this struct, so it must not be moved once the search has begun. */
typedef struct watched_search {
    scene shown;
    astar_world *world;
    astar_ends starts;
    astar_ends goals;
    astar_options options; /* their observer, if any, gets every event too */
    bool keeps_values;
    astar_result result;
    astar_planner *planner;
    uint8_t *marks;
    cell_values *values; /* of the cells that were opened */
    uint32_t expansions;
} watched_search;

/* Starts the search, or starts it again, with nothing expanded yet. */
astar_status watched_search_begin(watched_search *search);

astar_status watched_search_step(watched_search *search, uint64_t budget);

/* Begins, and steps to the end. */
astar_status watched_search_run(watched_search *search);

/* Frees its memory. It may then be given another scene. */
void watched_search_free(watched_search *search);

/* False for a cell that was not opened. */
bool watched_search_values(const watched_search *search, astar_point cell, cell_values *values);

static inline bool watched_search_is_searching(const watched_search *search) {
    return search->planner != NULL && search->result.outcome == ASTAR_SEARCHING;
}

#endif
