#include "cli/output/comparison.h"

#include "cli/output/table.h"

#include <inttypes.h>
#include <math.h>

static void put_percentage(row *line, const char *name, double share) {
    if (put_name(line, name, isfinite(share))) {
        fprintf(line->out, "%.1f%%", 100 * share);
    }
}

short_text entrant_name(const astar_options *options, bool with_heuristic, bool with_weight) {
    const astar_capabilities *const can = astar_algorithm_capabilities(options->algorithm);
    const bool has_heuristic = with_heuristic && can->takes_heuristic;
    const bool has_weight = with_weight && can->takes_weight;
    short_text made;
    snprintf(made.text, sizeof made.text, "%s%s%s%s%.16s", can->name, has_heuristic ? " " : "",
             has_heuristic ? astar_heuristic_name(astar_options_heuristic(options)) : "",
             has_weight ? " x" : "", has_weight ? number_text(options->weight).text : "");
    return made;
}

static void put_row(row *line, const comparison_row *entry, comparison_style style,
                    bool has_index) {
    const totals *const sum = &entry->sum;
    const astar_capabilities *const can = astar_algorithm_capabilities(entry->options.algorithm);
    const bool has_means = style.has_means;
    put_text(line, "map", entry->map);
    put_text(line, "algorithm", can->name);
    if (style.has_heuristics) {
        put_text(line, "heuristic",
                 can->takes_heuristic
                     ? astar_heuristic_name(astar_options_heuristic(&entry->options))
                     : NULL);
    }
    if (style.has_weights) {
        put_number(line, "weight", can->takes_weight ? entry->options.weight : (double)NAN);
    }
    if (has_means && (sum->searched > 0 || line->style == ROW_TABLE_HEADER)) {
        put_percentage(line, "solved", mean((double)sum->solved, sum->queries));
    } else {
        put_text(line, "status", entry->status);
    }
    put_cost(line, "cost", mean(sum->cost, sum->solved));
    put_percentage(line, "excess", mean(sum->excess, sum->compared));
    put_decimal(line, "steps", mean((double)sum->steps, sum->solved), has_means);
    put_decimal(line, "expanded", mean((double)sum->expanded, sum->searched), has_means);
    put_decimal(line, "time_us", mean(sum->time_us, sum->searched), 1);
    put_word(line, "optimal", sum->solved > 0 && sum->optimal == sum->solved ? "true" : "false");
    if (has_index) {
        const uint64_t builds = entry->index_bytes > 0 ? sum->queries : 0;
        put_decimal(line, "build_ms", mean(entry->build_ms, builds), 1);
        put_decimal(line, "index_bytes", mean(entry->index_bytes, builds), 0);
    }
    row_end(line);
}

void comparison_print(comparison_style style, const comparison_row *rows, size_t count) {
    bool has_index = false;
    for (size_t i = 0; i < count; i++) {
        has_index |= rows[i].index_bytes > 0;
    }
    memo table;
    memo_open(&table);
    put_row(&(row){table.out, ROW_TABLE_HEADER, 0}, rows, style, has_index);
    for (size_t i = 0; i < count; i++) {
        put_row(&(row){table.out, ROW_TABLE, 0}, &rows[i], style, has_index);
    }
    table_print(&table, style.coloured);
}
