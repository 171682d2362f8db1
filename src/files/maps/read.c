/* Detects a text map's format from its first line, after skipping any title. */
#include "files/maps/map_reader.h"
#include "files/text/fields.h"

#include <inttypes.h>

enum {
    MOST_TITLE_LINES = 20
};

static astar_status read_characters(map_reader *reader) {
    const astar_status status = astar_read_ascii(reader);
    if (status == ASTAR_OK && reader->word_title_length == (size_t)reader->width) {
        return MALFORMED(reader->error, reader->word_title_line, 1,
                         "that may be no title but a row of unknown cells; remove it, put an empty "
                         "line below it, or give its characters costs with `terrain`");
    }
    return status;
}

static astar_status read_numbers(map_reader *reader) {
    const astar_status status = astar_read_matrix(reader);
    return status == ASTAR_OK && reader->bad_row_width == (size_t)reader->width
               ? MALFORMED(reader->error, reader->word_title_line, 0,
                           "that is no title but a row with words among its numbers; mend it, or "
                           "remove it")
               : status;
}

static astar_status skip_title(map_reader *reader) {
    const span line = reader->lines.line;
    span rest = line;
    const span first = span_take_word(&rest, FIELD_PUNCTUATION "#");
    double version = 0;
    if (span_is(first, "version") && parse_number(span_trim(rest, FIELD_PUNCTUATION), &version)) {
        return MALFORMED_AT(reader, first.text,
                            "this is a scenario, not a map; run it with `batch`");
    }
    const uint64_t number = reader->word_title_line = reader->lines.number;
    size_t length = span_has(line, ' ') ? 0 : line.length;
    reader->bad_row_width = 0;
    field_reader fields = astar_fields_of(line);
    for (span field; astar_fields_next(&fields, &field);) {
        reader->bad_row_width++;
    }
    reader->bad_row_width *= astar_is_bad_row(line, reader->bad_row_width);
    if (span_is(first, "costs") && is_empty_row(rest)) {
        if (reader->options.cells == ASTAR_CELLS_WALLS) {
            return MALFORMED_AT(reader, first.text,
                                "the file says 'costs'; leave out `cells=walls`");
        }
        reader->has_costs_header = true;
        length = 0;
    } else {
        note(&reader->options, "skipped line %" PRIu64 " as a title: %.*s", number, QUOTED(line));
    }
    const astar_status status = astar_rows_next_line(reader);
    reader->word_title_length = reader->lines.number == number + 1 ? length : 0;
    return status;
}

/* A line such as ".5" or "2.3" could be a number or a row of an ASCII map. It is a row, unless
 * costs are expected. */
static bool is_ascii_map(const map_reader *reader) {
    const span line = span_trim(reader->lines.line, " \t");
    double value = 0;
    const bool is_one_cost = numbers_are_costs(reader) && span_has(line, '.') &&
                             is_digit(line.text[0]) && is_digit(line.text[line.length - 1]) &&
                             parse_number(line, &value);
    return astar_starts_ascii(reader) && !is_one_cost &&
           !(reader->has_costs_header && astar_starts_matrix(reader));
}

/* Recognises a matrix even when its first cell is bad, such as #DIV/0!. */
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

/* A line that starts none of these formats is a title, a matrix, or an ASCII map with an error. */
static const struct {
    bool (*starts)(const map_reader *reader);
    astar_status (*read)(map_reader *reader);
} FORMATS[] = {{astar_starts_movingai, astar_read_movingai},
               {astar_starts_esri, astar_read_esri},
               {astar_starts_grass, astar_read_grass},
               {is_ascii_map, read_characters},
               {astar_starts_nested_list, astar_read_nested_list}};

static astar_status read_rows(map_reader *reader) {
    astar_status status = astar_rows_next_line(reader);
    for (int32_t titles = 0; status == ASTAR_OK && has_line(reader); titles++) {
        const span line = reader->lines.line;
        for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
            if (FORMATS[i].starts(reader)) {
                return FORMATS[i].read(reader);
            }
        }
        if (lacks_only_first_field(line)) {
            return MALFORMED_AT(reader, line.text,
                                "an empty cell; %s; or if this column labels the rows, remove it "
                                "(pandas: index=False, header=False)",
                                blank_advice(reader));
        }
        const span bare = span_trim(line, FIELD_PUNCTUATION);
        const bool is_mask = span_starts_with(bare, "true") || span_starts_with(bare, "false");
        if (titles == MOST_TITLE_LINES || !astar_is_title(line) ||
            (is_mask && astar_starts_matrix(reader))) {
            return astar_starts_matrix(reader) || ends_in_number(line) ? read_numbers(reader)
                                                                       : read_characters(reader);
        }
        status = skip_title(reader);
    }
    return status;
}

