/* Maps that GDAL reads and writes: rasters of costs, and images in TIFF and its other formats. */
#include "files/formats/image.h"
#include "files/formats/rasters.h"

enum {
    STRIP_CELLS = 1 << 19, /* how many are read at a time */
    SURVEY_CELLS =
        1 << 26 /* how many may be read outside a window, to tell what its numbers mean */
};

static astar_status read_cells(input *from, const gdal_input *file, raster *cells,
                               astar_rectangle area, astar_error *error) {
    const astar_read_options *const options = from->options;
    const int32_t rows = MIN(STRIP_CELLS / area.width, area.height);
    double *const values =
        memory_take(&from->memory, (size_t)rows * (size_t)area.width, sizeof *values);
    astar_status status = values != NULL ? ASTAR_OK : failed(error, ASTAR_ERROR_MEMORY);
    for (int32_t done = 0; status == ASTAR_OK && done < area.height; done += rows) {
        const astar_rectangle strip = {area.x, area.y + done, area.width,
                                       MIN(rows, area.height - done)};
        status = file->gdal->read_values(file->dataset, strip, values, error);
        const double *next = values;
        for (int32_t y = 0; y < strip.height; y++) {
            for (int32_t x = 0; status == ASTAR_OK && x < strip.width; x++) {
                status = raster_set(cells, strip.x + x, strip.y + y, *next++, error);
            }
        }
        if (options->progress != NULL) {
            options->progress(options->note_context, (double)done / area.height);
        }
    }
    memory_free(&from->memory, values);
    return status;
}

/* A window across the seam has two parts, at the file's two sides. */
static astar_status read_window(input *from, const gdal_input *file, raster *cells,
                                astar_error *error) {
    const astar_rectangle area = cells->area;
    const int32_t beyond = cells->seam > 0 ? area.x + area.width - cells->seam : 0;
    const astar_status status =
        read_cells(from, file, cells,
                   (astar_rectangle){area.x, area.y, area.width - beyond, area.height}, error);
    return status == ASTAR_OK && beyond > 0
               ? read_cells(from, file, cells, (astar_rectangle){0, area.y, beyond, area.height},
                            error)
               : status;
}

/* Takes strips from all over the file, until its numbers' meaning is settled. */
static astar_status survey_file(input *from, const gdal_input *file, raster *cells,
                                astar_error *error) {
    const gdal_grid *const grid = &file->contents.grid;
    const int32_t width = MIN(grid->width, STRIP_CELLS);
    const int32_t rows = STRIP_CELLS / width;
    const int64_t pitch = MAX(rows, (int64_t)grid->height / (SURVEY_CELLS / STRIP_CELLS));
    raster outside = {.survey = cells->survey};
    astar_status status = ASTAR_OK;
    for (int64_t y = 0;
         status == ASTAR_OK && y < grid->height && needs_survey(&outside.survey, from->options);
         y += pitch) {
        status = read_cells(
            from, file, &outside,
            (astar_rectangle){0, (int32_t)y, width, (int32_t)MIN(rows, grid->height - y)}, error);
    }
    cells->survey = outside.survey;
    return status;
}

astar_status astar_read_gdal_raster(input *from, const gdal_input *file, astar_map **map,
                                    astar_error *error) {
    const astar_read_options *const options = from->options;
    const gdal_grid *const grid = &file->contents.grid;
    const astar_read_options turned = astar_options_for_window(options, grid->crs, NULL);
    raster cells = {0};
    astar_status status =
        raster_allocate(&cells, &turned, grid->has_place ? &grid->transform : NULL, grid->width,
                        grid->height, error);
    status = status == ASTAR_OK ? read_window(from, file, &cells, error) : status;
    status = status == ASTAR_OK && options->window != NULL ? survey_file(from, file, &cells, error)
                                                           : status;
    status = status == ASTAR_OK ? raster_to_map(&cells, options, NULL, map, error) : status;
    memory_free(&from->memory, cells.values);
    if (status != ASTAR_OK) {
        return status;
    }
    (*map)->value_metres = file->contents.value_metres;
    if (options->has_threshold) {
        note(options, "`threshold` has no effect: it is for a bare image of walls and floor");
    }
    if (!grid->has_place) {
        note(options, "it has no place of its own, so it is counted in cells");
        return ASTAR_OK;
    }
    astar_map_place(*map, ASTAR_UNITS_MAP, window_transform(&grid->transform, cells.area),
                    seems_in_degrees(grid->transform, grid->width, grid->height));
    return grid->crs != NULL ? astar_map_set_crs(*map, grid->crs, error) : ASTAR_OK;
}

static astar_status read_pixels(input *from, const gdal_input *file,
                                const astar_read_options *options, image *pixels,
                                astar_error *error) {
    const gdal_contents *const contents = &file->contents;
    astar_rectangle area = {0};
    astar_status status =
        choose_window(options, NULL, contents->grid.width, contents->grid.height, &area, error);
    status = status == ASTAR_OK ? astar_image_allocate(from, pixels, area.width, area.height,
                                                       contents->has_alpha, error)
                                : status;
    pixels->white = contents->white;
    return status == ASTAR_OK
               ? file->gdal->read_greys(file->dataset, area, pixels->grey, pixels->alpha, error)
               : status;
}

astar_status astar_image_read_gdal(input *from, image *pixels, astar_error *error) {
    const astar_read_options whole = without_window(from->options);
    gdal_input file;
    astar_status status = astar_gdal_open(from, NULL, GDAL_FOR_IMAGE, &file, error);
    status = status == ASTAR_OK ? read_pixels(from, &file, &whole, pixels, error) : status;
    astar_gdal_close(from, &file);
    return status;
}

astar_status astar_read_gdal_map(input *from, const char *path, astar_map **map,
                                 astar_error *error) {
    gdal_input file;
    astar_status status = astar_gdal_open(from, path, GDAL_FOR_MAP, &file, error);
    if (status == ASTAR_OK && file.contents.is_image) {
        image pixels = {0};
        status = read_pixels(from, &file, from->options, &pixels, error);
        status = status == ASTAR_OK ? astar_map_from_image(&pixels, NULL, from->options, map, error)
                                    : status;
        astar_image_free(&pixels, &from->memory);
    } else if (status == ASTAR_OK) {
        status = astar_read_gdal_raster(from, &file, map, error);
    }
    astar_gdal_close(from, &file);
    if (status != ASTAR_OK) {
        astar_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

static void get_row(const void *output, int32_t y, double no_data, void *row) {
    output_row(output, y, no_data, row);
}

astar_status astar_write_tiff(FILE *file, const map_output *output, astar_error *error) {
    const gdal_module *const gdal = astar_gdal_load("writing TIFF", error);
    char code[CRS_CODE_SIZE];
    gdal_output tiff = {astar_gdal_grid_of(output->map, code), output_type(output),
                        no_data_for(output), get_row, output};
    tiff.grid.width = output->values.width;
    tiff.grid.height = output->values.height;
    return gdal != NULL ? gdal->write_geotiff(&tiff, file, error) : ASTAR_ERROR_UNSUPPORTED;
}
