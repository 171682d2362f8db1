/* A map that a batch has open, with the planners that its threads share. */
#ifndef CLI_BATCH_SHARED_MAP_H
#define CLI_BATCH_SHARED_MAP_H

#include "cli/ends.h"

#include <pthread.h>
#include <stdatomic.h>

/* Each part is made when it is first needed. */
typedef struct workspace {
    astar_planner *planner;
    astar_field *field; /* for --all-pairs */
    astar_ends ends;    /* of the query that is being answered */
} workspace;

typedef struct shared_map {
    loaded_map loaded;
    astar_ends via;
    astar_ends pair_ends; /* the points of --all-pairs */
    bool needs_fields;
    char *path;
    bool is_prepared;
    atomic_size_t pending_jobs; /* queries on it that are not answered yet */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t planner_returned;
    workspace idle[MAX_THREADS];
    size_t idle_count;
    size_t spare_planners; /* how many more planners memory would hold */
} shared_map;

/* NULL after saying why not. */
shared_map *shared_map_open(const settings *asked, const char *path);
void shared_map_close(shared_map *closed);

/* Builds its regions and index, before its first query. */
void shared_map_prepare(shared_map *shared, const settings *asked);

/* Roughly the memory that it may come to hold, with this many planners. */
uint64_t shared_map_bytes(const shared_map *shared, uint64_t planners);

/* Lends a planner. If all are in use and memory would not hold another, it waits for one. */
workspace shared_map_borrow(shared_map *shared);
void shared_map_return(shared_map *shared, workspace borrowed);

#endif
