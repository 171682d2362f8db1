/* Under --all-pairs, many queries share a start. One field from that start answers them all, and it
 * is used as soon as it looks quicker than a search for each. It is filled only as far as they
 * need. */
#ifndef CLI_BATCH_ALL_PAIRS_H
#define CLI_BATCH_ALL_PAIRS_H

#include "cli/batch/shared_map.h"
#include "cli/output/record.h"

/* What is known of the queries from one start. Begin with zeros. */
typedef struct start_history {
    uint64_t queries_left;
    uint64_t searches;
    uint64_t expanded; /* by those searches */
    bool has_field;
} start_history;

/* Answers a query as record_run does, but perhaps from the field. */
void all_pairs_answer(record *entry, workspace borrowed, start_history *history);

#endif
