/* Reading and writing text maps, and reading queries. A reader goes by content, not by a file's
 * name, and does not depend on the locale. docs/formats.md describes the files. */
#ifndef ASTAR_IO_H
#define ASTAR_IO_H

#include "astar/grid.h"
#include "astar/robot.h"
#include "astar/search.h"

#include <stddef.h>
#include <stdio.h>

/* Why reading failed. The message may quote the input, so escape it before showing it. Messages
 * and notes name an option as `name` or `name=value`, in backquotes. */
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

/* What the numbers of a matrix or a raster mean, or the greys of an image. */
typedef enum astar_cells {
    ASTAR_CELLS_DEFAULT, /* whatever is usual for the format */
    ASTAR_CELLS_WALLS,   /* 0 is free, 1 a wall */
    ASTAR_CELLS_COSTS,   /* a number above 0 is a cost; any other, or none, is a wall */
    ASTAR_CELLS_COSTMAP  /* a Nav2 costmap, raw or as an occupancy grid */
} astar_cells;

typedef enum astar_units {
    ASTAR_UNITS_NONE, /* none are stated */
    ASTAR_UNITS_CELLS,
    ASTAR_UNITS_METRES,
    ASTAR_UNITS_MAP /* a raster's own */
} astar_units;

/* Their name in results: NULL for none, and past the last one. */
ASTAR_API const char *astar_units_name(astar_units units);

/* How to read. Start from ASTAR_READ_OPTIONS_INIT: later versions append fields. */
typedef struct astar_read_options {
    size_t size;
    astar_cells cells;
    const char *terrain;  /* costs by character, such as "S=3,W=8,T=wall"; may be NULL */
    bool unknown_is_free; /* on ROS maps and costmaps */
    void (*note)(void *context, const char *message); /* gets warnings; may be NULL */
    void *note_context;
    const astar_allocator *allocator;
    bool has_threshold; /* in a bare image, a grey below `threshold` is a wall; else below 128 */
    uint8_t threshold;
    void (*progress)(void *context, double share_done); /* of decoding; it gets `note_context` */
} astar_read_options;

#define ASTAR_READ_OPTIONS_INIT                                                                    \
    {                                                                                              \
        sizeof(astar_read_options), ASTAR_CELLS_DEFAULT, NULL, false, NULL, NULL, NULL, false, 0,  \
            NULL                                                                                   \
    }

/* The same as the macro. `size` is the struct's, as the caller knows it. */
ASTAR_API void astar_read_options_init(astar_read_options *options, size_t size);

/* A grid, and what else its file said. Only the library makes one: later versions append fields. */
typedef struct astar_map {
    astar_grid *grid;
    bool has_start; /* the file's S and G marks */
    bool has_goal;
    astar_point start;
    astar_point goal;
    bool has_frame; /* its place in the world, by the convention of ROS */
    astar_frame frame;
    uint8_t *unknown;  /* row by row, 1 for each cell of unknown space; NULL if there is none */
    char *image_path;  /* where a ROS map's image was found; else NULL */
    astar_units units; /* of `transform`; without any, the map has no place */
    astar_transform transform;
    int32_t epsg;           /* a raster's coordinate system; 0 if it names none */
    const char *distortion; /* why distances in its units would be wrong, and the cure; else NULL */
    uint8_t *kept_out; /* row by row, 1 for each cell that a keep-out area closed; may be NULL */
    struct astar_geo_keys *geo_keys; /* a GeoTIFF's, for writing another */
    astar_allocator allocator;
} astar_map;

/* Makes a map that owns `grid`. On failure it destroys the grid. */
ASTAR_API astar_status astar_map_create(astar_grid *grid, astar_map **map);

/* Frees a map with its grid. */
ASTAR_API void astar_map_destroy(astar_map *map);

/* Makes a map of numbers, read as a raster's are. `options` and `error` may be NULL, here and
 * below. */
ASTAR_API astar_status astar_map_from_array(const astar_array *values,
                                            const astar_read_options *options, astar_map **map,
                                            astar_error *error);

/* Gives a map a place in the world. */
ASTAR_API void astar_map_place(astar_map *map, astar_units units, astar_transform transform,
                               bool in_degrees);

/* Reads an ASCII map, a number matrix, a Moving AI map or an ESRI grid. astar_formats_read reads
 * binary files and ROS maps too. */
