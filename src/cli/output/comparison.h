/* The table of astar compare, and what it teaches. */
#ifndef CLI_OUTPUT_COMPARISON_H
#define CLI_OUTPUT_COMPARISON_H

#include "cli/output/totals.h"

/* How one algorithm did on one map, over all its seeds. */
typedef struct comparison_row {
    const char *map;
    astar_algorithm algorithm;
    const char *status; /* of its last result */
    totals sum;
    double build_ms; /* sums too, for the index */
    double index_bytes;
} comparison_row;

void comparison_print(const settings *asked, const comparison_row *rows, size_t count);

#endif
