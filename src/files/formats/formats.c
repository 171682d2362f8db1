/* Detects a map's format, and hands the file to its reader or writer. */
#include "astar/formats.h"

#include "files/formats/image.h"
#include "files/formats/rasters.h"

static astar_status load_image(const astar_read_options *options, image *pixels,
                               astar_error *error) {
    FILE *const file = fopen(pixels->path, "rb");
    if (file == NULL) {
        return failed(error, ASTAR_ERROR_IO);
    }
    input *const from = astar_input_create(astar_source_from_file(file), options);
    const astar_status status =
        from != NULL ? astar_image_read(from, pixels, error) : failed(error, ASTAR_ERROR_MEMORY);
    astar_input_destroy(from);
    fclose(file);
    return status;
}

static astar_status read_ros(input *from, const char *path, ros_settings *settings, image *pixels,
                             astar_error *error) {
    if (from->error_number != 0) {
        return input_ended_early(from, error);
    }
    if (!from->at_end) {
        return MALFORMED(error, 0, 0, "a ROS map's YAML must be under 64 KiB");
    }
    astar_status status = astar_ros_parse(from, path, settings, &pixels->path, error);
    if (status == ASTAR_OK) {
        astar_error cause;
        status = load_image(from->options, pixels, &cause);
        if (status != ASTAR_OK) {
            describe_fault(error, 0, 0, "cannot read its 'image', %.300s: %.160s", pixels->path,
                           cause.message);
        }
    }
    return status;
}

static astar_status read_picture(input *from, const char *path, bool is_bare, astar_map **map,
                                 astar_error *error) {
    image pixels = {0};
    ros_settings settings = {0};
    astar_status status = is_bare ? astar_image_read(from, &pixels, error)
                                  : read_ros(from, path, &settings, &pixels, error);
    status = status == ASTAR_OK && is_bare ? check_single_band(from->options, error) : status;
    status = status == ASTAR_OK ? astar_map_from_image(&pixels, is_bare ? NULL : &settings,
                                                       from->options, map, error)
                                : status;
    status = status == ASTAR_OK ? crop_to_window(from->options, map, error) : status;
    if (status == ASTAR_OK) {
        (*map)->image_path = pixels.path;
        pixels.path = NULL;
    }
    if (status == ASTAR_OK && from->options->has_threshold &&
        (from->options->band > 0 || !is_bare || from->options->cells >= ASTAR_CELLS_COSTS)) {
        note(from->options, "`threshold` has no effect: it is for a bare image of walls and floor");
    }
    astar_image_free(&pixels, &from->memory);
    return status;
}

static astar_status read_text(input *from, const char *path, astar_map **map, astar_error *error) {
    const astar_read_options options =
        astar_options_for_window(from->options, NULL, astar_starts_text_grid(from) ? path : NULL);
    astar_status status = astar_map_read(astar_input_rest(from), &options, map, error);
    if (status == ASTAR_OK && path != NULL && (*map)->units == ASTAR_UNITS_MAP) {
        status = astar_read_prj(path, from->options, *map, error);
    }
    if (status != ASTAR_OK) {
        astar_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

/* With `band`, an image's channels are a raster's bands. A PNM of greys has just the one. */
static bool is_read_as_image(input *from) {
    return astar_starts_image(from) &&
           (from->options->band == 0 ||
            (input_buffered(from).text[0] == 'P' && input_buffered(from).text[1] != '6'));
}

astar_status astar_read_map(input *from, const char *path, astar_map **map, astar_error *error) {
    const astar_read_options *const options = from->options;
    astar_status status = astar_refuse_foreign_file(from, error);
    if (status != ASTAR_OK) {
        return status;
    }
    if (astar_input_starts_with(from, NPY_SIGNATURE, strlen(NPY_SIGNATURE))) {
        status = astar_read_npy(from, map, error);
        if (options->has_threshold) {
            note(options, "`threshold` has no effect: it is for a bare image");
        }
    } else if (is_read_as_image(from)) {
        status = read_picture(from, path, true, map, error);
    } else if (astar_starts_image(from) || astar_starts_gdal_file(from, path)) {
        status = astar_read_gdal_map(from, path, map, error);
    } else if (astar_starts_ros_yaml(from)) {
        status = read_picture(from, path, false, map, error);
    } else {
        return read_text(from, path, map, error);
    }
    if (status == ASTAR_OK) {
        note_window_origin(options, *map);
    }
    return status;
}

astar_status astar_formats_read(astar_source source, const char *path,
                                const astar_read_options *options, astar_map **map,
                                astar_error *error) {
    *map = NULL;
    astar_read_options full =
        options != NULL ? *options : (astar_read_options)ASTAR_READ_OPTIONS_INIT;
    const bool are_heights = full.cells == ASTAR_CELLS_HEIGHTS;
    full.cells = are_heights ? ASTAR_CELLS_VALUES : full.cells;
    opened_source opened;
    if (source_open(&opened, source, path, &full, error) != ASTAR_OK) {
        return ASTAR_ERROR_IO;
    }
    input *const from = astar_input_create(opened.source, &full);
    astar_status status =
        from != NULL ? astar_read_map(from, path, map, error) : failed(error, ASTAR_ERROR_MEMORY);
    astar_input_destroy(from);
    source_close(&opened);
    if (status == ASTAR_OK && are_heights) {
        status = (*map)->values != NULL
                     ? astar_convert_heights((*map)->values, (*map)->value_metres,
                                             (*map)->unit_metres, (*map)->grid, &full, error)
                     : MALFORMED(error, 0, 0, "it is not a matrix or a raster of heights");
    }
    if (status != ASTAR_OK) {
        astar_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

astar_status astar_formats_load(const char *path, const astar_read_options *options,
                                astar_map **map, astar_error *error) {
    return astar_formats_read(ASTAR_FROM_PATH, path, options, map, error);
}

astar_status astar_formats_write(FILE *file, astar_format format, const astar_map *map,
                                 const astar_array *values, astar_error *error) {
    if ((format != ASTAR_FORMAT_NPY && format != ASTAR_FORMAT_TIFF) ||
        (values != NULL && !array_is_valid(values))) {
        return astar_map_write(file, format, map, values, error);
    }
    const map_output output = output_of(map, values);
    const astar_status status =
        (format == ASTAR_FORMAT_NPY ? astar_write_npy : astar_write_tiff)(file, &output, error);
    return status == ASTAR_OK && ferror(file) ? failed(error, ASTAR_ERROR_IO) : status;
}
