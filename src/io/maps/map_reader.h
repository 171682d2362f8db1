/* What the readers of the text formats share: the lines, and the rows read so far. */
#ifndef IO_MAPS_MAP_READER_H
#define IO_MAPS_MAP_READER_H

#include "io/text/lines.h"

/* What a character stands for: a cost from 0 to 255, or one of these. */
enum {
    NOT_A_CELL = -1,
    START_MARK = -2,
    GOAL_MARK = -3
};

typedef struct legend {
    int16_t meanings[256];
} legend;

typedef struct map_reader {
    line_reader lines;
    astar_read_options options;
    astar_error *error;
    legend terrain;  /* the characters that the options give a cost */
    bool says_costs; /* a first line of "costs" */
    bool noted_a_gap;
    astar_map extras; /* all of the map but its grid */
    uint8_t *costs;
    size_t count;
    size_t capacity;
    int32_t width; /* 0 until a header or the first row tells */
    int32_t height;
} map_reader;

/* An error at a character of the current line: (reader, character, format, ...). */
#define MALFORMED_AT(reader, character, ...)                                                       \
    MALFORMED((reader)->error, (reader)->lines.number, column_of(&(reader)->lines, character),     \
              __VA_ARGS__)

static inline bool has_line(const map_reader *reader) {
    return reader->lines.line.text != NULL;
}

/* Moves to the next line that is not an empty row. */
astar_status astar_rows_next_line(map_reader *reader);

astar_status astar_rows_add_cell(map_reader *reader, uint8_t cost);

/* Ends a row, which must be as wide as the others. */
astar_status astar_rows_end(map_reader *reader);

/* Adds a row of one character a cell, every `stride` characters. `cells` lists them in errors. */
astar_status astar_rows_add_characters(map_reader *reader, span row, size_t stride,
                                       const legend *key, const char *cells);

/* A legend in which `free_cells` and `walls`, in either case, are all there is, but for the
 * options' terrain. */
legend astar_legend_make(const map_reader *reader, const char *free_cells, const char *walls);

/* Fills `reader->terrain` from the options. */
astar_status astar_legend_parse_terrain(map_reader *reader);

/* Each format has a test of whether the current line starts it, and a reader from there on. */
bool astar_starts_movingai(span line);
astar_status astar_read_movingai(map_reader *reader);

bool astar_starts_nested_list(span line);
astar_status astar_read_nested_list(map_reader *reader);

bool astar_starts_matrix(const map_reader *reader);
astar_status astar_read_matrix(map_reader *reader);

bool astar_starts_ascii(const map_reader *reader);
astar_status astar_read_ascii(map_reader *reader);

/* Adds one number of a matrix or a list as a cell. */
astar_status astar_matrix_add_number(map_reader *reader, span field);

static inline bool numbers_are_costs(const map_reader *reader) {
    return reader->says_costs || reader->options.cells == ASTAR_CELLS_COSTS;
}

#endif
