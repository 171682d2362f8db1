/* Under --all-pairs, many queries share a start. One field from that start answers them all, and it
 * is used as soon as it looks quicker than a search for each. It is filled only as far as they
 * need. */
#ifndef CLI_BATCH_ALL_PAIRS_H
#define CLI_BATCH_ALL_PAIRS_H

#include "cli/batch/shared_map.h"
#include "cli/output/record.h"

/* What is known of the queries from one start. */
typedef struct start_history {
    uint64_t queries;
    double radius; /* the straight distance to the farthest goal, in cells */
    uint64_t searches;
    double spent; /* by those searches, as the cells that a field would have filled meanwhile */
    bool has_field;
} start_history;

start_history start_history_of(const astar_ends *points, size_t start, uint64_t queries);

/* Answers a query as record_run does, but perhaps from the field. */
void all_pairs_answer(record *entry, workspace *borrowed, start_history *history);

#endif
