#include "cli/batch/feed.h"

#include "cli/input_file.h"
#include "cli/messages.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static stop stop_at(feed *source, shared_map *shared, const char *name) {
    const bool is_new = !shared->is_prepared;
    shared_map_prepare(shared, source->asked);
    map_totals *const entry = summary_for(&source->report, name);
    if (is_new && shared->loaded.index != NULL) {
        entry->build_ms += 1e3 * astar_index_build_seconds(shared->loaded.index);
        entry->index_bytes = astar_index_bytes(shared->loaded.index);
    }
    return (stop){shared, entry};
}

bool feed_open(feed *source, const settings *asked, uint64_t threads) {
    *source = (feed){.asked = asked, .maps = {.asked = asked, .threads = threads}};
    source->given = must_have(calloc(asked->maps.count + 1, sizeof *source->given));
    for (size_t i = 0; i < asked->files.count; i++) {
        const char *const path = asked->files.names[i];
        if (strcmp(path, "-") != 0 && access(path, R_OK) != 0) {
            return REFUSE("cannot read %s: %s", path, strerror(errno));
        }
    }
    for (size_t i = 0; i < asked->maps.count; i++) {
        shared_map *const shared = source->given[i].shared =
            shared_map_open(asked, asked->maps.names[i]);
        if (shared == NULL) {
            return false;
        }
        if (is_given(asked, OPTION_CHECK) && shared->loaded.cut_corners != ASTAR_CUT_NEVER) {
            return REFUSE("--check needs --cut-corners never, which is not the default on %s",
                          shared->path);
        }
        source->given[i] = stop_at(source, shared, shared->path);
    }
    return true;
}

static void close_file(feed *source) {
    if (source->reader != NULL) {
        astar_query_reader_destroy(source->reader);
        close(source->descriptor);
        source->reader = NULL;
    }
}

void feed_close(feed *source) {
    close_file(source);
    for (const stop *each = source->given; each->shared != NULL; each++) {
        shared_map_close(each->shared);
    }
    free(source->given);
    map_cache_free(&source->maps);
    summary_free(&source->report);
}

static const char *current_file(const feed *source) {
    return source->asked->files.names[source->next_file - 1];
}

static bool open_next_file(feed *source) {
    source->next_file++;
    snprintf(source->path, sizeof source->path, "%s", current_file(source));
    source->descriptor = input_open(source->path);
    if (source->descriptor < 0) {
        return REFUSE("cannot read %s: %s", source->path, strerror(errno));
    }
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    options.note = say_read_note;
    options.note_context = source->path;
    must_work(
        astar_query_reader_create(input_source(&source->descriptor), &options, &source->reader));
    source->named = (stop){0};
    return true;
}

/* Moves on to the next query of this shard, if there is one to be had. False on an error. */
static bool advance(feed *source, bool may_wait) {
    const settings *const asked = source->asked;
    while (source->reader != NULL || (may_wait && source->next_file < asked->files.count)) {
        if (source->reader == NULL && !open_next_file(source)) {
            return false;
        }
        astar_error error;
        if ((may_wait ? astar_query_read : astar_query_read_buffered)(
                source->reader, &source->query, &error) != ASTAR_OK) {
            say_read_error(source->path, &error);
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
    say_read_error(source->path, &error);
    return false;
}

static bool find_named_map(feed *source) {
    const astar_query *const query = source->query;
    stop *const last = &source->named;
    if (query->map == NULL) {
        return refuse_query(source, "a query list names no map; give one with --map");
    }
    if (last->shared == NULL || strcmp(last->totals->map, query->map) != 0 ||
        !shared_map_fits(last->shared, query)) {
        shared_map *const shared = map_cache_find(&source->maps, current_file(source), query);
        *last = shared != NULL ? stop_at(source, shared, query->map) : (stop){0};
    }
    return last->shared != NULL;
}

static bool check_query(const feed *source, const shared_map *shared) {
    const astar_query *const query = source->query;
    const loaded_map *const loaded = &shared->loaded;
    if (query->map == NULL && is_given(source->asked, OPTION_CHECK)) {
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
    if (query->map != NULL && loaded->metric) {
        return refuse_query(source,
                            "a scenario is in cells, and this map in metres; add --units cells");
    }
    return (position_is_valid(loaded, query->from) && position_is_valid(loaded, query->to)) ||
           refuse_query(source, "on this map a point is a cell, so X and Y are whole numbers");
}

bool feed_next(feed *source, bool may_wait, job *next) {
    source->failed = source->failed || (source->query == NULL && !advance(source, may_wait));
    if (source->failed || source->query == NULL) {
        return false;
    }
    const size_t given_count = source->asked->maps.count;
    const stop *const at = given_count > 0 ? &source->given[source->next_map] : &source->named;
    if ((given_count == 0 && !find_named_map(source)) || !check_query(source, at->shared)) {
        source->failed = true;
        return false;
    }
    const astar_query *const query = source->query;
    at->shared->holders++;
    *next = (job){.id = source->query_count - 1,
                  .shared = at->shared,
                  .totals = at->totals,
                  .query = ends_at(&at->shared->loaded, query->from, query->to),
                  .expected = query->map != NULL ? query->expected : (double)NAN,
                  .tolerance = query->tolerance,
                  .file = current_file(source),
                  .line = query->line};
    if (++source->next_map >= given_count) {
        source->next_map = 0;
        source->query = NULL;
    }
    return true;
}

uint64_t feed_estimate(const settings *asked) {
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
