/* Escapes text that came from the user, so that no terminal or spreadsheet takes it for a
 * command. */
#ifndef CLI_OUTPUT_ESCAPE_H
#define CLI_OUTPUT_ESCAPE_H

#include <stdio.h>

/* Control characters, and bytes that are not UTF-8, become \xNN. */
void escape_for_terminal(FILE *out, const char *text);

/* The same into a buffer, cut between characters where it does not fit. */
void escape_into(char *buffer, size_t size, const char *text);

/* A whole field: as for a terminal, quoted where needed, and never a spreadsheet's formula. */
void escape_for_csv(FILE *out, const char *text);

/* A whole string, with its quotes. */
void escape_for_json(FILE *out, const char *text);

#endif
