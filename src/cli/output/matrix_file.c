#include "cli/output/matrix_file.h"

#include "astar/formats.h"
#include "cli/messages.h"
#include "cli/overwrite_guard.h"

bool matrix_file_open(matrix_file *wanted, const output_settings *asked) {
    *wanted = (matrix_file){0};
    if (asked->file == NULL) {
        return true;
    }
    if (!astar_format_of_name(asked->file, &wanted->format)) {
        return REFUSE("--output takes a name that ends in .csv, .npy, .asc or .tif, not '%s'",
                      asked->file);
    }
    return output_open(&wanted->file, asked->file);
}

bool matrix_file_write(matrix_file *wanted, const astar_map *map, const astar_array *values) {
    astar_error error;
    if (wanted->file.stream == NULL) {
        return true;
    }
    if (astar_formats_write(wanted->file.stream, wanted->format, map, values, &error) != ASTAR_OK &&
        !ferror(wanted->file.stream)) {
        say_about_file(wanted->file.name, error.message);
        return false;
    }
    /* The sidecars are replaced only once the main file is known to be whole. */
    if (wanted->file.temporary != NULL && fflush(wanted->file.stream) == 0 &&
        !ferror(wanted->file.stream)) {
        if (wanted->format == ASTAR_FORMAT_ASC && map->crs != NULL) {
            guard_check_prj(wanted->file.name);
        }
        if (astar_formats_save_sidecars(wanted->file.name, map, &error) != ASTAR_OK) {
            say_about_file(wanted->file.name, error.message);
            return false;
        }
    }
    if (map->units == ASTAR_UNITS_MAP && map->crs == NULL &&
        (wanted->format == ASTAR_FORMAT_ASC || wanted->format == ASTAR_FORMAT_TIFF)) {
        say("%s names no coordinate system; assign the map's to it in your GIS", wanted->file.name);
    }
    return output_commit(&wanted->file);
}
