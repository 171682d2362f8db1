/* Notes that explain a result: why there is no path, and which option would give one. */
#ifndef CLI_OUTPUT_ADVICE_H
#define CLI_OUTPUT_ADVICE_H

#include "cli/output/record.h"

void advise(const record *entry);

/* Says why one point is blocked. */
void advise_blocked(const loaded_map *loaded, const astar_ends *list, size_t at, const char *noun,
                    const char *hint);

#endif
