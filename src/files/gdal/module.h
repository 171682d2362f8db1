/* What the module's files share. formats/gdal_module.h describes the functions of its table. */
#ifndef GDAL_MODULE_H
#define GDAL_MODULE_H

#include "base/report.h"
#include "files/formats/gdal_module.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <math.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#define DAMAGED "the file is damaged or truncated"

enum {
    SETTING_COUNT = 11,
    MEMORY_NAME_SIZE = 64
};

/* Every function of the table does its work between call_begin and call_end. In between, GDAL
 * cannot reach the network, and its errors are collected instead of printed. All of that holds for
 * this thread alone, because the program that loaded the module may use GDAL too. */
typedef struct gdal_call {
    astar_status status; /* of the first failure */
    astar_error *error;
    const char *context; /* the words before an error of GDAL's */
    char *old_settings[SETTING_COUNT];
    bool has_cut_text; /* a format had no room for all of one */
} gdal_call;

void call_begin(gdal_call *call, const char *context, astar_error *error);
astar_status call_end(gdal_call *call);

/* Records a failure, unless there was an earlier one. Returns false. */
PRINTF_LIKE(3, 4)
bool call_fail(gdal_call *call, astar_status status, const char *format, ...);

/* Records a failure unless `succeeded`, and returns whether the call has had none. */
bool call_check(gdal_call *call, bool succeeded);

/* The names of the drivers that read local files, ending with NULL. */
const char *const *local_drivers(void);

/* A name in GDAL's memory file system that is unique while `owner` exists. */
static inline void name_in_memory(char name[MEMORY_NAME_SIZE], const void *owner) {
    snprintf(name, MEMORY_NAME_SIZE, "/vsimem/astar%p", owner);
}

struct gdal_dataset {
    GDALDatasetH handle;
    GDALRasterBandH band; /* NULL for vector features */
    char *crs;
    char **files;
    char *wkt_column;                   /* NULL unless it is a table of shapes */
    char memory_name[MEMORY_NAME_SIZE]; /* empty unless the file is in memory */
};

/* files.c: opens a file, if it and all that it refers to are local and whole. */
GDALDatasetH open_local(gdal_call *call, gdal_file file, char *memory_name);

/* rasters.c: makes a raster in memory over the caller's cells. */
GDALDatasetH wrap_cells(const gdal_grid *grid, GDALDataType type, void *cells);
void set_place(GDALDatasetH handle, const gdal_grid *grid);

/* crs.c: the result is NULL after a failure. */
OGRSpatialReferenceH parse_crs(gdal_call *call, const char *text);
char *crs_as_wkt(OGRSpatialReferenceH crs);

/* shapes.c: brings lines and polygons from their own system to a grid's. */
typedef struct shape_projection {
    OGRCoordinateTransformationH of_points;
    OGRGeomTransformerH of_shapes;
    double full_turn;   /* of the shapes' system */
    OGREnvelope bounds; /* around the grid, in that system */
    OGRGeometryH box;   /* the same; NULL if the grid has no clear place there */
    double pieces;      /* An edge as long as the box is cut into so many. */
} shape_projection;

/* False after a failure. Free it either way. */
bool shape_projection_begin(gdal_call *call, shape_projection *made, OGRSpatialReferenceH source,
                            OGRSpatialReferenceH target, const gdal_grid *grid);
void shape_projection_free(shape_projection *made);

/* Gives the part of a shape that is near the grid, in the grid's system, or NULL. */
OGRGeometryH project_shape(const shape_projection *how, OGRGeometryH shape);

void shift_shape(OGRGeometryH geometry, double shift);

/* GDAL takes it for an error to release NULL. */
static inline void release_crs(OGRSpatialReferenceH crs) {
    if (crs != NULL) {
        OSRRelease(crs);
    }
}

/* 360 for degrees, and 400 for grads. */
static inline double full_turn_of(OGRSpatialReferenceH crs) {
    return round(1e3 * 2 * M_PI / OSRGetAngularUnits(crs, NULL)) / 1e3;
}

static inline bool has_driver(GDALDriverH driver, const char *name) {
    return driver != NULL && EQUAL(GDALGetDriverShortName(driver), name);
}

/* Before version 3.7, GDAL hands out signed bytes as unsigned, with this mark. */
static inline bool has_signed_bytes(GDALRasterBandH band) {
    const char *const type = GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
    return type != NULL && EQUAL(type, "SIGNEDBYTE");
}

static inline void to_geotransform(const astar_transform *from, double to[6]) {
    const double terms[6] = {from->corner.x, from->right.x, from->down.x,
                             from->corner.y, from->right.y, from->down.y};
    memcpy(to, terms, sizeof terms);
}

bool is_raster(const char *path);
astar_status open_dataset(gdal_file file, gdal_purpose purpose, int64_t band,
                          gdal_dataset **dataset, gdal_contents *contents, astar_error *error);
astar_status open_values(const gdal_grid *grid, double *values, gdal_dataset **dataset,
                         astar_error *error);
void close_dataset(gdal_dataset *dataset);
astar_status read_values(gdal_dataset *dataset, astar_rectangle area, double *values,
                         astar_error *error);
astar_status read_greys(gdal_dataset *dataset, astar_rectangle area, uint16_t *greys,
                        uint8_t *alpha, astar_error *error);
astar_status resample(gdal_dataset *dataset, const gdal_grid *onto, bool interpolates,
                      double *values, astar_error *error);
astar_status read_features(gdal_dataset *dataset, const gdal_grid *onto,
                           const astar_read_options *options, gdal_feature_visitor visitor,
                           astar_error *error);
astar_status describe_crs(const char *text, bool is_prj, const astar_allocator *memory,
                          gdal_crs *crs, astar_error *error);
bool is_same_crs(const char *one, const char *other);
astar_status create_projection(const char *from, const char *to, void **projection,
                               astar_error *error);
void project(void *projection, astar_position *positions, size_t count);
void destroy_projection(void *projection);
astar_status measure_rows(const gdal_grid *grid, astar_step_lengths *rows, astar_error *error);
bool measure_scale(const gdal_grid *grid, map_scale *scale);
astar_status write_geotiff(const gdal_output *output, FILE *file, astar_error *error);
astar_status convert_paths(const char *geojson, const char *crs, const char *layer,
                           const char *extension, gdal_file_visitor *visit, void *context,
                           astar_error *error);

#endif
