/* The interface to the GDAL module, which src/gdal builds.
 *
 * Linking GDAL would slow every start, so all that calls it is in a module that is loaded when a
 * file first needs it. The module exports one table of functions, and calls nothing in the
 * libraries. Any thread may use the table, but only one at a time may use a dataset or a
 * projection. A coordinate system (CRS) is passed as text in any form that GDAL knows. */
#ifndef FORMATS_GDAL_MODULE_H
#define FORMATS_GDAL_MODULE_H

#include "astar/formats.h"
#include "world/map/measure.h"

typedef struct gdal_dataset gdal_dataset;

/* A local file or, if `path` is NULL, a file's bytes. They must outlive the dataset. */
typedef struct gdal_file {
    const char *path;
    uint8_t *bytes;
    size_t size;
    const char *wkt_column; /* NULL unless it is a table of shapes */
} gdal_file;

typedef enum gdal_purpose {
    GDAL_FOR_MAP,     /* a raster of numbers, or else an image */
    GDAL_FOR_IMAGE,   /* an image, even if it has a place */
    GDAL_FOR_NUMBERS, /* a raster of numbers, even if it looks like an image */
    GDAL_FOR_FEATURES /* vector features, or else a raster of numbers */
} gdal_purpose;

/* Where a raster's cells lie. */
typedef struct gdal_grid {
    int32_t width;
    int32_t height;
    bool has_place;
    astar_transform transform;
    const char *crs; /* NULL if none is stated */
} gdal_grid;

/* What an open file holds. It lasts as long as the dataset. */
typedef struct gdal_contents {
    char **files;      /* all that make it up, ending with NULL; may be NULL */
    bool has_features; /* if so, the rest is not set */
    gdal_grid grid;
    double value_metres; /* the band's own unit, as in astar_map */
    bool is_image;
    bool has_alpha;
    uint32_t white; /* an image's brightest grey */
} gdal_contents;

/* The caller frees the two texts with the allocator that it gave. */
typedef struct gdal_crs {
    char *wkt;
    char *prj; /* ESRI's dialect, for a .prj file; NULL if it has no such form */
    int32_t epsg;
    double full_turn;     /* of longitude; 0 unless the system is geographic */
    double unit_metres;   /* 1 if it is geographic */
    double height_metres; /* 0 unless it has a vertical part */
} gdal_crs;

/* A raster to write. `get_row` stores one row in `type`. */
typedef struct gdal_output {
    gdal_grid grid;
    astar_type type;
    double no_data;
    void (*get_row)(const void *context, int32_t y, double no_data, void *row);
    const void *context;
} gdal_output;

typedef struct gdal_feature_visitor {
    astar_feature_visitor visit;
    void *context;
    const astar_map *map;
    bool (*find_cell)(const astar_map *map, astar_position position, astar_point *cell);
} gdal_feature_visitor;

/* Gets each of the files that make up a vector dataset. */
typedef astar_status gdal_file_visitor(void *context, const char *extension, const void *bytes,
                                       size_t size);

typedef struct gdal_module {
    /* These two show that the module was built with this library. */
    const char *version;
    size_t size;

    /* Whether GDAL knows a local file's format as one of rasters. */
    bool (*is_raster)(const char *path);
    /* Opens a file, and chooses a band from 1, or with 0 the only one. ASTAR_ERROR_UNSUPPORTED
     * means that GDAL does not know the format. */
    astar_status (*open)(gdal_file file, gdal_purpose purpose, int64_t band, gdal_dataset **dataset,
                         gdal_contents *contents, astar_error *error);
    /* Makes a dataset of numbers that are in memory, row by row, with NaN for no data. */
    astar_status (*open_values)(const gdal_grid *grid, double *values, gdal_dataset **dataset,
                                astar_error *error);
    void (*close)(gdal_dataset *dataset);

    /* Reads the band with its scale and offset applied. Masked cells and no-data are NaN. Reading
     * a few rows at a time from the top keeps little in memory. */
    astar_status (*read_values)(gdal_dataset *dataset, astar_rectangle area, double *values,
                                astar_error *error);
    /* `alpha` is NULL if the image has none. */
    astar_status (*read_greys)(gdal_dataset *dataset, astar_rectangle area, uint16_t *greys,
                               uint8_t *alpha, astar_error *error);
    /* Gives each cell of another grid the band's value at its centre, or NaN. That is the value of
     * the nearest cell or, if it `interpolates`, a bilinear mix of those around. */
    astar_status (*resample)(gdal_dataset *dataset, const gdal_grid *onto, bool interpolates,
                             double *values, astar_error *error);
    /* Visits each point on the grid, and then each run of cells that a line or a
     * polygon touches. */
    astar_status (*read_features)(gdal_dataset *dataset, const gdal_grid *onto,
                                  const astar_read_options *options, gdal_feature_visitor visitor,
                                  astar_error *error);

    /* `is_prj` says that the text is the contents of a .prj file. */
    astar_status (*describe_crs)(const char *text, bool is_prj, const astar_allocator *memory,
                                 gdal_crs *crs, astar_error *error);
    bool (*is_same_crs)(const char *one, const char *other);
    /* Positions have x (longitude) first. One that cannot be projected becomes infinite. */
    astar_status (*create_projection)(const char *from, const char *to, void **projection,
                                      astar_error *error);
    void (*project)(void *projection, astar_position *positions, size_t count);
    void (*destroy_projection)(void *projection);

    /* The geodesic steps from each row of an upright grid, in metres. */
    astar_status (*measure_rows)(const gdal_grid *grid, astar_step_lengths *rows,
                                 astar_error *error);
    /* False if the grid is not projected, or its scale cannot be found. */
    bool (*measure_scale)(const gdal_grid *grid, map_scale *scale);

    astar_status (*write_geotiff)(const gdal_output *output, FILE *file, astar_error *error);
    /* Converts GeoJSON lines in `crs` to the format that `extension` stands for. */
    astar_status (*convert_paths)(const char *geojson, const char *crs, const char *layer,
                                  const char *extension, gdal_file_visitor *visit, void *context,
                                  astar_error *error);
} gdal_module;

/* Loads the module. If it cannot, it returns NULL, and `error` says that `what` needs GDAL. */
const gdal_module *astar_gdal_load(const char *what, astar_error *error);

#endif
