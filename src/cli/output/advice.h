/* Why a query has no path, and what would give one. */
#ifndef CLI_OUTPUT_ADVICE_H
#define CLI_OUTPUT_ADVICE_H

#include "cli/output/record.h"

/* Says nothing if the goal was reached. */
void advise(const settings *asked, const record *entry);

#endif
