#include "cli/batch/map_cache.h"

#include "base/array.h"
#include "cli/args/options.h"
#include "cli/batch/machine.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

/* Closes the idle maps of earlier files, and this file's too once they hold too much memory. */
static void close_idle(atlas *maps, const char *scenario) {
    const uint64_t memory = machine_memory();
    const uint64_t most = MIN(memory / 4, UINT64_C(1) << 31);
    uint64_t bytes = 0;
    for (size_t i = 0; i < maps->count; i++) {
        bytes += venue_bytes(maps->pages[i].site, maps->threads);
    }
    size_t kept = 0;
    for (size_t i = 0; i < maps->count; i++) {
        const atlas_page page = maps->pages[i];
        if (page.site->holders == 0 && (page.scenario != scenario || bytes > most)) {
            bytes -= venue_bytes(page.site, maps->threads);
            venue_close(page.site);
        } else {
            maps->pages[kept++] = page;
        }
    }
    maps->count = kept;
}

typedef struct lookup {
    atlas *maps;
    const char *scenario;
    const astar_query *query;
    venue *found;
    bool failed;
    char misfit[MESSAGE_SIZE / 2]; /* the first candidate of another size */
} lookup;

static venue *open_once(lookup *search, const char *path) {
    atlas *const maps = search->maps;
    venue *site = NULL;
    for (size_t i = maps->count; site == NULL && i-- > 0;) {
        if (strcmp(maps->pages[i].site->path, path) == 0) {
            site = maps->pages[i].site;
            memmove(maps->pages + i, maps->pages + i + 1,
                    (--maps->count - i) * sizeof *maps->pages);
        }
    }
    struct stat file;
    if (site == NULL && stat(path, &file) == 0 && S_ISREG(file.st_mode)) {
        close_idle(maps, search->scenario);
        site = venue_open(maps->asked, path);
        search->failed = site == NULL;
    }
    if (site != NULL) {
        must_work(ARRAY_RESERVE(maps->pages, maps->capacity, maps->count + 1) ? ASTAR_OK
                                                                              : ASTAR_ERROR_MEMORY);
        maps->pages[maps->count++] = (atlas_page){site, search->scenario};
    }
    return site;
}

bool venue_fits(const venue *site, const astar_query *query) {
    return astar_grid_width(site->place.grid) == query->map_width &&
           astar_grid_height(site->place.grid) == query->map_height;
}

static void try_in(lookup *search, const char *folder, size_t folder_length, const char *name) {
    if (search->found != NULL || search->failed) {
        return;
    }
    /* A scenario always means a file, whatever its name. */
    astar_generator generator;
    const bool is_reserved =
        folder_length == 0 && (strcmp(name, "-") == 0 || generator_named(name, &generator));
    const bool needs_slash = folder_length > 0 && folder[folder_length - 1] != '/';
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%.*s%s%s", is_reserved ? "./" : "", (int)folder_length, folder,
             needs_slash ? "/" : "", name);
    venue *const site = open_once(search, path);
    if (site != NULL && venue_fits(site, search->query)) {
        search->found = site;
    } else if (site != NULL && search->misfit[0] == '\0') {
        snprintf(search->misfit, sizeof search->misfit, "%.900s is %" PRId32 "x%" PRId32, path,
                 astar_grid_width(site->place.grid), astar_grid_height(site->place.grid));
    }
}

static const char *base_name(const char *path) {
    const char *base = path;
    for (; *path != '\0'; path++) {
        base = *path == '/' || *path == '\\' ? path + 1 : base;
    }
    return base;
}

venue *atlas_find(atlas *maps, const char *scenario, const astar_query *query) {
    lookup search = {.maps = maps, .scenario = scenario, .query = query};
    const name_list *const folders = &maps->asked->map_dirs;
    const char *const slash = strrchr(scenario, '/');
    const size_t beside = slash != NULL ? (size_t)(slash - scenario) + 1 : 0;
    const char *const base = base_name(query->map);
    try_in(&search, "", 0, query->map);
    try_in(&search, scenario, beside, base);
    for (size_t i = 0; i < folders->count; i++) {
        try_in(&search, folders->names[i], strlen(folders->names[i]), base);
        try_in(&search, folders->names[i], strlen(folders->names[i]), query->map);
    }
    try_in(&search, scenario, beside, query->map);
    if (search.found != NULL || search.failed) {
        return search.found;
    }
    if (search.misfit[0] != '\0') {
        say("%s, line %" PRIu64 ": the scenario is for a map of %" PRId32 "x%" PRId32
            ", but %s; give the right one with --map or --map-dir",
            scenario, query->line, query->map_width, query->map_height, search.misfit);
    } else {
        say("%s, line %" PRIu64 ": cannot find the map %s as written%s; give "
            "it with --map, or its folder with --map-dir",
            scenario, query->line, query->map,
            folders->count > 0 ? ", beside the scenario or in --map-dir"
                               : " or beside the scenario");
    }
    return NULL;
}

void atlas_free(atlas *maps) {
    for (size_t i = 0; i < maps->count; i++) {
        venue_close(maps->pages[i].site);
    }
    free(maps->pages);
}
