/* Reading text maps and queries. A reader goes by content, not by a file's name, and does not
 * depend on the locale. docs/formats.md describes the files. */
#ifndef ASTAR_IO_H
#define ASTAR_IO_H

#include "astar/grid.h"
#include "astar/robot.h"

#include <stddef.h>
#include <stdio.h>

/* Why reading failed. The message may quote the input, so escape it before showing it. */
typedef struct astar_error {
    uint64_t line;   /* from 1; 0 where no line is at fault */
    uint64_t column; /* from 1, in bytes; 0 where the whole line is */
    char message[512];
} astar_error;

/* Where bytes come from. `read` returns how many it stored: 0 at the end, or -1 with errno set. It
 * may return fewer than `capacity` at any time. */
typedef struct astar_source {
    ptrdiff_t (*read)(void *context, void *buffer, size_t capacity);
    void *context;
} astar_source;

/* A source that reads an open file with fread. */
ASTAR_API astar_source astar_source_from_file(FILE *file);

/* What the numbers of a matrix mean. */
typedef enum astar_cells {
    ASTAR_CELLS_DEFAULT, /* walls, unless the first line says "costs" */
    ASTAR_CELLS_WALLS,   /* 0 is free, 1 a wall */
    ASTAR_CELLS_COSTS    /* 1 to 255 is a cost, 0 or less a wall */
} astar_cells;

/* How to read. Start from ASTAR_READ_OPTIONS_INIT: later versions append fields. */
typedef struct astar_read_options {
    size_t size;
    astar_cells cells;
    const char *terrain;  /* costs by character, such as "S=3,W=8,T=wall"; may be NULL */
    bool unknown_is_free; /* on ROS maps */
    void (*note)(void *context, const char *message); /* gets warnings; may be NULL */
    void *note_context;
} astar_read_options;

#define ASTAR_READ_OPTIONS_INIT                                                                    \
    { sizeof(astar_read_options), ASTAR_CELLS_DEFAULT, NULL, false, NULL, NULL }

/* A grid, and what else its file said. Only the library makes one: later versions append fields. */
typedef struct astar_map {
    astar_grid *grid;
    bool has_start; /* the file's S and G marks */
    bool has_goal;
    astar_point start;
    astar_point goal;
    bool has_frame; /* a ROS map's place in the world */
    astar_frame frame;
    uint8_t *unknown; /* row by row, 1 for each cell of unknown space; NULL if there is none */
    char *image_path; /* where a ROS map's image was found; else NULL */
} astar_map;

/* Makes a map that owns `grid`. On failure it destroys the grid. */
ASTAR_API astar_status astar_map_create(astar_grid *grid, astar_map **map);

/* Frees a map with its grid. */
ASTAR_API void astar_map_destroy(astar_map *map);

/* Reads an ASCII map, a number matrix or a Moving AI map. `options` and `error` may be NULL.
 * astar_formats_read reads images and ROS maps too. */
ASTAR_API astar_status astar_map_read(astar_source source, const astar_read_options *options,
                                      astar_map **map, astar_error *error);

/* The same, from the file at `path`. */
ASTAR_API astar_status astar_map_load(const char *path, const astar_read_options *options,
                                      astar_map **map, astar_error *error);

/* One query. Only the library makes one: later versions append fields. */
typedef struct astar_query {
    uint64_t line;
    astar_position from; /* as written: cells, or metres */
    astar_position to;
    const char *map; /* from a scenario, as are the fields below; NULL in a query list */
    int32_t map_width;
    int32_t map_height;
    double expected;  /* the published length; 0 between different cells means unreachable */
    double tolerance; /* how far its rounding may have taken it from the true one */
} astar_query;

typedef struct astar_query_reader astar_query_reader;

/* Starts reading a Moving AI scenario or a query list. Of the options, only `note` is used. */
ASTAR_API astar_status astar_query_reader_create(astar_source source,
                                                 const astar_read_options *options,
                                                 astar_query_reader **reader);

/* Frees a reader. It does not close the source. */
ASTAR_API void astar_query_reader_destroy(astar_query_reader *reader);

/* Gives the next query, which lasts until the next call, or NULL at the end. */
ASTAR_API astar_status astar_query_read(astar_query_reader *reader, const astar_query **query,
                                        astar_error *error);

/* The same, but it also gives NULL where it would have to call the source, which may block. */
ASTAR_API astar_status astar_query_read_buffered(astar_query_reader *reader,
                                                 const astar_query **query, astar_error *error);

#endif
