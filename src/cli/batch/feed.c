#include "cli/batch/feed.h"

#include "base/compiler.h"
#include "cli/args/options.h"
#include "cli/messages.h"
#include "cli/notes.h"
#include "cli/output/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static open_map use_map(feed *source, shared_map *shared, const char *name) {
    const bool is_new = !shared->is_prepared;
    shared_map_prepare(shared, source->asked);
    map_totals *const entry = summary_for(&source->report, name);
    if (is_new && shared->loaded.index != NULL) {
        entry->build_ms += 1e3 * astar_index_build_seconds(shared->loaded.index);
        entry->index_bytes = astar_index_bytes(shared->loaded.index);
    }
    return (open_map){shared, entry};
}

static bool check_files(feed *source) {
    const batch_settings *const asked = &source->asked->batch;
    for (size_t i = 0; i < asked->files.count; i++) {
        const char *const path = asked->files.names[i];
        const bool is_piped = strcmp(path, "-") == 0;
        if (!is_piped && !asked->all_pairs && access(path, R_OK) != 0) {
            return input_refuse(&(input_file){.path = path});
        }
        if (input_is_standard_output(path)) {
            return REFUSE("%s is also where the results go, so they would be read as queries; "
                          "write them to another file",
                          shown_path(path));
        }
    }
    return true;
}

static bool open_pair_ends(feed *source, shared_map *shared) {
    astar_ends *const list = &shared->pair_ends;
    const batch_settings *const asked = &source->asked->batch;
    for (size_t i = 0; asked->all_pairs && i < asked->files.count; i++) {
        if (!points_open_file(list, &shared->loaded, asked->files.names[i],
                              source->asked->ends.id)) {
            return false;
        }
    }
    if (!check_no_shapes(list, "all-pairs") || !check_ids(source->asked->ends.id, list, list)) {
        return false;
    }
    if (list->count == 1) {
        say("--all-pairs has one point, so there are no pairs");
    }
    source->point_count = MAX(source->point_count, list->count);
    return true;
}

bool feed_open(feed *source, const settings *asked, uint64_t threads) {
    *source = (feed){.asked = asked, .maps = {.asked = asked, .threads = threads}};
    source->given = must_have(calloc(asked->maps.count + 1, sizeof *source->given));
    if (!check_files(source)) {
        return false;
    }
    for (size_t i = 0; i < asked->maps.count; i++) {
        shared_map *const shared = source->given[i].shared =
            shared_map_open(asked, asked->maps.names[i]);
        if (shared == NULL || !open_pair_ends(source, shared)) {
            return false;
        }
        if (asked->batch.check && shared->loaded.cut_corners != ASTAR_CUT_NEVER) {
            return REFUSE("--check needs --cut-corners never, which is not the default on %s",
                          shared->path);
        }
        source->given[i] = use_map(source, shared, shared->path);
    }
    if (asked->maps.count > 0) {
        notes_print(asked);
    }
    return true;
}

static void close_file(feed *source) {
    if (source->reader != NULL) {
        astar_query_reader_destroy(source->reader);
        input_close(&source->file);
        source->reader = NULL;
    }
}

void feed_close(feed *source) {
    close_file(source);
    for (const open_map *each = source->given; each->shared != NULL; each++) {
        shared_map_close(each->shared);
    }
    free(source->given);
    map_cache_free(&source->maps);
    summary_free(&source->report);
}

static bool open_next_file(feed *source) {
    if (!input_open(&source->file, source->asked->batch.files.names[source->next_file++])) {
        return input_refuse(&source->file);
    }
    const astar_read_options options = input_options(&source->file, NULL);
    must_work(astar_query_reader_create(input_source(&source->file), &options, &source->reader));
    source->named = (open_map){0};
    return true;
}

/* Moves on to the next query of this shard, if one is available. It returns false on an error. */
static bool advance(feed *source, bool may_wait) {
    const batch_settings *const asked = &source->asked->batch;
    if (asked->all_pairs) {
        source->query = source->query_count < source->point_count ? &source->pair_start : NULL;
        source->query_count += source->query != NULL;
        return true;
    }
    while (source->reader != NULL || (may_wait && source->next_file < asked->files.count)) {
        if (source->reader == NULL && !open_next_file(source)) {
            return false;
        }
        astar_error error;
        if ((may_wait ? astar_query_read : astar_query_read_buffered)(
                source->reader, &source->query, &error) != ASTAR_OK) {
            say_read_error(source->file.path, &error);
            return false;
        }
        if (source->query == NULL && may_wait) {
            close_file(source);
        } else if (source->query == NULL ||
                   source->query_count++ % asked->shard_count == asked->shard - 1) {
            return true;
        }
        source->query = NULL;
    }
    return true;
}

