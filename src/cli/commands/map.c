/* astar map: print or convert a map. */
#include "cli/commands/commands.h"
#include "cli/notes.h"
#include "cli/output/matrix_file.h"
#include "cli/output/picture.h"
#include "render/ascii.h"

#include <string.h>

static void note_losses(const loaded_map *loaded, astar_format format, bool unknown_is_free) {
    const astar_map *const map = loaded->map;
    const bool keeps_marks = format == ASTAR_FORMAT_ASCII;
    const bool keeps_place = format == ASTAR_FORMAT_ASC || format == ASTAR_FORMAT_TIFF;
    if ((map->has_start &&
         !(keeps_marks && astar_grid_cost(loaded->grid, map->start) == ASTAR_FREE)) ||
        (map->has_goal &&
         !(keeps_marks && astar_grid_cost(loaded->grid, map->goal) == ASTAR_FREE))) {
        say("the S and G marks are not kept; give them with --from and --to");
    }
    if (map->units != ASTAR_UNITS_NONE && !keeps_place) {
        say("the %s and the origin are not kept: the output is in cells of %g%s",
            map->units == ASTAR_UNITS_METRES ? "metres" : "map units",
            astar_transform_scale(&map->transform), map->units == ASTAR_UNITS_METRES ? " m" : "");
    }
    if (format == ASTAR_FORMAT_ASC && map->units == ASTAR_UNITS_NONE) {
        say("an ESRI grid has a place, with y up; add --units cells to count as before");
    }
    if (map->unknown != NULL) {
        say("unknown space is written as %s", unknown_is_free ? "free cells" : "walls");
    }
    if (loaded->cut_corners != ASTAR_CUT_NEVER) {
        say("the map's corner rule is not kept; plan on the output with --cut-corners %s",
            astar_cut_corners_name(loaded->cut_corners));
    }
}

static scene marked_scene(scene shown, const astar_map *map) {
    shown.starts = (astar_points){&map->start, map->has_start};
    shown.goals = (astar_points){&map->goal, map->has_goal};
    return shown;
}

static bool print(const char *name, const astar_map *map, astar_format format, bool coloured) {
    const scene shown = marked_scene(scene_of(map->grid, map->grid), map);
    astar_error error;
    if (format == ASTAR_FORMAT_ASCII && coloured && !shown.is_real && shown.max_cost <= 9) {
        bool used[128] = {false};
        ascii_print(stdout, &shown, (ascii_style){1, 1, true, false}, used);
    } else if (astar_map_write(stdout, format, map, NULL, &error) == ASTAR_ERROR_UNSUPPORTED) {
        say_about_file(name, error.message);
        return false;
    }
    return true;
}

static bool convert(const loaded_map *loaded, const settings *asked, picture *image,
                    matrix_file *matrix) {
    static const astar_format formats[] = {[FORMAT_MAP] = ASTAR_FORMAT_ASCII,
                                           [FORMAT_MOVINGAI] = ASTAR_FORMAT_MOVINGAI,
                                           [FORMAT_CSV] = ASTAR_FORMAT_CSV};
    const output_settings *const output = &asked->output;
    const astar_format format = output->file != NULL ? matrix->format : formats[output->format];
    astar_map seen = *loaded->map;
    panel only = {.search.shown = marked_scene(loaded_map_scene(loaded), &seen)};
    figure sheet = {.panels = &only, .count = 1};
    memcpy(&seen.grid, &loaded->grid, sizeof(void *)); /* The copy is only read. */
    if (!picture_fit(image, &sheet) || !picture_write(image, &sheet)) {
        return false;
    }
    if (output->file != NULL ? matrix_file_write(matrix, &seen, NULL)
                             : print(loaded->name, &seen, format, output->coloured)) {
        note_losses(loaded, format, asked->map.read.unknown_is_free);
        return output_commit(&image->file);
    }
    /* Someone who asked only for a picture still gets it. */
    return output->image != NULL && output->file == NULL && given(asked, "format") == NULL &&
           output_commit(&image->file);
}

exit_status command_map(const settings *asked) {
    picture image = {0};
    matrix_file matrix = {0};
    loaded_map loaded = {0};
    bool done =
        picture_open(&image, &asked->output) && matrix_file_open(&matrix, &asked->output) &&
        loaded_map_open(&loaded, &asked->map, asked->maps.names[0], asked->map.generate.seed);
    if (done) {
        loaded_map_serves(&loaded, &asked->search.options);
        notes_print(asked);
        done = convert(&loaded, asked, &image, &matrix);
    }
    output_abandon(&image.file);
    output_abandon(&matrix.file);
    loaded_map_close(&loaded);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
