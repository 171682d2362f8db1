/* A row of a list of queries or points. */
#include "base/array.h"
#include "files/queries/reader.h"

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
    return reader->field_count == reader->coordinates
               ? ASTAR_OK
               : MALFORMED(error, reader->row_line, 0, "expected %s, but found %zu fields",
                           reader->coordinates == 2 ? "2 numbers (x,y)" : "4 numbers (x1 y1 x2 y2)",
                           reader->field_count);
}

/* Any other value is left alone: in a list for a game, that column may well count soldiers. */
static astar_units units_of(const astar_query_reader *reader) {
    const span name = reader->units_column < reader->field_count
                          ? reader->fields[reader->units_column]
                          : span_of("");
    for (astar_units units = ASTAR_UNITS_CELLS; astar_units_name(units) != NULL; units++) {
        if (span_is(name, astar_units_name(units))) {
            return units;
        }
    }
    return span_is(name, "meters") ? ASTAR_UNITS_METRES : ASTAR_UNITS_NONE;
}

/* A field comes without the quotes at its ends. Within a quoted name, two quotes stand for one. */
static astar_status keep_id(astar_query_reader *reader, astar_error *error) {
    const span name = reader->id_column < reader->field_count
                          ? reader->fields[reader->id_column]
                          : span_from(reader->row, reader->row.length);
    const char *first = name.text;
    const char *end = name.text + name.length;
    while (name.length > 0 && first > reader->row.text && first[-1] == '"') {
        first--;
    }
    while (name.length > 0 && end < reader->row.text + reader->row.length && *end == '"') {
        end++;
    }
    if (!ARRAY_RESERVE(&reader->lines.memory, reader->id, reader->id_capacity,
                       (size_t)(end - first) + 1)) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    const bool is_quoted = first < name.text && end[-1] == '"';
    char *next = reader->id;
    for (const char *at = first + is_quoted; at < end - is_quoted;
         at += 1 + (is_quoted && *at == '"')) {
        *next++ = *at;
    }
    *next = '\0';
    reader->query.id = reader->id;
    return span_is_utf8(name)
               ? ASTAR_OK
               : MALFORMED(error, reader->row_line, 0,
                           "the name '%.*s' is not UTF-8; save the file as CSV UTF-8",
                           QUOTED(name));
}

static astar_status read_yaws(astar_query_reader *reader, astar_error *error) {
    for (size_t end = 0; end < 2; end++) {
        const size_t column = reader->yaw_columns[end];
        const span yaw = column < reader->field_count ? reader->fields[column] : span_of("");
        if (yaw.length > 0 && !parse_number(yaw, &reader->query.yaws[end])) {
            return refuse_field(reader, yaw, "a yaw in radians", error);
        }
        if (astar_lines_check_mark(&reader->lines, yaw, error) != ASTAR_OK) {
            return ASTAR_ERROR_FORMAT;
        }
    }
    return ASTAR_OK;
}

astar_status astar_read_list_row(astar_query_reader *reader, astar_error *error) {
    span line = reader->row;
    if (reader->header_fields <= reader->coordinates) {
        const char *const comment = memchr(line.text, '#', line.length);
        if (comment != NULL) {
            line.length = (size_t)(comment - line.text);
            astar_query_split(reader, line);
        }
        if (reader->field_count != reader->coordinates || span_has(line, '(') ||
            span_has(line, '[')) {
            const astar_status status = split_loosely(reader, line, error);
            if (status != ASTAR_OK) {
                return status;
            }
        }
    }
    double values[COORDINATE_COUNT];
    for (size_t i = 0; i < COORDINATE_COUNT; i++) {
        const size_t which = i % reader->coordinates;
        const size_t column = reader->header_fields > 0 ? reader->columns[which] : which;
        const span field =
            column < reader->field_count ? reader->fields[column] : span_from(line, line.length);
        if (!parse_number(field, &values[i])) {
            return refuse_field(reader, field, "a number", error);
        }
        if (astar_lines_check_mark(&reader->lines, field, error) != ASTAR_OK) {
            return ASTAR_ERROR_FORMAT;
        }
    }
    reader->query = (astar_query){.from = {values[0], values[1]},
                                  .to = {values[2], values[3]},
                                  .units = units_of(reader),
                                  .yaws = {NAN, NAN}};
    const astar_status status = read_yaws(reader, error);
    return status == ASTAR_OK && reader->id_column < MOST_FIELDS ? keep_id(reader, error) : status;
}
