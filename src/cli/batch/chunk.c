#include "cli/batch/chunk.h"

#include "cli/batch/all_pairs.h"
#include "cli/messages.h"
#include "cli/output/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

chunk *chunk_take(feed *source, size_t max) {
    chunk *const work = must_have(
        malloc(sizeof *work + max * source->asked->search.algorithm_count * sizeof(totals)));
    size_t count = 0;
    /* A chunk ends where a scenario names another map, so that few maps are open at a time. */
    while (count < max &&
           (count < 2 || source->asked->maps.count > 0 ||
            work->jobs[count - 1].shared == work->jobs[0].shared) &&
           feed_next(source, count == 0, &work->jobs[count])) {
        count++;
    }
    if (count == 0) {
        free(work);
        return NULL;
    }
    work->job_count = count;
    return work;
}

static void check(FILE *mismatches, const job *task, const record *entry) {
    const char *const wanted = astar_query_check(&task->query, &entry->options, &entry->result);
    if (wanted == NULL) {
        return;
    }
    fprintf(mismatches, "%s, line %" PRIu64 " (id %" PRIu64 "): %s from %s to %s gave ",
            task->scenario, task->query.line, task->id,
            astar_algorithm_capabilities(entry->options.algorithm)->name,
            position_text(task->query.from).text, position_text(task->query.to).text);
    if (entry->result.outcome == ASTAR_FOUND) {
        fprintf(mismatches, "%.6f", record_cost(entry));
    } else {
        fputs(record_status(entry), mismatches);
    }
    fprintf(mismatches, "; expected %s %s%c", wanted, number_text(task->query.expected).text, '\0');
}

typedef struct job_context {
    chunk *work;
    const settings *asked;
    size_t job_number;
    workspace *borrowed;
    start_history from_start;
} job_context;

static void answer(job_context *state, uint64_t id, astar_ends from, astar_ends to) {
    const settings *const asked = state->asked;
    const search_settings *const search = &asked->search;
    chunk *const work = state->work;
    const job *const task = &work->jobs[state->job_number];
    const loaded_map *const loaded = &task->shared->loaded;
    const ends query = {from, to, task->shared->via};
    for (size_t i = 0; i < search->algorithm_count; i++) {
        record entry = record_begin(loaded, asked, search->algorithms[i], query);
        entry.map = task->totals->map;
        entry.has_id = true;
        entry.id = id;
        entry.expected = task->scenario != NULL ? task->query.expected : (double)NAN;
        if (!asked->batch.all_pairs) {
            entry.options.start_yaw =
                isnan(task->query.yaws[0]) ? entry.options.start_yaw : &task->query.yaws[0];
            entry.options.goal_yaw =
                isnan(task->query.yaws[1]) ? entry.options.goal_yaw : &task->query.yaws[1];
        }
        if (asked->batch.all_pairs) {
            all_pairs_answer(&entry, state->borrowed, &state->from_start);
        } else {
            record_run(&entry, &state->borrowed->planner, false);
        }
        const totals more = totals_of(&entry);
        totals_add(&work->sums[state->job_number * search->algorithm_count + i], &more);
        if (asked->batch.check) {
            check(work->mismatches.out, task, &entry);
        }
        if (!asked->output.summary) {
            record_measure(&entry, state->borrowed->planner, &asked->output);
            record_print(work->rows.out, &asked->output, &entry);
        }
        if (asked->output.file != NULL) {
            paths_file_print(work->features.out, &entry, state->borrowed->planner);
        }
    }
}

static void answer_job(job_context state) {
    const batch_settings *const asked = &state.asked->batch;
    const job *const task = &state.work->jobs[state.job_number];
    const astar_query *const query = &task->query;
    const size_t algorithms = state.asked->search.algorithm_count;
    memset(&state.work->sums[state.job_number * algorithms], 0, algorithms * sizeof(totals));
    if (!asked->all_pairs) {
        astar_ends *const both = &state.borrowed->ends;
        both->count = 0;
        must_work(astar_ends_add(both, task->shared->loaded.world, query->from, query->units));
        must_work(astar_ends_add(both, task->shared->loaded.world, query->to, query->units));
        answer(&state, task->id, one_point_of(both, 0), one_point_of(both, 1));
    }
    const astar_ends *const all_pairs = &task->shared->pair_ends;
    if (task->id >= all_pairs->count) {
        return;
    }
    state.from_start =
        start_history_of(all_pairs, task->id, (all_pairs->count - 1) / asked->shard_count);
    for (size_t other = 0; other + 1 < all_pairs->count; other++) {
        const uint64_t id = task->id * (all_pairs->count - 1) + other;
        if (id % asked->shard_count == asked->shard - 1) {
            answer(&state, id, one_point_of(all_pairs, task->id),
                   one_point_of(all_pairs, other + (other >= task->id)));
        }
    }
}

void chunk_answer(chunk *work, const settings *asked) {
    text_buffer_open(&work->rows);
    text_buffer_open(&work->features);
    text_buffer_open(&work->mismatches);
    for (size_t next = 0; next < work->job_count;) {
        const size_t first = next;
        shared_map *const shared = work->jobs[first].shared;
        workspace borrowed = shared_map_borrow(shared);
        while (next < work->job_count && work->jobs[next].shared == shared) {
            answer_job((job_context){work, asked, next++, &borrowed, {0}});
        }
        shared_map_return(shared, borrowed);
        shared->pending_jobs -= next - first;
    }
    text_buffer_close(&work->rows);
    text_buffer_close(&work->features);
    text_buffer_close(&work->mismatches);
}

uint64_t chunk_deliver(chunk *work, const settings *asked, paths_file *paths) {
    paths_file_add(paths, work->features.text, work->features.length);
    records_write(&asked->output, work->rows.text, work->rows.length);
    uint64_t wrong = 0;
    for (size_t at = 0; at < work->mismatches.length;
         at += strlen(work->mismatches.text + at) + 1) {
        say("%s", work->mismatches.text + at);
        wrong++;
    }
    for (size_t i = 0; i < work->job_count * asked->search.algorithm_count; i++) {
        totals_add(&work->jobs[i / asked->search.algorithm_count]
                        .totals->sums[i % asked->search.algorithm_count],
                   &work->sums[i]);
    }
    free(work->rows.text);
    free(work->features.text);
    free(work->mismatches.text);
    free(work);
    return wrong;
}
