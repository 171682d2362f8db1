/* Answers the queries that share a start from one field, which grows only as far as they need. */
#ifndef CLI_BATCH_FLOOD_H
#define CLI_BATCH_FLOOD_H

#include "cli/batch/shared_map.h"
#include "cli/output/record.h"

/* In place of record_run. False if only a search can give this result. `is_begun` starts as false
 * for each new start. */
bool flood_answer(record *entry, workspace tools, bool *is_begun);

#endif
