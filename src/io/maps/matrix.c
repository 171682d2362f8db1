/* Number matrices: a line for each row. */
#include "io/maps/map_reader.h"
#include "io/text/fields.h"

/* Python prints a mask as True and False. */
static bool parse_cell(span field, double *value) {
    if (span_is(field, "true") || span_is(field, "false")) {
        *value = span_is(field, "true");
        return true;
    }
    return parse_number(field, value);
}

astar_status astar_matrix_add_number(map_reader *reader, span field) {
    double value = 0;
    if (field.length == 0) {
        return MALFORMED_AT(reader, field.text, "an empty cell; every cell needs a number");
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
                                  "costs, add --cells costs",
                                  QUOTED(field));
    }
    if (value > 0 && (value > UINT8_MAX || value != floor(value))) {
        return MALFORMED_AT(
            reader, field.text,
            "'%.*s' is not a cost; use a whole number from 1 to 255, or 0 for a wall",
            QUOTED(field));
    }
    return astar_rows_add_cell(reader, (uint8_t)MAX(value, ASTAR_WALL));
}

bool astar_starts_matrix(const map_reader *reader) {
    span rest = reader->lines.line;
    const span first = span_take_word(&rest, FIELD_PUNCTUATION);
    double value = 0;
    /* A long row of digits is too large for a number. */
    return span_trim(first, "0123456789").length == 0 || parse_cell(first, &value);
}

static astar_status read_separated_row(map_reader *reader) {
    field_reader fields = astar_fields_of(reader->lines.line);
    astar_status status = ASTAR_OK;
    for (span field; status == ASTAR_OK && astar_fields_next(&fields, &field);) {
        status = astar_matrix_add_number(reader, field);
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

/* pandas writes its columns' numbers above the rows, unless told not to. */
static bool counts_up_from_zero(const map_reader *reader) {
    for (int32_t x = 0; x < reader->width; x++) {
        if (reader->costs[x] != x) {
            return false;
        }
    }
    return reader->width >= 3;
}

astar_status astar_read_matrix(map_reader *reader) {
    const span first = span_trim(reader->lines.line, " \t");
    const bool unseparated = !reader->says_costs && reader->height == 0 && first.length > 1 &&
                             span_trim(first, "0123456789").length == 0;
    if (unseparated && numbers_are_costs(reader) && first.length <= 3 &&
        span_trim(first, "01").length > 0) {
        return MALFORMED_AT(reader, first.text,
                            "'%.*s' could be one cost or several; put a comma after each cell",
                            QUOTED(first));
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
    if (status == ASTAR_OK && !reader->says_costs && counts_up_from_zero(reader)) {
        note(&reader->options, "read the first row, 0 1 2 and so on, as cells; remove it if it "
                               "numbers the columns");
    }
    return status;
}
