/* astar map: print or convert a map. */
#include "cli/commands/commands.h"
#include "cli/loaded_map.h"
#include "cli/output/map_writer.h"
#include "cli/output/picture.h"

static void keep_marks(scene *shown, const astar_map *map) {
    const astar_point nowhere = {-1, -1};
    scene_set_ends(shown, map->has_start ? map->start : nowhere,
                   map->has_goal ? map->goal : nowhere);
}

static void note_losses(const loaded_map *loaded, const settings *asked) {
    const astar_map *const map = loaded->map;
    const bool keeps_marks = asked->format == FORMAT_MAP;
    if ((map->has_start &&
         !(keeps_marks && astar_grid_cost(loaded->grid, map->start) == ASTAR_FREE)) ||
        (map->has_goal &&
         !(keeps_marks && astar_grid_cost(loaded->grid, map->goal) == ASTAR_FREE))) {
        say("the S and G marks are not kept; give them with --from and --to");
    }
    if (map->has_frame) {
        say("the metres and the origin are not kept: the output is in cells of %g m",
            map->frame.resolution);
    }
    if (map->unknown != NULL) {
        say("unknown space is written as %s", asked->read.unknown_is_free ? "free cells" : "walls");
    }
    if (loaded->cut_corners != ASTAR_CUT_NEVER) {
        say("the map's corner rule is not kept; plan on the output with --cut-corners %s",
            astar_cut_corners_name(loaded->cut_corners));
    }
}

static bool convert(const loaded_map *loaded, const settings *asked, picture *image) {
    scene written = scene_of(loaded->grid, loaded->grid, NULL);
    panel only = {.search.shown = loaded_map_scene(loaded)};
    figure sheet = {.panels = &only, .count = 1};
    keep_marks(&written, loaded->map);
    keep_marks(&only.search.shown, loaded->map);
    const bool has_image = is_given(asked, OPTION_IMAGE);
    if ((has_image && loaded_map_is_read_from(loaded, asked->given[OPTION_IMAGE])) ||
        !picture_fit(image, asked, &sheet)) {
        return false;
    }
    if (written.dearest <= map_format_dearest(asked->format)) {
        note_losses(loaded, asked);
        map_write(stdout, &written, asked->format, asked->coloured);
        return picture_write(image, &sheet);
    }
    say("%s has costs up to %d, which --format %s cannot hold; --format csv can", loaded->name,
        written.dearest, asked->format == FORMAT_MAP ? "map" : "movingai");
    /* Someone who asked only for a picture still gets it. */
    return has_image && !is_given(asked, OPTION_FORMAT) && picture_write(image, &sheet);
}

exit_status command_map(const settings *asked) {
    picture image;
    loaded_map loaded = {0};
    const bool done = picture_open(&image, asked) &&
                      loaded_map_open(&loaded, asked, asked->maps.names[0], asked->generate.seed) &&
                      convert(&loaded, asked, &image);
    output_abandon(&image.file);
    loaded_map_close(&loaded);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
