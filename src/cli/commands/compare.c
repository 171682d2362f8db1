/* astar compare: several searches on the same queries. */
#include "cli/commands/commands.h"
#include "cli/output/advice.h"
#include "cli/output/comparison.h"
#include "cli/output/escape.h"
#include "cli/output/picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_REPEATS = 501,
    REPEAT_FOR_US = 20000,
    MANY_SEEDS = 20, /* their mean is steady without repeats */
    LONG_SEARCH_US = 1000000
};

typedef struct kept_query {
    loaded_map loaded;
    ends query;
} kept_query;

typedef struct comparison {
    const search_settings *search;
    const output_settings *output;
    astar_options *entrants; /* each algorithm, with each heuristic and weight that it can use */
    size_t entrant_count;
    double repeat_for_us;
    bool names_maps;
    bool names_seed;
    astar_planner *planner; /* it goes from one seed's map to the next */
    comparison_row *rows;   /* by map, then by entrant, as are the panels */
    kept_query *kept;       /* each map at its first seed, while a picture needs it */
    figure sheet;
    bool has_begun;
    bool any_file;
    bool any_unknown;
} comparison;

static void list_entrants(comparison *work) {
    const search_settings *const search = work->search;
    const size_t variants = search->heuristic_count * search->weight_count;
    work->entrants = must_have(calloc(search->algorithm_count * variants, sizeof *work->entrants));
    for (size_t i = 0; i < search->algorithm_count * variants; i++) {
        const size_t heuristic = i % variants / search->weight_count;
        const size_t weight = i % search->weight_count;
        astar_options entrant = search->options;
        entrant.algorithm = search->algorithms[i / variants];
        entrant.heuristic = search->heuristics[heuristic];
        entrant.weight = search->weights[weight];
        const astar_capabilities *const can = astar_algorithm_capabilities(entrant.algorithm);
        if ((heuristic == 0 || can->takes_heuristic) && (weight == 0 || can->takes_weight)) {
            work->entrants[work->entrant_count++] = entrant;
        }
    }
}

static int by_value(const void *first, const void *second) {
    const double one = *(const double *)first;
    const double other = *(const double *)second;
    return (one > other) - (one < other);
}

/* The first run warms the planner. The time is the median of those after it. */
static void run_until_stable(record *entry, astar_planner *planner, double budget_us) {
    record_run(entry, planner, false);
    if (budget_us == 0 || entry->obstacle != NULL || entry->result.outcome == ASTAR_LIMIT ||
        entry->result.time_us > LONG_SEARCH_US) {
        return;
    }
    double times[MOST_REPEATS];
    size_t count = 0;
    double spent = 0;
    do {
        record_run(entry, planner, false);
        spent += times[count++] = entry->result.time_us;
    } while (count < MOST_REPEATS && spent < budget_us);
    qsort(times, count, sizeof *times, by_value);
    entry->result.time_us = times[count / 2];
}

/* The cost of the cheapest path on the grid; not finite if none is found in time. */
static double find_optimum(const comparison *work, const loaded_map *loaded, ends query) {
    astar_options exact =
        loaded_map_options(loaded, work->search->options,
                           ends_have_lists(&query) ? ASTAR_ALGORITHM_ASTAR : ASTAR_ALGORITHM_JPS);
    exact.heuristic = ASTAR_HEURISTIC_DEFAULT;
    exact.ties = ASTAR_TIES_DEFAULT;
    exact.weight = 1;
    exact.smooth = exact.partial = exact.fewest_turns = false;
    exact.max_expansions = 0;
    record best = record_begin(loaded, exact, work->search->exact_ends, query);
    record_run(&best, work->planner, false);
    return record_cost(&best);
}

static double excess_over(double optimum, const record *entry) {
    const double cost = entry->result.outcome == ASTAR_LIMIT ? (double)NAN : record_cost(entry);
    return fabs(cost - optimum) <= 1e-9 * optimum ? 0 : cost / optimum - 1;
}

