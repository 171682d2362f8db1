/* The table of astar compare, and what it teaches. */
#ifndef CLI_OUTPUT_COMPARISON_H
#define CLI_OUTPUT_COMPARISON_H

#include "cli/output/totals.h"

/* How one algorithm did on one map, over all its seeds. */
typedef struct standing {
    const char *map;
    astar_algorithm algorithm;
    const char *status; /* of its last result */
    totals sum;
    double build_ms; /* sums too, for the index */
    double index_bytes;
} standing;

void standings_print(const settings *asked, const standing *rows, size_t count);

#endif
