/* Finds the maps that scenarios name, and keeps those open that may be named again. */
#ifndef CLI_BATCH_MAP_CACHE_H
#define CLI_BATCH_MAP_CACHE_H

#include "cli/batch/shared_map.h"

typedef struct cached_map {
    shared_map *shared;
    const char *scenario; /* the last file that named it */
} cached_map;

typedef struct map_cache {
    const settings *asked;
    uint64_t threads;
    cached_map *entries; /* the least recently used first */
    size_t count;
    size_t capacity;
} map_cache;

/* The map of a scenario's query. NULL after saying why there is none. */
shared_map *map_cache_find(map_cache *maps, const char *scenario, const astar_query *query);

/* Whether a map has the size that the query gives. */
bool shared_map_fits(const shared_map *shared, const astar_query *query);

void map_cache_free(map_cache *maps);

#endif
