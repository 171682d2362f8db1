/* Turns a batch's files into jobs, one query on one map each. One thread at a time may use it. */
#ifndef CLI_BATCH_FEED_H
#define CLI_BATCH_FEED_H

#include "cli/batch/map_cache.h"
#include "cli/batch/summary.h"
#include "cli/input_file.h"

/* With --all-pairs, a job is all the pairs that begin at one point, and `id` is that point's
 * number. */
typedef struct job {
    uint64_t id;
    shared_map *shared; /* the job is one of its holders */
    map_totals *totals;
    astar_query query;    /* without its map's name */
    const char *scenario; /* NULL for a query from a list */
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
    input_file file;
    given_points points; /* of --all-pairs; any thread may read them */
    astar_query pair_start;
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
uint64_t feed_estimate(const feed *source);

#endif
