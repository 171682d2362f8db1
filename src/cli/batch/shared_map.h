/* A map that a batch has open, with the planners that its threads share. */
#ifndef CLI_BATCH_SHARED_MAP_H
#define CLI_BATCH_SHARED_MAP_H

#include "cli/loaded_map.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct venue {
    world place;
    char *path;
    bool is_prepared;
    atomic_size_t holders; /* queries on it that are not answered yet */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t planner_returned;
    astar_planner *idle[MOST_THREADS];
    size_t idle_count;
    size_t unmade; /* how many more planners memory would hold */
} venue;

/* NULL after saying why not. */
venue *venue_open(const settings *asked, const char *path);
void venue_close(venue *closed);

/* Builds its regions and index, before its first query. */
void venue_prepare(venue *site, const settings *asked);

/* Roughly the memory that it may come to hold, with this many planners. */
uint64_t venue_bytes(const venue *site, uint64_t planners);

/* Waits for a planner if memory would not hold another. */
astar_planner *venue_borrow_planner(venue *site);
void venue_return_planner(venue *site, astar_planner *planner);

#endif
