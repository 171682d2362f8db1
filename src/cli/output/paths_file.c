#include "cli/output/paths_file.h"

#include "base/sidecars.h"
#include "cli/messages.h"
#include "cli/output/file.h"
#include "cli/overwrite_guard.h"

#include <signal.h>
#include <stdlib.h>

static const output_settings AS_FEATURES = {
    .format = FORMAT_GEOJSON, .has_many = true, .keeps_coordinates = true};

static bool save(const paths_file *file, const char *geojson) {
    astar_error error;
    const astar_status status = astar_formats_save_paths(file->name, file->map, geojson, &error);
    if (status != ASTAR_OK) {
        say("cannot write %s: %s", file->name, error.message);
    } else if (error.message[0] != '\0') {
        say_about_file(file->name, error.message);
    }
    return status == ASTAR_OK;
}

bool paths_file_open(paths_file *file, const output_settings *asked, const loaded_map *loaded) {
    *file = (paths_file){.name = asked->file,
                         .map = loaded != NULL && loaded->world->transform != NULL ? loaded->map
                                                                                   : NULL};
    if (file->name == NULL) {
        return true;
    }
    text_buffer_open(&file->features);
    records_begin(file->features.out, &AS_FEATURES);
    output_file trial;
    if (!save(file, NULL) || !output_open(&trial, file->name)) {
        return false;
    }
    output_abandon(&trial);
    if (strcasecmp(extension_of(file->name), ".shp") == 0) {
        guard_check_prj(file->name);
    }
    return true;
}

void paths_file_close(paths_file *file) {
    if (file->name != NULL) {
        text_buffer_close(&file->features);
        free(file->features.text);
    }
}

void paths_file_print(FILE *out, record *entry, astar_planner *planner) {
    record_measure(entry, planner, &AS_FEATURES);
    record_print(out, &AS_FEATURES, entry);
}

/* Each feature is printed with a comma before it. */
void paths_file_add(paths_file *file, const char *text, size_t length) {
    if (length > 0) {
        fwrite(text + !file->has_features, 1, length - !file->has_features, file->features.out);
        file->has_features = true;
    }
}

/* A signal waits until all the files are in place, or all the old ones are back. */
bool paths_file_save(paths_file *file) {
    if (file->name == NULL) {
        return true;
    }
    must_fit(fputs("]}\n", file->features.out) >= 0 && fflush(file->features.out) == 0 &&
             !ferror(file->features.out));
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool is_saved = save(file, file->features.text);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (is_saved && file->map != NULL && file->map->units == ASTAR_UNITS_MAP &&
        file->map->crs == NULL) {
        say("%s names no coordinate system; assign the map's to it in your GIS", file->name);
    }
    return is_saved;
}
