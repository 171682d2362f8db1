#include "cli/loaded_map.h"

#include "astar/formats.h"
#include "cli/args/options.h"
#include "cli/feature_file.h"
#include "cli/ground.h"
#include "cli/input_file.h"
#include "cli/messages.h"
#include "cli/moves.h"
#include "cli/overwrite_guard.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void generate(loaded_map *opened, const map_settings *asked, astar_generator generator) {
    astar_generate_options options = asked->generate;
    options.seed = opened->seed;
    astar_grid *grid = NULL;
    must_work(astar_generate(generator, &options, &grid));
    must_work(astar_map_create(grid, &opened->map));
    if (!asked->has_corner_rule && asked->radius <= 0) {
        opened->cut_corners = astar_generator_cut_corners(generator);
    }
}

astar_map *map_file_load(const char *name, const astar_read_options *how, const char *hint) {
    input_file file;
    if (!input_open(&file, name)) {
        if (errno == ENOENT && hint != NULL) {
            say("there is no map '%s': no such file, and %s", name, hint);
        } else {
            input_refuse(&file);
        }
        return NULL;
    }
    const astar_read_options options = input_options(&file, how);
    astar_map *map = NULL;
    astar_error error;
    input_show_progress(&file);
    const astar_status status =
        astar_formats_read(input_source(&file), name, &options, &map, &error);
    input_close(&file);
    if (status != ASTAR_OK) {
        say_read_error(name, &error);
        return NULL;
    }
    guard_against_overwrite(map->image_path);
    return map;
}

static bool choose_units_and_moves(loaded_map *opened, const map_settings *asked) {
    const astar_map *const map = opened->map;
    const bool in_cells = asked->units == ASTAR_UNITS_CELLS || map->units == ASTAR_UNITS_NONE;
    if (asked->units > ASTAR_UNITS_CELLS && map->units == ASTAR_UNITS_NONE) {
        return REFUSE("%s has no size in metres: only a ROS map's YAML or a raster gives one",
                      opened->name);
    }
    if (!ground_apply(opened->map, opened->name, asked, in_cells)) {
        return false;
    }
    if (asked->expects_fast_search && astar_grid_moves(map->grid)->lengths != NULL) {
        say_about_file(opened->name, "--ties has no effect: there is only the textbook search for "
                                     "cells that are not equal squares");
    }
    const astar_units own_units = map->is_on_ground ? ASTAR_UNITS_METRES : map->units;
    opened->units = in_cells ? ASTAR_UNITS_CELLS : own_units;
    opened->prepared = prepared_map_of(opened->map, in_cells ? NULL : &map->transform);
    return true;
}

static bool open_projection(loaded_map *opened, const char *crs, astar_projection **projection) {
    astar_error error;
    if (crs != NULL && astar_projection_create(crs, opened->map, projection, &error) != ASTAR_OK) {
        say_about_file(opened->map->crs != NULL && projection == &opened->projection ? "--crs"
                                                                                     : opened->name,
                       error.message);
        return false;
    }
    return true;
}

given_point loaded_map_project(const loaded_map *loaded, given_point point) {
    return loaded->projection != NULL && point.units == ASTAR_UNITS_NONE
               ? (given_point){astar_project(loaded->projection, point.at), loaded->map->units}
               : point;
}

bool is_in_cells(const loaded_map *loaded, given_point point) {
    return (point.units != ASTAR_UNITS_NONE ? point.units : loaded->units) == ASTAR_UNITS_CELLS;
}

bool loaded_map_cell(const loaded_map *loaded, given_point point, astar_point *cell) {
    return is_in_cells(loaded, point)
               ? astar_transform_cell(NULL, loaded->map->grid, point.at, cell)
               : astar_map_cell(loaded->map, point.at, cell);
}

static astar_status close_feature(void *context, const astar_feature *feature) {
    const loaded_map *const opened = context;
    astar_point first = {feature->cells.x, feature->cells.y};
    if (feature->kind == ASTAR_FEATURE_LISTED &&
        !loaded_map_cell(
            opened, loaded_map_project(opened, (given_point){feature->position, feature->units}),
            &first)) {
        return ASTAR_OK;
    }
    const int32_t last = first.x + MAX(feature->cells.width, 1) - 1;
    return astar_map_keep_out(opened->map, NULL, (astar_position){first.x, first.y},
                              (astar_position){last, first.y});
}

static bool keep_out_features(loaded_map *opened, const char *name, const char *crs, bool is_quiet,
                              uint32_t *closed) {
    const uint32_t walls = astar_grid_count(opened->map->grid, ASTAR_WALL);
    const astar_status status =
        feature_file_read(&(feature_file){.path = name, .crs = crs, .is_quiet = is_quiet},
                          opened->map, close_feature, opened);
    *closed = astar_grid_count(opened->map->grid, ASTAR_WALL) - walls;
    return status == ASTAR_OK;
}

