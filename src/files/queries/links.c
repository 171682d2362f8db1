/* A list of links: rows of x1,y1,x2,y2,cost, perhaps below a title and a header. */
#include "base/memory.h"
#include "files/queries/header.h"
#include "files/text/fields.h"
#include "files/text/lines.h"

#include <inttypes.h>

enum {
    COST = COORDINATE_COUNT,
    COLUMN_COUNT,
    MOST_TITLE_LINES = 20
};

typedef struct link_reader {
    line_reader lines;
    astar_read_options options;
    span fields[MOST_FIELDS];
    size_t field_count;
    size_t columns[COLUMN_COUNT];
    size_t header_fields; /* 0 without a header */
    char header_separator;
    int32_t titles;
    bool title_has_columns;
    astar_error misnamed; /* why the last title cannot be a header; its line is 0 if it can */
    bool has_links;
} link_reader;

static void split(link_reader *reader, field_reader fields) {
    reader->field_count = 0;
    for (span field; reader->field_count < MOST_FIELDS && astar_fields_next(&fields, &field);) {
        reader->fields[reader->field_count++] = field;
    }
}

/* The cost's column needs a name that says so. Among five columns, more names will do. */
static size_t find_cost(const link_reader *reader) {
    size_t found = MOST_FIELDS;
    for (size_t i = reader->field_count; i-- > 0;) {
        const span name = reader->fields[i];
        if (span_is(name, "cost")) {
            return i;
        }
        const bool may_be_cost =
            span_mentions(name, "cost") ||
            span_is_among(name, "c w time seconds duration length distance penalty value");
        if (span_is_among(name, "weight price") ||
            (may_be_cost && reader->field_count == COLUMN_COUNT)) {
            found = i;
        }
    }
    return found;
}

static bool take_header(link_reader *reader, span line) {
    const field_reader fields = astar_fields_of(line);
    size_t columns[COLUMN_COUNT] = {0};
    split(reader, fields);
    if (!astar_query_columns(reader->fields, reader->field_count, columns)) {
        return false;
    }
    columns[COST] = find_cost(reader);
    memcpy(reader->columns, columns, sizeof columns);
    reader->header_fields = reader->field_count;
    reader->header_separator = fields.separator;
    return true;
}

static bool has_empty_field(const link_reader *reader) {
    bool any = false;
    for (size_t i = 0; i < reader->field_count; i++) {
        any |= reader->fields[i].length == 0;
    }
    return any;
}

/* A typed row may end in a comment, and mix its separators: "(0, 0) (5, 5) 2  # stairs". */
static void split_typed_row(link_reader *reader, span line) {
    line = astar_without_comment(line);
    split(reader, astar_fields_of(line));
    if ((reader->field_count == COLUMN_COUNT && !span_has(line, '(') && !span_has(line, '[')) ||
        has_empty_field(reader)) {
        return;
    }
    reader->field_count = 0;
    for (span word; reader->field_count < MOST_FIELDS &&
                    (word = span_take_word(&line, FIELD_PUNCTUATION "()[]")).length > 0;) {
        reader->fields[reader->field_count++] = word;
    }
}

static astar_status read_row(link_reader *reader, astar_link_row *row, astar_error *error) {
    const span line = reader->lines.line;
    const uint64_t number = reader->lines.number;
    const bool has_other_columns = reader->header_fields > COLUMN_COUNT;
    if (has_other_columns) {
        split(reader, astar_fields_by(line, reader->header_separator));
    } else {
        split_typed_row(reader, line);
    }
    if (has_other_columns ? reader->field_count > reader->header_fields
                          : reader->field_count != COLUMN_COUNT) {
        return MALFORMED(error, number, 0, "expected %zu fields (x1,y1,x2,y2,cost), but found %zu",
                         MAX(reader->header_fields, COLUMN_COUNT), reader->field_count);
    }
    double values[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        const span field = reader->columns[i] < reader->field_count
                               ? reader->fields[reader->columns[i]]
                               : span_from(line, line.length);
        if (i == COST && span_is(field, "wall")) {
            values[i] = ASTAR_WALL;
        } else if (!parse_number(field, &values[i]) || (i == COST && values[i] <= 0)) {
            return MALFORMED(error, number, column_of(&reader->lines, field.text),
                             "expected %s, not '%.*s'",
                             i == COST ? "a cost above 0, or wall" : "a number", QUOTED(field));
        } else if (astar_lines_check_mark(&reader->lines, field, error) != ASTAR_OK) {
            return ASTAR_ERROR_FORMAT;
        }
    }
    *row = (astar_link_row){number, {values[0], values[1]}, {values[2], values[3]}, values[COST]};
    return ASTAR_OK;
}

