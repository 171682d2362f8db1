/* The rows of astar compare: one for each combination of the values in its lists. */
#ifndef CLI_COMMANDS_COMBINATIONS_H
#define CLI_COMMANDS_COMBINATIONS_H

#include "cli/output/comparison.h"

/* Lists the rows in the table's order, with their totals at zero. A combination that would repeat
 * another's search, such as BFS with a second heuristic, is left out. Free the result. It is NULL,
 * after a message, if there are too many. */
comparison_row *combinations_list(const settings *asked, size_t *count);

#endif
