/* Tells the text formats apart by their first line, past any title. */
#include "base/sized.h"
#include "io/maps/map_reader.h"
#include "io/text/fields.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_TITLE_LINES = 20
};

/* The last title, if it was one word: it may really be a row of unknown characters. */
typedef struct lone_word {
    uint64_t line;
    size_t length;
} lone_word;

static astar_status read_numbers(map_reader *reader, astar_status (*read)(map_reader *reader)) {
    if (reader->options.terrain != NULL) {
        note(&reader->options, "--terrain has no effect on a number matrix");
    }
    return read(reader);
}

static astar_status read_characters(map_reader *reader, lone_word title) {
    const astar_status status = astar_read_ascii(reader);
    if (status == ASTAR_OK && title.length == (size_t)reader->width) {
        return MALFORMED(reader->error, title.line, 1,
                         "that may be no title but a row of unknown cells; remove it, put an empty "
                         "line below it, or give its characters costs with --terrain");
    }
    return status;
}

static astar_status skip_title(map_reader *reader, lone_word *title) {
    const span line = reader->lines.line;
    span rest = line;
    const span first = span_take_word(&rest, FIELD_PUNCTUATION "#");
    double version = 0;
    if (span_is(first, "version") && parse_number(span_trim(rest, FIELD_PUNCTUATION), &version)) {
        return MALFORMED_AT(reader, first.text,
                            "this is a scenario, not a map; run it with astar batch");
    }
    *title = (lone_word){reader->lines.number, span_has(line, ' ') ? 0 : line.length};
    if (span_is(first, "costs") && is_empty_row(rest)) {
        if (reader->options.cells == ASTAR_CELLS_WALLS) {
            return MALFORMED_AT(reader, first.text,
                                "the file says 'costs'; leave out --cells walls");
        }
        reader->says_costs = true;
        title->length = 0;
    } else {
        note(&reader->options, "skipped line %" PRIu64 " as a title: %.*s", title->line,
             QUOTED(line));
    }
    const astar_status status = astar_rows_next_line(reader);
    title->length = reader->lines.number == title->line + 1 ? title->length : 0;
    return status;
}

/* Such as ".5" or "2.3": cells of an ASCII map, though they also spell a number. */
static bool is_ascii_map(const map_reader *reader) {
    return astar_starts_ascii(reader) && !(reader->says_costs && astar_starts_matrix(reader));
}

/* A matrix whose first cell is at fault, such as NaN, still has this. */
static bool ends_in_number(span line) {
    field_reader fields = astar_fields_of(line);
    size_t count = 0;
    span last = {0};
    for (span field; astar_fields_next(&fields, &field); count++) {
        last = field;
    }
    double value = 0;
    return count > 1 && (parse_number(last, &value) || astar_is_missing_number(last));
}

/* A table with row labels has a header over every column but the first. */
static bool lacks_only_first_field(span line) {
    field_reader fields = astar_fields_of(line);
    size_t count = 0;
    for (span field; astar_fields_next(&fields, &field); count++) {
        if ((field.length == 0) != (count == 0)) {
            return false;
        }
    }
    return count > 2 && fields.separator != '\t';
}

static astar_status read_rows(map_reader *reader) {
    astar_status status = astar_rows_next_line(reader);
    lone_word title = {0};
    for (int32_t titles = 0; status == ASTAR_OK && has_line(reader); titles++) {
        const span line = reader->lines.line;
        if (astar_starts_movingai(line)) {
            return astar_read_movingai(reader);
        }
        if (is_ascii_map(reader)) {
            return read_characters(reader, title);
        }
        if (astar_starts_nested_list(line)) {
            return read_numbers(reader, astar_read_nested_list);
        }
        if (lacks_only_first_field(line)) {
            return MALFORMED_AT(reader, line.text,
                                "an empty cell; if this column labels the rows, remove it (pandas: "
                                "index=False, header=False)");
        }
        const span bare = span_trim(line, FIELD_PUNCTUATION);
        const bool is_mask = span_starts_with(bare, "true") || span_starts_with(bare, "false");
        if (titles == MOST_TITLE_LINES || !astar_is_title(line) ||
            (is_mask && astar_starts_matrix(reader))) {
            const bool is_matrix = astar_starts_matrix(reader) || ends_in_number(line);
            return is_matrix ? read_numbers(reader, astar_read_matrix)
                             : read_characters(reader, title);
        }
        status = skip_title(reader, &title);
    }
    return status;
}

astar_status astar_map_create(astar_grid *grid, astar_map **map) {
    *map = calloc(1, sizeof **map);
    if (*map == NULL) {
        astar_grid_destroy(grid);
        return ASTAR_ERROR_MEMORY;
    }
    (*map)->grid = grid;
    return ASTAR_OK;
}

void astar_map_destroy(astar_map *map) {
    if (map != NULL) {
        astar_grid_destroy(map->grid);
        free(map->unknown);
        free(map->image_path);
        free(map);
    }
}

static astar_status make_map(map_reader *reader, astar_map **map) {
    if (reader->height == 0) {
        return MALFORMED(reader->error, 0, 0, "there are no rows of cells in it");
    }
    astar_status status =
        astar_grid_create(reader->width, reader->height, reader->costs, &reader->extras.grid);
    if (status == ASTAR_OK) {
        status = astar_map_create(reader->extras.grid, map);
    }
    if (status != ASTAR_OK) {
        return failed(reader->error, status);
    }
    **map = reader->extras;
    return ASTAR_OK;
}

astar_status astar_map_read(astar_source source, const astar_read_options *options, astar_map **map,
                            astar_error *error) {
    *map = NULL;
    map_reader reader = {
        .lines.source = source, .options = ASTAR_READ_OPTIONS_INIT, .error = error};
    if (!sized_copy(&reader.options, options)) {
        return failed(error, ASTAR_ERROR_ARGUMENT);
    }
    astar_status status = astar_legend_parse_terrain(&reader);
    if (status == ASTAR_OK) {
        status = read_rows(&reader);
    }
    if (status == ASTAR_OK) {
        status = make_map(&reader, map);
    }
    free(reader.lines.buffer);
    free(reader.costs);
    return status;
}

astar_status astar_map_load(const char *path, const astar_read_options *options, astar_map **map,
                            astar_error *error) {
    *map = NULL;
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        return failed(error, ASTAR_ERROR_IO);
    }
    const astar_status status = astar_map_read(astar_source_from_file(file), options, map, error);
    fclose(file);
    return status;
}
