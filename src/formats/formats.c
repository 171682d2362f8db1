/* Tells images and ROS maps from the text formats. */
#include "astar/formats.h"

#include "base/sized.h"
#include "formats/image.h"

#include <stdlib.h>

/* One key could be a title's word, so it takes "image" or two of them. */
static bool starts_ros_yaml(input *from) {
    static const char *const keys[] = {"resolution", "origin",      "negate",
                                       "mode",       "free_thresh", "occupied_thresh"};
    /* A Moving AI header must be able to refuse a map at once, on a pipe too. */
    while (!span_starts_with(input_buffered(from), "type octile") &&
           astar_input_look_further(from)) {
    }
    span rest = input_buffered(from);
    size_t found = 0;
    for (span line; found < 2 && (line = span_take_word(&rest, "\r\n")).length > 0;) {
        const bool has_colon = span_has(line, ':');
        const span key = span_take_word(&line, " \t:{\"'\xEF\xBB\xBF");
        found += has_colon && span_is(key, "image") ? 2 : 0;
        for (size_t i = 0; has_colon && i < COUNT_OF(keys); i++) {
            found += span_is(key, keys[i]);
        }
    }
    return found >= 2;
}

static astar_status load_image(image *pixels, astar_error *error) {
    FILE *const file = fopen(pixels->path, "rb");
    if (file == NULL) {
        return failed(error, ASTAR_ERROR_IO);
    }
    input *const from = astar_input_create(astar_source_from_file(file));
    const astar_status status =
        from != NULL ? astar_image_read(from, pixels, error) : failed(error, ASTAR_ERROR_MEMORY);
    free(from);
    fclose(file);
    return status;
}

static astar_status load_image_beside(const char *yaml_path, const char *name, image *pixels,
                                      astar_error *error) {
    const char *const slash = yaml_path != NULL && name[0] != '/' ? strrchr(yaml_path, '/') : NULL;
    const int folder = slash != NULL ? (int)(slash - yaml_path) + 1 : 0;
    const size_t size = (size_t)folder + strlen(name) + 1;
    pixels->path = malloc(size);
    if (pixels->path == NULL) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    snprintf(pixels->path, size, "%.*s%s", folder, slash != NULL ? yaml_path : "", name);
    astar_error cause;
    const astar_status status = load_image(pixels, &cause);
    if (status != ASTAR_OK) {
        describe_fault(error, 0, 0, "cannot read its 'image', %.300s: %.160s", pixels->path,
                       cause.message);
    }
    return status;
}

static astar_status read_ros(input *from, const char *path, ros_settings *settings, image *pixels,
                             astar_error *error) {
    if (from->error_number != 0) {
        return input_ran_out(from, error);
    }
    if (!from->at_end) {
        return MALFORMED(error, 0, 0, "a ROS map's YAML must be under 64 KiB");
    }
    char *name = NULL;
    astar_status status = astar_ros_parse(input_buffered(from), settings, &name, error);
    if (status == ASTAR_OK) {
        status = load_image_beside(path, name, pixels, error);
    }
    free(name);
    return status;
}

static astar_status read_any(input *from, const char *path, const astar_read_options *options,
                             astar_map **map, astar_error *error) {
    const bool is_bare_image = astar_starts_image(from);
    if (!is_bare_image && !starts_ros_yaml(from)) {
        return astar_map_read(astar_input_rest(from), options, map, error);
    }
    if (options->terrain != NULL || options->cells != ASTAR_CELLS_DEFAULT) {
        note(options, "--terrain and --cells have no effect on an image");
    }
    image pixels = {0};
    ros_settings settings = {0};
    astar_status status = is_bare_image ? astar_image_read(from, &pixels, error)
                                        : read_ros(from, path, &settings, &pixels, error);
    if (status == ASTAR_OK) {
        status = is_bare_image ? astar_map_from_bare_image(&pixels, options, map)
                               : astar_map_from_ros_image(&pixels, &settings, options, map);
        status = status == ASTAR_OK ? status : failed(error, status);
    }
    if (status == ASTAR_OK) {
        (*map)->image_path = pixels.path;
        pixels.path = NULL;
    }
    astar_image_free(&pixels);
    return status;
}

astar_status astar_formats_read(astar_source source, const char *path,
                                const astar_read_options *options, astar_map **map,
                                astar_error *error) {
    *map = NULL;
    astar_read_options full = ASTAR_READ_OPTIONS_INIT;
    if (!sized_copy(&full, options)) {
        return failed(error, ASTAR_ERROR_ARGUMENT);
    }
    input *const from = astar_input_create(source);
    const astar_status status =
        from != NULL ? read_any(from, path, &full, map, error) : failed(error, ASTAR_ERROR_MEMORY);
    free(from);
    return status;
}

astar_status astar_formats_load(const char *path, const astar_read_options *options,
                                astar_map **map, astar_error *error) {
    *map = NULL;
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        return failed(error, ASTAR_ERROR_IO);
    }
    const astar_status status =
        astar_formats_read(astar_source_from_file(file), path, options, map, error);
    fclose(file);
    return status;
}
