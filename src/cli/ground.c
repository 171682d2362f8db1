#include "cli/ground.h"

#include "cli/input_file.h"
#include "cli/messages.h"
#include "grid/array.h"
#include "prepare/map_moves.h"

#include <stdlib.h>
#include <strings.h>

bool has_slope_table(const map_settings *asked) {
    return asked->slope_cost != NULL && strcasecmp(asked->slope_cost, "tobler") != 0;
}

static bool finish_file(input_file *file, const char *name, astar_status status,
                        const astar_error *error) {
    input_close(file);
    if (status != ASTAR_OK) {
        say_read_error(name, error);
    }
    return status == ASTAR_OK;
}

/* The table is the same for every map, so it is read once and kept until the program ends. */
static bool read_slope_table(const char *name, astar_moves *moves) {
    static astar_slope_cost *rows;
    static size_t count;
    bool is_read = rows != NULL;
    input_file file;
    if (!is_read && input_open(&file, name)) {
        const astar_read_options options = input_options(&file, NULL);
        astar_error error;
        const astar_status status =
            astar_slope_costs_read(input_source(&file), &options, &rows, &count, &error);
        is_read = finish_file(&file, name, status, &error);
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
    if (!input_open(&file, asked->elevation)) {
        input_refuse(&file);
        return false;
    }
    const astar_read_options how = {.size = sizeof how,
                                    .z_factor = asked->read.z_factor,
                                    .window = asked->has_window ? asked->window : NULL};
    const astar_read_options options = input_options(&file, &how);
    astar_error error;
    input_show_progress(&file);
    const astar_status status =
        astar_elevation_read(input_source(&file), asked->elevation, map, &options, heights, &error);
    return finish_file(&file, asked->elevation, status, &error);
}

static void note_about_map(void *name, const char *message) {
    say_about_file(*(const char **)name, message);
}

static bool set_moves(astar_map *map, const char *name, const map_settings *asked, bool in_cells,
                      const astar_moves *moves) {
    const astar_read_options notes = {.size = sizeof notes,
                                      .note = asked->measures ? note_about_map : NULL,
                                      .note_context = &name,
                                      .units = in_cells ? ASTAR_UNITS_CELLS : asked->units};
    /* A map that is only printed or drawn needs no true lengths, so it is not refused for them. */
    astar_error error;
    astar_map unplaced = {.grid = map->grid, .allocator = map->allocator, .unit_metres = 1};
    if (astar_map_set_moves(map, moves, &notes, &error) == ASTAR_OK ||
        (!asked->measures && astar_map_set_moves(&unplaced, moves, NULL, &error) == ASTAR_OK)) {
        return true;
    }
    say_about_file(name, error.message);
    return false;
}

bool ground_apply(astar_map *map, const char *name, const map_settings *asked, bool in_cells) {
    astar_moves moves = asked->moves;
    if (asked->elevation == NULL) {
        return set_moves(map, name, asked, in_cells, &moves);
    }
    const int32_t width = astar_grid_width(map->grid);
    const int32_t height = astar_grid_height(map->grid);
    double *const heights =
        asked->is_elevation ? map->values
                            : must_have(calloc((size_t)width * (size_t)height, sizeof *heights));
    map->values = NULL; /* The grid keeps its own copy. */
    const astar_array elevation = packed_array(heights, ASTAR_TYPE_DOUBLE, width, height);
    moves.elevation = &elevation;
    const bool is_set = (asked->is_elevation || read_heights(map, asked, heights)) &&
                        (!has_slope_table(asked) || read_slope_table(asked->slope_cost, &moves)) &&
                        set_moves(map, name, asked, in_cells, &moves);
    free(heights);
    return is_set;
}
