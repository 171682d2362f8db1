/* Finds the cells that a file marks on a map. The file is a list of points, a vector file or a
 * raster. */
#include "base/sidecars.h"
#include "files/formats/image.h"
#include "files/formats/overlay.h"

typedef struct feature_job {
    input *from;
    const char *path;
    const astar_map *map;
    astar_feature_visitor visit;
    void *context;
    astar_error *error;
} feature_job;

static astar_status visit_part(const feature_job *job, const astar_feature *part) {
    const astar_status status = job->visit(job->context, part);
    return status == ASTAR_OK ? status : failed(job->error, status);
}

static astar_status read_list(const feature_job *job) {
    astar_query_reader *reader = NULL;
    astar_status status =
        astar_point_reader_create(astar_input_rest(job->from), job->from->options, &reader);
    status = status == ASTAR_OK ? status : failed(job->error, status);
    const astar_query *point = NULL;
    for (uint64_t number = 0;
         status == ASTAR_OK &&
         (status = astar_query_read(reader, &point, job->error)) == ASTAR_OK && point != NULL;
         number++) {
        status = visit_part(job, &(astar_feature){.kind = ASTAR_FEATURE_LISTED,
                                                  .number = number,
                                                  .id = point->id,
                                                  .position = point->from,
                                                  .units = point->units});
    }
    astar_query_reader_destroy(reader);
    return status;
}

/* `values` has a number for each cell of the map. */
static astar_status visit_marked_cells(const feature_job *job, const double *values) {
    const int32_t width = astar_grid_width(job->map->grid);
    astar_feature run = {.kind = ASTAR_FEATURE_RASTER};
    astar_status status = ASTAR_OK;
    for (int32_t y = 0; y < astar_grid_height(job->map->grid); y++, values += width) {
        for (int32_t x = 0; status == ASTAR_OK && x < width; x++) {
            const int32_t first = x;
            while (x < width && fabs(values[x]) > 0) {
                x++;
            }
            run.cells = (astar_rectangle){first, y, x - first, 1};
            status = x > first ? visit_part(job, &run) : ASTAR_OK;
            run.number += (uint64_t)run.cells.width;
        }
    }
    return status;
}

/* `file` is NULL for a format that is read without GDAL. */
static astar_status read_raster(const feature_job *job, const gdal_input *file) {
    const astar_grid *const grid = job->map->grid;
    const size_t count = (size_t)astar_grid_width(grid) * (size_t)astar_grid_height(grid);
    overlay laid = {.map = job->map,
                    .marks_overlaps = true,
                    .values = memory_take(&job->from->memory, count, sizeof(double))};
    astar_status status = laid.values != NULL
                              ? astar_overlay_read(job->from, job->path, file, &laid, job->error)
                              : failed(job->error, ASTAR_ERROR_MEMORY);
    status = status == ASTAR_OK ? visit_marked_cells(job, laid.values) : status;
    memory_free(&job->from->memory, laid.values);
    return status;
}

static astar_status refuse_layer(const feature_job *job) {
    return MALFORMED(job->error, 0, 0,
                     "only a vector file has layers, so there is none called '%.100s'",
                     job->from->options->layer);
}

static astar_status read_through_gdal(const feature_job *job) {
    char code[CRS_CODE_SIZE];
    const gdal_grid onto = astar_gdal_grid_of(job->map, code);
    gdal_input file;
    astar_status status =
        astar_gdal_open(job->from, job->path, GDAL_FOR_FEATURES, &file, job->error);
    if (status == ASTAR_OK && file.contents.has_features) {
        const gdal_feature_visitor visitor = {job->visit, job->context, job->map, astar_map_cell};
        status =
            file.gdal->read_features(file.dataset, &onto, job->from->options, visitor, job->error);
    } else if (status == ASTAR_OK) {
        status = job->from->options->layer != NULL ? refuse_layer(job) : read_raster(job, &file);
    }
    astar_gdal_close(job->from, &file);
    return status;
}

