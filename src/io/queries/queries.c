/* Moving AI scenarios and query lists, a line at a time. */
#include "base/array.h"
#include "base/sized.h"
#include "io/queries/header.h"
#include "io/text/fields.h"
#include "io/text/lines.h"

#include <inttypes.h>

enum {
    SCENARIO_FIELDS = 9,
    SCENARIO_NUMBERS = 7, /* after the bucket and the map */
    MOST_TITLE_LINES = 20
};

struct astar_query_reader {
    line_reader lines;
    astar_read_options options;
    astar_query query;
    char *map_name;
    size_t map_name_capacity;
    int32_t titles;
    bool has_queries;
    bool has_noted_comment;
    bool is_scenario;
    size_t header_fields; /* 0 without a header that names the columns */
    size_t columns[COORDINATE_COUNT];
    span fields[MOST_FIELDS];
    size_t field_count;
};

static void split(astar_query_reader *reader, span line) {
    field_reader fields = astar_fields_of(line);
    reader->field_count = 0;
    while (reader->field_count < MOST_FIELDS &&
           astar_fields_next(&fields, &reader->fields[reader->field_count])) {
        reader->field_count++;
    }
}

static astar_status refuse_field(const astar_query_reader *reader, span field, const char *wanted,
                                 astar_error *error) {
    return MALFORMED(error, reader->lines.number, column_of(&reader->lines, field.text),
                     "expected %s, not '%.*s'", wanted, QUOTED(field));
}

static astar_status keep_map_name(astar_query_reader *reader, span name, astar_error *error) {
    if (!ARRAY_RESERVE(&LIBC_MEMORY, reader->map_name, reader->map_name_capacity,
                       name.length + 1)) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    memcpy(reader->map_name, name.text, name.length);
    reader->map_name[name.length] = '\0';
    reader->query.map = reader->map_name;
    return ASTAR_OK;
}

/* The numbers are counted from the right, because a map's name may hold the separator. */
static astar_status read_scenario_line(astar_query_reader *reader, astar_error *error) {
    if (reader->field_count < SCENARIO_FIELDS) {
        return MALFORMED(error, reader->lines.number, 0,
                         "expected 9 fields (bucket, map, width, height, start x and y, goal x and "
                         "y, length), but found %zu",
                         reader->field_count);
    }
    const span *const numbers = reader->fields + reader->field_count - SCENARIO_NUMBERS;
    double values[SCENARIO_NUMBERS - 1];
    if (reader->field_count > SCENARIO_FIELDS && parse_number(numbers[-1], &values[0])) {
        return refuse_field(reader, reader->fields[SCENARIO_FIELDS], "the end of the line", error);
    }
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (!parse_whole(numbers[i], &values[i])) {
            return refuse_field(reader, numbers[i], "a whole number", error);
        }
    }
    const astar_status status = check_size(error, reader->lines.number, values[0], values[1]);
    if (status != ASTAR_OK) {
        return status;
    }
    decimal length;
    if (!parse_decimal(numbers[SCENARIO_NUMBERS - 1], &length) || length.value < 0) {
        return refuse_field(reader, numbers[SCENARIO_NUMBERS - 1], "a length", error);
    }
    const double rounding = fmin(0.5 * pow(10, -length.places), 0.005);
    reader->query = (astar_query){.from = {values[2], values[3]},
                                  .to = {values[4], values[5]},
                                  .map_width = (int32_t)values[0],
                                  .map_height = (int32_t)values[1],
                                  .expected = length.value,
                                  .tolerance = rounding + 1e-7 * length.value};
    const char *const name = reader->fields[1].text;
    return keep_map_name(
        reader, (span){name, (size_t)(numbers[-1].text - name) + numbers[-1].length}, error);
}

/* A typed line may mix its separators: "0,0 5,5" or "(0, 0) (5, 5)". */
static astar_status split_loosely(astar_query_reader *reader, span line, astar_error *error) {
    for (size_t i = 0; i < reader->field_count; i++) {
        if (reader->fields[i].length == 0) {
            return refuse_field(reader, reader->fields[i], "a number", error);
        }
    }
    reader->field_count = 0;
    for (span word; (word = span_take_word(&line, FIELD_PUNCTUATION "()[]")).length > 0;) {
        reader->fields[MIN(reader->field_count, MOST_FIELDS - 1)] = word;
        reader->field_count++;
    }
    return reader->field_count == COORDINATE_COUNT
               ? ASTAR_OK
               : MALFORMED(error, reader->lines.number, 0,
                           "expected 4 numbers (x1 y1 x2 y2), but found %zu fields",
                           reader->field_count);
}

static astar_status read_list_line(astar_query_reader *reader, span line, astar_error *error) {
    if (reader->header_fields <= COORDINATE_COUNT) {
        const char *const comment = memchr(line.text, '#', line.length);
        if (comment != NULL) {
            line.length = (size_t)(comment - line.text);
            split(reader, line);
        }
        if (reader->field_count != COORDINATE_COUNT || span_has(line, '(') || span_has(line, '[')) {
            const astar_status status = split_loosely(reader, line, error);
            if (status != ASTAR_OK) {
                return status;
            }
        }
    }
    double values[COORDINATE_COUNT];
    for (size_t i = 0; i < COORDINATE_COUNT; i++) {
        const size_t column = reader->header_fields > 0 ? reader->columns[i] : i;
        const span field =
            column < reader->field_count ? reader->fields[column] : span_from(line, line.length);
        if (!parse_number(field, &values[i])) {
            return refuse_field(reader, field, "a number", error);
        }
    }
    reader->query = (astar_query){.from = {values[0], values[1]}, .to = {values[2], values[3]}};
    return ASTAR_OK;
}

