/* astar compare: several searches on the same queries. */
#include "cli/args/options.h"
#include "cli/commands/combinations.h"
#include "cli/commands/commands.h"
#include "cli/notes.h"
#include "cli/output/advice.h"
#include "cli/output/escape.h"
#include "cli/output/picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_REPEATS = 501,
    REPEAT_FOR_US = 20000,
    MANY_SEEDS = 20, /* with this many, the mean time is stable without repeats */
    LONG_SEARCH_US = 1000000
};

/* One map at one size and density, and the rows that search it. */
typedef struct map_group {
    comparison_row *rows;
    size_t count;
    loaded_map loaded;
    ends query;
} map_group;

typedef struct compare_run {
    const settings *asked;
    comparison table;
    astar_planner *planner; /* it is reused from one map to the next */
    map_group *pictured;    /* each group at its first seed, kept open for the picture */
    size_t pictured_count;
    figure sheet;
    bool prints_results; /* else it prints only the table or the summary */
    bool has_begun;
} compare_run;

static int by_value(const void *first, const void *second) {
    const double one = *(const double *)first;
    const double other = *(const double *)second;
    return (one > other) - (one < other);
}

/* How long each search is repeated for. The more seeds there are, the less it needs that. */
static double repeat_time_us(const settings *asked) {
    double seeds = 0;
    for (size_t i = 0; i < asked->seed_range_count; i++) {
        seeds += (double)(asked->seeds[i].last - asked->seeds[i].first) + 1;
    }
    return seeds < MANY_SEEDS ? REPEAT_FOR_US / seeds : 0;
}

/* The first run only warms the caches. The time is the median of the runs after it. */
static void run_until_stable(record *entry, astar_planner **planner, double budget_us) {
    record_run(entry, planner, false);
    if (budget_us == 0 || entry->not_run != NULL || entry->result.outcome == ASTAR_LIMIT ||
        entry->result.time_us > LONG_SEARCH_US) {
        return;
    }
    double times[MAX_REPEATS];
    size_t count = 0;
    double spent = 0;
    do {
        record_run(entry, planner, false);
        spent += times[count++] = entry->result.time_us;
    } while (count < MAX_REPEATS && spent < budget_us);
    qsort(times, count, sizeof *times, by_value);
    entry->result.time_us = times[count / 2];
}

/* The cost of the cheapest path under a row's move rule; not finite if none is found in time. */
static double find_optimum(compare_run *run, const map_group *group, settings exact) {
    astar_options *const options = &exact.search.options;
    options->heuristic = ASTAR_HEURISTIC_DEFAULT;
    options->ties = ASTAR_TIES_DEFAULT;
    options->weight = 1;
    options->smooth = options->partial = options->fewest_turns = false;
    options->max_expansions = 0;
    record best = record_begin(&group->loaded, &exact, ASTAR_ALGORITHM_JPS, group->query);
    if (best.not_run != NULL) {
        best = record_begin(&group->loaded, &exact, ASTAR_ALGORITHM_ASTAR, group->query);
    }
    record_run(&best, &run->planner, false);
    return record_cost(&best);
}

static double excess_over(double optimum, const record *entry) {
    const double cost = entry->result.outcome == ASTAR_LIMIT ? (double)NAN : record_cost(entry);
    return fabs(cost - optimum) <= 1e-9 * optimum ? 0 : cost / optimum - 1;
}

/* A panel shows the same search that the table counts. */
static void add_panel(compare_run *run, const comparison_row *summed, const record *entry) {
    panel *const part = &run->sheet.panels[run->sheet.count++];
    const bool names_map = run->table.varies[VARIABLE_MAP];
    char title[MESSAGE_SIZE];
    char seed[32] = "";
    if (given(run->asked, "seeds") != NULL && entry->loaded->generated) {
        snprintf(seed, sizeof seed, ", seed %" PRIu64, entry->loaded->seed);
    }
    snprintf(title, sizeof title, "%s%s%s%s", row_title(&run->table, summed).text,
             names_map ? " on " : "", names_map ? entry->map : "", seed);
    escape_into(part->title, sizeof part->title, title);
    part->skip_reason = entry->not_run;
    part->search.options = entry->options;
    /* A timeout would strike at another point the second time, so a count takes its place. */
    if (entry->result.outcome == ASTAR_LIMIT && entry->options.timeout_seconds > 0) {
        part->search.options.max_expansions = MAX(entry->result.expanded, 1);
    }
    part->search.options.timeout_seconds = 0;
    ends_watch(&entry->query, entry->loaded, &part->search);
}

