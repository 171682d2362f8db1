/* A map's coordinate system, and projecting positions into it. */
#include "base/sidecars.h"
#include "files/formats/rasters.h"

enum {
    LONGEST_PRJ = 1 << 14
};

/* A map without a place is counted in cells, whose centres are at whole numbers. */
gdal_grid astar_gdal_grid_of(const astar_map *map, char code[CRS_CODE_SIZE]) {
    const bool has_place = map->units != ASTAR_UNITS_NONE;
    snprintf(code, CRS_CODE_SIZE, "EPSG:%d", (int)map->epsg);
    const char *const by_code = map->epsg != 0 ? code : NULL;
    return (gdal_grid){astar_grid_width(map->grid), astar_grid_height(map->grid), has_place,
                       has_place ? map->transform : (astar_transform){{-0.5, -0.5}, {1, 0}, {0, 1}},
                       map->crs != NULL ? map->crs : by_code};
}

static astar_status measure_rows(const astar_map *map, astar_step_lengths *rows,
                                 astar_error *error) {
    char code[CRS_CODE_SIZE];
    const gdal_grid grid = astar_gdal_grid_of(map, code);
    return astar_gdal_load("", NULL)->measure_rows(&grid, rows, error);
}

static bool measure_scale(const astar_map *map, map_scale *scale) {
    char code[CRS_CODE_SIZE];
    const gdal_grid grid = astar_gdal_grid_of(map, code);
    return astar_gdal_load("", NULL)->measure_scale(&grid, scale);
}

static const astar_geodesy GEODESY = {measure_rows, measure_scale};

static astar_status set_crs(astar_map *map, const char *text, bool is_prj, astar_error *error) {
    const gdal_module *const gdal = astar_gdal_load("a coordinate system", error);
    gdal_crs crs = {0};
    const astar_status status = gdal != NULL
                                    ? gdal->describe_crs(text, is_prj, &map->allocator, &crs, error)
                                    : ASTAR_ERROR_UNSUPPORTED;
    memory_free(&map->allocator, crs.prj);
    memory_free(&map->allocator, status == ASTAR_OK ? map->crs : crs.wkt);
    if (status == ASTAR_OK) {
        map->crs = crs.wkt;
        map->epsg = crs.epsg;
        map->geodesy = &GEODESY;
        map->full_turn = crs.full_turn;
        map->unit_metres = crs.unit_metres;
        map->value_metres = map->value_metres == 0 ? crs.height_metres : map->value_metres;
    }
    return status;
}

astar_status astar_map_set_crs(astar_map *map, const char *crs, astar_error *error) {
    if (map->units == ASTAR_UNITS_NONE || crs == NULL) {
        describe_fault(error, 0, 0, "a coordinate system needs a map that has a place");
        return ASTAR_ERROR_ARGUMENT;
    }
    return set_crs(map, crs, false, error);
}

astar_read_options astar_options_for_window(const astar_read_options *options, const char *crs,
                                            const char *path) {
    astar_read_options turned = *options;
    astar_grid *grid = NULL;
    astar_map *probe = NULL;
    const astar_array cell = packed_array(&(uint8_t){ASTAR_FREE}, ASTAR_TYPE_UINT8, 1, 1);
    if (options->window != NULL && (crs != NULL || path != NULL) &&
        astar_grid_from_array(&cell, options->allocator, &grid) == ASTAR_OK &&
        astar_map_create(grid, &probe) == ASTAR_OK) {
        /* Any failure is reported later, when the map itself gets its system. */
        if (crs != NULL) {
            set_crs(probe, crs, false, NULL);
        } else {
            astar_read_prj(path, &(astar_read_options)ASTAR_READ_OPTIONS_INIT, probe, NULL);
        }
        turned.full_turn = probe->full_turn;
    }
    astar_map_destroy(probe);
    return turned;
}

