#include "cli/loaded_map.h"

#include "astar/formats.h"
#include "base/clock.h"
#include "cli/args/options.h"
#include "cli/input_file.h"
#include "cli/messages.h"
#include "cli/output/file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool generate(loaded_map *opened, const settings *asked, astar_generator generator) {
    astar_generate_options options = asked->generate;
    options.seed = opened->seed;
    astar_grid *grid = NULL;
    must_work(astar_generate(generator, &options, &grid));
    must_work(astar_map_create(grid, &opened->map));
    if (!is_given(asked, OPTION_CUT_CORNERS) && asked->radius <= 0) {
        opened->cut_corners = astar_generator_cut_corners(generator);
    }
    return true;
}

static bool load(loaded_map *opened, const settings *asked) {
    const char *const name = opened->name;
    int descriptor = input_open(name);
    if (descriptor < 0) {
        return errno == ENOENT ? REFUSE("there is no map '%s': no such file, and the generators "
                                        "are empty, random, maze, checkerboard and rooms",
                                        name)
                               : REFUSE("cannot read %s: %s", name, strerror(errno));
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", name);
    astar_read_options options = asked->read;
    options.note = say_read_note;
    options.note_context = path;
    astar_error error;
    const astar_status status =
        astar_formats_read(input_source(&descriptor), name, &options, &opened->map, &error);
    close(descriptor);
    if (status != ASTAR_OK) {
        say_read_error(name, &error);
    }
    return status == ASTAR_OK;
}

bool loaded_map_open(loaded_map *opened, const settings *asked, const char *name, uint64_t seed) {
    *opened = (loaded_map){.name = name, .seed = seed, .cut_corners = asked->search.cut_corners};
    astar_generator generator;
    opened->generated = generator_named(name, &generator);
    if (!(opened->generated ? generate(opened, asked, generator) : load(opened, asked))) {
        return false;
    }
    if (is_given(asked, OPTION_UNITS) && !asked->in_cells && !opened->map->has_frame) {
        return REFUSE("%s has no size in metres: only a ROS map's YAML gives one", name);
    }
    opened->metric = opened->map->has_frame && !asked->in_cells;
    opened->unit = opened->metric ? opened->map->frame.resolution : 1;
    loaded_map_inflate(opened, asked);
    return true;
}

void loaded_map_inflate(loaded_map *edited, const settings *asked) {
    astar_grid_destroy(edited->inflated);
    edited->inflated = NULL;
    if (asked->radius > 0 || asked->margin > 0) {
        must_work(astar_grid_inflate(edited->map->grid, asked->radius / edited->unit,
                                     asked->margin / edited->unit, &edited->inflated));
    }
    edited->grid = edited->inflated != NULL ? edited->inflated : edited->map->grid;
}

void loaded_map_close(loaded_map *closed) {
    astar_index_destroy(closed->index);
    astar_regions_destroy(closed->regions);
    astar_grid_destroy(closed->inflated);
    astar_map_destroy(closed->map);
    *closed = (loaded_map){0};
}

static void show_build(void *next_at, double share_done) {
    const double now = clock_seconds();
    if (now >= *(const double *)next_at) {
        *(double *)next_at = now + 0.1;
        progress_show("building the index", share_done);
    }
}

void loaded_map_prepare_index(loaded_map *indexed, const settings *asked) {
    bool wanted = false;
    for (size_t i = 0; i < asked->algorithm_count; i++) {
        wanted |= asked->algorithms[i] == ASTAR_ALGORITHM_INDEX;
    }
    const astar_options options = loaded_map_options(indexed, asked, ASTAR_ALGORITHM_INDEX);
    if (wanted && astar_options_check(indexed->grid, &options, NULL) == ASTAR_OK) {
        double next_at = clock_seconds() + 0.1;
        const astar_index_options build = {
            sizeof build,       show_build,          &next_at,         NULL,
            options.neighbours, options.cut_corners, options.step_cost};
        must_work(astar_index_create(indexed->grid, &build, &indexed->index));
        progress_erase();
    }
}

astar_options loaded_map_options(const loaded_map *loaded, const settings *asked,
                                 astar_algorithm algorithm) {
    const astar_capabilities *const can = astar_algorithm_capabilities(algorithm);
    astar_options options = asked->search;
    options.algorithm = algorithm;
    options.cut_corners = loaded->cut_corners;
    options.heuristic = can->takes_heuristic ? options.heuristic : ASTAR_HEURISTIC_DEFAULT;
    options.weight = can->takes_weight ? options.weight : 1;
    options.regions = loaded->regions;
    options.index = loaded->index;
    return options;
}

bool loaded_map_serves(const loaded_map *loaded, const astar_options *options) {
    const char *reason = NULL;
    if (astar_options_check(loaded->grid, options, &reason) == ASTAR_OK) {
        return true;
    }
    const astar_capabilities *const can = astar_algorithm_capabilities(options->algorithm);
    const bool is_weighted = !can->serves_weighted_terrain && !astar_grid_is_uniform(loaded->grid);
    return REFUSE("%s cannot run on %s: %s%s%s", can->name, loaded->name, reason,
                  is_weighted && can->any_angle ? " with --smooth" : "",
                  is_weighted && astar_grid_is_uniform(loaded->map->grid)
                      ? " (--margin gives cells costs)"
                      : "");
}

bool loaded_map_is_read_from(const loaded_map *loaded, const char *name) {
    const char *const image = loaded->map->image_path;
    const char *const file = strcmp(loaded->name, "-") == 0 ? "/dev/stdin" : loaded->name;
    const bool clashes =
        !loaded->generated && (same_file(name, file) || (image != NULL && same_file(name, image)));
    if (clashes) {
        say("%s is the map itself; choose another name, so that it is not lost", name);
    }
    return clashes;
}

scene loaded_map_scene(const loaded_map *loaded) {
    return scene_of(loaded->map->grid, loaded->grid, loaded->map->unknown);
}
