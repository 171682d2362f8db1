#include "cli/batch/chunk.h"

#include "cli/batch/check.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

chunk *chunk_take(feed *source, size_t most) {
    chunk *const work =
        must_have(malloc(sizeof *work + most * source->asked->algorithm_count * sizeof(totals)));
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
    const char *const wanted = check_result(entry, task->tolerance);
    if (wanted == NULL) {
        return;
    }
    fprintf(complaints, "%s, line %" PRIu64 " (id %" PRIu64 "): %s from %s to %s gave ", task->file,
            task->line, task->id, astar_algorithm_capabilities(entry->options.algorithm)->name,
            position_text(task->query.from).text, position_text(task->query.to).text);
    if (entry->result.outcome == ASTAR_FOUND) {
        fprintf(complaints, "%.6f", record_cost(entry));
    } else {
        fputs(record_status(entry), complaints);
    }
    fprintf(complaints, "; expected %s %s%c", wanted, number_text(task->expected).text, '\0');
}

static void answer(chunk *work, const settings *asked, size_t number, astar_planner *planner) {
    const job *const task = &work->jobs[number];
    for (size_t i = 0; i < asked->algorithm_count; i++) {
        record entry =
            record_begin(&task->shared->loaded, asked, asked->algorithms[i], task->query);
        entry.map = task->totals->map;
        entry.has_id = true;
        entry.id = task->id;
        entry.expected = task->expected;
        record_run(&entry, planner);
        work->sums[number * asked->algorithm_count + i] = totals_of(&entry);
        if (is_given(asked, OPTION_CHECK)) {
            check(work->complaints.out, task, &entry);
        }
        if (!is_given(asked, OPTION_SUMMARY)) {
            record_measure(&entry, planner);
            record_print(work->rows.out, asked, &entry);
        }
    }
}

void chunk_answer(chunk *work, const settings *asked) {
    memo_open(&work->rows);
    memo_open(&work->complaints);
    for (size_t next = 0; next < work->job_count;) {
        const size_t first = next;
        shared_map *const shared = work->jobs[first].shared;
        astar_planner *const planner = shared_map_borrow_planner(shared);
        while (next < work->job_count && work->jobs[next].shared == shared) {
            answer(work, asked, next++, planner);
        }
        shared_map_return_planner(shared, planner);
        shared->holders -= next - first;
    }
    memo_close(&work->rows);
    memo_close(&work->complaints);
}

uint64_t chunk_deliver(chunk *work, const settings *asked) {
    fwrite(work->rows.text, 1, work->rows.length, stdout);
    must_flush();
    uint64_t wrong = 0;
    for (size_t at = 0; at < work->complaints.length;
         at += strlen(work->complaints.text + at) + 1) {
        say("%s", work->complaints.text + at);
        wrong++;
    }
    for (size_t i = 0; i < work->job_count * asked->algorithm_count; i++) {
        totals_add(&work->jobs[i / asked->algorithm_count].totals->sums[i % asked->algorithm_count],
                   &work->sums[i]);
    }
    free(work->rows.text);
    free(work->complaints.text);
    free(work);
    return wrong;
}
