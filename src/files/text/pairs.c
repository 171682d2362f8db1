#include "files/text/pairs.h"

#include "base/memory.h"
#include "files/text/fields.h"

#include <inttypes.h>

enum {
    MOST_COLUMNS = 64
};

typedef struct pair_reader {
    pair_table *table;
    span fields[MOST_COLUMNS]; /* those that the line lacks are empty */
    size_t field_count;
    char separator;
    size_t columns[2];
    size_t header_fields; /* 0 until there is a header */
    char header_separator;
    bool has_rows;
} pair_reader;

static void split(pair_reader *reader, span line) {
    field_reader fields = reader->header_fields > 2
                              ? astar_fields_by(line, reader->header_separator)
                              : astar_fields_of(line);
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        reader->fields[i] = span_from(line, line.length);
    }
    reader->field_count = 0;
    for (span field; astar_fields_next(&fields, &field); reader->field_count++) {
        reader->fields[MIN(reader->field_count, MOST_COLUMNS - 1)] = field;
    }
    reader->separator = fields.separator;
}

/* The first column whose name mentions one of the words, the earlier the word the better. */
static size_t find_column(const pair_reader *reader, const char *words, size_t taken) {
    span rest = span_of(words);
    for (span word; (word = span_take_word(&rest, " ")).length > 0;) {
        char text[16];
        snprintf(text, sizeof text, "%.*s", (int)word.length, word.text);
        for (size_t i = 0; i < MIN(reader->field_count, MOST_COLUMNS); i++) {
            if (i != taken && span_mentions(reader->fields[i], text)) {
                return i;
            }
        }
    }
    return MOST_COLUMNS;
}

/* A line of two names that says nothing of either column is a header too, and leaves them in order.
 */
static astar_status read_title(pair_reader *reader, span line) {
    pair_table *const table = reader->table;
    size_t second = find_column(reader, table->names[1], MOST_COLUMNS);
    size_t first = find_column(reader, table->names[0], second);
    const bool has_columns = reader->separator != ' ';
    if (reader->field_count == 2 && first == MOST_COLUMNS &&
        (has_columns || second < MOST_COLUMNS)) {
        const bool is_unknown =
            second == MOST_COLUMNS && !astar_names_something_else(reader->fields[1]);
        second = is_unknown ? 1 : second;
        first = second == 0 ? 1 : 0;
        first = has_columns && !astar_names_something_else(reader->fields[first]) ? first
                                                                                  : MOST_COLUMNS;
    }
    if (first < MOST_COLUMNS && second < MOST_COLUMNS &&
        (has_columns || reader->field_count == 2)) {
        reader->columns[0] = first;
        reader->columns[1] = second;
        reader->header_fields = reader->field_count;
        reader->header_separator = reader->separator;
        return table->take(table, (span[]){reader->fields[first], reader->fields[second]}, true);
    }
    if (reader->field_count == 2 &&
        (has_columns || astar_names_something_else(reader->fields[1]))) {
        return MALFORMED(table->error, table->lines.number, 0,
                         "expected the columns '%s' and '%s', not '%.*s' and '%.*s'",
                         table->nouns[0], table->nouns[1], QUOTED(reader->fields[0]),
                         QUOTED(reader->fields[1]));
    }
    note(table->options, "skipped line %" PRIu64 " as a title: %.*s", table->lines.number,
         QUOTED(line));
    return table->take(table, (span[]){line, line}, true);
}

/* Such as a number with a typographic minus, or a word in place of one. */
static bool has_value(const pair_reader *reader) {
    double number = 0;
    const span second = reader->fields[reader->columns[1]];
    return parse_number(second, &number) || span_is_among(second, "wall free") ||
           parse_number(reader->fields[reader->columns[0]], &number);
}

static astar_status read_line(pair_reader *reader) {
    pair_table *const table = reader->table;
    span line = table->lines.line;
    split(reader, line);
    /* Beside other columns, # may be part of a name. And it may be a map's character. */
    const bool has_names =
        reader->header_fields > 2 && has_value(reader) &&
        (MIN(reader->columns[0], reader->columns[1]) > 0 || !span_starts_with(line, "#"));
    if (!has_names && !(span_is(reader->fields[0], "#") && reader->separator != ' ')) {
        line = astar_without_comment(line);
        split(reader, line);
    }
    if (is_empty_row(line)) {
        return ASTAR_OK;
    }
    const bool is_row = reader->field_count == 2 && has_value(reader) &&
                        (reader->separator != ' ' || reader->header_fields > 0 ||
                         !is_letter(line.text[0]) || reader->fields[0].length == 1);
    const bool may_be_title =
        !reader->has_rows &&
        (reader->header_fields == 0 || (reader->header_separator == ' ' && !has_value(reader)));
    if (may_be_title && !is_row && astar_is_title(line)) {
        reader->header_fields = 0;
        return read_title(reader, line);
    }
    const size_t expected = MAX(reader->header_fields, 2);
    if (reader->field_count > expected ||
        reader->field_count <= MAX(reader->columns[0], reader->columns[1])) {
        return MALFORMED(table->error, table->lines.number, 0,
                         "expected %zu fields, with the %s and its %s, but found %zu", expected,
                         table->nouns[0], table->nouns[1], reader->field_count);
    }
    reader->has_rows = true;
    const span pair[] = {reader->fields[reader->columns[0]], reader->fields[reader->columns[1]]};
    astar_status status = ASTAR_OK;
    for (size_t i = 0; status == ASTAR_OK && i < 2; i++) {
        status = pair[i].length > 1 ? astar_lines_check_mark(&table->lines, pair[i], table->error)
                                    : status;
    }
    return status == ASTAR_OK ? table->take(table, pair, false) : status;
}

astar_status astar_pairs_read(pair_table *table) {
    pair_reader reader = {.table = table, .columns = {0, 1}};
    astar_status status = astar_lines_next(&table->lines, true, table->error);
    while (status == ASTAR_OK && table->lines.line.text != NULL) {
        status = read_line(&reader);
        status = status == ASTAR_OK ? astar_lines_next(&table->lines, true, table->error) : status;
    }
    memory_free(&table->lines.memory, table->lines.buffer);
    return status;
}
