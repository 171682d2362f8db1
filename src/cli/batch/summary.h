/* A batch's totals, by map and algorithm. */
#ifndef CLI_BATCH_SUMMARY_H
#define CLI_BATCH_SUMMARY_H

#include "cli/output/totals.h"

/* It never moves, so rows may point to it and to its name. */
typedef struct map_totals {
    struct map_totals *next;
    char *map; /* as it was named */
    double build_ms;
    uint64_t index_bytes;
    totals sums[MAX_ALGORITHMS];
} map_totals;

typedef struct summary {
    map_totals *first;
} summary;

/* Adds the map if it is new. */
map_totals *summary_for(summary *report, const char *map);

void summary_print(const summary *report, const settings *asked);
void summary_free(summary *report);

#endif
