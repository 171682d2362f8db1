/* Maps of every kind, and other files of geography. It reads all that astar/io.h reads, NumPy
 * arrays, images and ROS maps. Through GDAL, it reads any local raster or vector file.
 *
 * This is a second library, astar::formats, because it depends on others. If it was built without
 * one of them, it refuses that kind of file with ASTAR_ERROR_UNSUPPORTED. */
#ifndef ASTAR_FORMATS_H
#define ASTAR_FORMATS_H

#include "astar/world.h"

/* Reads a map, and detects its format from its content. `path` is the source's file, or NULL. A
 * raster's sidecar files and a ROS map's image are looked for beside it. `options` and `error` may
 * be NULL, here and below. */
ASTAR_API astar_status astar_formats_read(astar_source source, const char *path,
                                          const astar_read_options *options, astar_map **map,
                                          astar_error *error);

/* The same, from the file at `path`. */
ASTAR_API astar_status astar_formats_load(const char *path, const astar_read_options *options,
                                          astar_map **map, astar_error *error);

/* As astar_map_write, in any format. */
ASTAR_API astar_status astar_formats_write(FILE *file, astar_format format, const astar_map *map,
                                           const astar_array *values, astar_error *error);

/* Call this when you write a map or values to `path`. It writes the .prj of an .asc, and removes
 * the sidecar files in which GDAL kept facts about an earlier raster of that name. */
ASTAR_API astar_status astar_formats_save_sidecars(const char *path, const astar_map *map,
                                                   astar_error *error);

/* Saves paths as .gpkg, .shp, .geojson, .kml or .gpx, by the file's extension. `geojson` is a
 * FeatureCollection of LineStrings in the coordinates of `map`, which may be NULL. After a failure,
 * all the old files are as they were. With a NULL `geojson`, it only checks that the format can be
 * written. After a success, `error` holds a note if the format has cut a text short, and is
 * otherwise empty. */
ASTAR_API astar_status astar_formats_save_paths(const char *path, const astar_map *map,
                                                const char *geojson, astar_error *error);

/* Gives a placed map a coordinate system, such as "EPSG:32633" or WKT. */
ASTAR_API astar_status astar_map_set_crs(astar_map *map, const char *crs, astar_error *error);

/* Reads a matrix or a raster of heights, and stores one for each of the map's cells, row by row,
 * with NaN for none. A raster on another grid is resampled, with a note. It is an error if no cell
 * gets a height. The heights are converted to the map's own unit of length. Of the options,
 * `z_factor`, `window`, `note`, `on_file`, `progress` and `allocator` are used. */
ASTAR_API astar_status astar_elevation_read(astar_source source, const char *path,
                                            const astar_map *map, const astar_read_options *options,
                                            double *heights, astar_error *error);

/* Whether two maps state coordinate systems that differ. */
ASTAR_API bool astar_map_crs_differs(const astar_map *map, const astar_map *other);

/* Turns positions in some coordinate system into a map's. One thread at a time may use it. */
typedef struct astar_projection astar_projection;

/* `crs` is a name such as "EPSG:4326", or WKT. The map must have a coordinate system. */
ASTAR_API astar_status astar_projection_create(const char *crs, const astar_map *map,
                                               astar_projection **projection, astar_error *error);
ASTAR_API void astar_projection_destroy(astar_projection *projection);

/* Turns one position. x is always the longitude or the easting. The result is infinite if the
 * position has no place in the map's system. */
ASTAR_API astar_position astar_project(astar_projection *projection, astar_position position);

/* The same, from the map's system to the other. */
ASTAR_API astar_position astar_project_back(astar_projection *projection, astar_position position);

typedef enum astar_feature_kind {
    ASTAR_FEATURE_POINT,  /* a vector file's point: a cell, and a position on the map */
    ASTAR_FEATURE_SHAPE,  /* cells that a line or a polygon touches */
    ASTAR_FEATURE_RASTER, /* cells that overlap a pixel which is neither 0 nor no-data */
    ASTAR_FEATURE_LISTED  /* a point in a text list: it has a position as written, and no cell */
} astar_feature_kind;

/* A feature, or a part of one. Only the library makes one. */
typedef struct astar_feature {
    astar_feature_kind kind;
    /* Its place in the file, from 0. In a raster each cell is a feature, and this is the first
     * cell's number. */
    uint64_t number;
    const char *id;        /* the attribute that the option `id` names; else NULL */
    astar_rectangle cells; /* a run of cells in one row */
    astar_position position;
    astar_units units; /* from a list's column of that name */
} astar_feature;

/* The feature lasts until this returns. Any status but ASTAR_OK stops the reading. */
typedef astar_status (*astar_feature_visitor)(void *context, const astar_feature *feature);

/* Reads a vector file, a raster or a list of points, and visits what lies on the map. Points come
 * first, in the file's order. A cell that several lines or polygons touch goes to the first of
 * them. The features are projected to the map's coordinate system. Those that are off the map are
 * skipped, with a note. A list needs no map; with a NULL `map`, any other file gives
 * ASTAR_ERROR_ARGUMENT. A CSV may hold shapes as WKT, and the path FILE:LAYER names one layer. Of
 * the options, `id`, `layer`, `crs`, `note`, `on_file`, `progress` and `allocator` are used. */
ASTAR_API astar_status astar_features_read(astar_source source, const char *path,
                                           const astar_map *map, const astar_read_options *options,
                                           astar_feature_visitor visit, void *context,
                                           astar_error *error);

/* The next three read files into a world's terms. Points in a text file are in the options' `crs`,
 * if there is one. */

/* Adds the cells of a file's features to a list. It is an error if none is on the map. */
ASTAR_API astar_status astar_ends_read(astar_ends *ends, const astar_world *world,
                                       astar_source source, const char *path,
                                       const astar_read_options *options, astar_error *error);

/* Closes the cells of a file's features or, with `is_mask`, those under a map's walls. If a mask
 * and the world's map both have coordinates, it lies where they say. Otherwise it needs that map's
 * size. */
ASTAR_API astar_status astar_world_read_keep_out(astar_world *world, astar_source source,
                                                 const char *path, bool is_mask,
                                                 const astar_read_options *options,
                                                 astar_error *error);

/* Adds the links of a file. See astar_links_read. */
ASTAR_API astar_status astar_world_read_links(astar_world *world, astar_source source,
                                              const char *path, const astar_read_options *options,
                                              astar_error *error);

#endif
