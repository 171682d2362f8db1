/* Splits a source into lines, whatever their endings, in bounded memory. */
#ifndef IO_TEXT_LINES_H
#define IO_TEXT_LINES_H

#include "io/text/report.h"
#include "io/text/span.h"

typedef struct line_reader {
    astar_source source;
    astar_allocator memory;
    char *buffer;
    size_t capacity;
    size_t start; /* of the bytes not yet returned */
    size_t end;
    bool at_end;
    bool after_carriage_return;
    bool in_long_line;
    bool splits_at_blanks; /* split a very long line at blanks, not at brackets */

    span line; /* without its ending, a byte-order mark or trailing blanks; NULL text for none */
    uint64_t number;
    uint64_t columns_before; /* in earlier pieces of a long line */
} line_reader;

/* Moves to the next line. At the end of the input, `line.text` is NULL. Without `may_wait`, it is
 * also NULL when no whole line is buffered. A very long line is returned in pieces. */
astar_status astar_lines_next(line_reader *lines, bool may_wait, astar_error *error);

/* The column of a character in the current line. */
static inline uint64_t column_of(const line_reader *lines, const char *character) {
    return lines->columns_before + (uint64_t)(character - lines->line.text) + 1;
}

#endif
