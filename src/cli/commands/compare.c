/* astar compare: several algorithms on the same queries. */
#include "cli/commands/commands.h"
#include "cli/output/advice.h"
#include "cli/output/comparison.h"
#include "cli/output/escape.h"
#include "cli/output/picture.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_REPEATS = 501,
    REPEAT_FOR_US = 20000,
    REPEAT_EACH_SEED_FOR_US = 500, /* their mean is steady anyway */
    LONG_SEARCH_US = 1000000
};

typedef struct comparison {
    const settings *asked;
    comparison_row *rows; /* by map, then by algorithm, as are the panels */
    loaded_map *kept;     /* each map at its first seed, while a picture needs it */
    figure sheet;
    bool has_begun;
} comparison;

static int by_value(const void *first, const void *second) {
    const double one = *(const double *)first;
    const double other = *(const double *)second;
    return (one > other) - (one < other);
}

/* The first run warms the planner. The time is the median of those after it. */
static void run_until_stable(record *entry, astar_planner *planner, double budget_us) {
    record_run(entry, planner);
    if (entry->obstacle != NULL || entry->result.outcome == ASTAR_LIMIT ||
        entry->result.time_us > LONG_SEARCH_US) {
        return;
    }
    double times[MOST_REPEATS];
    size_t count = 0;
    double spent = 0;
    do {
        record_run(entry, planner);
        spent += times[count++] = entry->result.time_us;
    } while (count < MOST_REPEATS && spent < budget_us);
    qsort(times, count, sizeof *times, by_value);
    entry->result.time_us = times[count / 2];
}

/* The cost of the cheapest path on the grid; not finite if none is found within the limits. */
static double find_optimum(const loaded_map *loaded, const settings *asked, ends query,
                           astar_planner *planner) {
    const bool jumps = astar_grid_is_uniform(loaded->grid);
    record best =
        record_begin(loaded, asked, jumps ? ASTAR_ALGORITHM_JPS : ASTAR_ALGORITHM_ASTAR, query);
    best.options.heuristic = ASTAR_HEURISTIC_DEFAULT;
    best.options.weight = 1;
    best.options.smooth = false;
    best.options.max_expansions = 0;
    record_run(&best, planner);
    return record_cost(&best);
}

static double excess_over(double optimum, double cost) {
    return fabs(cost - optimum) <= 1e-12 * optimum ? 0 : cost / optimum - 1;
}

static void add_panel(comparison *work, const record *entry) {
    panel *const part = &work->sheet.panels[work->sheet.count++];
    char title[MESSAGE_SIZE];
    const bool names_map = work->asked->maps.count > 1;
    snprintf(title, sizeof title, "%s%s%s",
             astar_algorithm_capabilities(entry->options.algorithm)->name, names_map ? " on " : "",
             names_map ? entry->map : "");
    escape_into(part->title, sizeof part->title, title);
    part->excuse = entry->obstacle;
    part->unit = entry->loaded->unit;
    part->search.options = entry->options;
    part->search.shown = loaded_map_scene(entry->loaded);
    scene_set_ends(&part->search.shown, entry->query.start, entry->query.goal);
}

static void tally_result(comparison_row *tallied, const record *entry) {
    const totals more = totals_of(entry);
    totals_add(&tallied->sum, &more);
    tallied->map = entry->map;
    tallied->algorithm = entry->options.algorithm;
    tallied->status = record_status(entry);
    if (entry->options.algorithm == ASTAR_ALGORITHM_INDEX && entry->options.index != NULL) {
        tallied->build_ms += 1e3 * astar_index_build_seconds(entry->options.index);
        tallied->index_bytes += (double)astar_index_bytes(entry->options.index);
    }
}

