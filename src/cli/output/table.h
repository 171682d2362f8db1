/* Prints rows as a table in aligned columns, or as JSON or CSV, whichever --format asks for. */
#ifndef CLI_OUTPUT_TABLE_H
#define CLI_OUTPUT_TABLE_H

#include "cli/args/settings.h"
#include "cli/output/row.h"

/* Put the fields of one row to `header`, unless its stream is NULL, and then every row to
 * `line`. */
typedef struct table_writer {
    row header;
    row line;
    text_buffer text; /* a table is gathered here first, to measure its columns */
} table_writer;

void table_begin(table_writer *writer, const output_settings *output);
void table_end(table_writer *writer, const output_settings *output);

#endif
