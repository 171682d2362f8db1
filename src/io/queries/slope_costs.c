/* A table of slopes: on each row, an angle in degrees and its factor. */
#include "base/array.h"
#include "base/sized.h"
#include "io/text/fields.h"
#include "io/text/lines.h"

#include <inttypes.h>

enum {
    MOST_COLUMNS = 32
};

typedef struct table_reader {
    line_reader lines;
    astar_read_options options;
    astar_error *error;
    size_t angle_column;
    size_t factor_column;
    size_t column_count; /* 2, unless a header names more */
    astar_slope_cost *rows;
    size_t count;
    size_t capacity;
    uint64_t last_row_line;
} table_reader;

static bool mentions(span text, const char *word) {
    while (text.length > 0 && !span_starts_with(text, word)) {
        text = span_from(text, 1);
    }
    return text.length > 0;
}

static bool names_factor(span field) {
    return mentions(field, "factor") || mentions(field, "cost");
}

static bool names_angle(span field) {
    return mentions(field, "angle") || mentions(field, "deg") || mentions(field, "slope");
}

/* Stores as many fields as fit, and counts them all. Those that the line lacks are empty. */
static size_t split(span line, span fields[MOST_COLUMNS]) {
    field_reader reader = astar_fields_of(line);
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        fields[i] = span_from(line, line.length);
    }
    size_t count = 0;
    for (span field; astar_fields_next(&reader, &field); count++) {
        if (count < MOST_COLUMNS) {
            fields[count] = field;
        }
    }
    return count;
}

/* A header that names a factor and an angle says where they are. Any other title is skipped. */
static astar_status read_title(table_reader *reader, const span *fields, size_t count) {
    size_t factor = 0;
    while (factor < count && !names_factor(fields[factor])) {
        factor++;
    }
    size_t angle = 0;
    while (angle < count && (angle == factor || !names_angle(fields[angle]))) {
        angle++;
    }
    const bool is_header = factor < count && angle < count &&
                           (count == 2 || astar_fields_of(reader->lines.line).separator != ' ');
    if (is_header) {
        reader->angle_column = angle;
        reader->factor_column = factor;
        reader->column_count = count;
    } else if (count != 2) {
        note(&reader->options, "skipped line %" PRIu64 " as a title: %.*s", reader->lines.number,
             QUOTED(reader->lines.line));
    }
    const span name = is_header ? fields[angle] : reader->lines.line;
    return mentions(name, "%") || mentions(name, "percent") || mentions(name, "radian")
               ? MALFORMED(reader->error, reader->lines.number, 0,
                           "the angles must be in degrees, but this says '%.*s'", QUOTED(name))
               : ASTAR_OK;
}

/* Such as an angle with a typographic minus or a degree sign, which must not pass for a title. */
static bool is_mistyped_row(const span *fields, size_t count) {
    double number = 0;
    bool has_digit = false;
    for (size_t i = 0; i < fields[0].length; i++) {
        has_digit |= is_digit(fields[0].text[i]);
    }
    return has_digit && count > 1 && parse_number(fields[1], &number);
}

static astar_status add_row(table_reader *reader, astar_slope_cost row) {
    const uint64_t line = reader->lines.number;
    if (fabs(row.degrees) > 90) {
        return MALFORMED(reader->error, line, 0, "an angle lies from -90 to 90 degrees, not %g",
                         row.degrees);
    }
    if (reader->count > 0 && row.degrees <= reader->rows[reader->count - 1].degrees) {
        return MALFORMED(reader->error, line, 0,
                         "the angles must be sorted and rise from row to row, but %g follows %g",
                         row.degrees, reader->rows[reader->count - 1].degrees);
    }
    if (row.factor <= 0) {
        return MALFORMED(
            reader->error, line, 0,
            "a factor must be above 0, not %g; to forbid steep slopes, leave out their rows",
            row.factor);
    }
    if (!ARRAY_RESERVE(&reader->lines.memory, reader->rows, reader->capacity, reader->count + 1)) {
        return failed(reader->error, ASTAR_ERROR_MEMORY);
    }
    reader->rows[reader->count++] = row;
    reader->last_row_line = line;
    return ASTAR_OK;
}

static astar_status read_line(table_reader *reader) {
    const span line = astar_without_comment(reader->lines.line);
    if (is_empty_row(line)) {
        return ASTAR_OK;
    }
    span fields[MOST_COLUMNS];
    const size_t count = split(line, fields);
    if (reader->count == 0 && astar_is_title(line) && !is_mistyped_row(fields, count) &&
        (reader->column_count == 2 || count != reader->column_count)) {
        return read_title(reader, fields, MIN(count, MOST_COLUMNS));
    }
    const size_t columns[] = {reader->angle_column, reader->factor_column};
    if (count > reader->column_count || count <= MAX(columns[0], columns[1])) {
        return MALFORMED(
            reader->error, reader->lines.number, 0,
            "expected %zu fields, with an angle in degrees and its factor, but found %zu",
            reader->column_count, count);
    }
    double numbers[2];
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const span field = fields[columns[i]];
        if (!parse_number(field, &numbers[i])) {
            return MALFORMED(reader->error, reader->lines.number,
                             column_of(&reader->lines, field.text), "expected a number, not '%.*s'",
                             QUOTED(field));
        }
    }
    return add_row(reader, (astar_slope_cost){numbers[0], numbers[1]});
}

astar_status astar_slope_costs_read(astar_source source, const astar_read_options *options,
                                    astar_slope_cost **rows, size_t *count, astar_error *error) {
    table_reader reader = {.lines.source = source,
                           .options = ASTAR_READ_OPTIONS_INIT,
                           .error = error,
                           .factor_column = 1,
                           .column_count = 2};
    *rows = NULL;
    *count = 0;
    if (!sized_copy(&reader.options, options)) {
        return failed(error, ASTAR_ERROR_ARGUMENT);
    }
    reader.lines.memory = memory_or_libc(reader.options.allocator);
    astar_status status = astar_lines_next(&reader.lines, true, error);
    while (status == ASTAR_OK && reader.lines.line.text != NULL) {
        status = read_line(&reader);
        status = status == ASTAR_OK ? astar_lines_next(&reader.lines, true, error) : status;
    }
    if (status == ASTAR_OK && reader.count < 2) {
        status =
            MALFORMED(error, MAX(reader.last_row_line, 1), 0,
                      "a table of slopes needs at least 2 rows of an angle and its factor, but "
                      "this has %zu",
                      reader.count);
    }
    memory_free(&reader.lines.memory, reader.lines.buffer);
    if (status != ASTAR_OK) {
        memory_free(&reader.lines.memory, reader.rows);
        return status;
    }
    if (reader.rows[0].degrees > 0 || reader.rows[reader.count - 1].degrees < 0) {
        note(&reader.options, "its angles do not take in 0, so level steps are forbidden");
    } else if (reader.rows[0].degrees == 0) {
        note(&reader.options, "it has no negative angles, so all steps downhill are forbidden");
    }
    *rows = reader.rows;
    *count = reader.count;
    return ASTAR_OK;
}
