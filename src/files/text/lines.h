/* Splits a source into lines, whatever their endings, in bounded memory. */
#ifndef IO_TEXT_LINES_H
#define IO_TEXT_LINES_H

#include "base/compiler.h"
#include "base/report.h"
#include "base/span.h"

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
    size_t length_with_blanks;
    uint64_t number;
    uint64_t columns_before; /* in earlier pieces of a long line */
    char decimal_mark;       /* the first that a number had, and its line */
    uint64_t decimal_mark_line;
} line_reader;

/* Moves to the next line. At the end of the input, `line.text` is NULL. Without `may_wait`, it is
 * also NULL when no whole line is buffered. A very long line is returned in pieces. */
astar_status astar_lines_next(line_reader *lines, bool may_wait, astar_error *error);

/* Refuses a number whose decimal mark is not that of the numbers before it. One of the two may
 * really separate thousands. */
astar_status astar_lines_check_mark(line_reader *lines, span number, astar_error *error);

/* Advice for a file that starts with these bytes and that some other program must export. NULL for
 * any other file. */
ASTAR_INTERNAL const char *astar_export_advice(span start);

/* The column of a character in the current line. */
static inline uint64_t column_of(const line_reader *lines, const char *character) {
    return lines->columns_before + (uint64_t)(character - lines->line.text) + 1;
}

#endif
