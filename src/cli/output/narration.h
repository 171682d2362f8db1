/* Telling each event of a search: as the rows of --trace, and as the lines of --explain. */
#ifndef CLI_OUTPUT_NARRATION_H
#define CLI_OUTPUT_NARRATION_H

#include "cli/output/file.h"
#include "cli/output/record.h"

typedef struct open_cell {
    astar_point cell;
    double f;
    double h;
} open_cell;

/* One side's open list as the events show it, the next to be taken last. */
typedef struct open_cells {
    open_cell *cells;
    size_t count;
    size_t capacity;
} open_cells;

typedef struct narration {
    const record *entry;
    output_file trace;
    uint64_t order;
    FILE *explanation; /* NULL for none */
    uint64_t expansions;
    astar_event expanded; /* its line waits for the cells that it opens */
    open_cells open[2];
} narration;

/* These two return false after saying why. The narration is then the observer's context. */
bool narration_begin(narration *told, const output_settings *output, const record *entry);
bool narration_end(narration *told);

void narration_observe(void *context, const astar_event *event);

#endif
