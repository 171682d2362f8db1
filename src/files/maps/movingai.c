/* Moving AI maps: a header with the size, then a character for each cell. */
#include "files/maps/map_reader.h"
#include "files/text/fields.h"

#include <inttypes.h>

bool astar_starts_movingai(const map_reader *reader) {
    span line = reader->lines.line;
    const span key = span_take_word(&line, FIELD_PUNCTUATION);
    const span value = span_trim(line, FIELD_PUNCTUATION);
    double side = 0;
    return (span_is(key, "type") && span_starts_with(value, "octile")) ||
           ((span_is(key, "height") || span_is(key, "width")) && parse_number(value, &side));
}

typedef struct header {
    double width;
    double height;
    bool is_complete;
} header;

static astar_status read_header_line(map_reader *reader, header *size) {
    span rest = reader->lines.line;
    const span key = span_take_word(&rest, FIELD_PUNCTUATION);
    const span value = span_trim(rest, FIELD_PUNCTUATION);
    if (span_is(key, "type")) {
        return span_is(value, "octile")
                   ? ASTAR_OK
                   : MALFORMED_AT(
                         reader, value.text,
                         "type '%.*s' is not supported; only 'octile' maps are plain grids",
                         QUOTED(value));
    }
    if (span_is(key, "width") || span_is(key, "height")) {
        double *const side = span_is(key, "width") ? &size->width : &size->height;
        return parse_whole(value, side) && *side >= 1
                   ? ASTAR_OK
                   : MALFORMED_AT(reader, value.text,
                                  "the %.*s must be a whole number from 1, not '%.*s'", QUOTED(key),
                                  QUOTED(value));
    }
    if (!span_is(key, "map") || value.length > 0 || size->width == 0 || size->height == 0) {
        return MALFORMED_AT(reader, key.text,
                            "expected the lines 'height H', 'width W' and 'map', not '%.*s'",
                            QUOTED(key));
    }
    size->is_complete = true;
    return ASTAR_OK;
}

static astar_status read_header(map_reader *reader, header *size) {
    while (!size->is_complete) {
        astar_status status = has_line(reader)
                                  ? read_header_line(reader, size)
                                  : MALFORMED(reader->error, reader->lines.number, 0,
                                              "the file ends before the header's line 'map'");
        if (status == ASTAR_OK && size->width > 0 && size->height > 0) {
            status = check_size(reader->error, reader->lines.number, size->width, size->height);
        }
        if (status == ASTAR_OK) {
            status = astar_rows_next_line(reader);
        }
        if (status != ASTAR_OK) {
            return status;
        }
    }
    return ASTAR_OK;
}

astar_status astar_read_movingai(map_reader *reader) {
    header size = {0};
    astar_status status = read_header(reader, &size);
    if (status != ASTAR_OK) {
        return status;
    }
    if (reader->options.cells != ASTAR_CELLS_DEFAULT) {
        note(&reader->options, "`cells` has no effect on a Moving AI map");
    }
    const legend key = astar_legend_make(reader, ".GS", "@OTW");
    const int32_t height = (int32_t)size.height;
    reader->width = (int32_t)size.width;
    while (status == ASTAR_OK && has_line(reader) && reader->height < height) {
        status = astar_rows_add_characters(reader, reader->lines.line, 1, &key, ". G S @ O T W");
        if (status == ASTAR_OK) {
            status = astar_rows_next_line(reader);
        }
    }
    if (status == ASTAR_OK && (has_line(reader) || reader->height < height)) {
        return MALFORMED(reader->error, reader->lines.number, 0,
                         "the header's height is %" PRId32 ", but the file has %s rows", height,
                         has_line(reader) ? "more" : "fewer");
    }
    return status;
}

astar_status astar_write_movingai(FILE *file, const map_output *output, astar_error *error) {
    char lines[64];
    snprintf(lines, sizeof lines, "type octile\nheight %" PRId32 "\nwidth %" PRId32 "\nmap\n",
             output->values.height, output->values.width);
    return astar_write_characters(file, output, lines, "@.", error);
}