static bool is_vector_name(const char *name) {
    static const char *const extensions[] = {".geojson", ".json", ".gpkg", ".shp",
                                             ".fgb",     ".kml",  ".gpx"};
    const char *const extension = strrchr(name, '.');
    bool found = false;
    for (size_t i = 0; extension != NULL && i < COUNT_OF(extensions); i++) {
        found |= strcasecmp(extension, extensions[i]) == 0;
    }
    return found;
}

static bool keep_out_mask(loaded_map *opened, const char *name, bool unknown_is_free,
                          uint32_t *closed) {
    const astar_read_options how = {
        .size = sizeof how, .unknown_is_free = unknown_is_free, .mask = name};
    astar_map *const mask =
        map_file_load(name, &how, "--keep-out takes a rectangle as X1,Y1,X2,Y2");
    if (mask == NULL) {
        return is_vector_name(name) &&
               REFUSE("to keep out of a vector file's features, write --keep-out @%s", name);
    }
    const astar_status status =
        prepared_map_keep_out(&opened->prepared, (keep_out_area){.mask = mask}, closed);
    if (status == ASTAR_ERROR_ARGUMENT) {
        say("--keep-out %s is %" PRId32 "x%" PRId32 ", but the map is %" PRId32 "x%" PRId32
            "; a mask needs the map's size, unless both have a place in the world",
            name, astar_grid_width(mask->grid), astar_grid_height(mask->grid),
            astar_grid_width(opened->map->grid), astar_grid_height(opened->map->grid));
    } else if (status == ASTAR_ERROR_UNSUPPORTED) {
        say("--keep-out %s is in another coordinate system than the map; --keep-out @%s projects "
            "it, and closes its cells that are neither 0 nor no-data",
            name, name);
    } else {
        must_work(status);
    }
    astar_map_destroy(mask);
    return status == ASTAR_OK;
}

static bool keep_out(loaded_map *opened, const map_settings *asked) {
    for (size_t i = 0; i < asked->keep_outs.count; i++) {
        const char *const area = asked->keep_outs.names[i];
        const char *rest = area;
        const uint32_t walls = astar_grid_count(opened->map->grid, ASTAR_WALL);
        uint32_t closed = 0;
        double at[4];
        if (take_numbers(&rest, at, 4) && *rest == '\0') {
            const keep_out_area corners = {NULL, {at[0], at[1]}, {at[2], at[3]}};
            must_work(prepared_map_keep_out(&opened->prepared, corners, &closed));
        } else if (area[0] == '@'
                       ? !keep_out_features(opened, area + 1, asked->crs,
                                            opened->seed != asked->generate.seed, &closed)
                       : !keep_out_mask(opened, area, asked->read.unknown_is_free, &closed)) {
            return false;
        }
        const double were_free =
            (double)astar_grid_width(opened->map->grid) * astar_grid_height(opened->map->grid) -
            walls;
        if (rest == area && area[0] != '@' && closed > were_free / 2 &&
            opened->seed == asked->generate.seed) {
            say("--keep-out %s closes most of the map: a mask's walls are kept out of, and its "
                "no-data too",
                area);
        }
        if (closed == 0 && opened->seed == asked->generate.seed) {
            say("--keep-out %s has no effect: it holds no free cell of the map", area);
        }
    }
    return true;
}

bool loaded_map_open(loaded_map *opened, const map_settings *asked, const char *name,
                     uint64_t seed) {
    *opened = (loaded_map){.name = name, .seed = seed, .cut_corners = asked->cut_corners};
    astar_generator generator;
    opened->generated = !asked->is_elevation && generator_named(name, &generator);
    if (opened->generated) {
        generate(opened, asked, generator);
    } else {
        astar_read_options how = asked->read;
        how.window = asked->has_window ? asked->window : NULL;
        how.band = (int64_t)asked->band;
        how.cells = asked->is_elevation ? ASTAR_CELLS_HEIGHTS : how.cells;
        opened->map = map_file_load(
            name, &how,
            asked->is_elevation ? NULL
                                : "the generators are empty, random, maze, checkerboard and rooms");
    }
    if (opened->map == NULL || !choose_units_and_moves(opened, asked) ||
        !open_projection(opened, asked->crs, &opened->projection) ||
        !open_projection(opened,
                         asked->prints_geojson && opened->prepared.transform != NULL &&
                                 opened->map->crs != NULL
                             ? "EPSG:4326"
                             : NULL,
                         &opened->to_degrees) ||
        !keep_out(opened, asked)) {
        return false;
    }
    astar_unit body = ASTAR_UNIT_INIT;
    body.radius = asked->radius;
    body.margin = asked->margin;
    body.square = (int32_t)asked->square;
    const astar_status status = prepared_map_set_body(&opened->prepared, body);
    if (status == ASTAR_ERROR_UNSUPPORTED) {
        say_about_file(name, prepared_map_body_refusal(&opened->prepared));
        return false;
    }
    must_work(status);
    opened->grid = opened->prepared.grid;
    opened->transform = opened->prepared.transform;
    opened->unit = opened->prepared.cell_length;
    return moves_apply(opened, asked);
}

