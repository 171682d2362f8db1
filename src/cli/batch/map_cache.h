/* Finds the maps that scenarios name, and keeps those open that may be named again. */
#ifndef CLI_BATCH_MAP_CACHE_H
#define CLI_BATCH_MAP_CACHE_H

#include "cli/batch/shared_map.h"

typedef struct atlas_page {
    venue *site;
    const char *scenario; /* the last file that named it */
} atlas_page;

typedef struct atlas {
    const settings *asked;
    uint64_t threads;
    atlas_page *pages; /* the least recently used first */
    size_t count;
    size_t capacity;
} atlas;

/* The map of a scenario's query. NULL after saying why there is none. */
venue *atlas_find(atlas *maps, const char *scenario, const astar_query *query);

/* Whether a map has the size that the query gives. */
bool venue_fits(const venue *site, const astar_query *query);

void atlas_free(atlas *maps);

#endif
