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
    shared_map *shared; /* it stays open until the job is answered */
    map_totals *totals;
    astar_query query;    /* without its map's name */
    const char *scenario; /* NULL for a query from a list */
} job;

typedef struct open_map {
    shared_map *shared;
    map_totals *totals;
} open_map;

typedef struct feed {
    const settings *asked;
    summary report;
    map_cache maps;
    open_map *given; /* the maps of --map */
    open_map named;  /* without --map, the last map that a scenario named */
    bool failed;

    size_t next_file;
    input_file file;
    size_t point_count; /* the most that those of --all-pairs come to on any map */
    astar_query pair_start;
    astar_query_reader *reader; /* NULL between files */
    const astar_query *query;   /* the current query, until it has run on every map */
    size_t next_map;
    uint64_t query_count;
} feed;

/* False after saying why. Close it either way. */
bool feed_open(feed *source, const settings *asked, uint64_t threads);
void feed_close(feed *source);

/* Gets the next job. It returns false at the end of the input, or if it would have to wait and may
 * not. After an error it also returns false, and sets `failed`. */
bool feed_next(feed *source, bool may_wait, job *next);

/* About how many queries the files hold; 0 if one is a pipe. Any thread may call this. */
uint64_t feed_estimate(const feed *source);

#endif
