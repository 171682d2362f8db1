/* Reads a scenario or a list one row at a time, skipping titles, headers and comments.
 */
#include "base/array.h"
#include "files/queries/reader.h"

#include <inttypes.h>

enum {
    MOST_TITLE_LINES = 20,
    LONGEST_ROW = 1 << 21
};

static void split_fields(astar_query_reader *reader, field_reader fields) {
    reader->field_count = 0;
    for (span field; astar_fields_next(&fields, &field);) {
        if (reader->field_count < MOST_FIELDS) {
            reader->fields[reader->field_count++] = field;
        }
    }
    reader->separator = fields.separator;
    reader->ends_in_quotes = fields.ends_in_quotes;
}

/* A column of names may contain any separator. So a row is first split the way its header was, or
 * at tabs in a scenario. The separator is guessed only if that fails. */
void astar_query_split(astar_query_reader *reader, span text) {
    const bool has_names = reader->header_fields > reader->coordinates;
    reader->field_count = 0;
    if (has_names || reader->is_scenario) {
        split_fields(reader,
                     astar_fields_by(text, (char)(has_names ? reader->header_separator : '\t')));
    }
    if (reader->field_count < (has_names ? 2U : 9U) && !(has_names && reader->ends_in_quotes)) {
        split_fields(reader, astar_fields_of(text));
    }
}

/* A table may give each place twice, such as by row and column and by longitude and latitude. */
static void note_other_pair(astar_query_reader *reader) {
    span names[MOST_FIELDS];
    size_t others[COORDINATE_COUNT];
    const size_t *const taken = reader->columns;
    for (size_t i = 0; i < reader->field_count; i++) {
        names[i] = i == taken[0] || i == taken[1] ? span_of("") : reader->fields[i];
    }
    if (astar_point_columns(names, reader->field_count, others)) {
        note(&reader->options, "its columns '%.*s' and '%.*s' are read, and not '%.*s' and '%.*s'",
             QUOTED(reader->fields[taken[0]]), QUOTED(reader->fields[taken[1]]),
             QUOTED(names[others[0]]), QUOTED(names[others[1]]));
    }
}

static bool take_header(astar_query_reader *reader) {
    size_t columns[COORDINATE_COUNT] = {0};
    if (reader->is_scenario ||
        !(reader->coordinates == 2 ? astar_point_columns : astar_query_columns)(
            reader->fields, reader->field_count, columns)) {
        return false;
    }
    memcpy(reader->columns, columns, sizeof columns);
    if (reader->coordinates == 2) {
        note_other_pair(reader);
    }
    reader->header_fields = reader->field_count;
    reader->header_separator = reader->separator;
    reader->units_column = reader->yaw_columns[0] = reader->yaw_columns[1] = MOST_FIELDS;
    reader->id_column = MOST_FIELDS;
    for (size_t i = 0; i < reader->field_count; i++) {
        reader->units_column = span_is(reader->fields[i], "units") ? i : reader->units_column;
        if (span_is_among(reader->fields[i], "from_yaw start_yaw yaw1")) {
            reader->yaw_columns[0] = i;
        } else if (span_is_among(reader->fields[i], "to_yaw goal_yaw end_yaw yaw2")) {
            reader->yaw_columns[1] = i;
        }
        if (reader->options.id != NULL && span_is(reader->fields[i], reader->options.id)) {
            reader->id_column = i;
        }
    }
    return true;
}

static bool is_above_table(const astar_query_reader *reader) {
    return !reader->has_queries && reader->header_fields == 0;
}

static void read_comment(astar_query_reader *reader) {
    /* A spreadsheet may head its first column with a number sign. */
    if (reader->separator != ' ' && span_is(reader->fields[0], "#") && take_header(reader)) {
        return;
    }
    if (is_above_table(reader)) {
        /* numpy.savetxt writes its header as a comment. */
        astar_query_split(reader, span_trim(reader->row, "# \t"));
        if (reader->field_count == reader->coordinates) {
            take_header(reader);
        }
    }
}

static bool skip_title(astar_query_reader *reader) {
    if (!is_above_table(reader) || reader->titles >= MOST_TITLE_LINES ||
        !astar_is_title(reader->row) || astar_is_bad_row(reader->row, reader->coordinates)) {
        return false;
    }
    reader->titles++;
    reader->title_has_columns = reader->field_count >= reader->coordinates;
    reader->misnamed.line = 0;
    astar_check_places(reader->row, reader->coordinates, reader->row_line, &reader->misnamed);
    note(&reader->options, "skipped line %" PRIu64 " as a title: %.*s", reader->row_line,
         QUOTED(reader->row));
    return true;
}

static astar_status read_query_row(astar_query_reader *reader, astar_error *error) {
    const bool has_points = reader->coordinates == 2;
    if (!has_points && (reader->is_scenario || astar_looks_like_scenario(reader))) {
        return astar_read_scenario_row(reader, error);
    }
    if (is_above_table(reader) && span_is(reader->row, "0,1,2,3")) {
        note(&reader->options,
             "read the first line, 0,1,2,3, as a query; remove it if it numbers the columns");
    }
    if (is_above_table(reader) && reader->title_has_columns && reader->misnamed.line > 0) {
        return MALFORMED(error, reader->misnamed.line, 0, "%s", reader->misnamed.message);
    }
    if (is_above_table(reader) && reader->title_has_columns) {
        note(&reader->options, "no header is understood, so the columns are taken as %s",
             has_points ? "x,y" : "x1,y1,x2,y2");
    }
    if (has_points && !reader->has_queries && reader->options.id != NULL &&
        reader->id_column == MOST_FIELDS) {
        note(&reader->options, "it has no column '%.100s' for `id`", reader->options.id);
    }
    return astar_read_list_row(reader, error);
}

