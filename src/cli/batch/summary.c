#include "cli/batch/summary.h"

#include "cli/messages.h"
#include "cli/output/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

map_totals *summary_for(summary *report, const char *map) {
    map_totals **link = &report->first;
    while (*link != NULL && strcmp((*link)->map, map) != 0) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        *link = must_have(calloc(1, sizeof **link));
        (*link)->map = must_have(strdup(map));
    }
    return *link;
}

static void put_totals(row *line, const settings *asked, const map_totals *entry,
                       size_t algorithm) {
    const totals *const sum = &entry->sums[algorithm];
    const bool is_table = line->style >= ROW_TABLE;
    put_text(line, "map", entry->map);
    put_text(line, "algorithm",
             astar_algorithm_capabilities(asked->search.algorithms[algorithm])->name);
    put_count(line, "queries", true, sum->queries);
    put_count(line, "solved", true, sum->solved);
    put_count(line, "no_path", true, sum->searched - sum->solved - sum->limited);
    put_count(line, "limit", true, sum->limited);
    put_count(line, "not_run", true, sum->queries - sum->searched);
    put_decimal(line, "cost", sum->cost, is_table ? 2 : 6);
    put_count(line, "expanded", true, sum->expanded);
    put_decimal(line, "time_us", sum->time_us, is_table ? 0 : 3);
    put_decimal(line, "mean_us", mean(sum->time_us, sum->searched), is_table ? 1 : 3);
    bool has_columns = !is_table;
    for (size_t i = 0; i < asked->search.algorithm_count; i++) {
        has_columns |= asked->search.algorithms[i] == ASTAR_ALGORITHM_INDEX;
    }
    if (has_columns) {
        const bool indexed =
            asked->search.algorithms[algorithm] == ASTAR_ALGORITHM_INDEX && entry->index_bytes > 0;
        put_decimal(line, "build_ms", indexed ? entry->build_ms : (double)NAN, is_table ? 1 : 3);
        put_count(line, "index_bytes", indexed, entry->index_bytes);
    }
    row_end(line);
}

void summary_print(const summary *report, const settings *asked) {
    table_writer printed;
    table_begin(&printed, &asked->output);
    if (printed.header.out != NULL) {
        put_totals(&printed.header, asked, &(map_totals){0}, 0);
    }
    for (const map_totals *entry = report->first; entry != NULL; entry = entry->next) {
        for (size_t algorithm = 0; algorithm < asked->search.algorithm_count; algorithm++) {
            put_totals(&printed.line, asked, entry, algorithm);
        }
    }
    table_end(&printed, &asked->output);
}

void summary_free(summary *report) {
    while (report->first != NULL) {
        map_totals *const closed = report->first;
        report->first = closed->next;
        free(closed->map);
        free(closed);
    }
}
