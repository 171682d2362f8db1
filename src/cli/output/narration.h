/* Prints the events of a search: as the rows of --trace, and as the lines of --explain. */
#ifndef CLI_OUTPUT_NARRATION_H
#define CLI_OUTPUT_NARRATION_H

#include "cli/output/file.h"
#include "cli/output/record.h"

typedef struct open_cell {
    astar_point cell;
    double f;
    double h;
} open_cell;

/* An open list, rebuilt from the events. It is sorted, and the next cell to be taken is the
 * last. */
typedef struct open_cells {
    open_cell *cells;
    size_t count;
    size_t capacity;
} open_cells;

typedef struct narration {
    const record *entry;
    output_file *trace;
    uint64_t order;
    FILE *explanation; /* NULL for none */
    uint64_t expansions;
    astar_event expanded; /* its line waits for the cells that it opens */
    astar_ties ties;
    double tie_width;   /* values of f that are this close are equal */
    open_cells open[2]; /* the second is for the backward half of a bidirectional search */
    bool *is_closed;    /* for each cell, if the search is bidirectional; else NULL */
} narration;

/* Where the result goes. A trace on standard output has that to itself, so that it stays CSV. */
FILE *result_stream(const output_settings *output);

/* These two return false after saying why. The narration is then the observer's context. The caller
 * commits the trace. */
bool narration_begin(narration *narrator, const output_settings *output, const record *entry,
                     output_file *trace);
bool narration_end(narration *narrator);

void narration_observe(void *context, const astar_event *event);

#endif