static bool take_header(astar_query_reader *reader) {
    size_t columns[COORDINATE_COUNT];
    if (reader->is_scenario || !astar_query_columns(reader->fields, reader->field_count, columns)) {
        return false;
    }
    memcpy(reader->columns, columns, sizeof columns);
    reader->header_fields = reader->field_count;
    return true;
}

static bool is_above_table(const astar_query_reader *reader) {
    return !reader->has_queries && reader->header_fields == 0;
}

static void read_comment(astar_query_reader *reader, span line) {
    if (is_above_table(reader)) {
        /* numpy.savetxt writes its header as a comment. */
        split(reader, span_trim(line, "# \t"));
        if (reader->field_count == COORDINATE_COUNT) {
            take_header(reader);
        }
    } else if (reader->header_fields > COORDINATE_COUNT && !reader->has_noted_comment) {
        /* A row whose first column is a label, such as #1, looks like a comment. */
        split(reader, line);
        if (read_list_line(reader, line, NULL) == ASTAR_OK) {
            reader->has_noted_comment = true;
            note(&reader->options,
                 "skipped line %" PRIu64 ", and any like it, as a comment; remove its # if it is a "
                 "query",
                 reader->lines.number);
        }
    }
}

static bool skip_title(astar_query_reader *reader, span line) {
    if (!is_above_table(reader) || reader->titles++ >= MOST_TITLE_LINES || !astar_is_title(line)) {
        return false;
    }
    note(&reader->options, "skipped line %" PRIu64 " as a title: %.*s", reader->lines.number,
         QUOTED(line));
    return true;
}

static bool looks_like_scenario(const astar_query_reader *reader) {
    double number = 0;
    return reader->header_fields == 0 && reader->field_count == SCENARIO_FIELDS &&
           parse_whole(reader->fields[0], &number) && span_has(reader->fields[1], '.') &&
           !parse_number(reader->fields[1], &number);
}

/* Reads the current line, and says whether it held a query. */
static astar_status read_line(astar_query_reader *reader, bool *is_query, astar_error *error) {
    const span line = reader->lines.line;
    span rest = line;
    const span first = span_take_word(&rest, FIELD_PUNCTUATION);
    const span second = span_trim(rest, FIELD_PUNCTUATION);
    if (first.length == 0) {
        return ASTAR_OK;
    }
    if (first.text[0] == '#' && astar_is_missing_number(first)) {
        return refuse_field(reader, first, "a number", error);
    }
    if (first.text[0] == '#') {
        read_comment(reader, line);
        return ASTAR_OK;
    }
    double version = 0;
    if (span_is(first, "version") && parse_number(second, &version)) {
        reader->is_scenario = true;
        return version == 1 ? ASTAR_OK : refuse_field(reader, second, "scenario version 1", error);
    }
    if (span_is(first, "type") && span_starts_with(second, "octile")) {
        return MALFORMED(error, reader->lines.number, 0,
                         "this is a map, not queries; give it with --map");
    }
    split(reader, line);
    if (take_header(reader) || skip_title(reader, line)) {
        return ASTAR_OK;
    }
    if (is_above_table(reader) && span_is(line, "0,1,2,3")) {
        note(&reader->options,
             "read the first line, 0,1,2,3, as a query; remove it if it numbers the columns");
    }
    *is_query = true;
    return reader->is_scenario || looks_like_scenario(reader) ? read_scenario_line(reader, error)
                                                              : read_list_line(reader, line, error);
}

static astar_status read_query(astar_query_reader *reader, bool may_wait, const astar_query **query,
                               astar_error *error) {
    *query = NULL;
    for (bool is_query = false; !is_query;) {
        astar_status status = astar_lines_next(&reader->lines, may_wait, error);
        if (status == ASTAR_OK && reader->lines.line.text != NULL) {
            status = read_line(reader, &is_query, error);
        }
        if (status != ASTAR_OK || reader->lines.line.text == NULL) {
            return status;
        }
    }
    reader->has_queries = true;
    reader->query.line = reader->lines.number;
    *query = &reader->query;
    return ASTAR_OK;
}

astar_status astar_query_read(astar_query_reader *reader, const astar_query **query,
                              astar_error *error) {
    return read_query(reader, true, query, error);
}

astar_status astar_query_read_buffered(astar_query_reader *reader, const astar_query **query,
                                       astar_error *error) {
    return read_query(reader, false, query, error);
}

astar_status astar_query_reader_create(astar_source source, const astar_read_options *options,
                                       astar_query_reader **reader) {
    *reader = NULL;
    astar_read_options full = ASTAR_READ_OPTIONS_INIT;
    if (!sized_copy(&full, options)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    *reader = calloc(1, sizeof **reader);
    if (*reader == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    (*reader)->lines.source = source;
    (*reader)->options = full;
    return ASTAR_OK;
}

void astar_query_reader_destroy(astar_query_reader *reader) {
    if (reader != NULL) {
        free(reader->lines.buffer);
        free(reader->map_name);
        free(reader);
    }
}