/* Reads the current line, and says whether it held a link. */
static astar_status read_line(link_reader *reader, astar_link_row *row, bool *is_link,
                              astar_error *error) {
    const span line = reader->lines.line;
    span rest = line;
    const span first = span_take_word(&rest, FIELD_PUNCTUATION);
    const bool is_above_table = !reader->has_links && reader->header_fields == 0;
    if (first.length == 0) {
        return ASTAR_OK;
    }
    split(reader, astar_fields_by(line, reader->header_separator));
    const bool is_comment =
        first.text[0] == '#' && !astar_is_missing_number(first) &&
        !astar_is_named_row(reader->fields, reader->field_count, reader->columns, COLUMN_COUNT);
    /* numpy.savetxt writes its header as a comment, and a spreadsheet may call a column "#". */
    const span names = is_comment && !is_one_of(line.text[MIN(1, line.length - 1)], ",;\t")
                           ? span_trim(line, "# \t")
                           : line;
    split(reader, astar_fields_of(names));
    const bool may_be_header = !is_comment || names.text == line.text ||
                               (is_above_table && reader->field_count == COLUMN_COUNT);
    if (may_be_header && take_header(reader, names)) {
        return reader->columns[COST] < MOST_FIELDS
                   ? ASTAR_OK
                   : MALFORMED(error, reader->lines.number, 0,
                               "the header names no column 'cost', only %.*s",
                               (int)MIN(names.length, 200), names.text);
    }
    if (is_comment) {
        return ASTAR_OK;
    }
    const bool has_columns = reader->field_count >= COLUMN_COUNT;
    const astar_status status = read_row(reader, row, error);
    double value = 0;
    if (status != ASTAR_OK && is_above_table && reader->titles < MOST_TITLE_LINES &&
        !parse_number(first, &value) && astar_is_title(line) &&
        !astar_is_bad_row(line, COLUMN_COUNT)) {
        reader->misnamed.line = 0;
        astar_check_places(line, COORDINATE_COUNT, reader->lines.number, &reader->misnamed);
        split(reader, astar_fields_of(line));
        if (reader->field_count == COLUMN_COUNT &&
            astar_names_something_else(reader->fields[COST])) {
            describe_fault(&reader->misnamed, reader->lines.number, 0,
                           "the column '%.*s' would be taken for the cost",
                           QUOTED(reader->fields[COST]));
        }
        reader->titles++;
        reader->title_has_columns = has_columns;
        note(&reader->options, "skipped line %" PRIu64 " as a title: %.*s", reader->lines.number,
             QUOTED(line));
        return ASTAR_OK;
    }
    if (is_above_table && reader->title_has_columns && reader->misnamed.line > 0) {
        return MALFORMED(error, reader->misnamed.line, 0, "%s", reader->misnamed.message);
    }
    if (is_above_table && reader->title_has_columns) {
        note(&reader->options,
             "no header is understood, so the columns are taken as x1,y1,x2,y2,cost");
    }
    *is_link = reader->has_links = status == ASTAR_OK;
    return status;
}

astar_status astar_links_read(astar_source source, const astar_read_options *options,
                              astar_status (*on_link)(void *context, const astar_link_row *row),
                              void *context, astar_error *error) {
    link_reader reader = {.options = ASTAR_READ_OPTIONS_INIT, .columns = {0, 1, 2, 3, COST}};
    reader.options = options != NULL ? *options : reader.options;
    reader.lines =
        (line_reader){.source = source, .memory = memory_or_libc(reader.options.allocator)};
    astar_status status = ASTAR_OK;
    while (status == ASTAR_OK &&
           (status = astar_lines_next(&reader.lines, true, error)) == ASTAR_OK &&
           reader.lines.line.text != NULL) {
        astar_link_row row;
        bool is_link = false;
        status = read_line(&reader, &row, &is_link, error);
        if (is_link && (status = on_link(context, &row)) != ASTAR_OK) {
            failed(error, status);
        }
    }
    memory_free(&reader.lines.memory, reader.lines.buffer);
    return status == ASTAR_OK && reader.titles > 0 && !reader.has_links && reader.header_fields == 0
               ? MALFORMED(error, 0, 0,
                           "no line of it could be read as a link, such as 0,0,3,4,1.5")
               : status;
}
