/* Tables for people to read. */
#ifndef CLI_OUTPUT_TABLE_H
#define CLI_OUTPUT_TABLE_H

#include "cli/output/row.h"

/* Closes a memo of rows in the ROW_TABLE styles, prints them in aligned columns, and frees it. */
void table_print(memo *rows, bool coloured);

#endif
