/* ASCII maps: a character for each cell, perhaps with single spaces between. */
#include "io/maps/map_reader.h"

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
    for (size_t i = 0; i < row.length; i += stride) {
        if (key.meanings[(uint8_t)row.text[i]] == NOT_A_CELL) {
            return false;
        }
    }
    return true;
}

/* A row such as "2 3 4" could start an ASCII map or a matrix of costs. Only a later row can decide
 * which. */
static bool could_be_matrix(const map_reader *reader, span row) {
    return reader->options.terrain == NULL && is_spaced(row) && has_only(row, "0123456789 \t");
}

static astar_status continue_as_matrix(map_reader *reader, uint64_t first_line) {
    if (!numbers_are_costs(reader)) {
        return MALFORMED(reader->error, first_line, 1,
                         "a matrix of walls holds only 0 and 1; if these numbers are costs, add "
                         "`cells=costs`");
    }
    reader->has_numbers = true;
    return astar_read_matrix(reader);
}

astar_status astar_read_ascii(map_reader *reader) {
    const legend key = ascii_legend(reader);
    const uint64_t first_line = reader->lines.number;
    /* A map may be indented, but evenly: a space is never a cell. */
    const size_t indent =
        (size_t)(span_trim(reader->lines.line, " \t").text - reader->lines.line.text);
    bool undecided = could_be_matrix(reader, span_from(reader->lines.line, indent));
    astar_status status = ASTAR_OK;
    while (status == ASTAR_OK && has_line(reader)) {
        const span line = reader->lines.line;
        const size_t blanks = (size_t)(span_trim(line, " \t").text - line.text);
        const span row = span_from(line, MIN(blanks, indent));
        if (undecided && !astar_starts_ascii(reader) && astar_starts_matrix(reader)) {
            break;
        }
        undecided = undecided && could_be_matrix(reader, row);
        status = astar_rows_add_characters(reader, row, is_spaced(row) ? 2 : 1, &key, ASCII_CELLS);
        if (status == ASTAR_OK) {
            status = astar_rows_next_line(reader);
        }
    }
    if (status == ASTAR_OK && !undecided && reader->options.cells != ASTAR_CELLS_DEFAULT) {
        note(&reader->options, "`cells` has no effect on an ASCII map");
    }
    return status == ASTAR_OK && undecided ? continue_as_matrix(reader, first_line) : status;
}

astar_status astar_write_ascii(FILE *file, const map_output *output, astar_error *error) {
    return astar_write_characters(file, output, "", "#.23456789", error);
}
