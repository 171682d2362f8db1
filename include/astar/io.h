/* Reading and writing text maps, and reading queries. A reader goes by content, not by a file's
 * name, and does not depend on the locale. docs/formats.md describes the files. */
#ifndef ASTAR_IO_H
#define ASTAR_IO_H

#include "astar/grid.h"
#include "astar/moves.h"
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

/* Where a function takes a source and a path, this has it open the path itself. */
static const astar_source ASTAR_FROM_PATH = {NULL, NULL};

/* A source that reads an open file with fread. */
ASTAR_API astar_source astar_source_from_file(FILE *file);

/* What the numbers of a matrix or a raster mean, or the greys of an image. */
typedef enum astar_cells {
    ASTAR_CELLS_DEFAULT, /* the format's own default */
    ASTAR_CELLS_WALLS,   /* 0 is free, 1 a wall */
    ASTAR_CELLS_COSTS,   /* a number above 0 is a cost; any other, or none, is a wall */
    ASTAR_CELLS_COSTMAP, /* a Nav2 costmap, in whichever of the next two scales it seems to be */
    ASTAR_CELLS_COSTMAP_RAW, /* from 0 to 255 */
    ASTAR_CELLS_OCCUPANCY,   /* from 0 to 100, and -1 for unknown space */
    ASTAR_CELLS_VALUES, /* any numbers, kept in the map's `values`; a cell without one is a wall */
    ASTAR_CELLS_HEIGHTS /* the same, converted to the map's unit of length */
} astar_cells;

typedef enum astar_units {
    ASTAR_UNITS_NONE, /* none are stated */
    ASTAR_UNITS_CELLS,
    ASTAR_UNITS_METRES,
    ASTAR_UNITS_MAP /* a raster's own */
} astar_units;

/* The name that results give these units. NULL for ASTAR_UNITS_NONE, or a value out of range. */
ASTAR_API const char *astar_units_name(astar_units units);

/* How to read. Start from ASTAR_READ_OPTIONS_INIT. */
typedef struct astar_read_options {
    astar_cells cells;
    /* Costs by character, as in "S=3,T=wall", or by number, as in "11=wall,41=2.5,*=1". "@FILE"
     * names a table of two columns. May be NULL. */
    const char *terrain;
    bool unknown_is_free;                             /* on ROS maps and costmaps */
    void (*note)(void *context, const char *message); /* gets warnings; may be NULL */
    void *note_context;
    const astar_allocator *allocator;
    bool has_threshold; /* in a bare image, a grey below `threshold` is a wall; else below 128 */
    uint8_t threshold;
    void (*progress)(void *context, double share_done); /* may be NULL; gets `note_context` */
    /* Two opposite corners of a rectangle, in the map's coordinates. Only the cells that it touches
     * are read. May be NULL. */
    const astar_position *window;
    const char *id; /* the column or attribute that names each point or feature; may be NULL */
    /* Gets the name of each other file that is read, such as a sidecar or a VRT's source. It may be
     * NULL, and gets `note_context`. */
    void (*on_file)(void *context, const char *path);
    double min_cost; /* costs from 0 up to this become this */
    int64_t band;    /* of a raster, from 1; 0 if it has only one */
    /* If x is a longitude, the globe's width, such as 360. The window may then be that far off.
     * astar_formats_read sets this by itself. */
    double full_turn;
    bool takes_fractions; /* where points are cells, they need not be whole numbers */
    double z_factor;   /* multiplies heights, in place of the unit that their file states; or 0 */
    const char *crs;   /* of the shapes in a text file; NULL for the map's */
    const char *layer; /* the only one of a vector file to read; may be NULL */
    /* The file's name, if it is a mask to keep out of. A placed raster of 0 and one other number
     * then has its walls at that number. */
    const char *mask;
} astar_read_options;

#define ASTAR_READ_OPTIONS_INIT                                                                    \
    {                                                                                              \
        ASTAR_CELLS_DEFAULT, NULL, false, NULL, NULL, NULL, false, 0, NULL, NULL, NULL, NULL, 0,   \
            0, 0, false, 0, NULL, NULL, NULL                                                       \
    }

/* A grid, and the other facts that its file gave. Only the library makes one. */
typedef struct astar_map {
    astar_grid *grid;
    bool has_start; /* the file's S and G marks */
    bool has_goal;
    astar_point start;
    astar_point goal;
    uint8_t *unknown;  /* row by row, 1 for each cell of unknown space; NULL if there is none */
    char *image_path;  /* where a ROS map's image was found; else NULL */
    astar_units units; /* of `transform`; without any, the map has no place */
    astar_transform transform;
    int32_t epsg;                        /* a raster's coordinate system; 0 if it names none */
    const struct astar_geodesy *geodesy; /* measures the ground; it comes with `crs` */
    astar_allocator allocator;
    char *crs; /* its coordinate system, as WKT; NULL if it names none */
    /* The numbers of a costmap, or those read under ASTAR_CELLS_VALUES, row by row, with NaN for
     * none. Otherwise NULL. */
    double *values;
    double value_metres; /* their unit in metres: 0 if none is stated, NaN if it is no length */
    astar_cells scale;   /* a costmap's: raw or occupancy; else ASTAR_CELLS_DEFAULT */
    double full_turn;    /* if x is a longitude, the globe's width, such as 360; else 0 */
    double unit_metres;  /* its own unit of length; 1 in degrees, and where none is stated */
} astar_map;

