/* The cells of an ESRI or a GRASS grid: numbers from the top row on, in lines of any length. */
#include "files/maps/map_reader.h"

bool astar_grid_header_set_no_data(grid_header *header, span text) {
    header->has_no_data = parse_real(text, &header->no_data);
    const bool is_word = !header->has_no_data && text.length > 0 &&
                         text.length < sizeof header->no_data_word && !span_has(text, ' ') &&
                         !is_digit(text.text[text.length - 1]);
    for (size_t i = 0; is_word && i < text.length; i++) {
        header->no_data_word[i] = lower_case(text.text[i]);
    }
    return header->has_no_data || is_word;
}

/* A star is GRASS's no-data, even where the header does not say so. */
static bool parse_cell(const grid_header *header, const raster *cells, span word, double *value) {
    if (parse_real(word, value)) {
        *value = is_no_data(cells, *value) ? (double)NAN : *value * header->multiplier;
        return true;
    }
    *value = NAN;
    return span_is(word, "*") || span_is(word, header->no_data_word);
}

/* A window that ends above the last row ends the reading there, once it is clear what its numbers
 * mean. */
static astar_status read_values(map_reader *reader, const grid_header *header, raster *cells) {
    const raster no_data = {.has_no_data = header->has_no_data, .no_data = header->no_data};
    const long long columns = (long long)header->columns;
    const long long total = columns * (long long)header->rows;
    const long long wanted = columns * (cells->area.y + cells->area.height);
    long long count = 0;
    astar_status status = ASTAR_OK;
    while (status == ASTAR_OK && has_line(reader) &&
           (count < wanted || wanted == total || needs_survey(&cells->survey, &reader->options))) {
        span rest = reader->lines.line;
        for (span word; status == ASTAR_OK && (word = span_take_word(&rest, " \t;\"")).length > 0;
             count++) {
            double value = 0;
            if (!parse_cell(header, &no_data, word, &value)) {
                return MALFORMED_AT(reader, word.text, "'%.*s' is not a number", QUOTED(word));
            }
            if (!isnan(value) &&
                astar_lines_check_mark(&reader->lines, word, reader->error) != ASTAR_OK) {
                return ASTAR_ERROR_FORMAT;
            }
            if (count == total) {
                return MALFORMED_AT(reader, word.text,
                                    "the header says %lld cells, but the file has more", total);
            }
            status = raster_set(cells, count % columns, count / columns, value, reader->error);
        }
        status =
            status == ASTAR_OK ? astar_lines_next(&reader->lines, true, reader->error) : status;
    }
    return status == ASTAR_OK && count < wanted
               ? MALFORMED(reader->error, reader->lines.number, 0,
                           "the header says %lld cells, but the file ends after %lld", total, count)
               : status;
}

astar_status astar_read_grid_cells(map_reader *reader, const grid_header *header) {
    raster cells = {0};
    astar_status status = raster_allocate(&cells, &reader->options, &header->transform,
                                          header->columns, header->rows, reader->error);
    status = status == ASTAR_OK ? read_values(reader, header, &cells) : status;
    status = status == ASTAR_OK ? raster_to_map(&cells, &reader->options, &reader->table,
                                                &reader->made, reader->error)
                                : status;
    memory_free(&reader->lines.memory, cells.values);
    reader->used_terrain = numbers_are_classes(reader);
    if (status == ASTAR_OK) {
        astar_map_place(reader->made, ASTAR_UNITS_MAP,
                        window_transform(&header->transform, cells.area),
                        header->in_degrees ||
                            seems_in_degrees(header->transform, header->columns, header->rows));
    }
    return status;
}
