/* A batch's totals, by map and algorithm. */
#ifndef CLI_BATCH_SUMMARY_H
#define CLI_BATCH_SUMMARY_H

#include "cli/output/totals.h"

/* An account never moves, so rows may point to it and to its name. */
typedef struct account {
    struct account *next;
    char *map; /* as it was named */
    double build_ms;
    uint64_t index_bytes;
    totals sums[MOST_ALGORITHMS];
} account;

typedef struct ledger {
    account *first;
} ledger;

/* Opens the map's account if it has none. */
account *ledger_account(ledger *book, const char *map);

void ledger_print(const ledger *book, const settings *asked);
void ledger_free(ledger *book);

#endif
