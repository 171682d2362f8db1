#include "cli/output/comparison.h"

#include "cli/output/table.h"

#include <inttypes.h>
#include <math.h>

static void put_percentage(row *line, const char *name, double share) {
    if (put_name(line, name, isfinite(share))) {
        fprintf(line->out, "%.1f%%", 100 * share);
    }
}

static void put_row(row *line, const comparison_row *entry, bool has_means, bool has_index) {
    const totals *const sum = &entry->sum;
    put_text(line, "map", entry->map);
    put_text(line, "algorithm", astar_algorithm_capabilities(entry->algorithm)->name);
    if (has_means && (sum->searched > 0 || line->style == ROW_TABLE_HEADER)) {
        put_percentage(line, "solved", mean((double)sum->solved, sum->queries));
    } else {
        put_text(line, "status", entry->status);
    }
    put_decimal(line, "cost", mean(sum->cost, sum->solved), 6);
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

/* An algorithm's totals, if it ran and found its path. */
static const totals *solved_by(const comparison_row *rows, size_t count,
                               astar_algorithm algorithm) {
    for (size_t i = 0; i < count; i++) {
        if (rows[i].algorithm == algorithm && rows[i].sum.compared == 1) {
            return &rows[i].sum;
        }
    }
    return NULL;
}

/* Each remark is made only where the numbers bear it out. */
static void print_lesson(const comparison_row *rows, size_t count) {
    const totals *const bfs = solved_by(rows, count, ASTAR_ALGORITHM_BFS);
    const totals *const dijkstra = solved_by(rows, count, ASTAR_ALGORITHM_DIJKSTRA);
    const totals *const greedy = solved_by(rows, count, ASTAR_ALGORITHM_GREEDY);
    const totals *const astar = solved_by(rows, count, ASTAR_ALGORITHM_ASTAR);
    const totals *const jps = solved_by(rows, count, ASTAR_ALGORITHM_JPS);
    if (bfs == NULL || dijkstra == NULL || greedy == NULL || astar == NULL || jps == NULL) {
        return;
    }
    printf("\nBFS spreads by steps. It finds the fewest, which need not be the cheapest.\n"
           "Dijkstra spreads by g, the cost so far. It is always right, but it knows nothing\n"
           "  of the goal, and so expands %" PRIu64 " cells on every side.\n",
           dijkstra->expanded);
    printf("Greedy follows h, an estimate of the cost to go, and expands only %" PRIu64
           ". It forgets\n"
           "  what the way has cost, so ",
           greedy->expanded);
    if (greedy->excess > 0) {
        printf("it keeps its detours: its path costs %.1f%% more.\n", 100 * greedy->excess);
    } else {
        puts("its path is the cheapest here only by luck.");
    }
    printf("A* follows g + h. As h never overestimates, it is as right as Dijkstra, and it\n"
           "  skips the cells that cannot lie on a cheaper path: it expands %" PRIu64 ".\n"
           "JPS is A* that jumps over open floor, and expands %" PRIu64 " cells where paths turn.\n"
           "\nWatch them race: astar view --algo dijkstra,astar,greedy,jps\n",
           astar->expanded, jps->expanded);
}

void comparison_print(const settings *asked, const comparison_row *rows, size_t count) {
    const bool has_means = is_given(asked, OPTION_SEEDS);
    bool has_index = false;
    for (size_t i = 0; i < count; i++) {
        has_index |= rows[i].index_bytes > 0;
    }
    memo table;
    memo_open(&table);
    put_row(&(row){table.out, ROW_TABLE_HEADER, 0}, rows, has_means, has_index);
    for (size_t i = 0; i < count; i++) {
        put_row(&(row){table.out, ROW_TABLE, 0}, &rows[i], has_means, has_index);
    }
    table_print(&table, asked->coloured);

    bool is_lone = true;
    for (option_id option = 0; option < OPTION_FORMAT; option++) {
        is_lone &= !is_given(asked, option);
    }
    if (is_lone) {
        print_lesson(rows, count);
    }
}
