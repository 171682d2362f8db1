/* What the text formats share: the lines, and the rows read so far. */
#ifndef IO_MAPS_MAP_READER_H
#define IO_MAPS_MAP_READER_H

#include "base/number.h"
#include "files/maps/raster.h"
#include "files/text/lines.h"

/* What a character stands for: a cost from 0 to 255, or one of these. */
enum {
    NOT_A_CELL = -1,
    START_MARK = -2,
    GOAL_MARK = -3,
    REAL_COST = -4 /* one of `real_costs` */
};

typedef struct legend {
    int16_t meanings[256];
} legend;

typedef struct map_reader {
    line_reader lines;
    astar_read_options options;
    astar_error *error;
    terrain_table table;
    legend terrain;        /* the characters that the options give a cost */
    float real_costs[256]; /* by character */
    bool used_terrain;
    bool has_numbers;
    bool has_costs_header; /* a first line of "costs" */
    bool noted_a_gap;
    astar_map metadata;       /* the map's fields, except its grid */
    astar_map *made;          /* the result; some formats build it themselves */
    uint64_t word_title_line; /* the last title, if it was one word: it may really be a row */
    size_t word_title_length;
    size_t bad_row_width; /* that title's fields, if one is a number */
    uint8_t *costs;
    float *reals; /* replaces `costs` once a cost does not fit a byte */
    size_t real_capacity;
    double *values; /* under ASTAR_CELLS_VALUES, a matrix's numbers with all their digits */
    size_t value_capacity;
    size_t count;
    size_t capacity;
    int32_t width; /* 0 until the header or the first row is read */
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

astar_status astar_rows_add_cell(map_reader *reader, double cost);

static inline double cell_read_at(const map_reader *reader, size_t at) {
    if (reader->values != NULL) {
        return reader->values[at];
    }
    return reader->reals != NULL ? (double)reader->reals[at] : reader->costs[at];
}

/* Where numbers must be kept with all their digits, does so for those that have been read as costs.
 */
astar_status astar_rows_keep_values(map_reader *reader);

/* Raises the free cells' costs to the option `min_cost`. */
astar_status astar_rows_raise_costs(map_reader *reader);

/* Gives the rows so far another width. A row that grows is filled up with a cost. */
astar_status astar_rows_widen(map_reader *reader, int32_t width, double cost);

/* Ends a row, which must be as wide as the others. */
astar_status astar_rows_end(map_reader *reader);

/* Adds a row of one character a cell, every `stride` characters. `cells` lists them in errors. */
astar_status astar_rows_add_characters(map_reader *reader, span row, size_t stride,
                                       const legend *key, const char *cells);

/* Makes a legend of `free_cells` and `walls`, in either letter case, and of the characters in the
 * `terrain` option. */
legend astar_legend_make(const map_reader *reader, const char *free_cells, const char *walls);

/* Fills `reader->terrain` from its table. */
void astar_legend_take_terrain(map_reader *reader);

/* Each format has a test of whether the current line starts it, and a reader from there on. */
bool astar_starts_movingai(const map_reader *reader);
astar_status astar_read_movingai(map_reader *reader);

bool astar_starts_esri(const map_reader *reader);
astar_status astar_read_esri(map_reader *reader);

bool astar_starts_grass(const map_reader *reader);
astar_status astar_read_grass(map_reader *reader);

bool astar_starts_nested_list(const map_reader *reader);
astar_status astar_read_nested_list(map_reader *reader);

bool astar_starts_matrix(const map_reader *reader);
astar_status astar_read_matrix(map_reader *reader);
astar_status astar_read_digits(map_reader *reader); /* a matrix without separators */

bool astar_starts_ascii(const map_reader *reader);
astar_status astar_read_ascii(map_reader *reader);

/* The writers. Each is built on astar_write_numbers or astar_write_characters. */
astar_status astar_write_movingai(FILE *file, const map_output *output, astar_error *error);
astar_status astar_write_esri(FILE *file, const map_output *output, astar_error *error);
astar_status astar_write_matrix(FILE *file, const map_output *output, astar_error *error);
astar_status astar_write_ascii(FILE *file, const map_output *output, astar_error *error);

void astar_write_numbers(FILE *file, const map_output *output, char separator, const char *none);

/* `cells` has a character for each cost from 0 on. */
astar_status astar_write_characters(FILE *file, const map_output *output, const char *header,
                                    const char *cells, astar_error *error);

/* What the header of an ESRI or a GRASS grid says. */
typedef struct grid_header {
    double columns;
    double rows;
    astar_transform transform;
    bool in_degrees;
    bool has_no_data;
    double no_data;
    char no_data_word[32]; /* in lower case; empty if no-data is a number */
    double multiplier;
} grid_header;

/* Takes a header's no-data value, which may be a word such as "null" or "*". */
bool astar_grid_header_set_no_data(grid_header *header, span text);

/* Reads the cells that follow such a header, and makes the map. */
astar_status astar_read_grid_cells(map_reader *reader, const grid_header *header);

/* Adds one number of a matrix or a list as a cell. */
astar_status astar_matrix_add_number(map_reader *reader, span field);

/* Whether `terrain` gives the numbers their costs. */
static inline bool numbers_are_classes(const map_reader *reader) {
    return terrain_has_numbers(&reader->table) && reader->options.cells != ASTAR_CELLS_VALUES;
}

/* Whether they may be other than 0 and 1. */
static inline bool numbers_are_costs(const map_reader *reader) {
    return reader->has_costs_header || reader->options.cells >= ASTAR_CELLS_COSTS ||
           numbers_are_classes(reader);
}

static inline const char *blank_advice(const map_reader *reader) {
    return numbers_are_costs(reader)
               ? "every cell needs a number, so write nan for a wall (pandas: na_rep)"
               : "every cell needs a number: 0 is free, and 1 is a wall; among costs, write nan "
                 "for a wall (pandas: na_rep)";
}

static inline bool space_is_cell(const map_reader *reader) {
    return reader->terrain.meanings[' '] != NOT_A_CELL;
}

#endif
