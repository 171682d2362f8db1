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
    memo table = {0};
    row line = {stdout, asked->output.format == FORMAT_JSON ? ROW_JSON : ROW_CSV, 0};
    if (asked->output.format == FORMAT_TEXT) {
        memo_open(&table);
        line = (row){table.out, ROW_TABLE, 0};
        put_totals(&(row){table.out, ROW_TABLE_HEADER, 0}, asked, &(map_totals){0}, 0);
    } else if (asked->output.format == FORMAT_CSV && !asked->output.no_header) {
        put_totals(&(row){stdout, ROW_CSV_HEADER, 0}, asked, &(map_totals){0}, 0);
    }
    for (const map_totals *entry = report->first; entry != NULL; entry = entry->next) {
        for (size_t algorithm = 0; algorithm < asked->search.algorithm_count; algorithm++) {
            put_totals(&line, asked, entry, algorithm);
        }
    }
    if (table.out != NULL) {
        table_print(&table, asked->output.coloured);
    }
}

void summary_free(summary *report) {
    while (report->first != NULL) {
        map_totals *const closed = report->first;
        report->first = closed->next;
        free(closed->map);
        free(closed);
    }
}
