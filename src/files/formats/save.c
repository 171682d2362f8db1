/* Saves what takes several files, or is only written by name: paths, and a raster's sidecars. */
#include "base/sidecars.h"
#include "files/formats/file_set.h"
#include "files/formats/rasters.h"

/* `endings` ends with NULL. */
static astar_status remove_stale(file_set *set, const char *const *endings, astar_status status) {
    for (; status == ASTAR_OK && *endings != NULL; endings++) {
        status = astar_file_set_add(set, *endings, NULL, 0);
    }
    return status;
}

static astar_status add_prj(file_set *set, const astar_map *map, const char *name) {
    const gdal_module *const gdal = astar_gdal_load("writing a .prj", set->error);
    gdal_crs crs = {0};
    astar_status status = gdal != NULL
                              ? gdal->describe_crs(name, false, &map->allocator, &crs, set->error)
                              : ASTAR_ERROR_UNSUPPORTED;
    if (status == ASTAR_OK && crs.prj == NULL) {
        describe_fault(set->error, 0, 0,
                       "a .prj cannot hold the map's coordinate system; a .tif can");
        status = ASTAR_ERROR_UNSUPPORTED;
    }
    status =
        status == ASTAR_OK ? astar_file_set_add(set, ".prj", crs.prj, strlen(crs.prj)) : status;
    memory_free(&map->allocator, crs.wkt);
    memory_free(&map->allocator, crs.prj);
    return status;
}

astar_status astar_formats_save_sidecars(const char *path, const astar_map *map,
                                         astar_error *error) {
    static const char *const stale[] = {"+.aux.xml", "+.msk", "+.ovr", NULL};
    astar_format format;
    if (!astar_format_of_name(path, &format) ||
        (format != ASTAR_FORMAT_ASC && format != ASTAR_FORMAT_TIFF)) {
        return ASTAR_OK;
    }
    char code[CRS_CODE_SIZE];
    const char *const crs = astar_gdal_grid_of(map, code).crs;
    file_set set = {.path = path, .error = error};
    const astar_status status =
        format == ASTAR_FORMAT_ASC && crs != NULL ? add_prj(&set, map, crs) : ASTAR_OK;
    return astar_file_set_finish(&set, remove_stale(&set, stale, status));
}

typedef struct vector_format {
    const char *extension;
    bool needs_crs;       /* it holds only longitude and latitude */
    const char *stale[8]; /* files that would describe the old paths */
} vector_format;

static const vector_format FORMATS[] = {{".geojson", false, {NULL}},
                                        {".gpkg", false, {"+-wal", "+-shm", "+-journal"}},
                                        {".shp", false, {".prj", ".qpj", ".qix", ".sbn", ".sbx"}},
                                        {".kml", true, {NULL}},
                                        {".gpx", true, {NULL}}};

/* The main file keeps the letter case of the name that it was given. */
static astar_status add_file(void *context, const char *extension, const void *bytes, size_t size) {
    file_set *const set = context;
    const bool is_main = span_is(span_of(extension_of(set->path)), extension);
    return astar_file_set_add(set, is_main ? "+" : extension, bytes, size);
}

/* A layer is named after its file. GeoPackage keeps names that start with "gpkg" to itself. */
static void name_layer(char layer[PATH_SIZE], const char *path) {
    const char *const slash = strrchr(path, '/');
    sidecar_name(layer, slash != NULL ? slash + 1 : path, "");
    if (!is_letter(layer[0]) || !span_is_utf8(span_of(layer)) ||
        span_starts_with(span_of(layer), "gpkg") || span_starts_with(span_of(layer), "sqlite_")) {
        snprintf(layer, PATH_SIZE, "paths");
    }
}

astar_status astar_formats_save_paths(const char *path, const astar_map *map, const char *geojson,
                                      astar_error *error) {
    const vector_format *format = FORMATS;
    while (format < FORMATS + COUNT_OF(FORMATS) &&
           !span_is(span_of(extension_of(path)), format->extension)) {
        format++;
    }
    if (format == FORMATS + COUNT_OF(FORMATS)) {
        describe_fault(
            error, 0, 0,
            "paths are written to a name that ends in .gpkg, .shp, .geojson, .kml or .gpx");
        return ASTAR_ERROR_ARGUMENT;
    }
    char code[CRS_CODE_SIZE];
    const char *const crs = map != NULL ? astar_gdal_grid_of(map, code).crs : NULL;
    if (format->needs_crs && crs == NULL) {
        describe_fault(error, 0, 0,
                       "%s holds longitude and latitude, but the paths have no coordinate system "
                       "to turn into those; use .gpkg, .shp or .geojson",
                       format->extension);
        return ASTAR_ERROR_UNSUPPORTED;
    }
    /* GeoJSON is in WGS 84 (RFC 7946), unless there is no system to turn into that. */
    const bool is_ready = format == FORMATS && crs == NULL;
    describe_fault(error, 0, 0, "%s", "");
    const gdal_module *const gdal =
        is_ready ? NULL : astar_gdal_load("writing this kind of file", error);
    if (!is_ready && gdal == NULL) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    if (geojson == NULL) {
        return ASTAR_OK;
    }
    char layer[PATH_SIZE];
    name_layer(layer, path);
    file_set set = {.path = path, .error = error};
    const astar_status status =
        is_ready
            ? astar_file_set_add(&set, "+", geojson, strlen(geojson))
            : gdal->convert_paths(geojson, crs, layer, format->extension, add_file, &set, error);
    return astar_file_set_finish(&set, remove_stale(&set, format->stale, status));
}