static void run_all(comparison *work, const loaded_map *loaded, ends query, comparison_row *rows) {
    const settings *const asked = work->asked;
    astar_planner *planner = NULL;
    must_work(astar_planner_create(loaded->grid, &planner));
    const double optimum = find_optimum(loaded, asked, query, planner);
    if (!work->has_begun) {
        record_print_header(asked);
        work->has_begun = true;
    }
    for (size_t i = 0; i < asked->algorithm_count; i++) {
        record entry = record_begin(loaded, asked, asked->algorithms[i], query);
        if (rows[i].sum.queries == 0) {
            loaded_map_serves(loaded, &entry.options);
            if (is_given(asked, OPTION_IMAGE)) {
                add_panel(work, &entry);
            }
        }
        run_until_stable(&entry, planner,
                         is_given(asked, OPTION_SEEDS) ? REPEAT_EACH_SEED_FOR_US : REPEAT_FOR_US);
        if (i == 0 && rows[i].sum.queries == 0 && ends_check(loaded, asked, &query) &&
            entry.result.path_count == 0) {
            advise(asked, &entry);
        }
        entry.excess = excess_over(optimum, record_cost(&entry));
        tally_result(&rows[i], &entry);
        if (asked->format != FORMAT_TEXT) {
            record_measure(&entry, planner);
            record_print(stdout, asked, &entry);
            must_flush();
        }
    }
    astar_planner_destroy(planner);
}

static bool compare_at_seed(comparison *work, size_t map, uint64_t seed, bool *has_seeds) {
    const settings *const asked = work->asked;
    const bool is_kept = is_given(asked, OPTION_IMAGE) && work->kept[map].map == NULL;
    loaded_map passing;
    loaded_map *const loaded = is_kept ? &work->kept[map] : &passing;
    ends query;
    const bool ready = loaded_map_open(loaded, asked, asked->maps.names[map], seed) &&
                       ends_choose(loaded, asked, &query) &&
                       !(is_kept && loaded_map_is_read_from(loaded, asked->given[OPTION_IMAGE]));
    if (ready) {
        loaded_map_prepare_index(loaded, asked);
        run_all(work, loaded, query, &work->rows[map * asked->algorithm_count]);
    }
    *has_seeds = loaded->generated;
    if (!is_kept) {
        loaded_map_close(loaded);
    }
    return ready;
}

static bool compare_on(comparison *work, size_t map) {
    const settings *const asked = work->asked;
    bool has_seeds = true;
    for (size_t i = 0; has_seeds && i < asked->seed_range_count; i++) {
        uint64_t seed = asked->seeds[i].first;
        do {
            if (!compare_at_seed(work, map, seed, &has_seeds)) {
                return false;
            }
        } while (has_seeds && seed++ < asked->seeds[i].last);
    }
    return true;
}

static bool draw(comparison *work, picture *image) {
    figure *const sheet = &work->sheet;
    const int32_t algorithms = (int32_t)work->asked->algorithm_count;
    const bool wraps = work->asked->maps.count == 1 && algorithms > 3;
    sheet->columns = wraps ? divide_up(algorithms, 2) : algorithms;
    if (!picture_fit(image, work->asked, sheet)) {
        return false;
    }
    for (int32_t i = 0; i < sheet->count; i++) {
        if (sheet->panels[i].excuse == NULL) {
            must_work(spectator_run(&sheet->panels[i].search));
        }
    }
    return picture_write(image, sheet);
}

exit_status command_compare(const settings *asked) {
    const size_t rows = asked->maps.count * asked->algorithm_count;
    comparison work = {
        .asked = asked,
        .rows = must_have(calloc(rows, sizeof(comparison_row))),
        .kept = must_have(calloc(asked->maps.count, sizeof(loaded_map))),
        .sheet = {.panels = must_have(calloc(rows, sizeof(panel))), .labelled = true}};
    picture image;
    bool done = picture_open(&image, asked);
    for (size_t map = 0; done && map < asked->maps.count; map++) {
        done = compare_on(&work, map);
    }
    if (done && asked->format == FORMAT_TEXT) {
        comparison_print(asked, work.rows, rows);
        must_flush();
    }
    done = done && draw(&work, &image);

    output_abandon(&image.file);
    for (int32_t i = 0; i < work.sheet.count; i++) {
        spectator_free(&work.sheet.panels[i].search);
    }
    for (size_t map = 0; map < asked->maps.count; map++) {
        loaded_map_close(&work.kept[map]);
    }
    free(work.sheet.panels);
    free(work.kept);
    free(work.rows);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
