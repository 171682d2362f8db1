#include "cli/ground.h"

#include "astar/formats.h"
#include "base/views.h"
#include "cli/input_file.h"
#include "cli/messages.h"

#include <stdlib.h>
#include <strings.h>

/* The table is the same for every map, so it is read once and kept until the program ends. */
static bool read_slope_table(const char *name, astar_moves *moves) {
    static astar_slope_cost *rows;
    static size_t count;
    bool is_read = rows != NULL;
    input_file file;
    if (!is_read && input_open(&file, name)) {
        const astar_read_options options = input_options(&file, NULL);
        astar_error error;
        is_read = input_finish(
            &file, astar_slope_costs_read(input_source(&file), &options, &rows, &count, &error),
            &error);
        input_close(&file);
    } else if (!is_read) {
        input_refuse(&file);
        say("--slope-cost takes tobler, or a file with rows of an angle and its factor");
    }
    moves->slope_costs = rows;
    moves->slope_cost_count = count;
    return is_read;
}

static bool read_heights(const astar_map *map, const map_settings *asked, double *heights) {
    input_file file;
    const char *path = NULL;
    const astar_source source = input_reopen(&file, asked->elevation, &path);
    const astar_read_options options = input_options(
        &file, &(astar_read_options){.z_factor = asked->read.z_factor,
                                     .window = asked->has_window ? asked->window : NULL});
    astar_error error;
    return input_finish(&file, astar_elevation_read(source, path, map, &options, heights, &error),
                        &error);
}

bool ground_read(ground *read, astar_map *map, const map_settings *asked) {
    const int32_t width = astar_grid_width(map->grid);
    const int32_t height = astar_grid_height(map->grid);
    *read = (ground){.moves = asked->moves};
    if (asked->elevation == NULL) {
        return true;
    }
    read->heights = asked->is_elevation
                        ? map->values
                        : must_have(calloc((size_t)width * (size_t)height, sizeof *read->heights));
    map->values = asked->is_elevation ? NULL : map->values;
    read->elevation = packed_array(read->heights, ASTAR_TYPE_DOUBLE, width, height);
    read->moves.elevation = &read->elevation;
    return (asked->is_elevation || read_heights(map, asked, read->heights)) &&
           (asked->slope_cost == NULL || strcasecmp(asked->slope_cost, "tobler") == 0 ||
            read_slope_table(asked->slope_cost, &read->moves));
}