/* A panel shows the very search that the table counts. */
static void add_panel(comparison *work, const record *entry) {
    const search_settings *const search = work->search;
    panel *const part = &work->sheet.panels[work->sheet.count++];
    char title[MESSAGE_SIZE];
    char seed[32] = "";
    if (work->names_seed && entry->loaded->generated) {
        snprintf(seed, sizeof seed, ", seed %" PRIu64, entry->loaded->seed);
    }
    snprintf(
        title, sizeof title, "%s%s%s%s",
        entrant_name(&entry->options, search->heuristic_count > 1, search->weight_count > 1).text,
        work->names_maps ? " on " : "", work->names_maps ? entry->map : "", seed);
    escape_into(part->title, sizeof part->title, title);
    part->excuse = entry->obstacle;
    part->unit = entry->loaded->unit;
    part->search.options = entry->options;
    part->search.options.ties = MAX(entry->options.ties, ASTAR_TIES_FASTEST);
    if (entry->result.outcome == ASTAR_LIMIT && entry->options.timeout_seconds > 0) {
        part->search.options.max_expansions = MAX(entry->result.expanded, 1);
    }
    part->search.options.timeout_seconds = 0;
    part->search.shown = loaded_map_scene(entry->loaded);
    ends_show(&entry->query, &part->search.shown);
}

static void tally_result(comparison_row *tallied, const record *entry) {
    const totals more = totals_of(entry);
    totals_add(&tallied->sum, &more);
    tallied->map = entry->map;
    tallied->options = entry->options;
    tallied->status = record_status(entry);
    if (entry->options.algorithm == ASTAR_ALGORITHM_INDEX && entry->options.index != NULL) {
        tallied->build_ms += 1e3 * astar_index_build_seconds(entry->options.index);
        tallied->index_bytes += (double)astar_index_bytes(entry->options.index);
    }
}

static void run_entrant(comparison *work, record *entry, comparison_row *tallied, double optimum) {
    const bool is_first = tallied->sum.queries == 0;
    if (is_first) {
        loaded_map_serves(entry->loaded, &entry->options, ends_have_lists(&entry->query));
    }
    run_until_stable(entry, work->planner, work->repeat_for_us);
    if (is_first && work->output->image != NULL) {
        add_panel(work, entry);
    }
    entry->excess = excess_over(optimum, entry);
    tally_result(tallied, entry);
}

static void run_all(comparison *work, const loaded_map *loaded, ends query, comparison_row *rows) {
    const output_settings *const output = work->output;
    const bool is_first = rows[0].sum.queries == 0;
    if (work->planner == NULL || astar_planner_set_grid(work->planner, loaded->grid) != ASTAR_OK) {
        astar_planner_destroy(work->planner);
        must_work(astar_planner_create(loaded->grid, &work->planner));
    }
    const double optimum = find_optimum(work, loaded, query);
    if (!work->has_begun) {
        records_begin(output, loaded->transform != NULL ? loaded->map->epsg : 0);
        work->has_begun = true;
    }
    memo printed;
    memo_open(&printed);
    for (size_t i = 0; i < work->entrant_count; i++) {
        record entry = record_begin(
            loaded, loaded_map_options(loaded, work->entrants[i], work->entrants[i].algorithm),
            work->search->exact_ends, query);
        run_entrant(work, &entry, &rows[i], optimum);
        if (i == 0 && is_first && ends_check(loaded, &query) &&
            entry.result.outcome != ASTAR_NEAREST) {
            advise(&entry);
        }
        if (output->format != FORMAT_TEXT) {
            record_measure(&entry, work->planner, output);
            record_print(printed.out, output, &entry);
        }
    }
    memo_close(&printed);
    records_write(output, printed.text, printed.length);
    free(printed.text);
}

static void close_query(kept_query *closed) {
    ends_free(&closed->query);
    loaded_map_close(&closed->loaded);
}

