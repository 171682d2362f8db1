/* --check: holding results to a scenario's published lengths. */
#ifndef CLI_BATCH_CHECK_H
#define CLI_BATCH_CHECK_H

#include "cli/output/record.h"

/* Whether the rules are those that the lengths assume. If not, it says so. */
bool check_rules(const settings *asked);

/* NULL if the result is what its algorithm promises; else how it should stand to the length. */
const char *check_result(const record *entry, double tolerance);

#endif
