#include "cli/loaded_map.h"

#include "cli/args/options.h"
#include "cli/ends.h"
#include "cli/ground.h"
#include "cli/input_file.h"
#include "cli/messages.h"
#include "cli/notes.h"
#include "cli/overwrite_guard.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void generate(loaded_map *opened, const map_settings *asked, astar_generator generator) {
    astar_generate_options options = asked->generate;
    options.seed = opened->seed;
    astar_grid *grid = NULL;
    must_work(astar_generate(generator, &options, &grid));
    must_work(astar_map_create(grid, &opened->map));
    if (!asked->has_corner_rule && asked->unit.radius <= 0) {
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

/* The world's notes are about this file or area. Without one, they are not wanted. */
static const char *subject;

static void note_about_subject(void *context, const char *message) {
    (void)context;
    if (subject != NULL) {
        say_once(subject, message);
    }
}

static bool open_world(loaded_map *opened, const map_settings *asked) {
    ground read;
    astar_error error;
    astar_rules rules = {.unit = asked->unit,
                         .moves = &read.moves,
                         .units = asked->units,
                         .note = note_about_subject};
    subject = asked->measures ? opened->name : NULL;
    if (ground_read(&read, opened->map, asked)) {
        astar_world_create(opened->map, &rules, &opened->world, &error);
        /* A map that is only printed or drawn needs no true lengths, so it is not refused for them.
         */
        rules.units = asked->keep_outs.count > 0 || asked->links != NULL ? ASTAR_UNITS_MAP
                                                                         : ASTAR_UNITS_CELLS;
        if (opened->world == NULL &&
            (asked->measures || asked->units != ASTAR_UNITS_NONE ||
             astar_world_create(opened->map, &rules, &opened->world, NULL) != ASTAR_OK)) {
            say_about_file(opened->name, error.message);
        }
    }
    free(read.heights);
    return opened->world != NULL;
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

static bool keep_out(const loaded_map *opened, const char *area, const map_settings *asked) {
    const char *rest = subject = area;
    double at[4];
    if (take_numbers(&rest, at, 4) && *rest == '\0') {
        must_work(astar_world_keep_out(opened->world, (astar_position){at[0], at[1]},
                                       (astar_position){at[2], at[3]}));
        return true;
    }
    const bool is_mask = area[0] != '@';
    if (is_mask && strcmp(area, "-") != 0 && access(area, F_OK) != 0) {
        return REFUSE(
            "there is no map '%s': no such file, and --keep-out takes a rectangle as X1,Y1,X2,Y2, "
            "or polygons as @FILE",
            area);
    }
    input_file file;
    const char *path = NULL;
    const astar_source source = input_reopen(&file, area + !is_mask, &path);
    const astar_read_options options =
        input_options(&file, &(astar_read_options){.unknown_is_free = asked->read.unknown_is_free,
                                                   .crs = asked->crs});
    astar_error error;
    return input_finish(
        &file, astar_world_read_keep_out(opened->world, source, path, is_mask, &options, &error),
        &error);
}

static bool read_links(const loaded_map *opened, const char *name) {
    input_file file;
    const char *path = NULL;
    const astar_source source = input_reopen(&file, name, &path);
    const astar_read_options options =
        input_options(&file, &(astar_read_options){.crs = opened->for_points.crs});
    astar_error error;
    return input_finish(
        &file, astar_world_read_links(opened->world, source, path, &options, &error), &error);
}

bool loaded_map_open(loaded_map *opened, const map_settings *asked, const char *name,
                     uint64_t seed) {
    *opened =
        (loaded_map){.name = name,
                     .seed = seed,
                     .cut_corners = asked->cut_corners,
                     .unit = asked->unit,
                     .for_points = {.crs = asked->crs, .takes_fractions = asked->takes_fractions},
                     .yaws = {asked->yaws[0], asked->yaws[1]}};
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
    bool is_open = opened->map != NULL && open_world(opened, asked) &&
                   open_projection(opened, asked->crs, &opened->projection);
    if (is_open && asked->prints_geojson && opened->world->transform != NULL &&
        opened->map->crs != NULL) {
        is_open = open_projection(opened, "EPSG:4326", &opened->to_degrees);
    }
    for (size_t i = 0; is_open && i < asked->keep_outs.count; i++) {
        is_open = keep_out(opened, asked->keep_outs.names[i], asked);
    }
    if (!is_open || (asked->links != NULL && !read_links(opened, asked->links))) {
        return false;
    }
    must_work(astar_world_refresh(opened->world));
    opened->grid = opened->world->grid;
    notes_see_map(opened);
    return points_open(&opened->avoided, opened, asked->avoid, NULL, "avoid") &&
           points_check(opened, &opened->avoided, "avoid");
}

void loaded_map_close(loaded_map *closed) {
    astar_ends_free(&closed->avoided);
    astar_projection_destroy(closed->projection);
    astar_projection_destroy(closed->to_degrees);
    astar_world_destroy(closed->world);
    astar_map_destroy(closed->map);
    *closed = (loaded_map){0};
}

static void show_build(void *context, double share_done) {
    (void)context;
    progress_tick("building the index", share_done);
}

void loaded_map_prepare(loaded_map *loaded, const search_settings *asked, bool for_many) {
    loaded->regions = NULL;
    loaded->index = NULL;
    for (size_t i = 0; i < asked->algorithm_count; i++) {
        astar_options options = loaded_map_options(loaded, asked->options, asked->algorithms[i]);
        if (loaded_map_refusal(loaded, &options) == NULL) {
            must_work(astar_world_prepare(loaded->world, &options, for_many,
                                          &(astar_index_options){.progress = show_build}));
            loaded->index = options.index;
            loaded->regions =
                options.algorithm != ASTAR_ALGORITHM_INDEX ? options.regions : loaded->regions;
            progress_erase();
        }
    }
}

astar_options loaded_map_options(const loaded_map *loaded, astar_options asked,
                                 astar_algorithm algorithm) {
    const astar_capabilities *const can = astar_algorithm_capabilities(algorithm);
    asked.algorithm = algorithm;
    asked.cut_corners = loaded->cut_corners;
    asked.heuristic = can->takes_heuristic ? asked.heuristic : ASTAR_HEURISTIC_DEFAULT;
    asked.weight = can->takes_weight ? asked.weight : 1;
    asked.avoid = cells_of_list(&loaded->avoided);
    asked.avoid_version = 1; /* A planner serves one loaded map, whose list never changes. */
    asked.regions = loaded->regions;
    asked.index = loaded->index;
    asked.start_yaw = isnan(loaded->yaws[0]) ? NULL : &loaded->yaws[0];
    asked.goal_yaw = isnan(loaded->yaws[1]) ? NULL : &loaded->yaws[1];
    return asked;
}

const char *loaded_map_refusal(const loaded_map *loaded, const astar_options *options) {
    astar_remarks remarks;
    return astar_world_check(loaded->world, options, NULL) != ASTAR_OK &&
                   astar_world_check(loaded->world, options, &remarks) != ASTAR_OK
               ? remarks.items[0].sentence
               : NULL;
}

bool loaded_map_serves(const loaded_map *loaded, const astar_options *options) {
    astar_remarks remarks;
    if (astar_world_check(loaded->world, options, &remarks) == ASTAR_OK) {
        notes_see_remarks(&remarks);
        return true;
    }
    const astar_remark refusal = remarks.items[0];
    char algorithm[32];
    snprintf(algorithm, sizeof algorithm, "--algo %s",
             astar_algorithm_capabilities(options->algorithm)->name);
    say_once(refusal.code == ASTAR_REMARK_ALGORITHM ? algorithm : NULL, refusal.sentence);
    return false;
}

scene loaded_map_scene(const loaded_map *loaded) {
    scene shown = scene_of_world(loaded->world);
    shown.avoid = cells_of_list(&loaded->avoided);
    shown.radius = loaded->unit.radius / loaded->world->cell_length;
    return shown;
}
