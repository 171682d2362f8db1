/* A run of jobs that one thread answers, and what it has to say of them. */
#ifndef CLI_BATCH_CHUNK_H
#define CLI_BATCH_CHUNK_H

#include "cli/batch/feed.h"

enum {
    MOST_JOBS = 256
};

typedef struct chunk {
    job jobs[MOST_JOBS];
    size_t job_count;
    memo rows;
    memo complaints; /* of --check, each ended by a zero byte */
    totals sums[];   /* by job, then by algorithm */
} chunk;

/* Takes up to `most` jobs, and waits for input only for the first. NULL if there are none left. */
chunk *chunk_take(feed *source, size_t most);

void chunk_answer(chunk *work, const settings *asked, const given_points *all_pairs);

/* Prints its rows and complaints, adds up its totals, and frees it. Returns its wrong results. */
uint64_t chunk_deliver(chunk *work, const settings *asked);

#endif