/* Reads the current row, and says whether it held a query. */
static astar_status read_row(astar_query_reader *reader, bool *is_query, astar_error *error) {
    span rest = reader->row;
    const span first = span_take_word(&rest, FIELD_PUNCTUATION);
    const span second = span_trim(rest, FIELD_PUNCTUATION);
    if (first.length == 0) {
        return ASTAR_OK;
    }
    if (reader->header_fields > 0 && first.text[0] == '#' &&
        astar_is_named_row(reader->fields, reader->field_count, reader->columns,
                           reader->coordinates)) {
        *is_query = true;
        return read_query_row(reader, error);
    }
    if (first.text[0] == '#' && astar_is_missing_number(first)) {
        return refuse_field(reader, first, "a number", error);
    }
    if (first.text[0] == '#') {
        read_comment(reader);
        return ASTAR_OK;
    }
    double version = 0;
    if (span_is(first, "version") && parse_number(second, &version)) {
        reader->is_scenario = true;
        return version == 1 ? ASTAR_OK : refuse_field(reader, second, "scenario version 1", error);
    }
    if (span_is(first, "type") && span_starts_with(second, "octile")) {
        return MALFORMED(error, reader->row_line, 0,
                         "this is a map, not queries; give it with `map`");
    }
    *is_query = !take_header(reader) && !skip_title(reader);
    return *is_query ? read_query_row(reader, error) : ASTAR_OK;
}

static bool join_line(astar_query_reader *reader, span line) {
    const size_t before = reader->joined_length;
    if (!ARRAY_RESERVE(&reader->lines.memory, reader->joined, reader->joined_capacity,
                       before + line.length + 1)) {
        return false;
    }
    memcpy(reader->joined + before, line.text, line.length);
    reader->joined[before + line.length] = ' ';
    reader->joined_length += line.length + 1;
    reader->row = (span){reader->joined, before + line.length};
    return true;
}

static astar_status refuse_open_quote(const astar_query_reader *reader, astar_error *error) {
    return MALFORMED(error, reader->row_line, 0, "a quote opens in this row and is never closed");
}

/* A line is usually a whole row. If it ends inside quotes, the row continues on the next line. */
static astar_status take_line(astar_query_reader *reader, bool *is_query, astar_error *error) {
    const span line = reader->lines.line;
    const bool continues_row = reader->joined_length > 0;
    if (!continues_row) {
        reader->row = line;
        reader->row_line = reader->lines.number;
    } else if (reader->joined_length > LONGEST_ROW) {
        return refuse_open_quote(reader, error);
    } else if (!join_line(reader, line)) {
        return failed(error, ASTAR_ERROR_MEMORY);
    } else if (!span_has(line, '"')) {
        return ASTAR_OK;
    }
    astar_query_split(reader, reader->row);
    const bool has_comment = reader->header_fields <= reader->coordinates
                                 ? span_has(line, '#')
                                 : span_starts_with(line, "#");
    if (reader->ends_in_quotes && (continues_row || !has_comment)) {
        return continues_row || join_line(reader, line) ? ASTAR_OK
                                                        : failed(error, ASTAR_ERROR_MEMORY);
    }
    reader->joined_length = 0;
    return read_row(reader, is_query, error);
}

static astar_status check_end(const astar_query_reader *reader, astar_error *error) {
    if (reader->joined_length > 0) {
        return refuse_open_quote(reader, error);
    }
    if (reader->titles > 0 && !reader->has_queries) {
        return MALFORMED(error, 0, 0, "no line of it could be read as a %s",
                         reader->coordinates == 2 ? "point, such as 3,4"
                                                  : "query, such as 0 0 3 4; JSON is not read");
    }
    return ASTAR_OK;
}

static astar_status read_query(astar_query_reader *reader, bool may_wait, const astar_query **query,
                               astar_error *error) {
    *query = NULL;
    for (bool is_query = false; !is_query;) {
        astar_status status = astar_lines_next(&reader->lines, may_wait, error);
        if (status == ASTAR_OK && reader->lines.line.text == NULL) {
            return may_wait ? check_end(reader, error) : ASTAR_OK;
        }
        status = status == ASTAR_OK ? take_line(reader, &is_query, error) : status;
        if (status != ASTAR_OK) {
            return status;
        }
    }
    reader->has_queries = true;
    reader->query.line = reader->row_line;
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
    astar_read_options full =
        options != NULL ? *options : (astar_read_options)ASTAR_READ_OPTIONS_INIT;
    const astar_allocator memory = memory_or_libc(full.allocator);
    *reader = memory_take(&memory, 1, sizeof **reader);
    if (*reader == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    **reader = (astar_query_reader){.lines = {.source = source, .memory = memory},
                                    .options = full,
                                    .coordinates = COORDINATE_COUNT,
                                    .units_column = MOST_FIELDS,
                                    .yaw_columns = {MOST_FIELDS, MOST_FIELDS},
                                    .id_column = MOST_FIELDS};
    return ASTAR_OK;
}

astar_status astar_point_reader_create(astar_source source, const astar_read_options *options,
                                       astar_query_reader **reader) {
    const astar_status status = astar_query_reader_create(source, options, reader);
    if (status == ASTAR_OK) {
        (*reader)->coordinates = 2;
    }
    return status;
}

void astar_query_reader_destroy(astar_query_reader *reader) {
    if (reader != NULL) {
        const astar_allocator memory = reader->lines.memory;
        memory_free(&memory, reader->lines.buffer);
        memory_free(&memory, reader->joined);
        memory_free(&memory, reader->map_name);
        memory_free(&memory, reader->id);
        memory_free(&memory, reader);
    }
}
