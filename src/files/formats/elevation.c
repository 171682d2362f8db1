/* Reads the heights of a map's cells. */
#include "files/formats/overlay.h"

static astar_status read_any(input *from, const char *path, overlay *laid, astar_error *error) {
    if (astar_refuse_foreign_file(from, error) != ASTAR_OK) {
        return ASTAR_ERROR_FORMAT;
    }
    if (!astar_overlay_needs_gdal(from, path, laid->map)) {
        return astar_overlay_read(from, path, NULL, laid, error);
    }
    gdal_input file;
    astar_status status = astar_gdal_open(from, path, GDAL_FOR_NUMBERS, &file, error);
    status = status == ASTAR_OK ? astar_overlay_read(from, path, &file, laid, error) : status;
    astar_gdal_close(from, &file);
    return status;
}

static astar_status check_cover(const overlay *laid, const astar_read_options *options,
                                astar_error *error) {
    const astar_grid *const grid = laid->map->grid;
    const size_t count = (size_t)astar_grid_width(grid) * (size_t)astar_grid_height(grid);
    size_t first = 0;
    while (first < count && isnan(laid->values[first])) {
        first++;
    }
    if (first == count) {
        return MALFORMED(error, 0, 0,
                         "it does not overlap the map, or has only no-data there; check the "
                         "coordinate systems of both");
    }
    if (laid->is_resampled) {
        note(options, "its cells are not the map's, so it is resampled (bilinear)");
    }
    return ASTAR_OK;
}

astar_status astar_convert_heights(double *heights, double stated, double wanted,
                                   const astar_grid *grid, const astar_read_options *options,
                                   astar_error *error) {
    const double by_unit = stated != 0 ? stated / wanted : 1;
    const double factor = options->z_factor != 0 ? options->z_factor : by_unit;
    if (!isfinite(factor)) {
        return MALFORMED(error, 0, 0,
                         "the unit of its heights, or of its cells, is no known length; give "
                         "`z-factor`, which turns the heights into the map's unit of length");
    }
    const size_t count = (size_t)astar_grid_width(grid) * (size_t)astar_grid_height(grid);
    for (size_t i = 0; factor != 1 && i < count; i++) {
        heights[i] *= factor;
    }
    return ASTAR_OK;
}

/* A map without a place counts in cells, which are as large as those of the heights' own raster. */
static astar_status convert(const overlay *laid, const astar_read_options *options,
                            astar_error *error) {
    const bool takes_cells = laid->map->units == ASTAR_UNITS_NONE && laid->cell_metres != 0;
    return astar_convert_heights(
        laid->values,
        takes_cells && laid->value_metres == 0 ? laid->unit_metres : laid->value_metres,
        takes_cells ? laid->cell_metres : laid->map->unit_metres, laid->map->grid, options, error);
}

astar_status astar_elevation_read(astar_source source, const char *path, const astar_map *map,
                                  const astar_read_options *options, double *heights,
                                  astar_error *error) {
    astar_read_options given =
        options != NULL ? *options : (astar_read_options)ASTAR_READ_OPTIONS_INIT;
    if (map == NULL || heights == NULL) {
        return failed(error, ASTAR_ERROR_ARGUMENT);
    }
    const astar_read_options used = options_for_overlay(&given);
    overlay laid = {.map = map, .window = given.window};
    laid.values = heights;
    opened_source opened;
    if (source_open(&opened, source, path, &used, error) != ASTAR_OK) {
        return ASTAR_ERROR_IO;
    }
    input *const from = astar_input_create(opened.source, &used);
    astar_status status =
        from != NULL ? read_any(from, path, &laid, error) : failed(error, ASTAR_ERROR_MEMORY);
    astar_input_destroy(from);
    source_close(&opened);
    status = status == ASTAR_OK ? check_cover(&laid, &used, error) : status;
    return status == ASTAR_OK ? convert(&laid, &given, error) : status;
}
