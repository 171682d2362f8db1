/* The table of astar compare, and the remarks below it. */
#ifndef CLI_OUTPUT_COMPARISON_H
#define CLI_OUTPUT_COMPARISON_H

#include "cli/output/totals.h"

/* What can differ between rows. The rows are sorted by these, in this order. Whether a variable has
 * an effect may depend on those before it, but not on those after it. */
typedef enum variable {
    VARIABLE_MAP,
    VARIABLE_SIZE,
    VARIABLE_DENSITY,
    VARIABLE_ALGORITHM,
    VARIABLE_NEIGHBOURS,
    VARIABLE_CUT_CORNERS,
    VARIABLE_HEURISTIC,
    VARIABLE_WEIGHT,
    VARIABLE_TIES,
    VARIABLE_COUNT
} variable;

typedef struct variable_info {
    const char *option; /* that lists its values; NULL for the map and the algorithm */
    const char *column;
    const char *prefix; /* what goes before its value in a row's title */
} variable_info;

extern const variable_info VARIABLES[VARIABLE_COUNT];

/* One combination of the variables, and how it did over all the seeds. */
typedef struct comparison_row {
    settings chosen;                  /* the command line, with one value from each list */
    size_t positions[VARIABLE_COUNT]; /* of those values in their lists */
    const char *map;
    int32_t width;
    int32_t height;
    const char *status; /* of its last result */
    astar_ties ties;    /* likewise */
    uint32_t taken;     /* a bit for each algorithm that ran */
    totals sum;
    double build_ms; /* these two are for the index, and are also summed over the seeds */
    double index_bytes;
} comparison_row;

typedef struct comparison {
    comparison_row *rows;
    size_t count;
    bool varies[VARIABLE_COUNT]; /* its list gives at least two different values to the rows */
} comparison;

/* Whether two rows agree in a variable. Two rows on which it has no effect agree. */
bool has_same_value(const comparison_row *one, const comparison_row *other, variable which);

comparison comparison_of(comparison_row *rows, size_t count);

/* The algorithm with the values that vary, such as "astar manhattan x2". */
short_text row_title(const comparison *table, const comparison_row *entry);

/* Prints the table, or its means as JSON or CSV. */
void comparison_print(const comparison *table, const settings *asked);

/* Points out what the rows show. The default comparison gets a whole lesson. */
void comparison_print_remarks(const comparison *table, bool is_default);

#endif
