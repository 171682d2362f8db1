/* astar plan: one path. */
#include "cli/commands/commands.h"
#include "cli/notes.h"
#include "cli/output/advice.h"
#include "cli/output/narration.h"
#include "cli/output/paths_file.h"
#include "cli/output/picture.h"

#include <stdlib.h>

enum {
    SMALL_MAP_CELLS = 16384 /* Up to here, the text shows the search that a picture would. */
};

static bool check_options(const settings *asked) {
    const output_settings *const output = &asked->output;
    if (asked->search.algorithm_count > 1) {
        return REFUSE("astar plan runs one algorithm; astar compare takes a list");
    }
    const astar_capabilities *const can = astar_algorithm_capabilities(asked->search.algorithms[0]);
    if (!can->observable &&
        (output->trace != NULL || output->explored || output->explain || output->labels)) {
        return REFUSE("%s has no search to watch, so --trace, --explored, --explain and --labels "
                      "have nothing to show; use --algo astar or jps",
                      can->name);
    }
    if (output->trace != NULL && output->image != NULL && same_file(output->trace, output->image)) {
        return REFUSE("--trace and --image name the same file");
    }
    return true;
}

/* An observer selects the textbook search, so there is one only if something is to be shown. */
static bool search(const output_settings *output, record *entry, watched_search *watcher,
                   output_file *trace) {
    watcher->options = entry->options;
    if (output->trace == NULL && !output->explored && !output->explain && output->image == NULL) {
        record_run(entry, &watcher->planner, true);
        return true;
    }
    narration narrator;
    if (!narration_begin(&narrator, output, entry, trace)) {
        return false;
    }
    const bool is_narrated = output->trace != NULL || output->explored || output->explain;
    watcher->options.observer =
        is_narrated || entry->options.vehicle == NULL ? narration_observe : NULL;
    watcher->options.observer_context = &narrator;
    must_work(watched_search_run(watcher));
    watcher->options = entry->options;
    entry->result = watcher->result;
    entry->marks = output->explored ? watcher->marks : NULL;
    return narration_end(&narrator);
}

static bool save_path(paths_file *paths, record *entry, astar_planner *planner) {
    if (paths->name != NULL) {
        text_buffer feature;
        text_buffer_open(&feature);
        paths_file_print(feature.out, entry, planner);
        text_buffer_close(&feature);
        paths_file_add(paths, feature.text, feature.length);
        free(feature.text);
    }
    return paths_file_save(paths);
}

static exit_status plan_on(loaded_map *loaded, ends query, const settings *asked, picture *image,
                           paths_file *paths) {
    const output_settings *const output = &asked->output;
    const astar_algorithm algorithm = asked->search.algorithms[0];
    astar_options typed = loaded_map_options(loaded, asked->search.options, algorithm);
    typed.weight = asked->search.options.weight;
    typed.heuristic = asked->search.options.heuristic;
    typed.via = cells_of_list(&query.via);
    panel only = {0};
    figure sheet = {.panels = &only, .count = 1, .columns = 1, .labelled = output->labels};
    ends_watch(&query, loaded, &only.search);
    snprintf(only.title, sizeof only.title, "%s", astar_algorithm_capabilities(algorithm)->name);
    if (!ends_check(loaded, &query) || !loaded_map_serves(loaded, &typed) ||
        !picture_fit(image, &sheet)) {
        return EXIT_BAD_INPUT;
    }
    notes_print(asked);
    loaded_map_prepare(loaded, &asked->search, false);
    record entry = record_begin(loaded, asked, algorithm, query);
    if (typed.ties == ASTAR_TIES_DEFAULT && algorithm != ASTAR_ALGORITHM_THETA &&
        only.search.shown.width * only.search.shown.height <= SMALL_MAP_CELLS) {
        entry.options.ties = ASTAR_TIES_GOAL;
    }
    exit_status status = EXIT_BAD_INPUT;
    output_file trace = {0};
    if (search(output, &entry, &only.search, &trace)) {
        record_measure(&entry, only.search.planner, output);
        records_begin(result_stream(output), output);
        record_print(result_stream(output), output, &entry);
        must_flush();
        if (output->format == FORMAT_GEOJSON && loaded->world->units == ASTAR_UNITS_MAP &&
            loaded->map->crs == NULL) {
            say("the map names no coordinate system, so a GIS will take the path for degrees; "
                "assign it the "
                "map's coordinate system");
        }
        advise(&entry);
        status = picture_write(image, &sheet) && save_path(paths, &entry, only.search.planner) &&
                         output_commit(&image->file) && output_commit(&trace)
                     ? status_of(entry.result.outcome)
                     : EXIT_BAD_INPUT;
    }
    output_abandon(&trace);
    watched_search_free(&only.search);
    return status;
}

exit_status command_plan(const settings *asked) {
    picture image = {0};
    paths_file paths = {0};
    loaded_map loaded = {0};
    ends query = {0};
    exit_status status = EXIT_BAD_INPUT;
    if (check_options(asked) && picture_open(&image, &asked->output) &&
        loaded_map_open(&loaded, &asked->map, asked->maps.names[0], asked->map.generate.seed) &&
        paths_file_open(&paths, &asked->output, &loaded) &&
        ends_open(&query, &loaded, &asked->ends)) {
        status = plan_on(&loaded, query, asked, &image, &paths);
    }
    output_abandon(&image.file);
    paths_file_close(&paths);
    ends_free(&query);
    loaded_map_close(&loaded);
    return status;
}