static bool compare_at_seed(comparison *work, const settings *asked, size_t map, uint64_t seed,
                            bool *has_seeds) {
    const bool is_kept = work->output->image != NULL && work->kept[map].loaded.map == NULL;
    kept_query passing = {0};
    kept_query *const here = is_kept ? &work->kept[map] : &passing;
    loaded_map *const loaded = &here->loaded;
    const bool ready = loaded_map_open(loaded, &asked->map, asked->maps.names[map], seed) &&
                       ends_open(&here->query, loaded, &asked->ends) &&
                       (!is_kept || loaded_map_is_spared(loaded, work->output->image));
    if (ready) {
        work->any_file |= !loaded->generated;
        work->any_unknown |= loaded->map->unknown != NULL;
        loaded_map_prepare(loaded, work->search, work->search->options.max_cost > 0);
        run_all(work, loaded, here->query, &work->rows[map * work->entrant_count]);
    }
    *has_seeds = loaded->generated;
    close_query(&passing);
    return ready;
}

static bool compare_on(comparison *work, const settings *asked, size_t map) {
    bool has_seeds = true;
    for (size_t i = 0; has_seeds && i < asked->seed_range_count; i++) {
        uint64_t seed = asked->seeds[i].first;
        do {
            if (!compare_at_seed(work, asked, map, seed, &has_seeds)) {
                return false;
            }
        } while (has_seeds && seed++ < asked->seeds[i].last);
    }
    return true;
}

static bool draw(comparison *work, picture *image) {
    figure *const sheet = &work->sheet;
    const int32_t entrants = (int32_t)work->entrant_count;
    sheet->columns = !work->names_maps && entrants > 3 ? MIN(divide_up(entrants, 2), 4) : entrants;
    if (!picture_fit(image, sheet)) {
        return false;
    }
    for (int32_t i = 0; i < sheet->count; i++) {
        if (sheet->panels[i].excuse == NULL) {
            must_work(spectator_run(&sheet->panels[i].search));
        }
    }
    return picture_write(image, sheet);
}

static double repeat_time(const settings *asked) {
    double seeds = 0;
    for (size_t i = 0; i < asked->seed_range_count; i++) {
        seeds += (double)(asked->seeds[i].last - asked->seeds[i].first) + 1;
    }
    return seeds < MANY_SEEDS ? REPEAT_FOR_US / seeds : 0;
}

exit_status command_compare(const settings *asked) {
    const bool has_means = given(asked, "seeds") != NULL;
    comparison work = {.search = &asked->search,
                       .output = &asked->output,
                       .repeat_for_us = repeat_time(asked),
                       .names_maps = asked->maps.count > 1,
                       .names_seed = has_means,
                       .sheet.labelled = true};
    list_entrants(&work);
    const size_t count = asked->maps.count * work.entrant_count;
    work.rows = must_have(calloc(count + 1, sizeof *work.rows));
    work.kept = must_have(calloc(asked->maps.count + 1, sizeof *work.kept));
    work.sheet.panels = must_have(calloc(count + 1, sizeof *work.sheet.panels));
    picture image;
    bool done = picture_open(&image, &asked->output);
    for (size_t map = 0; done && map < asked->maps.count; map++) {
        done = compare_on(&work, asked, map);
    }
    if (work.has_begun) {
        records_end(&asked->output);
        note_idle_map_options(&asked->map, work.any_file, work.any_unknown);
    }
    if (done && asked->output.format == FORMAT_TEXT) {
        const comparison_style style = {has_means, asked->search.heuristic_count > 1,
                                        asked->search.weight_count > 1, asked->output.coloured};
        comparison_print(style, work.rows, count);
        comparison_print_remarks(style, work.rows, work.names_maps ? 0 : count,
                                 !asks_for_search(asked));
        must_flush();
    }
    done = done && draw(&work, &image);

    output_abandon(&image.file);
    astar_planner_destroy(work.planner);
    for (int32_t i = 0; i < work.sheet.count; i++) {
        spectator_free(&work.sheet.panels[i].search);
    }
    for (size_t map = 0; map < asked->maps.count; map++) {
        close_query(&work.kept[map]);
    }
    free(work.sheet.panels);
    free(work.kept);
    free(work.rows);
    free(work.entrants);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
