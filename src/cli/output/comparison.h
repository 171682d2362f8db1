/* The table of astar compare, and what it teaches. */
#ifndef CLI_OUTPUT_COMPARISON_H
#define CLI_OUTPUT_COMPARISON_H

#include "cli/output/totals.h"

/* How one search did on one map, over all its seeds. */
typedef struct comparison_row {
    const char *map;
    astar_options options; /* only their plain values still hold */
    const char *status;    /* of its last result */
    totals sum;
    double build_ms; /* sums too, for the index */
    double index_bytes;
} comparison_row;

typedef struct comparison_style {
    bool has_means;
    bool has_heuristics;
    bool has_weights;
    bool coloured;
} comparison_style;

/* The algorithm, with its heuristic and its weight where those are asked for and it uses them. */
short_text entrant_name(const astar_options *options, bool with_heuristic, bool with_weight);

void comparison_print(comparison_style style, const comparison_row *rows, size_t count);

/* Points out what one map's rows show. The default comparison gets a whole lesson. */
void comparison_print_remarks(comparison_style style, const comparison_row *rows, size_t count,
                              bool is_default);

#endif
