/* astar batch: many queries, on several threads.
 *
 * Each thread takes the next chunk of queries, answers it, and puts it in a ring buffer at the
 * chunk's number. The thread that finishes the oldest chunk prints all the chunks that are ready.
 * Rows therefore come in the input's order, and the ring's size limits the memory. An answer is
 * printed without waiting for the next query. */
#include "base/clock.h"

#include "cli/batch/chunk.h"
#include "cli/batch/machine.h"
#include "cli/commands/commands.h"
#include "cli/output/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RING_SLOTS_PER_THREAD = 16,
    CHUNK_BYTES = 1 << 16,
    STACK_BYTES = 1 << 20
};

#define CHUNK_SECONDS 0.002
#define QUIET_SECONDS 0.5 /* a shorter run shows no progress */

typedef struct batch {
    const settings *asked;
    size_t ring_size;

    pthread_mutex_t input_lock; /* guards the next two; take it before output_lock */
    feed source;
    uint64_t taken;

    pthread_mutex_t output_lock; /* guards the rest */
    pthread_cond_t slot_freed;
    chunk **ring;
    paths_file paths;
    uint64_t delivered;
    uint64_t results;
    uint64_t limited;
    uint64_t wrong;
    bool shows_progress;
    bool shares_terminal; /* rows and progress go to the same screen */
    double progress_due;
    uint64_t estimate; /* UINT64_MAX until it is needed */
} batch;

static void show_progress(batch *run, uint64_t queries_done) {
    const double now = clock_seconds();
    if (!run->shows_progress || now < run->progress_due) {
        return;
    }
    if (run->estimate == UINT64_MAX) {
        run->estimate = feed_estimate(&run->source);
    }
    char label[64];
    snprintf(label, sizeof label, "%" PRIu64 " %s", queries_done,
             run->asked->batch.all_pairs ? "points" : "queries");
    progress_show(label, run->estimate > 0 ? (double)queries_done / (double)run->estimate : -1);
    run->progress_due = run->shares_terminal ? now : now + 0.1;
}

static chunk *take(batch *run, size_t max, uint64_t *number) {
    pthread_mutex_lock(&run->input_lock);
    pthread_mutex_lock(&run->output_lock);
    while (run->taken - run->delivered >= run->ring_size) {
        pthread_cond_wait(&run->slot_freed, &run->output_lock);
    }
    pthread_mutex_unlock(&run->output_lock);
    chunk *const work = chunk_take(&run->source, max);
    *number = run->taken;
    run->taken += work != NULL;
    pthread_mutex_unlock(&run->input_lock);
    return work;
}

static void submit(batch *run, chunk *work, uint64_t number) {
    pthread_mutex_lock(&run->output_lock);
    run->ring[number % run->ring_size] = work;
    for (chunk **oldest; *(oldest = &run->ring[run->delivered % run->ring_size]) != NULL;) {
        const uint64_t last_id = (*oldest)->jobs[(*oldest)->job_count - 1].id;
        if (run->shares_terminal) {
            progress_erase();
        }
        for (size_t i = 0; i < (*oldest)->job_count * run->asked->search.algorithm_count; i++) {
            run->results++;
            run->limited += (*oldest)->sums[i].limited;
        }
        run->wrong += chunk_deliver(*oldest, run->asked, &run->paths);
        *oldest = NULL;
        run->delivered++;
        pthread_cond_signal(&run->slot_freed);
        show_progress(run, last_id + 1);
    }
    pthread_mutex_unlock(&run->output_lock);
}

/* The chunk size adapts. Quick queries go in large chunks, to save locking. Slow ones go in small
 * chunks, so that the threads share the work evenly. */
static void *run_worker(void *context) {
    batch *const run = context;
    size_t max = 1;
    uint64_t number = 0;
    for (chunk *work; (work = take(run, max, &number)) != NULL;) {
        const double started_at = clock_seconds();
        chunk_answer(work, run->asked);
        const bool is_light =
            clock_seconds() - started_at < CHUNK_SECONDS && work->rows.length < CHUNK_BYTES;
        max = is_light ? MIN(2 * work->job_count, MAX_JOBS) : MAX(work->job_count / 2, 1);
        submit(run, work, number);
    }
    return NULL;
}

