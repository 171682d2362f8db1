/* The fields of a line, as spreadsheets and people separate them. */
#ifndef IO_TEXT_FIELDS_H
#define IO_TEXT_FIELDS_H

#include "base/number.h"

/* All that may stand between or around fields. */
#define FIELD_PUNCTUATION " \t,;\""

typedef struct field_reader {
    span rest;
    char separator;      /* a space stands for any run of blanks */
    bool ends_in_quotes; /* the last field that was given has no closing quote */
} field_reader;

/* Guesses the separator from the line. Separators at the end of the line are ignored. */
ASTAR_INTERNAL field_reader astar_fields_of(span line);

/* The same with a known separator. */
ASTAR_INTERNAL field_reader astar_fields_by(span line, char separator);

/* Gives the next field without its blanks and quotes. False after the last. */
ASTAR_INTERNAL bool astar_fields_next(field_reader *fields, span *field);

/* Whether a line has nothing but separators, like a spreadsheet's empty row. */
static inline bool is_empty_row(span line) {
    return span_trim(line, FIELD_PUNCTUATION).length == 0;
}

/* Whether a word stands where a number is missing: NaN, NA, inf, or an error such as #DIV/0!. */
bool astar_is_missing_number(span word);

/* A line without its comment. A spreadsheet's errors, such as #N/A, only begin like one. */
span astar_without_comment(span line);

/* Whether a line is words, such as a title or a header, and not a row of numbers with a typing
 * error. */
bool astar_is_title(span line);

/* Whether a line has so many fields and a number among them. It is then a row, however bad, and no
 * title. */
bool astar_is_bad_row(span line, size_t field_count);

/* Whether a column's name says that it holds neither a coordinate, a cost nor a factor. */
bool astar_names_something_else(span name);

#endif
