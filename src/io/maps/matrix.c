/* Number matrices: a line for each row. */
#include "base/array.h"
#include "io/maps/map_reader.h"
#include "io/text/fields.h"

/* Python prints a mask as True and False. */
static bool parse_cell(span field, double *value) {
    if (span_is(field, "true") || span_is(field, "false")) {
        *value = span_is(field, "true");
        return true;
    }
    *value = NAN;
    return span_is(field, "na") || parse_real(field, value);
}

/* The rows only count such cells. */
static astar_status add_value(map_reader *reader, double value) {
    if (!ARRAY_RESERVE(&reader->lines.memory, reader->values, reader->value_capacity,
                       reader->count + 1)) {
        return failed(reader->error, ASTAR_ERROR_MEMORY);
    }
    reader->values[reader->count] = value;
    reader->has_numbers = true;
    return astar_rows_add_cell(reader, ASTAR_FREE);
}

astar_status astar_matrix_add_number(map_reader *reader, span field) {
    double value = 0;
    if (field.length == 0) {
        return MALFORMED_AT(reader, field.text,
                            "an empty cell; every cell needs a number, so among costs write nan "
                            "for a wall (pandas: na_rep)");
    }
    if (!parse_cell(field, &value)) {
        if (span_is(field, "...")) {
            return MALFORMED_AT(reader, field.text,
                                "NumPy left cells out at '...'; save the array with numpy.savetxt");
        }
        return MALFORMED_AT(reader, field.text, "'%.*s' is not a number, in ASCII or UTF-8 text",
                            QUOTED(field));
    }
    if (!numbers_are_costs(reader)) {
        return value == 0 || value == 1
                   ? astar_rows_add_cell(reader, value == 0 ? ASTAR_FREE : ASTAR_WALL)
                   : MALFORMED_AT(reader, field.text,
                                  "'%.*s' is neither 0 (free) nor 1 (wall); if these numbers are "
                                  "costs, add `cells=costs`",
                                  QUOTED(field));
    }
    if (reader->options.cells == ASTAR_CELLS_VALUES) {
        return add_value(reader, value);
    }
    if (!float_holds(cost_or_wall(value))) {
        return MALFORMED_AT(reader, field.text,
                            "'%.*s' is not a cost that a float can hold, from 1.2e-38 to 3.4e38; "
                            "write inf for a wall",
                            QUOTED(field));
    }
    reader->has_numbers = true;
    return astar_rows_add_cell(
        reader, isfinite(value) && value < 0 ? fmax(fmin(value, -FLT_MIN), -FLT_MAX) : value);
}

bool astar_starts_matrix(const map_reader *reader) {
    span rest = reader->lines.line;
    const span first = span_take_word(&rest, FIELD_PUNCTUATION);
    double value = 0;
    /* A long row of digits is too large for a number. */
    return span_trim(first, "0123456789").length == 0 || parse_cell(first, &value);
}

/* In a field such as "1,000", the comma could mark thousands or decimals. */
static bool may_group_thousands(span field) {
    return field.length >= 5 && field.text[field.length - 4] == ',' && field.text[0] != '0';
}

static astar_status read_separated_row(map_reader *reader) {
    field_reader fields = astar_fields_of(reader->lines.line);
    astar_status status = ASTAR_OK;
    const span row = span_trim(reader->lines.line, " \t");
    if (reader->height == 0 && numbers_are_costs(reader) && row.length > 0 &&
        is_one_of(row.text[row.length - 1], ",;")) {
        note(&reader->options, "empty cells at the end of a row are left out; for walls there, "
                               "write nan (pandas: na_rep)");
    }
    for (span field; status == ASTAR_OK && astar_fields_next(&fields, &field);) {
        status = numbers_are_costs(reader) && !is_one_of(fields.separator, ";\t") &&
                         may_group_thousands(field)
                     ? MALFORMED_AT(reader, field.text,
                                    "the comma in '%.*s' could mark decimals or thousands; write a "
                                    "point, or nothing",
                                    QUOTED(field))
                     : astar_matrix_add_number(reader, field);
    }
    return status;
}

static astar_status read_digit_row(map_reader *reader) {
    const span row = span_trim(reader->lines.line, " \t");
    astar_status status = ASTAR_OK;
    for (size_t i = 0; status == ASTAR_OK && i < row.length; i++) {
        status = astar_matrix_add_number(reader, (span){row.text + i, 1});
    }
    return status;
}

/* By default, pandas numbers the columns and the rows. This spots such a run of 0, 1, 2.
 */
static bool counts_up_from_zero(const map_reader *reader, int32_t count, int32_t pitch) {
    for (int32_t i = 0; i < count; i++) {
        if (cell_read_at(reader, (size_t)i * (size_t)pitch) != i) {
            return false;
        }
    }
    return count >= 3 && !reader->has_costs_header;
}

astar_status astar_read_matrix(map_reader *reader) {
    const span first = span_trim(reader->lines.line, " \t");
    const bool unseparated = !reader->has_costs_header && reader->height == 0 && first.length > 1 &&
                             span_trim(first, "0123456789").length == 0;
    if (unseparated && numbers_are_costs(reader) && first.length <= 3 &&
        span_trim(first, "01").length > 0) {
        return MALFORMED_AT(reader, first.text,
                            "'%.*s' could be one cost or several; put a comma after each cell",
                            QUOTED(first));
    }
    if (unseparated && numbers_are_costs(reader) && span_trim(first, "01").length > 0) {
        note(&reader->options,
             "read each digit as a cell; if a line is one cost, put a comma after it");
    }
    astar_status status = ASTAR_OK;
    while (status == ASTAR_OK && has_line(reader)) {
        status = unseparated ? read_digit_row(reader) : read_separated_row(reader);
        if (status == ASTAR_OK) {
            status = astar_rows_end(reader);
        }
        if (status == ASTAR_OK) {
            status = astar_rows_next_line(reader);
        }
    }
    if (status == ASTAR_OK && counts_up_from_zero(reader, reader->height, reader->width)) {
        note(&reader->options, "read the first column, 0 1 2 and so on, as cells; remove it if it "
                               "is an index (pandas: index=False)");
    }
    if (status == ASTAR_OK && counts_up_from_zero(reader, reader->width, 1)) {
        note(&reader->options, "read the first row, 0 1 2 and so on, as cells; remove it if it "
                               "numbers the columns");
    }
    return status;
}

astar_status astar_write_matrix(FILE *file, const map_output *output, astar_error *error) {
    (void)error;
    fputs(output->is_map ? "costs\n" : "", file);
    astar_write_numbers(file, output, ',', output->values.type == ASTAR_TYPE_UINT8 ? "0" : "inf");
    return ASTAR_OK;
}