astar_status astar_read_prj(const char *path, const astar_read_options *options, astar_map *map,
                            astar_error *error) {
    char name[PATH_SIZE];
    sidecar_name(name, path, has_sidecar(path, ".prj") ? ".prj" : ".PRJ");
    FILE *const file = fopen(name, "rb");
    if (file == NULL) {
        return ASTAR_OK;
    }
    if (options->on_file != NULL) {
        options->on_file(options->note_context, name);
    }
    char bytes[LONGEST_PRJ + 1];
    const span text =
        span_trim((span){bytes, fread(bytes, 1, LONGEST_PRJ, file)}, " \t\r\n\xEF\xBB\xBF");
    fclose(file);
    bytes[text.text - bytes + (ptrdiff_t)text.length] = '\0';
    astar_error cause;
    const astar_status status = text.length > 0 ? set_crs(map, text.text, true, &cause) : ASTAR_OK;
    /* ArcInfo's old form states the unit of heights on a line of its own. */
    const char *const heights = strstr(text.text, "Zunits");
    const span unit = span_trim(span_of(heights != NULL ? heights + strlen("Zunits") : ""), " \t");
    if (span_starts_with(unit, "feet") || span_starts_with(unit, "meters")) {
        map->value_metres = span_starts_with(unit, "feet") ? 1200 / 3937.0 : 1;
    }
    if (status == ASTAR_OK || status == ASTAR_ERROR_MEMORY) {
        return status == ASTAR_OK ? status : failed(error, status);
    }
    if (status != ASTAR_ERROR_UNSUPPORTED) {
        return MALFORMED(error, 0, 0, "%.400s; mend or remove that file", cause.message);
    }
    /* Without GDAL the grid can still be used, but it must not pass degrees off as distances. */
    note(options, "its .prj is not read: %.400s", cause.message);
    const bool in_degrees =
        span_starts_with(text, "geog") || strstr(text.text, "GEOGRAPHIC") != NULL;
    if (in_degrees || span_starts_with(text, "projc")) {
        astar_map_place(map, ASTAR_UNITS_MAP, map->transform, in_degrees);
    }
    return ASTAR_OK;
}

bool astar_map_crs_differs(const astar_map *map, const astar_map *other) {
    char codes[2][CRS_CODE_SIZE];
    const char *const first = astar_gdal_grid_of(map, codes[0]).crs;
    const char *const second = astar_gdal_grid_of(other, codes[1]).crs;
    if (first == NULL || second == NULL || (map->epsg != 0 && map->epsg == other->epsg) ||
        strcmp(first, second) == 0) {
        return false;
    }
    const gdal_module *const gdal = astar_gdal_load("", NULL);
    return gdal == NULL || !gdal->is_same_crs(first, second);
}

struct astar_projection {
    const gdal_module *gdal;
    void *handles[2]; /* to the map's system, and back */
    astar_allocator memory;
};

astar_status astar_projection_create(const char *crs, const astar_map *map,
                                     astar_projection **projection, astar_error *error) {
    *projection = NULL;
    char code[CRS_CODE_SIZE];
    const char *const target = astar_gdal_grid_of(map, code).crs;
    astar_projection made = {astar_gdal_load("`crs`", error), {NULL, NULL}, map->allocator};
    if (made.gdal == NULL) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    if (crs == NULL || target == NULL) {
        describe_fault(error, 0, 0,
                       "the map names no coordinate system to turn `crs` into; assign it one, as "
                       "with: gdal_translate -a_srs EPSG:CODE IN OUT.tif");
        return ASTAR_ERROR_ARGUMENT;
    }
    *projection = memory_take(&made.memory, 1, sizeof made);
    if (*projection == NULL) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    astar_status status = made.gdal->create_projection(crs, target, &made.handles[0], error);
    status = status == ASTAR_OK ? made.gdal->create_projection(target, crs, &made.handles[1], error)
                                : status;
    **projection = made;
    if (status != ASTAR_OK) {
        astar_projection_destroy(*projection);
        *projection = NULL;
    }
    return status;
}

void astar_projection_destroy(astar_projection *projection) {
    if (projection != NULL) {
        const astar_allocator memory = projection->memory;
        projection->gdal->destroy_projection(projection->handles[0]);
        projection->gdal->destroy_projection(projection->handles[1]);
        memory_free(&memory, projection);
    }
}

astar_position astar_project(astar_projection *projection, astar_position position) {
    projection->gdal->project(projection->handles[0], &position, 1);
    return position;
}

astar_position astar_project_back(astar_projection *projection, astar_position position) {
    projection->gdal->project(projection->handles[1], &position, 1);
    return position;
}
