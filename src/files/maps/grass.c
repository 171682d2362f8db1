/* GRASS's ASCII grids, as r.out.ascii writes them: lines such as "north: 5200030", then the cells.
 * GDAL has a driver for them, but it reads their no-data, a star, as 0. */
#include "files/maps/map_reader.h"
#include "files/text/fields.h"

typedef enum grass_key {
    NORTH,
    SOUTH,
    EAST,
    WEST,
    ROWS,
    COLUMNS,
    MULTIPLIER,
    NO_DATA,
    TYPE,
    KEY_COUNT
} grass_key;

static const char *const KEYS[KEY_COUNT] = {"north", "south",      "east", "west", "rows",
                                            "cols",  "multiplier", "null", "type"};

/* Finds the current line's key, and the text after it. KEY_COUNT if it has none. */
static grass_key key_of(const map_reader *reader, span *value) {
    span rest = reader->lines.line;
    const span word = span_take_word(&rest, FIELD_PUNCTUATION ":");
    grass_key key = span_has(rest, ':') ? NORTH : KEY_COUNT;
    while (key < KEY_COUNT && !span_is(word, KEYS[key])) {
        key++;
    }
    *value = span_trim(rest, FIELD_PUNCTUATION ":");
    return key;
}

/* An edge is a number, or degrees, minutes and seconds, as in 45:30:15N. */
static bool parse_edge(span text, double *value, bool *in_degrees) {
    if (parse_number(text, value)) {
        return true;
    }
    span rest = span_trim(text, "NSEW");
    if (rest.length == 0 || rest.text != text.text || rest.length + 1 != text.length) {
        return false;
    }
    *value = 0;
    double unit = is_one_of(text.text[rest.length], "SW") ? -1 : 1;
    for (span word; (word = span_take_word(&rest, ":")).length > 0;) {
        double part = 0;
        if (!parse_number(word, &part)) {
            return false;
        }
        *value += part * unit;
        unit /= 60;
    }
    *in_degrees = true;
    return true;
}

/* A title above another kind of map may well be "Rows: 20", so it takes an edge to start a grid. */
bool astar_starts_grass(const map_reader *reader) {
    span text;
    double value = 0;
    bool in_degrees = false;
    return key_of(reader, &text) <= WEST && parse_edge(text, &value, &in_degrees);
}

static bool parse_value(grass_key key, span text, grid_header *header, double *value) {
    if (key <= WEST) {
        return parse_edge(text, value, &header->in_degrees);
    }
    if (key == NO_DATA) {
        return astar_grid_header_set_no_data(header, text);
    }
    return key == TYPE || (key == MULTIPLIER ? parse_number : parse_whole)(text, value);
}

astar_status astar_read_grass(map_reader *reader) {
    grid_header header = {0};
    double values[KEY_COUNT] = {NAN, NAN, NAN, NAN, NAN, NAN, [MULTIPLIER] = 1};
    reader->lines.splits_at_blanks = true;
    span text;
    for (grass_key key; has_line(reader) && (key = key_of(reader, &text)) < KEY_COUNT;) {
        const astar_status status =
            parse_value(key, text, &header, &values[key])
                ? astar_rows_next_line(reader)
                : MALFORMED_AT(reader, text.text, "'%s' cannot be '%.*s'", KEYS[key], QUOTED(text));
        if (status != ASTAR_OK) {
            return status;
        }
    }
    const double width = (values[EAST] - values[WEST]) / values[COLUMNS];
    const double height = (values[NORTH] - values[SOUTH]) / values[ROWS];
    if (!(width > 1e-30 && width < 1e30 && height > 1e-30 && height < 1e30)) {
        return MALFORMED(reader->error, reader->lines.number, 0,
                         "a GRASS grid's header needs a north above its south, an east beyond its "
                         "west, and then rows and cols");
    }
    header.columns = values[COLUMNS];
    header.rows = values[ROWS];
    header.multiplier = values[MULTIPLIER];
    header.transform = (astar_transform){{values[WEST], values[NORTH]}, {width, 0}, {0, -height}};
    return astar_read_grid_cells(reader, &header);
}
