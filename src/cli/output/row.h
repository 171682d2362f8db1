/* Rows of named fields. One function lists a row's fields, and the row's style decides how they are
 * printed. So the same code writes JSON, CSV, a table, and their headers. */
#ifndef CLI_OUTPUT_ROW_H
#define CLI_OUTPUT_ROW_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum row_style {
    ROW_LINES, /* "name: value" lines */
    ROW_JSON,
    ROW_CSV,
    ROW_CSV_HEADER,
    ROW_TABLE, /* with tabs between, to be aligned later */
    ROW_TABLE_HEADER
} row_style;

typedef struct row {
    FILE *out;
    row_style style;
    size_t field_count;
    bool marks_reals; /* 3 is printed as 3.0, for a reader that guesses a column's type */
} row;

void row_end(row *line);

/* Each prints one field. NULL text, or a number that is not finite, gives a field without a
 * value. */
void put_text(row *line, const char *name, const char *text);
void put_decimal(row *line, const char *name, double number, int decimals);
void put_cost(row *line, const char *name, double cost);
void put_number(row *line, const char *name, double number);
void put_count(row *line, const char *name, bool present, uint64_t count);

/* A value that needs no quotes in any format; NULL for none. */
void put_word(row *line, const char *name, const char *word);

/* Starts a field, and says whether the caller is to write its value. */
bool put_name(row *line, const char *name, bool present);

/* Text that is gathered in memory. */
typedef struct text_buffer {
    FILE *out;
    char *text;
    size_t length;
} text_buffer;

void text_buffer_open(text_buffer *kept);

/* After this, `text` is complete, and the caller frees it. */
void text_buffer_close(text_buffer *kept);

#endif