static astar_array cells_read(const map_reader *reader) {
    if (reader->values != NULL) {
        return packed_array(reader->values, ASTAR_TYPE_DOUBLE, reader->width, reader->height);
    }
    return reader->reals != NULL
               ? packed_array(reader->reals, ASTAR_TYPE_FLOAT, reader->width, reader->height)
               : packed_array(reader->costs, ASTAR_TYPE_UINT8, reader->width, reader->height);
}

/* For rows whose cells are costs already, with 0 for a wall. */
static astar_status make_map_of_costs(map_reader *reader) {
    astar_status status = reader->options.min_cost > 0 ? astar_rows_raise_costs(reader) : ASTAR_OK;
    const astar_array cells = cells_read(reader);
    astar_grid *grid = NULL;
    status = status == ASTAR_OK ? astar_grid_from_array(&cells, reader->options.allocator, &grid)
                                : status;
    status = status == ASTAR_OK ? astar_map_create(grid, &reader->made) : status;
    if (status != ASTAR_OK) {
        return failed(reader->error, status);
    }
    reader->metadata.grid = grid;
    reader->metadata.allocator = reader->made->allocator;
    reader->metadata.unit_metres = 1;
    *reader->made = reader->metadata;
    return ASTAR_OK;
}

static astar_status make_map(map_reader *reader) {
    if (reader->height == 0) {
        return MALFORMED(reader->error, 0, 0, "there are no rows of cells in it");
    }
    astar_read_options options = without_window(&reader->options);
    const bool asks_for_numbers = options.cells >= ASTAR_CELLS_COSTS && !reader->has_costs_header;
    if (!reader->has_numbers ||
        !(asks_for_numbers || options.min_cost > 0 || reader->values != NULL)) {
        return make_map_of_costs(reader);
    }
    const astar_array cells = cells_read(reader);
    options.cells =
        asks_for_numbers || options.cells == ASTAR_CELLS_VALUES ? options.cells : ASTAR_CELLS_COSTS;
    reader->used_terrain |= numbers_are_classes(reader);
    return astar_map_from_numbers(&cells, (raster_survey){0}, &options, &reader->table,
                                  &reader->made, reader->error);
}

static void note_unused_options(const map_reader *reader) {
    const astar_read_options *const options = &reader->options;
    if (options->terrain != NULL && !reader->used_terrain) {
        note(options, "`terrain` has no effect: the map has none of its characters");
    }
    if (options->band > 0 && reader->made->units == ASTAR_UNITS_NONE) {
        note(options, "`band` has no effect: it is for a raster or an image");
    }
    if (options->has_threshold) {
        note(options, "`threshold` has no effect: it is for a bare image");
    }
    if (reader->has_costs_header && is_costmap(options->cells)) {
        note(options, "`cells` has no effect: the file says 'costs'");
    }
}

astar_status astar_map_read(astar_source source, const astar_read_options *options, astar_map **map,
                            astar_error *error) {
    *map = NULL;
    map_reader reader = {
        .lines.source = source, .options = ASTAR_READ_OPTIONS_INIT, .error = error};
    reader.options = options != NULL ? *options : reader.options;
    if (!float_holds(reader.options.min_cost)) {
        return failed(error, ASTAR_ERROR_ARGUMENT);
    }
    reader.lines.memory = memory_or_libc(reader.options.allocator);
    astar_status status = check_single_band(&reader.options, error);
    status =
        status == ASTAR_OK ? astar_terrain_read(&reader.options, &reader.table, error) : status;
    astar_legend_take_terrain(&reader);
    status = status == ASTAR_OK ? read_rows(&reader) : status;
    if (status == ASTAR_OK && reader.made == NULL) {
        status = make_map(&reader);
        status = status == ASTAR_OK ? crop_to_window(&reader.options, &reader.made, error) : status;
    }
    if (status == ASTAR_OK) {
        note_unused_options(&reader);
        note_window_origin(&reader.options, reader.made);
    }
    *map = reader.made;
    memory_free(&reader.lines.memory, reader.lines.buffer);
    memory_free(&reader.lines.memory, reader.costs);
    memory_free(&reader.lines.memory, reader.reals);
    memory_free(&reader.lines.memory, reader.values);
    memory_free(&reader.lines.memory, reader.table.entries);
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