static void add_result(comparison_row *summed, const record *entry) {
    const totals more = totals_of(entry);
    totals_add(&summed->sum, &more);
    summed->width = astar_grid_width(entry->loaded->grid);
    summed->height = astar_grid_height(entry->loaded->grid);
    summed->taken |= entry->not_run == NULL ? 1U << entry->result.algorithm : 0;
    summed->status = record_status(entry);
    summed->ties = entry->result.ties;
    summed->chosen.map.cut_corners =
        entry->options.cut_corners; /* a generator may have chosen it */
    if (entry->options.algorithm == ASTAR_ALGORITHM_INDEX && entry->options.index != NULL) {
        summed->build_ms += 1e3 * astar_index_build_seconds(entry->options.index);
        summed->index_bytes += (double)astar_index_bytes(entry->options.index);
    }
}

static void run_row(compare_run *run, const map_group *group, comparison_row *summed,
                    double optimum, FILE *out) {
    const output_settings *const output = &run->asked->output;
    const bool is_first_seed = summed->sum.queries == 0;
    record entry = record_begin(&group->loaded, &summed->chosen,
                                summed->chosen.search.options.algorithm, group->query);
    if (is_first_seed) {
        loaded_map_serves(entry.loaded, &entry.options);
    }
    run_until_stable(&entry, &run->planner, repeat_time_us(run->asked));
    entry.excess = excess_over(optimum, &entry);
    add_result(summed, &entry);
    if (is_first_seed && output->image != NULL) {
        add_panel(run, summed, &entry);
    }
    if (is_first_seed && summed == group->rows && ends_check(entry.loaded, &entry.query) &&
        entry.result.outcome != ASTAR_NEAREST) {
        advise(&entry);
    }
    if (run->prints_results) {
        record_measure(&entry, run->planner, output);
        record_print(out, output, &entry);
    }
}

static bool agree_in(const comparison_row *one, const comparison_row *other, variable first,
                     variable last) {
    bool agree = true;
    for (variable which = first; which <= last; which++) {
        agree &= one->positions[which] == other->positions[which];
    }
    return agree;
}

static void run_rows(compare_run *run, map_group *group) {
    const output_settings *const output = &run->asked->output;
    loaded_map *const loaded = &group->loaded;
    if (run->planner != NULL && astar_planner_set_grid(run->planner, loaded->grid) != ASTAR_OK) {
        astar_planner_destroy(run->planner);
        run->planner = NULL;
    }
    if (run->prints_results && !run->has_begun) {
        records_begin(stdout, output);
    }
    run->has_begun = true;
    text_buffer printed;
    text_buffer_open(&printed);
    double optimum = NAN;
    for (comparison_row *next = group->rows; next < group->rows + group->count; next++) {
        const settings *const chosen = &next->chosen;
        /* The regions, the index and the cheapest cost all depend on the move rule. */
        if (next == group->rows ||
            !agree_in(next - 1, next, VARIABLE_NEIGHBOURS, VARIABLE_CUT_CORNERS)) {
            if (chosen->map.has_corner_rule) {
                loaded->cut_corners = chosen->map.cut_corners;
            }
            loaded_map_prepare(loaded, &chosen->search, false);
            optimum = find_optimum(run, group, *chosen);
        }
        run_row(run, group, next, optimum, printed.out);
    }
    text_buffer_close(&printed);
    records_write(output, printed.text, printed.length);
    free(printed.text);
}