/* If the system refuses to start a thread, the others do its share. */
static void run_threads(batch *run, uint64_t threads) {
    pthread_t workers[MAX_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t started = 0;
    while (started + 1 < threads &&
           pthread_create(&workers[started], &attributes, run_worker, run) == 0) {
        started++;
    }
    pthread_attr_destroy(&attributes);
    run_worker(run);
    while (started > 0) {
        pthread_join(workers[--started], NULL);
    }
    progress_erase();
}

static exit_status print_conclusion(const batch *run) {
    if (run->source.failed) {
        return EXIT_BAD_INPUT;
    }
    if (run->asked->output.summary) {
        summary_print(&run->source.report, run->asked);
        must_flush();
    }
    if (!run->asked->batch.check) {
        return EXIT_DONE;
    }
    if (run->source.query_count == 0) {
        say("--check found no queries to check");
        return EXIT_BAD_INPUT;
    }
    say("checked %" PRIu64 " results: %" PRIu64 " wrong", run->results - run->limited, run->wrong);
    if (run->limited > 0) {
        say("%" PRIu64 " more reached a limit, and could not be checked", run->limited);
    }
    return run->wrong > 0 ? EXIT_NO_PATH : EXIT_DONE;
}

/* A progress bar would get in the way of someone who types the queries. */
static bool is_typed(const settings *asked) {
    return strcmp(asked->batch.files.names[0], "-") == 0 && isatty(STDIN_FILENO);
}

static bool check_rules(const settings *asked) {
    const map_settings *const map = &asked->map;
    if (asked->search.options.neighbours != ASTAR_NEIGHBOURS_8 ||
        map->cut_corners != ASTAR_CUT_NEVER || map->unit.radius + map->unit.margin > 0 ||
        map->square > 1 || map->keep_outs.count > 0 || map->elevation != NULL ||
        asked->ends.via.count > 0 || asked->batch.all_pairs) {
        return REFUSE(
            "--check cannot hold: a scenario's lengths assume 8 neighbours, --cut-corners never, "
            "and no --radius or --margin, --square, --keep-out, --elevation, --via or --all-pairs");
    }
    if (map->moves.hex != ASTAR_HEX_NONE || map->moves.wrap != ASTAR_WRAP_NONE ||
        map->moves.diagonal > 0 || map->links != NULL || map->avoid.count > 0 ||
        asked->search.options.turn_cost + asked->search.options.within > 0) {
        return REFUSE("--check cannot hold: a scenario's lengths assume no --hex, --wrap, "
                      "--diagonal, --links, --avoid, --within or --turn-cost");
    }
    if (map->read.terrain != NULL || map->read.min_cost > 1) {
        say("a scenario's lengths assume the usual costs, so with --%s, --check may report right "
            "results as wrong",
            map->read.terrain != NULL ? "terrain" : "min-cost");
    }
    return true;
}

static bool check_options(const settings *asked) {
    if (asked->batch.files.count == 0) {
        return REFUSE("which queries? Name a scenario or a query list, or - for standard input");
    }
    return !asked->batch.check || check_rules(asked);
}

static bool open_paths(batch *run) {
    const open_map *const maps = run->source.given;
    const loaded_map *const first = maps[0].shared != NULL ? &maps[0].shared->loaded : NULL;
    for (size_t i = 1; first != NULL && run->asked->output.file != NULL && maps[i].shared != NULL;
         i++) {
        const loaded_map *const other = &maps[i].shared->loaded;
        if (other->world->units != first->world->units ||
            astar_map_crs_differs(first->map, other->map)) {
            return REFUSE("--output holds one coordinate system, but %s and %s have different ones",
                          first->name, other->name);
        }
    }
    return paths_file_open(&run->paths, &run->asked->output, first);
}

exit_status command_batch(const settings *asked) {
    if (!check_options(asked)) {
        return EXIT_BAD_INPUT;
    }
    const uint64_t threads = asked->batch.threads > 0 ? asked->batch.threads : machine_cores();
    const bool has_rows = !asked->output.summary;
    batch run = {.asked = asked,
                 .ring_size = threads * RING_SLOTS_PER_THREAD,
                 .input_lock = PTHREAD_MUTEX_INITIALIZER,
                 .output_lock = PTHREAD_MUTEX_INITIALIZER,
                 .slot_freed = PTHREAD_COND_INITIALIZER,
                 .ring = must_have(calloc(threads * RING_SLOTS_PER_THREAD, sizeof(chunk *))),
                 .shows_progress = isatty(STDERR_FILENO) && !is_typed(asked),
                 .shares_terminal = has_rows && isatty(STDOUT_FILENO),
                 .progress_due = clock_seconds() + QUIET_SECONDS,
                 .estimate = UINT64_MAX};
    exit_status status = EXIT_BAD_INPUT;
    if (feed_open(&run.source, asked, threads) && open_paths(&run)) {
        if (has_rows) {
            records_begin(stdout, &asked->output);
        }
        run_threads(&run, threads);
        records_end(&asked->output);
        status = run.source.failed || paths_file_save(&run.paths) ? print_conclusion(&run)
                                                                  : EXIT_BAD_INPUT;
    }
    paths_file_close(&run.paths);
    feed_close(&run.source);
    free(run.ring);
    return status;
}