void loaded_map_close(loaded_map *closed) {
    free(closed->avoided);
    astar_projection_destroy(closed->projection);
    astar_projection_destroy(closed->to_degrees);
    prepared_map_free(&closed->prepared);
    astar_map_destroy(closed->map);
    *closed = (loaded_map){0};
}

void note_idle_map_options(const map_settings *asked, bool any_file, bool any_unknown) {
    const astar_read_options *const read = &asked->read;
    const char *const names[] = {read->terrain != NULL ? "terrain" : NULL,
                                 read->cells != ASTAR_CELLS_DEFAULT ? "cells" : NULL,
                                 read->has_threshold ? "threshold" : NULL,
                                 asked->band > 0 ? "band" : NULL,
                                 asked->has_window ? "window" : NULL,
                                 read->min_cost > 0 ? "min-cost" : NULL};
    for (size_t i = 0; !any_file && i < COUNT_OF(names); i++) {
        if (names[i] != NULL) {
            say("--%s has no effect on a generated map", names[i]);
        }
    }
    if (asked->has_unknown_rule && !any_unknown) {
        say("--unknown has no effect: the map has no unknown space");
    }
}

static void show_build(void *context, double share_done) {
    (void)context;
    progress_tick("building the index", share_done);
}

void loaded_map_prepare(loaded_map *loaded, const search_settings *asked, bool wants_regions) {
    astar_options options = loaded_map_options(loaded, asked->options, ASTAR_ALGORITHM_INDEX);
    bool wants_index = false;
    for (size_t i = 0; i < asked->algorithm_count; i++) {
        wants_index |= asked->algorithms[i] == ASTAR_ALGORITHM_INDEX;
    }
    if (!wants_index || loaded_map_refusal(loaded, &options, false) != NULL) {
        options.algorithm = ASTAR_ALGORITHM_ASTAR;
    }
    must_work(prepared_map_build(&loaded->prepared, &options, wants_regions,
                                 (build_progress){.report = show_build}));
    loaded->index = options.index;
    if (loaded->index != NULL) {
        progress_erase();
    }
}

astar_options loaded_map_options(const loaded_map *loaded, astar_options asked,
                                 astar_algorithm algorithm) {
    const astar_capabilities *const can = astar_algorithm_capabilities(algorithm);
    asked.algorithm = algorithm;
    asked.cut_corners = loaded->cut_corners;
    asked.heuristic = can->takes_heuristic ? asked.heuristic : ASTAR_HEURISTIC_DEFAULT;
    asked.weight = can->takes_weight ? asked.weight : 1;
    asked.avoid = (astar_points){loaded->avoided, loaded->avoided_count};
    asked.start_yaw = isnan(loaded->yaws[0]) ? NULL : &loaded->yaws[0];
    asked.goal_yaw = isnan(loaded->yaws[1]) ? NULL : &loaded->yaws[1];
    return prepared_map_options(&loaded->prepared, asked);
}

const char *loaded_map_refusal(const loaded_map *loaded, const astar_options *options,
                               bool has_lists) {
    const char *reason = NULL;
    if (has_lists && !astar_algorithm_capabilities(options->algorithm)->takes_lists) {
        return "it joins one start to one goal; for a list, use astar, dijkstra, greedy or bfs";
    }
    prepared_map_check(&loaded->prepared, options, &reason);
    return reason;
}

bool loaded_map_serves(const loaded_map *loaded, const astar_options *options, bool has_lists) {
    const char *const reason = loaded_map_refusal(loaded, options, has_lists);
    const astar_capabilities *const can = astar_algorithm_capabilities(options->algorithm);
    const bool is_weighted = reason != NULL && strstr(reason, "smooth its path") != NULL;
    return reason == NULL || REFUSE("%s cannot run on %s: %s%s%s", can->name, loaded->name, reason,
                                    is_weighted ? " with --smooth" : "",
                                    is_weighted && astar_grid_is_uniform(loaded->map->grid)
                                        ? " (--margin gives cells costs)"
                                        : "");
}

scene loaded_map_scene(const loaded_map *loaded) {
    scene shown = scene_of(loaded->map->grid, loaded->grid);
    shown.unknown = loaded->map->unknown;
    shown.kept_out = loaded->map->kept_out;
    shown.avoid = (astar_points){loaded->avoided, loaded->avoided_count};
    return shown;
}
