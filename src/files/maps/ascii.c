/* ASCII maps: a character for each cell, perhaps with single spaces between. */
#include "files/maps/map_reader.h"

#define ASCII_CELLS ". # @ X 2-9 S G *"

static legend ascii_legend(const map_reader *reader) {
    legend key = astar_legend_make(reader, ".*", "#@X");
    static const char others[] = "23456789SsGg";
    static const int16_t meanings[] = {2, 3, 4,          5,          6,         7,
                                       8, 9, START_MARK, START_MARK, GOAL_MARK, GOAL_MARK};
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        int16_t *const meaning = &key.meanings[(uint8_t)others[i]];
        *meaning = (int16_t)(*meaning == NOT_A_CELL ? meanings[i] : *meaning);
    }
    return key;
}

static bool is_spaced(span row) {
    for (size_t i = 1; i < row.length; i += 2) {
        if (!is_blank(row.text[i])) {
            return false;
        }
    }
    return row.length > 1;
}

static bool has_only(span row, const char *characters) {
    return span_trim(row, characters).length == 0;
}

bool astar_starts_ascii(const map_reader *reader) {
    const legend key = ascii_legend(reader);
    const span row = span_trim(reader->lines.line, " \t");
    const size_t stride = is_spaced(row) ? 2 : 1;
    const terrain_table *const table = &reader->table;
    if (has_only(row, "0123456789 \t") && reader->height == 0 && !table->has_letters &&
        (table->needs_numbers || !isnan(table->other_cost))) {
        return false;
    }
    for (size_t i = 0; i < row.length; i += stride) {
        if (key.meanings[(uint8_t)row.text[i]] == NOT_A_CELL) {
            return false;
        }
    }
    return true;
}

/* A row such as "2 3 4" or "2583" could start an ASCII map or a matrix of costs. Only a later row
 * can decide which. */
static bool could_be_matrix(const map_reader *reader, span row) {
    return reader->options.terrain == NULL &&
           has_only(row, is_spaced(row) ? "0123456789 \t" : "0123456789");
}

static astar_status continue_as_matrix(map_reader *reader, uint64_t first_line,
                                       bool has_separators) {
    if (!numbers_are_costs(reader)) {
        return MALFORMED(
            reader->error, first_line, 1,
            "a matrix of walls holds only 0 and 1; if these numbers are costs, add `cells=costs`");
    }
    reader->has_numbers = true;
    const astar_status status = astar_rows_keep_values(reader);
    return status == ASTAR_OK ? (has_separators ? astar_read_matrix : astar_read_digits)(reader)
                              : status;
}

/* Where a space is a cell, so is each one at the ends of a line, and the longest line sets the
 * width. */
static astar_status read_with_spaces(map_reader *reader, const legend *key) {
    astar_status status = ASTAR_OK;
    while (status == ASTAR_OK && has_line(reader)) {
        const span row = {reader->lines.line.text, reader->lines.length_with_blanks};
        const int32_t width = (int32_t)MIN(
            reader->lines.line.length > (size_t)reader->width || reader->height == 0 ? row.length
                                                                                     : 0,
            INT32_MAX);
        status = astar_rows_widen(reader, MAX(width, reader->width), reader->real_costs[' ']);
        status = status == ASTAR_OK
                     ? astar_rows_add_characters(
                           reader, (span){row.text, MIN(row.length, (size_t)reader->width)}, 1, key,
                           ASCII_CELLS)
                     : status;
        status = status == ASTAR_OK ? astar_rows_next_line(reader) : status;
    }
    return status;
}

astar_status astar_read_ascii(map_reader *reader) {
    const legend key = ascii_legend(reader);
    if (space_is_cell(reader)) {
        return read_with_spaces(reader, &key);
    }
    const uint64_t first_line = reader->lines.number;
    /* A map may be indented, but evenly. */
    const size_t indent =
        (size_t)(span_trim(reader->lines.line, " \t").text - reader->lines.line.text);
    const bool has_separators = is_spaced(span_from(reader->lines.line, indent));
    bool undecided = could_be_matrix(reader, span_from(reader->lines.line, indent));
    astar_status status = ASTAR_OK;
    while (status == ASTAR_OK && has_line(reader)) {
        const span line = reader->lines.line;
        const size_t blanks = (size_t)(span_trim(line, " \t").text - line.text);
        const span row = span_from(line, MIN(blanks, indent));
        if (undecided && !astar_starts_ascii(reader) && astar_starts_matrix(reader)) {
            return continue_as_matrix(reader, first_line, has_separators || reader->width == 1);
        }
        undecided = undecided && could_be_matrix(reader, row);
        status = astar_rows_add_characters(reader, row, is_spaced(row) ? 2 : 1, &key, ASCII_CELLS);
        if (status == ASTAR_OK) {
            status = astar_rows_next_line(reader);
        }
    }
    if (status == ASTAR_OK && undecided && (has_separators || numbers_are_costs(reader))) {
        return continue_as_matrix(reader, first_line, true);
    }
    if (status == ASTAR_OK && reader->options.cells != ASTAR_CELLS_DEFAULT) {
        note(&reader->options, "`cells` has no effect on an ASCII map");
    }
    return status;
}

astar_status astar_write_ascii(FILE *file, const map_output *output, astar_error *error) {
    return astar_write_characters(file, output, "", "#.23456789", error);
}
