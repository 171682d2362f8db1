#include "cli/starting_costs.h"

#include "astar/formats.h"
#include "cli/ends.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define MAX_STARTING_COST 1e200
#define MAX_SHIFT 0.01 /* in cells; text formats round their coordinates */

static bool is_placed(const astar_map *map) {
    return map->units != ASTAR_UNITS_NONE;
}

static bool has_size_of(const astar_map *file, const astar_map *map) {
    return astar_grid_width(file->grid) == astar_grid_width(map->grid) &&
           astar_grid_height(file->grid) == astar_grid_height(map->grid);
}

/* Under --window, the file may cover the whole map or only the window. A raster is read through the
 * window, as the whole of it may be too large. Any other file is cut afterwards. */
static astar_map *read_values(const char *name, const astar_map *map, const map_settings *asked) {
    astar_read_options how = ASTAR_READ_OPTIONS_INIT;
    astar_format format = ASTAR_FORMAT_CSV;
    how.cells = ASTAR_CELLS_VALUES;
    if (asked->has_window && is_placed(map) && astar_format_of_name(name, &format) &&
        (format == ASTAR_FORMAT_TIFF || format == ASTAR_FORMAT_ASC)) {
        how.window = asked->window;
    }
    astar_map *const file = map_file_load(name, &how, NULL);
    if (file != NULL && asked->has_window && !has_size_of(file, map) &&
        is_placed(file) == is_placed(map)) {
        /* If this fails, the size is reported as wrong. */
        astar_map_crop(file, asked->window[0], asked->window[1], NULL);
    }
    return file;
}

/* Three corners fix a place. */
static bool check_place(const char *name, const astar_map *file, const astar_map *map) {
    if (astar_map_crs_differs(map, file)) {
        return REFUSE("%s has another coordinate system than the map; warp it onto the map's cells",
                      name);
    }
    const astar_position corners[] = {
        {0, 0}, {astar_grid_width(map->grid), 0}, {0, astar_grid_height(map->grid)}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const astar_position at = astar_transform_to_grid(
            &map->transform, astar_transform_to_world(&file->transform, corners[i]));
        if (!(hypot(at.x - corners[i].x, at.y - corners[i].y) <= MAX_SHIFT)) {
            return REFUSE("%s does not lie on the map's cells: its corner is at %s with cells of "
                          "%g, and the map's at %s with cells of %g",
                          name, position_text(file->transform.corner).text,
                          astar_transform_scale(&file->transform),
                          position_text(map->transform.corner).text,
                          astar_transform_scale(&map->transform));
        }
    }
    return true;
}

static bool check_range(const char *name, const astar_map *file) {
    const size_t width = (size_t)astar_grid_width(file->grid);
    for (size_t i = 0; i < width * (size_t)astar_grid_height(file->grid); i++) {
        if (fabs(file->values[i]) > MAX_STARTING_COST) {
            return REFUSE(
                "%s: cell %zu,%zu is %g, but a starting cost must lie within %g of 0; for no "
                "end, write nan",
                name, i % width, i / width, file->values[i], MAX_STARTING_COST);
        }
    }
    return true;
}

static bool check_fit(const char *name, const astar_map *file, const astar_map *map) {
    if (file->values == NULL) {
        return REFUSE("%s is not a matrix or a raster of numbers", name);
    }
    if (!has_size_of(file, map)) {
        return REFUSE("%s is %" PRId32 "x%" PRId32 ", but the map is %" PRId32 "x%" PRId32
                      "; starting costs need the map's size",
                      name, astar_grid_width(file->grid), astar_grid_height(file->grid),
                      astar_grid_width(map->grid), astar_grid_height(map->grid));
    }
    return check_range(name, file) &&
           (!is_placed(file) || !is_placed(map) || check_place(name, file, map));
}

static void collect(astar_ends *made, const astar_map *file) {
    const size_t width = (size_t)astar_grid_width(file->grid);
    const size_t cells = width * (size_t)astar_grid_height(file->grid);
    const size_t room = cells - astar_grid_count(file->grid, ASTAR_WALL) + 1;
    made->cells = must_have(calloc(room, sizeof *made->cells));
    made->costs = must_have(calloc(room, sizeof *made->costs));
    for (size_t i = 0; i < cells; i++) {
        if (!isnan(file->values[i])) {
            made->cells[made->count] = (astar_point){(int32_t)(i % width), (int32_t)(i / width)};
            made->costs[made->count++] = file->values[i];
        }
    }
}

bool starting_costs_read(astar_ends *made, const char *name, const loaded_map *loaded,
                         const map_settings *asked) {
    astar_map *const file = read_values(name, loaded->map, asked);
    const bool fits = file != NULL && check_fit(shown_path(name), file, loaded->map);
    if (fits) {
        collect(made, file);
    }
    astar_map_destroy(file);
    return fits && (made->count > 0 ||
                    REFUSE("%s holds no finite number, so there is no end", shown_path(name)));
}
