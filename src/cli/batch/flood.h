/* Answers the queries that share a start from one field, once that looks quicker than searching for
 * each. The field grows only as far as they need. */
#ifndef CLI_BATCH_FLOOD_H
#define CLI_BATCH_FLOOD_H

#include "cli/batch/shared_map.h"
#include "cli/output/record.h"

/* One start's queries. It starts as zeros. */
typedef struct flood {
    uint64_t queries_left;
    uint64_t searches;
    uint64_t expanded; /* by those searches */
    bool is_begun;
} flood;

/* In place of record_run. */
void flood_answer(record *entry, workspace tools, flood *shared);

#endif