/* Makes a map that owns `grid`. On failure it destroys the grid. */
ASTAR_API astar_status astar_map_create(astar_grid *grid, astar_map **map);

/* Frees a map with its grid. */
ASTAR_API void astar_map_destroy(astar_map *map);

/* Makes a map from an array. The numbers mean what they would in a raster file. `options` and
 * `error` may be NULL, here and below. */
ASTAR_API astar_status astar_map_from_array(const astar_array *values,
                                            const astar_read_options *options, astar_map **map,
                                            astar_error *error);

/* Gives a map a place in the world. */
ASTAR_API void astar_map_place(astar_map *map, astar_units units, astar_transform transform,
                               bool in_degrees);

/* As astar_grid_set_moves, but the step lengths and the wrapping follow from the map's place, as
 * they do in a world. `moves` may be NULL. Of the options, it uses `note`. */
ASTAR_API astar_status astar_map_set_moves(astar_map *map, const astar_moves *moves,
                                           const astar_read_options *options, astar_error *error);

/* Finds the cell that holds a position in the map's coordinates. False if it is off the map. On a
 * raster, a border belongs to the cell that GDAL gives it to: usually the one to the east or south.
 * A longitude may be 360 degrees off. On any other map, this is astar_transform_cell. */
ASTAR_API bool astar_map_cell(const astar_map *map, astar_position position, astar_point *cell);

/* Keeps only the cells that a rectangle touches, in the map's coordinates. It replaces the map's
 * grid. An axis that is cut no longer wraps. ASTAR_ERROR_OFF_MAP if there are no such cells. */
ASTAR_API astar_status astar_map_crop(astar_map *map, astar_position corner,
                                      astar_position opposite, astar_error *error);

/* Reads an ASCII map, a number matrix, a Moving AI map, or an ESRI or GRASS grid.
 * astar_formats_read reads binary files and ROS maps too. */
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

/* Writes a map so that its walls and costs read back the same. If the format cannot hold them, it
 * writes nothing and returns ASTAR_ERROR_UNSUPPORTED. Given `values`, such as a field's costs, it
 * writes those instead, with the map's coordinates. Infinity means no value, as does -1 in an array
 * of whole numbers. */
ASTAR_API astar_status astar_map_write(FILE *file, astar_format format, const astar_map *map,
                                       const astar_array *values, astar_error *error);

/* Reads a table of slopes for astar_moves: rows of an angle in degrees and its factor. Free `rows`
 * with the options' allocator, or with `free` if they name none. */
ASTAR_API astar_status astar_slope_costs_read(astar_source source,
                                              const astar_read_options *options,
                                              astar_slope_cost **rows, size_t *count,
                                              astar_error *error);

/* The map's mark for the start or the goal, else the first or last free cell of `grid`, which is
 * the map's own or a world's. */
ASTAR_API astar_point astar_map_default_end(const astar_map *map, const astar_grid *grid,
                                            bool is_goal);

/* One query. Only the library makes one. */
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
    const char *id;    /* a point's name, from the column that the option `id` names; else NULL */
    double yaws[2];    /* from a list's columns from_yaw and to_yaw; NaN for none */
} astar_query;

/* Checks a result against a scenario's length. Returns NULL if the cost is what the options
 * promise. Otherwise it returns the words to put before the expected length, such as "exactly". */
ASTAR_API const char *astar_query_check(const astar_query *query, const astar_options *options,
                                        const astar_result *result);

/* Writes a path at which to look for a scenario's map. Call it with `attempt` 0, 1, 2 and so on,
 * until it returns false. */
ASTAR_API bool astar_scenario_map_path(const char *scenario, const char *map,
                                       const char *const *folders, size_t folder_count,
                                       size_t attempt, char *path, size_t size);

/* A row of a list of links, as it is written. */
typedef struct astar_link_row {
    uint64_t line;
    astar_position from;
    astar_position to;
    double cost; /* above 0, or ASTAR_WALL */
} astar_link_row;

/* Reads rows of x1,y1,x2,y2,cost, where the cost may be `wall`. It stops at a bad row, or when
 * `on_link` gives an error. Of the options, `note` and `allocator` are used. */
ASTAR_API astar_status astar_links_read(astar_source source, const astar_read_options *options,
                                        astar_status (*on_link)(void *context,
                                                                const astar_link_row *row),
                                        void *context, astar_error *error);

typedef struct astar_query_reader astar_query_reader;

/* Starts reading a Moving AI scenario or a query list. Of the options, `note` and `allocator` are
 * used. */
ASTAR_API astar_status astar_query_reader_create(astar_source source,
                                                 const astar_read_options *options,
                                                 astar_query_reader **reader);

/* The same for a list of points, one a line; it uses the option `id` too. Each point is returned as
 * a query that starts and ends there. */
ASTAR_API astar_status astar_point_reader_create(astar_source source,
                                                 const astar_read_options *options,
                                                 astar_query_reader **reader);

/* Frees a reader. It does not close the source. */
ASTAR_API void astar_query_reader_destroy(astar_query_reader *reader);

/* Gives the next query, which lasts until the next call, or NULL at the end. */
ASTAR_API astar_status astar_query_read(astar_query_reader *reader, const astar_query **query,
                                        astar_error *error);

/* The same, but it never calls the source, which could block. It gives NULL when no whole query is
 * buffered. */
ASTAR_API astar_status astar_query_read_buffered(astar_query_reader *reader,
                                                 const astar_query **query, astar_error *error);

#endif
