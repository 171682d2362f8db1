/* Consecutive jobs that one thread answers, and their printed results. */
#ifndef CLI_BATCH_CHUNK_H
#define CLI_BATCH_CHUNK_H

#include "cli/batch/feed.h"
#include "cli/output/paths_file.h"

enum {
    MAX_JOBS = 256
};

typedef struct chunk {
    job jobs[MAX_JOBS];
    size_t job_count;
    text_buffer rows;
    text_buffer features;   /* for --output */
    text_buffer mismatches; /* of --check, each ended by a zero byte */
    totals sums[];          /* by job, then by algorithm */
} chunk;

/* Takes up to `max` jobs. It waits for input only for the first one. NULL if there are none
 * left. */
chunk *chunk_take(feed *source, size_t max);

void chunk_answer(chunk *work, const settings *asked);

/* Prints its rows and mismatches, adds up its totals, and frees it. Returns the number of
 * mismatches. */
uint64_t chunk_deliver(chunk *work, const settings *asked, paths_file *paths);

#endif
