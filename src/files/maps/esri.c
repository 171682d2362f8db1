/* ESRI ASCII grids: keys and their values, then the cells, the top row first. */
#include "files/maps/map_reader.h"
#include "files/maps/raster.h"
#include "files/text/fields.h"

typedef enum esri_key {
    COLUMNS,
    ROWS,
    X_CORNER,
    Y_CORNER,
    X_CENTRE,
    Y_CENTRE,
    CELL_SIZE,
    CELL_WIDTH,
    CELL_HEIGHT,
    NO_DATA,
    KEY_COUNT
} esri_key;

static const char *const KEYS[KEY_COUNT] = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                            "xllcenter", "yllcenter",   "cellsize",  "dx",
                                            "dy",        "nodata_value"};

typedef struct esri_header {
    double values[KEY_COUNT];
    bool has[KEY_COUNT];
    grid_header grid;
} esri_header;

static esri_key key_of(span *rest) {
    const span word = span_take_word(rest, FIELD_PUNCTUATION);
    esri_key key = COLUMNS;
    while (key < KEY_COUNT && !span_is(word, KEYS[key])) {
        key++;
    }
    return key;
}

bool astar_starts_esri(const map_reader *reader) {
    span rest = reader->lines.line;
    double value = 0;
    const esri_key key = key_of(&rest);
    return key == NO_DATA ||
           (key < KEY_COUNT && parse_real(span_trim(rest, FIELD_PUNCTUATION), &value));
}

static astar_status read_keys(map_reader *reader, esri_header *header) {
    astar_status status = ASTAR_OK;
    while (status == ASTAR_OK && has_line(reader)) {
        span rest = reader->lines.line;
        const esri_key key = key_of(&rest);
        const span text = span_trim(rest, FIELD_PUNCTUATION);
        if (key == KEY_COUNT) {
            break;
        }
        double *const value = &header->values[key];
        const bool is_valid = key == NO_DATA ? astar_grid_header_set_no_data(&header->grid, text)
                                             : parse_number(text, value);
        if (!is_valid || header->has[key] || (key <= ROWS && *value != floor(*value))) {
            return MALFORMED_AT(reader, text.text, "'%s' takes one %snumber, once, not '%.*s'",
                                KEYS[key], key <= ROWS ? "whole " : "", QUOTED(text));
        }
        header->has[key] = true;
        status = astar_rows_next_line(reader);
    }
    return status;
}

static astar_status find_place(map_reader *reader, const esri_header *header,
                               astar_transform *transform) {
    const bool *const has = header->has;
    const double *const values = header->values;
    const double width = values[has[CELL_SIZE] ? CELL_SIZE : CELL_WIDTH];
    const double height = values[has[CELL_SIZE] ? CELL_SIZE : CELL_HEIGHT];
    if (!has[COLUMNS] || !has[ROWS] || has[X_CORNER] == has[X_CENTRE] ||
        has[Y_CORNER] == has[Y_CENTRE] ||
        !(MIN(width, height) > 1e-30 && MAX(width, height) < 1e30)) {
        return MALFORMED(reader->error, reader->lines.number, 0,
                         "an ESRI grid's header needs ncols, nrows, xllcorner or xllcenter, "
                         "yllcorner or yllcenter, and a cellsize above 0");
    }
    const double left = has[X_CORNER] ? values[X_CORNER] : values[X_CENTRE] - width / 2;
    const double bottom = has[Y_CORNER] ? values[Y_CORNER] : values[Y_CENTRE] - height / 2;
    *transform =
        (astar_transform){{left, bottom + values[ROWS] * height}, {width, 0}, {0, -height}};
    return ASTAR_OK;
}

astar_status astar_read_esri(map_reader *reader) {
    esri_header header = {.grid.multiplier = 1};
    reader->lines.splits_at_blanks = true;
    astar_status status = read_keys(reader, &header);
    status = status == ASTAR_OK ? find_place(reader, &header, &header.grid.transform) : status;
    header.grid.columns = header.values[COLUMNS];
    header.grid.rows = header.values[ROWS];
    return status == ASTAR_OK ? astar_read_grid_cells(reader, &header.grid) : status;
}

static void write_key(FILE *file, esri_key key, double value) {
    char text[NUMBER_SIZE];
    format_exactly(text, value, false);
    fprintf(file, "%s %s\n", key == NO_DATA ? "NODATA_value" : KEYS[key], text);
}

astar_status astar_write_esri(FILE *file, const map_output *output, astar_error *error) {
    const int32_t height = output->values.height;
    const astar_transform at = output->map->units != ASTAR_UNITS_NONE
                                   ? output->map->transform
                                   : (astar_transform){{0, height}, {1, 0}, {0, -1}};
    if (at.right.y != 0 || at.down.x != 0 || at.right.x < 0 || at.down.y > 0) {
        describe_fault(error, 0, 0,
                       "an ESRI grid cannot hold a turned or mirrored map; a .tif can");
        return ASTAR_ERROR_UNSUPPORTED;
    }
    write_key(file, COLUMNS, output->values.width);
    write_key(file, ROWS, height);
    write_key(file, X_CORNER, at.corner.x);
    write_key(file, Y_CORNER, at.corner.y + height * at.down.y);
    write_key(file, at.right.x == -at.down.y ? CELL_SIZE : CELL_WIDTH, at.right.x);
    if (at.right.x != -at.down.y) {
        write_key(file, CELL_HEIGHT, -at.down.y);
    }
    const double no_data = no_data_for(output);
    char text[NUMBER_SIZE];
    format_exactly(text, no_data, false);
    write_key(file, NO_DATA, no_data);
    astar_write_numbers(file, output, ' ', text);
    return ASTAR_OK;
}