/* WKT, JSON or XML. A list of points may have a title, but hardly one that starts like these. */
static bool starts_vector_text(input *from, const char *path) {
    char column[WKT_NAME_SIZE];
    const span start = span_trim(input_buffered(from), " \t\r\n\x1E\xEF\xBB\xBF");
    const span extension = span_of(path != NULL ? extension_of(path) : "");
    return astar_find_wkt_column(from, column) || span_starts_with(start, "{") ||
           span_starts_with(start, "<") || span_is(extension, ".dxf") ||
           span_is(extension, ".mif") || span_is(extension, ".gmt") ||
           (span_is(extension, ".tab") && span_starts_with(start, "!table"));
}

/* An empty list of points is valid, but no file of these kinds has 0 bytes. */
static bool is_empty_but_no_list(const input *from, const char *path) {
    static const char *const extensions[] = {".asc", ".fgb", ".geojson", ".gpkg", ".gpx",
                                             ".img", ".kml", ".nc",      ".npy",  ".png",
                                             ".shp", ".tif", ".tiff",    ".vrt"};
    bool found = false;
    for (size_t i = 0; path != NULL && i < COUNT_OF(extensions); i++) {
        found |= span_is(span_of(extension_of(path)), extensions[i]);
    }
    return found && input_buffered(from).length == 0 && from->error_number == 0;
}

static astar_status read_any(const feature_job *job) {
    input *const from = job->from;
    if (astar_refuse_foreign_file(from, job->error) != ASTAR_OK) {
        return ASTAR_ERROR_FORMAT;
    }
    const bool is_array_or_image =
        astar_input_starts_with(from, NPY_SIGNATURE, strlen(NPY_SIGNATURE)) ||
        astar_starts_image(from);
    const bool is_for_gdal = astar_overlay_needs_gdal(from, job->path, job->map) ||
                             (!is_array_or_image && starts_vector_text(from, job->path));
    if (is_empty_but_no_list(from, job->path)) {
        return MALFORMED(job->error, 0, 0, "the file is empty, so it is damaged or truncated");
    }
    if (from->options->layer != NULL && !is_for_gdal) {
        return refuse_layer(job);
    }
    if (!is_array_or_image && !is_for_gdal && !astar_starts_text_grid(from) &&
        !astar_starts_ros_yaml(from)) {
        return read_list(job);
    }
    if (job->map == NULL) {
        describe_fault(job->error, 0, 0, "a raster or a vector file needs a map to lie on");
        return ASTAR_ERROR_ARGUMENT;
    }
    return is_for_gdal ? read_through_gdal(job) : read_raster(job, NULL);
}

astar_status astar_features_read(astar_source source, const char *path, const astar_map *map,
                                 const astar_read_options *options, astar_feature_visitor visit,
                                 void *context, astar_error *error) {
    astar_read_options given =
        options != NULL ? *options : (astar_read_options)ASTAR_READ_OPTIONS_INIT;
    if (visit == NULL) {
        return failed(error, ASTAR_ERROR_ARGUMENT);
    }
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%s", path != NULL ? path : "");
    opened_source opened;
    astar_status status = source_open(&opened, source, name, &given, error);
    /* A file whose own name has the colon comes first. */
    for (char *colon;
         status != ASTAR_OK && errno == ENOENT && (colon = strrchr(name, ':')) != NULL;) {
        *colon = '\0';
        given.layer = path + (colon - name) + 1;
        status = source_open(&opened, source, name, &given, error);
    }
    if (status != ASTAR_OK) {
        return status;
    }
    const astar_read_options used = options_for_overlay(&given);
    const feature_job job = {astar_input_create(opened.source, &used),
                             path != NULL ? name : NULL,
                             map,
                             visit,
                             context,
                             error};
    status = job.from != NULL ? read_any(&job) : failed(error, ASTAR_ERROR_MEMORY);
    astar_input_destroy(job.from);
    source_close(&opened);
    return status;
}
