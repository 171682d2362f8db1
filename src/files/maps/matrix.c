/* Number matrices: a line for each row. */
#include "base/array.h"
#include "files/maps/map_reader.h"
#include "files/text/fields.h"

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

/* A tile editor writes -1 for an empty cell. As costs, such numbers would turn the map inside out.
 */
static astar_status refuse_other_number(map_reader *reader, span field) {
    const uint64_t line = reader->lines.number;
    const uint64_t column = column_of(&reader->lines, field.text);
    char number[48];
    snprintf(number, sizeof number, "%.*s", QUOTED(field));
    bool has_tiles = false;
    bool has_fractions = false;
    do {
        span rest = reader->lines.line;
        for (span word; (word = span_take_word(&rest, FIELD_PUNCTUATION "[]")).length > 0;) {
            has_tiles |= span_is(word, "-1");
            has_fractions |= span_has(word, '.');
        }
    } while (!has_tiles && !has_fractions && reader->lines.number < line + ASTAR_MAX_SIDE &&
             astar_lines_next(&reader->lines, true, NULL) == ASTAR_OK && has_line(reader));
    return MALFORMED(reader->error, line, column, "'%s' is neither 0 (free) nor 1 (wall); %s",
                     number,
                     has_tiles && !has_fractions
                         ? "if these are tiles and -1 is empty, add `terrain=-1=1,*=wall`; or if "
                           "-1 is a wall among costs, begin the file with the line 'costs'"
                         : "if these numbers are costs, add `cells=costs`; if they are classes or "
                           "tiles, give them costs with `terrain`");
}

astar_status astar_matrix_add_number(map_reader *reader, span field) {
    double value = 0;
    if (field.length == 0) {
        return MALFORMED_AT(reader, field.text, "an empty cell; %s", blank_advice(reader));
    }
    if (!parse_cell(field, &value)) {
        if (span_is(field, "...")) {
            return MALFORMED_AT(reader, field.text,
                                "NumPy left cells out at '...'; save the array with numpy.savetxt");
        }
        return MALFORMED_AT(reader, field.text, "'%.*s' is not a number, in ASCII or UTF-8 text",
                            QUOTED(field));
    }
    if (astar_lines_check_mark(&reader->lines, field, reader->error) != ASTAR_OK) {
        return ASTAR_ERROR_FORMAT;
    }
    if (!numbers_are_costs(reader)) {
        return value == 0 || value == 1
                   ? astar_rows_add_cell(reader, value == 0 ? ASTAR_FREE : ASTAR_WALL)
                   : refuse_other_number(reader, field);
    }
    if (reader->options.cells == ASTAR_CELLS_VALUES || numbers_are_classes(reader)) {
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
    if (reader->height == 0 && numbers_are_costs(reader) && !reader->has_costs_header &&
        row.length > 0 && is_one_of(row.text[row.length - 1], ",;")) {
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

static astar_status read_rows(map_reader *reader, astar_status (*read_row)(map_reader *reader)) {
    astar_status status = ASTAR_OK;
    while (status == ASTAR_OK && has_line(reader)) {
        status = read_row(reader);
        status = status == ASTAR_OK ? astar_rows_end(reader) : status;
        status = status == ASTAR_OK ? astar_rows_next_line(reader) : status;
    }
    return status;
}

astar_status astar_read_digits(map_reader *reader) {
    return read_rows(reader, read_digit_row);
}

static bool is_digits(span row) {
    return row.length > 0 && span_trim(row, "0123456789").length == 0;
}

static double number_in_row(const map_reader *reader, size_t y) {
    double number = 0;
    for (size_t x = 0; x < (size_t)reader->width; x++) {
        number = 10 * number + cell_read_at(reader, y * (size_t)reader->width + x);
    }
    return number;
}

/* Turns the rows of digits so far into a single column of numbers. */
static astar_status join_digits(map_reader *reader) {
    const size_t height = (size_t)reader->height;
    double *const numbers = memory_take(&reader->lines.memory, height, sizeof *numbers);
    astar_status status = numbers != NULL ? ASTAR_OK : failed(reader->error, ASTAR_ERROR_MEMORY);
    for (size_t y = 0; status == ASTAR_OK && y < height; y++) {
        numbers[y] = number_in_row(reader, y);
    }
    reader->count = 0;
    reader->width = 1;
    for (reader->height = 0; status == ASTAR_OK && (size_t)reader->height < height;
         reader->height++) {
        status = (reader->values != NULL ? add_value
                                         : astar_rows_add_cell)(reader, numbers[reader->height]);
    }
    memory_free(&reader->lines.memory, numbers);
    return status;
}

/* A saved map of one column also has digits under the word "costs". It shows by lines of different
 * lengths, or by numbers that all fit a byte. */
static astar_status read_digits_or_column(map_reader *reader) {
    const size_t width = span_trim(reader->lines.line, " \t").length;
    astar_status status = ASTAR_OK;
    bool are_bytes = true;
    while (status == ASTAR_OK && has_line(reader) &&
           is_digits(span_trim(reader->lines.line, " \t")) &&
           span_trim(reader->lines.line, " \t").length == width) {
        status = read_digit_row(reader);
        status = status == ASTAR_OK ? astar_rows_end(reader) : status;
        are_bytes &= status == ASTAR_OK && width <= 3 &&
                     number_in_row(reader, (size_t)reader->height - 1) <= UINT8_MAX &&
                     span_trim(reader->lines.line, " \t").text[0] != '0';
        status = status == ASTAR_OK ? astar_rows_next_line(reader) : status;
    }
    if (status != ASTAR_OK || !(has_line(reader) || are_bytes)) {
        return status;
    }
    note(&reader->options, "read each line as one cost; if each digit is a cell, make the lines "
                           "equally long, with commas between the cells");
    status = join_digits(reader);
    return status == ASTAR_OK ? read_rows(reader, read_separated_row) : status;
}

astar_status astar_read_matrix(map_reader *reader) {
    enum {
        MOST_SAVED_DIGITS = 9
    };
    const span first = span_trim(reader->lines.line, " \t");
    const bool unseparated =
        has_line(reader) && reader->height == 0 && first.length > 1 && is_digits(first);
    if (unseparated && reader->has_costs_header && first.length <= MOST_SAVED_DIGITS) {
        return read_digits_or_column(reader);
    }
    if (unseparated && numbers_are_costs(reader) && first.length <= 3 &&
        span_trim(first, "01").length > 0) {
        return MALFORMED_AT(reader, first.text,
                            "'%.*s' could be one cost or several; put a comma after each cell",
                            QUOTED(first));
    }
    if (unseparated && numbers_are_costs(reader) && !reader->has_costs_header &&
        span_trim(first, "01").length > 0) {
        note(&reader->options,
             "read each digit as a cell; if a line is one cost, put a comma after it");
    }
    const astar_status status =
        read_rows(reader, unseparated ? read_digit_row : read_separated_row);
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
