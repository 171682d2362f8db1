#include "cli/batch/chunk.h"

#include "cli/batch/flood.h"
#include "cli/messages.h"
#include "cli/output/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

chunk *chunk_take(feed *source, size_t most) {
    chunk *const work = must_have(
        malloc(sizeof *work + most * source->asked->search.algorithm_count * sizeof(totals)));
    size_t count = 0;
    /* Stopping at a change of a scenario's map keeps few maps open at a time. */
    while (count < most &&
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

static void check(FILE *complaints, const job *task, const record *entry) {
    const char *const wanted = astar_query_check(&task->query, &entry->options, &entry->result);
    if (wanted == NULL) {
        return;
    }
    fprintf(complaints, "%s, line %" PRIu64 " (id %" PRIu64 "): %s from %s to %s gave ",
            task->scenario, task->query.line, task->id,
            astar_algorithm_capabilities(entry->options.algorithm)->name,
            position_text(task->query.from).text, position_text(task->query.to).text);
    if (entry->result.outcome == ASTAR_FOUND) {
        fprintf(complaints, "%.6f", record_cost(entry));
    } else {
        fputs(record_status(entry), complaints);
    }
    fprintf(complaints, "; expected %s %s%c", wanted, number_text(task->query.expected).text, '\0');
}

typedef struct answering {
    chunk *work;
    const settings *asked;
    size_t job_number;
    workspace tools;
    flood from_start;
} answering;

static void answer(answering *state, uint64_t id, given_point from, given_point to) {
    const settings *const asked = state->asked;
    const search_settings *const search = &asked->search;
    chunk *const work = state->work;
    const job *const task = &work->jobs[state->job_number];
    const loaded_map *const loaded = &task->shared->loaded;
    astar_position given[2];
    astar_position exact[2];
    astar_point cells[2];
    const ends query = {
        {given, exact, cells, 1}, {given + 1, exact + 1, cells + 1, 1}, task->shared->via};
    locate(loaded, from, &query.starts, 0);
    locate(loaded, to, &query.goals, 0);
    for (size_t i = 0; i < search->algorithm_count; i++) {
        record entry =
            record_begin(loaded, loaded_map_options(loaded, search->options, search->algorithms[i]),
                         search->exact_ends, query);
        entry.map = task->totals->map;
        entry.has_id = true;
        entry.id = id;
        entry.expected = task->scenario != NULL ? task->query.expected : (double)NAN;
        if (asked->batch.all_pairs) {
            flood_answer(&entry, state->tools, &state->from_start);
        } else {
            record_run(&entry, state->tools.planner, false);
        }
        const totals more = totals_of(&entry);
        totals_add(&work->sums[state->job_number * search->algorithm_count + i], &more);
        if (asked->batch.check) {
            check(work->complaints.out, task, &entry);
        }
        if (!asked->batch.summary) {
            record_measure(&entry, state->tools.planner, &asked->output);
            record_print(work->rows.out, &asked->output, &entry);
        }
    }
}

static void answer_job(answering state, const given_points *all_pairs) {
    const batch_settings *const asked = &state.asked->batch;
    const job *const task = &state.work->jobs[state.job_number];
    const astar_query *const query = &task->query;
    const size_t algorithms = state.asked->search.algorithm_count;
    memset(&state.work->sums[state.job_number * algorithms], 0, algorithms * sizeof(totals));
    if (!asked->all_pairs) {
        answer(&state, task->id, (given_point){query->from, query->units},
               (given_point){query->to, query->units});
    }
    for (size_t other = 0; other + 1 < all_pairs->count; other++) {
        const uint64_t id = task->id * (all_pairs->count - 1) + other;
        if (id % asked->shard_count == asked->shard - 1) {
            state.from_start.queries_left = (all_pairs->count - 1 - other) / asked->shard_count;
            answer(&state, id, all_pairs->points[task->id],
                   all_pairs->points[other + (other >= task->id)]);
        }
    }
}

void chunk_answer(chunk *work, const settings *asked, const given_points *all_pairs) {
    memo_open(&work->rows);
    memo_open(&work->complaints);
    for (size_t next = 0; next < work->job_count;) {
        const size_t first = next;
        shared_map *const shared = work->jobs[first].shared;
        const workspace tools = shared_map_borrow(shared);
        while (next < work->job_count && work->jobs[next].shared == shared) {
            answer_job((answering){work, asked, next++, tools, {0}}, all_pairs);
        }
        shared_map_return(shared, tools);
        shared->holders -= next - first;
    }
    memo_close(&work->rows);
    memo_close(&work->complaints);
}

uint64_t chunk_deliver(chunk *work, const settings *asked) {
    records_write(&asked->output, work->rows.text, work->rows.length);
    uint64_t wrong = 0;
    for (size_t at = 0; at < work->complaints.length;
         at += strlen(work->complaints.text + at) + 1) {
        say("%s", work->complaints.text + at);
        wrong++;
    }
    for (size_t i = 0; i < work->job_count * asked->search.algorithm_count; i++) {
        totals_add(&work->jobs[i / asked->search.algorithm_count]
                        .totals->sums[i % asked->search.algorithm_count],
                   &work->sums[i]);
    }
    free(work->rows.text);
    free(work->complaints.text);
    free(work);
    return wrong;
}