ASTAR_API astar_status astar_map_read(astar_source source, const astar_read_options *options,
                                      astar_map **map, astar_error *error);

/* The same, from the file at `path`. */
ASTAR_API astar_status astar_map_load(const char *path, const astar_read_options *options,
                                      astar_map **map, astar_error *error);

typedef enum astar_format {
    ASTAR_FORMAT_ASCII,
    ASTAR_FORMAT_MOVINGAI,
    ASTAR_FORMAT_CSV,
    ASTAR_FORMAT_ASC,
    ASTAR_FORMAT_NPY, /* these two need astar_formats_write */
    ASTAR_FORMAT_TIFF
} astar_format;

/* Finds the format that a file's extension stands for. */
ASTAR_API bool astar_format_of_name(const char *name, astar_format *format);

/* Writes a map so that its walls and costs read back the same; ASTAR_ERROR_UNSUPPORTED, with
 * nothing written, if the format cannot hold them. With `values`, such as a field's, it writes
 * those in the map's place instead; infinity, or -1 among whole numbers, is no value. */
ASTAR_API astar_status astar_map_write(FILE *file, astar_format format, const astar_map *map,
                                       const astar_array *values, astar_error *error);

/* Make walls of the cells that hold a point of a rectangle, or that a mask's walls cover. The mask
 * lies where its own place says if both have one; else it must have the map's size. */
ASTAR_API astar_status astar_map_keep_out(astar_map *map, const astar_transform *transform,
                                          astar_position corner, astar_position opposite);
ASTAR_API astar_status astar_map_keep_out_mask(astar_map *map, const astar_map *mask);

/* Below, `grid` is the map's own, or one derived from it. */

/* The map's mark for the start or the goal, else the grid's first or last free cell. */
ASTAR_API astar_point astar_map_default_end(const astar_map *map, const astar_grid *grid,
                                            bool is_goal);

/* Why an end is blocked, or two are not joined. */
typedef enum astar_cause {
    ASTAR_CAUSE_WALLS,
    ASTAR_CAUSE_UNKNOWN_SPACE,
    ASTAR_CAUSE_KEEP_OUT,
    ASTAR_CAUSE_UNIT,     /* its size or its costs: on the map itself there would be a way */
    ASTAR_CAUSE_MOVE_RULE /* there is a way with 8 neighbours and ASTAR_CUT_ALWAYS */
} astar_cause;

/* It also gives the nearest usable cell that no wall parts from the end, or -1,-1. */
ASTAR_API astar_cause astar_map_why_blocked(const astar_map *map, const astar_grid *grid,
                                            astar_point end, astar_point *usable);
ASTAR_API astar_cause astar_map_why_no_path(const astar_map *map, const astar_grid *grid,
                                            astar_point start, astar_point goal);

/* One query. Only the library makes one: later versions append fields. */
typedef struct astar_query {
    uint64_t line;
    astar_position from; /* as written: cells, or metres */
    astar_position to;
    const char *map; /* from a scenario, as are the fields below; NULL in a query list */
    int32_t map_width;
    int32_t map_height;
    double expected;   /* the published length; 0 between different cells means unreachable */
    double tolerance;  /* how far its rounding may have taken it from the true one */
    astar_units units; /* from a list's column of that name */
} astar_query;

/* Holds a result to a scenario's length. NULL if it is what its options promise; else words for how
 * it should stand to that length. */
ASTAR_API const char *astar_query_check(const astar_query *query, const astar_options *options,
                                        const astar_result *result);

/* Writes the paths at which to look for a scenario's map, one for each `attempt` from 0. False past
 * the last. */
ASTAR_API bool astar_scenario_map_path(const char *scenario, const char *map,
                                       const char *const *folders, size_t folder_count,
                                       size_t attempt, char *path, size_t size);

typedef struct astar_query_reader astar_query_reader;

/* Starts reading a Moving AI scenario or a query list. Of the options, `note` and `allocator` are
 * used. */
ASTAR_API astar_status astar_query_reader_create(astar_source source,
                                                 const astar_read_options *options,
                                                 astar_query_reader **reader);

/* The same for a list of points, one a line. Each comes as both ends of a query. */
ASTAR_API astar_status astar_point_reader_create(astar_source source,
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
