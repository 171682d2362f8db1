#include "cli/batch/map_cache.h"

#include "base/array.h"
#include "cli/args/options.h"
#include "cli/batch/machine.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

/* Closes the unused maps of earlier scenario files. This file's are closed only to save memory. */
static void close_idle(map_cache *maps, const char *scenario) {
    const uint64_t memory = machine_memory();
    const uint64_t max = MIN(memory / 4, UINT64_C(1) << 31);
    uint64_t bytes = 0;
    for (size_t i = 0; i < maps->count; i++) {
        bytes += shared_map_bytes(maps->entries[i].shared, maps->threads);
    }
    size_t kept = 0;
    for (size_t i = 0; i < maps->count; i++) {
        const cached_map entry = maps->entries[i];
        if (entry.shared->pending_jobs == 0 && (entry.scenario != scenario || bytes > max)) {
            bytes -= shared_map_bytes(entry.shared, maps->threads);
            shared_map_close(entry.shared);
        } else {
            maps->entries[kept++] = entry;
        }
    }
    maps->count = kept;
}

typedef struct lookup {
    map_cache *maps;
    const char *scenario;
    const astar_query *query;
    shared_map *found;
    bool failed;
    char wrong_size[MESSAGE_SIZE / 2]; /* the first candidate of another size */
} lookup;

static shared_map *open_once(lookup *search, const char *path) {
    map_cache *const maps = search->maps;
    shared_map *shared = NULL;
    for (size_t i = maps->count; shared == NULL && i-- > 0;) {
        if (strcmp(maps->entries[i].shared->path, path) == 0) {
            shared = maps->entries[i].shared;
            memmove(maps->entries + i, maps->entries + i + 1,
                    (--maps->count - i) * sizeof *maps->entries);
        }
    }
    struct stat file;
    if (shared == NULL && stat(path, &file) == 0 && S_ISREG(file.st_mode)) {
        close_idle(maps, search->scenario);
        shared = shared_map_open(maps->asked, path);
        search->failed = shared == NULL;
    }
    if (shared != NULL) {
        must_work(ARRAY_RESERVE(&LIBC_MEMORY, maps->entries, maps->capacity, maps->count + 1)
                      ? ASTAR_OK
                      : ASTAR_ERROR_MEMORY);
        maps->entries[maps->count++] = (cached_map){shared, search->scenario};
    }
    return shared;
}

bool shared_map_fits(const shared_map *shared, const astar_query *query) {
    return astar_grid_width(shared->loaded.grid) == query->map_width &&
           astar_grid_height(shared->loaded.grid) == query->map_height;
}

static void try_path(lookup *search, const char *name) {
    /* A scenario's map is always a file, even if it has a generator's name. */
    astar_generator generator;
    char path[PATH_MAX + 2];
    snprintf(path, sizeof path, "%s%s",
             strcmp(name, "-") == 0 || generator_named(name, &generator) ? "./" : "", name);
    shared_map *const shared = open_once(search, path);
    if (shared != NULL && shared_map_fits(shared, search->query)) {
        search->found = shared;
    } else if (shared != NULL && search->wrong_size[0] == '\0') {
        snprintf(search->wrong_size, sizeof search->wrong_size, "%.900s is %" PRId32 "x%" PRId32,
                 path, astar_grid_width(shared->loaded.grid),
                 astar_grid_height(shared->loaded.grid));
    }
}

shared_map *map_cache_find(map_cache *maps, const char *scenario, const astar_query *query) {
    lookup search = {.maps = maps, .scenario = scenario, .query = query};
    const name_list *const folders = &maps->asked->batch.map_dirs;
    char path[PATH_MAX];
    for (size_t i = 0; search.found == NULL && !search.failed &&
                       astar_scenario_map_path(scenario, query->map, folders->names, folders->count,
                                               i, path, sizeof path);
         i++) {
        try_path(&search, path);
    }
    if (search.found != NULL || search.failed) {
        return search.found;
    }
    if (search.wrong_size[0] != '\0') {
        say("%s, line %" PRIu64 ": the scenario is for a map of %" PRId32 "x%" PRId32
            ", but %s; give the right one with --map or --map-dir",
            scenario, query->line, query->map_width, query->map_height, search.wrong_size);
    } else {
        say("%s, line %" PRIu64 ": cannot find the map %s as written%s; give "
            "it with --map, or its folder with --map-dir",
            scenario, query->line, query->map,
            folders->count > 0 ? ", beside the scenario or in --map-dir"
                               : " or beside the scenario");
    }
    return NULL;
}

void map_cache_free(map_cache *maps) {
    for (size_t i = 0; i < maps->count; i++) {
        shared_map_close(maps->entries[i].shared);
    }
    free(maps->entries);
}
