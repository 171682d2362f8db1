/* Sums over results. */
#ifndef CLI_OUTPUT_TOTALS_H
#define CLI_OUTPUT_TOTALS_H

#include "cli/output/record.h"

typedef struct totals {
    uint64_t queries;
    uint64_t searched; /* the rest were off the map or unsupported */
    uint64_t solved;   /* with a path, to the goal or nearest to it */
    uint64_t optimal;
    uint64_t limited;
    uint64_t steps;
    uint64_t expanded;
    uint64_t compared; /* those whose excess is known */
    double cost;
    double excess;
    double time_us;
} totals;

totals totals_of(const record *entry);
void totals_add(totals *sum, const totals *more);

/* Not finite where there is nothing to average. */
static inline double mean(double sum, uint64_t count) {
    return sum / (double)count;
}

#endif
