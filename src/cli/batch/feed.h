/* Turns a batch's files into jobs, one query on one map each. One thread at a time may use it. */
#ifndef CLI_BATCH_FEED_H
#define CLI_BATCH_FEED_H

#include "cli/batch/map_cache.h"
#include "cli/batch/summary.h"

#include <limits.h>

typedef struct job {
    uint64_t id;
    shared_map *shared; /* the job is one of its holders */
    map_totals *totals;
    ends query;
    double expected; /* NAN outside a scenario */
    double tolerance;
    const char *file;
    uint64_t line;
} job;

typedef struct stop {
    shared_map *shared;
    map_totals *totals;
} stop;

typedef struct feed {
    const settings *asked;
    summary report;
    map_cache maps;
    stop *given; /* the maps of --map */
    stop named;  /* or the last that a scenario named */
    bool failed;

    size_t next_file;
    char path[PATH_MAX];
    int descriptor;
    astar_query_reader *reader; /* NULL between files */
    const astar_query *query;   /* while it has maps left to run on */
    size_t next_map;
    uint64_t query_count;
} feed;

/* False after saying why. Close it either way. */
bool feed_open(feed *source, const settings *asked, uint64_t threads);
void feed_close(feed *source);

/* False at the end, after saying an error and setting `failed`, or where it may not wait for input.
 */
bool feed_next(feed *source, bool may_wait, job *next);

/* About how many queries the files hold; 0 if one is a pipe. Any thread may call this. */
uint64_t feed_estimate(const settings *asked);

#endif