static void close_group(map_group *closed) {
    ends_free(&closed->query);
    loaded_map_close(&closed->loaded);
}

static bool compare_at_seed(compare_run *run, map_group unopened, uint64_t seed) {
    const char *const image = run->asked->output.image;
    const bool is_pictured = image != NULL && unopened.rows->sum.queries == 0;
    map_group *const group = is_pictured ? &run->pictured[run->pictured_count++] : &unopened;
    *group = (map_group){.rows = unopened.rows, .count = unopened.count};
    const bool ready =
        loaded_map_open(&group->loaded, &group->rows->chosen.map, group->rows->map, seed) &&
        ends_open(&group->query, &group->loaded, &run->asked->ends);
    if (ready) {
        run_rows(run, group);
    }
    close_group(&unopened);
    return ready;
}

/* A file has no seeds, so it is searched only once. */
static bool compare_group(compare_run *run, map_group group) {
    const settings *const asked = run->asked;
    astar_generator generator;
    if (!generator_named(group.rows->map, &generator)) {
        return compare_at_seed(run, group, asked->seeds[0].first);
    }
    bool done = true;
    for (size_t i = 0; done && i < asked->seed_range_count; i++) {
        uint64_t seed = asked->seeds[i].first;
        do {
            done = compare_at_seed(run, group, seed);
        } while (done && seed++ < asked->seeds[i].last);
    }
    return done;
}

static bool compare_all(compare_run *run) {
    comparison_row *const end = run->table.rows + run->table.count;
    bool done = true;
    for (comparison_row *next = run->table.rows; done && next < end;) {
        map_group group = {.rows = next};
        for (; next < end && agree_in(group.rows, next, VARIABLE_MAP, VARIABLE_DENSITY); next++) {
            group.count++;
        }
        done = compare_group(run, group);
    }
    return done;
}

/* Each map gets one line of panels. The panels of a single map are wrapped into several lines. */
static bool draw(compare_run *run, picture *image) {
    figure *const sheet = &run->sheet;
    const int32_t per_map = (int32_t)run->pictured[0].count;
    sheet->columns =
        run->pictured_count == 1 && per_map > 3 ? MIN(divide_up(per_map, 2), 4) : per_map;
    if (!picture_fit(image, sheet)) {
        return false;
    }
    for (int32_t i = 0; i < sheet->count; i++) {
        if (sheet->panels[i].skip_reason == NULL) {
            must_work(watched_search_run(&sheet->panels[i].search));
        }
    }
    return picture_write(image, sheet) && output_commit(&image->file);
}

exit_status command_compare(const settings *asked) {
    const output_settings *const output = &asked->output;
    size_t count = 0;
    comparison_row *const rows = combinations_list(asked, &count);
    if (rows == NULL) {
        return EXIT_BAD_INPUT;
    }
    compare_run run = {
        .asked = asked,
        .table = comparison_of(rows, count),
        .pictured = must_have(calloc(count, sizeof(map_group))),
        .sheet = {.panels = must_have(calloc(count, sizeof(panel))), .labelled = true},
        .prints_results = output->format != FORMAT_TEXT && !output->summary};
    picture image;
    bool done = picture_open(&image, output) && compare_all(&run);
    if (run.has_begun) {
        records_end(output);
        notes_print(asked);
    }
    if (done && !run.prints_results) {
        comparison_print(&run.table, asked);
    }
    if (done && output->format == FORMAT_TEXT) {
        comparison_print_remarks(&run.table, !asks_for_search(asked));
    }
    must_flush();
    done = done && draw(&run, &image);

    output_abandon(&image.file);
    astar_planner_destroy(run.planner);
    for (int32_t i = 0; i < run.sheet.count; i++) {
        watched_search_free(&run.sheet.panels[i].search);
    }
    for (size_t i = 0; i < run.pictured_count; i++) {
        close_group(&run.pictured[i]);
    }
    free(run.sheet.panels);
    free(run.pictured);
    free(rows);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
