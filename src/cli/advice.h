/* Why a query has no path, and what would give one. */
#ifndef CLI_ADVICE_H
#define CLI_ADVICE_H

#include "cli/record.h"

/* Says nothing if the goal was reached. */
void advise(const settings *asked, const record *entry);

#endif