static bool refuse_query(const feed *source, const char *why) {
    astar_error error = {.line = source->query->line};
    snprintf(error.message, sizeof error.message, "%s", why);
    say_read_error(source->file.path, &error);
    return false;
}

static bool find_named_map(feed *source) {
    const astar_query *const query = source->query;
    open_map *const last = &source->named;
    if (query->map == NULL) {
        return refuse_query(source, "a query list names no map; give one with --map");
    }
    if (last->shared == NULL || strcmp(last->totals->map, query->map) != 0 ||
        !shared_map_fits(last->shared, query)) {
        shared_map *const shared = map_cache_find(&source->maps, source->file.path, query);
        *last = shared != NULL ? use_map(source, shared, query->map) : (open_map){0};
        if (shared != NULL && source->query_count == source->asked->batch.shard) {
            notes_print(source->asked);
        }
    }
    return last->shared != NULL;
}

static bool check_query(const feed *source, const shared_map *shared) {
    const astar_query *const query = source->query;
    const loaded_map *const loaded = &shared->loaded;
    if (source->asked->batch.check && astar_grid_moves(loaded->grid)->lengths != NULL) {
        return refuse_query(source, "--check cannot hold: a scenario's lengths assume square "
                                    "cells; add --units cells");
    }
    if (query->map == NULL && source->asked->batch.check) {
        return refuse_query(source, "--check needs a scenario's lengths, and this is a query list");
    }
    if (query->map != NULL && !shared_map_fits(shared, query)) {
        char why[400];
        snprintf(why, sizeof why,
                 "the scenario is for a map of %" PRId32 "x%" PRId32 ", but %.256s is %" PRId32
                 "x%" PRId32,
                 query->map_width, query->map_height, shared->path, astar_grid_width(loaded->grid),
                 astar_grid_height(loaded->grid));
        return refuse_query(source, why);
    }
    if (query->map != NULL && loaded->world->transform != NULL) {
        return refuse_query(
            source,
            "a scenario is in cells, and this map has a place in the world; add --units cells");
    }
    if (loaded->projection != NULL && query->units == ASTAR_UNITS_NONE) {
        return true;
    }
    const char *problem = point_error(loaded, query->from, query->units);
    problem = problem != NULL ? problem : point_error(loaded, query->to, query->units);
    return problem == NULL || refuse_query(source, problem);
}

bool feed_next(feed *source, bool may_wait, job *next) {
    source->failed = source->failed || (source->query == NULL && !advance(source, may_wait));
    if (source->failed || source->query == NULL) {
        return false;
    }
    const size_t given_count = source->asked->maps.count;
    const open_map *const at = given_count > 0 ? &source->given[source->next_map] : &source->named;
    if ((given_count == 0 && !find_named_map(source)) || !check_query(source, at->shared)) {
        source->failed = true;
        return false;
    }
    const astar_query *const query = source->query;
    at->shared->pending_jobs++;
    *next = (job){.id = source->query_count - 1,
                  .shared = at->shared,
                  .totals = at->totals,
                  .query = *query,
                  .scenario = query->map != NULL ? source->file.path : NULL};
    next->query.map = NULL;
    point_project(&at->shared->loaded, &next->query.from, &(astar_units){query->units});
    point_project(&at->shared->loaded, &next->query.to, &next->query.units);
    if (++source->next_map >= given_count) {
        source->next_map = 0;
        source->query = NULL;
    }
    return true;
}

uint64_t feed_estimate(const feed *source) {
    const batch_settings *const asked = &source->asked->batch;
    if (asked->all_pairs) {
        return source->point_count;
    }
    uint64_t lines = 0;
    for (size_t i = 0; i < asked->files.count; i++) {
        const char *const path = asked->files.names[i];
        struct stat status;
        const bool is_regular =
            strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
        FILE *const file = is_regular ? fopen(path, "rb") : NULL;
        if (file == NULL) {
            return 0;
        }
        for (int byte = 0; (byte = getc_unlocked(file)) != EOF;) {
            lines += byte == '\n';
        }
        fclose(file);
    }
    return lines;
}
