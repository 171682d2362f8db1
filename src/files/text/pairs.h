/* A table of which two columns are read, such as an angle and its factor. A header may put them
 * anywhere among others. Titles and comments are skipped. */
#ifndef IO_TEXT_PAIRS_H
#define IO_TEXT_PAIRS_H

#include "files/text/lines.h"

typedef struct pair_table {
    line_reader lines;
    const astar_read_options *options;
    const char *nouns[2]; /* what the two columns hold */
    const char *names[2]; /* for each, the words that its name may mention, with spaces between */
    /* Gets the two fields of each row, and once those of the header. */
    astar_status (*take)(struct pair_table *table, const span pair[2], bool is_header);
    void *context;
    astar_error *error;
} pair_table;

/* Reads every row, and frees the buffer of lines. */
astar_status astar_pairs_read(pair_table *table);

#endif
