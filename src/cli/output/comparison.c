#include "cli/output/comparison.h"

#include "cli/args/options.h"
#include "cli/output/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const variable_info VARIABLES[VARIABLE_COUNT] = {
    [VARIABLE_SIZE] = {"size", "size", " "},
    [VARIABLE_DENSITY] = {"density", "density", " density "},
    [VARIABLE_NEIGHBOURS] = {"neighbours", "neighbours", " neighbours "},
    [VARIABLE_CUT_CORNERS] = {"cut-corners", "cut_corners", " cut "},
    [VARIABLE_HEURISTIC] = {"heuristic", "heuristic", " "},
    [VARIABLE_WEIGHT] = {"weight", "weight", " x"},
    [VARIABLE_TIES] = {"ties", "ties", " ties "}};

static short_text text_if(bool has_effect, const char *text) {
    short_text made;
    snprintf(made.text, sizeof made.text, "%s", has_effect ? text : "");
    return made;
}

/* Until the row has run, the map is taken to be flat squares. */
static astar_ties ties_of(const comparison_row *entry) {
    return entry->sum.searched > 0 ? entry->ties
                                   : astar_options_ties(NULL, &entry->chosen.search.options);
}

/* A variable's value in a row. It is empty if the variable has no effect there. */
static short_text value_of(const comparison_row *entry, variable which) {
    const map_settings *const map = &entry->chosen.map;
    const astar_options *const options = &entry->chosen.search.options;
    const astar_capabilities *const can = astar_algorithm_capabilities(options->algorithm);
    astar_generator generator;
    char size[32];
    switch (which) {
    case VARIABLE_SIZE:
        snprintf(size, sizeof size, "%" PRId32 "x%" PRId32, map->generate.width,
                 map->generate.height);
        return text_if(generator_named(entry->map, &generator), size);
    case VARIABLE_DENSITY:
        return text_if(is_random_map(entry->map), number_text(map->generate.density).text);
    case VARIABLE_NEIGHBOURS:
        return text_if(true, neighbours_in_force(map->moves.hex, options));
    case VARIABLE_CUT_CORNERS:
        return text_if(
            map->moves.hex == ASTAR_HEX_NONE &&
                (options->neighbours != ASTAR_NEIGHBOURS_4 || options->smooth || can->any_angle),
            astar_cut_corners_name(map->cut_corners));
    case VARIABLE_HEURISTIC:
        return text_if(can->takes_heuristic,
                       astar_heuristic_name(heuristic_in_force(map->moves.hex, options)));
    case VARIABLE_WEIGHT:
        return text_if(can->takes_weight, number_text(options->weight).text);
    case VARIABLE_TIES:
        return text_if(ties_of(entry) != ASTAR_TIES_DEFAULT, astar_ties_name(ties_of(entry)));
    default:
        return text_if(false, "");
    }
}

bool has_same_value(const comparison_row *one, const comparison_row *other, variable which) {
    return strcmp(value_of(one, which).text, value_of(other, which).text) == 0;
}

comparison comparison_of(comparison_row *rows, size_t count) {
    comparison table = {rows, count, {false}};
    for (size_t i = 0; i < count; i++) {
        for (variable which = 0; which < VARIABLE_COUNT; which++) {
            table.varies[which] |= rows[i].positions[which] > 0;
        }
    }
    return table;
}

/* For people, `auto` is followed by the algorithm that it took, if that was always the same. */
static short_text algorithm_text(const comparison_row *entry, bool is_for_people) {
    const astar_algorithm asked = entry->chosen.search.options.algorithm;
    short_text made = text_if(true, astar_algorithm_capabilities(asked)->name);
    for (astar_algorithm each = 0; each < ASTAR_ALGORITHM_AUTO; each++) {
        if (is_for_people && asked == ASTAR_ALGORITHM_AUTO && entry->taken == 1U << each) {
            snprintf(made.text, sizeof made.text, "auto (%s)",
                     astar_algorithm_capabilities(each)->name);
        }
    }
    return made;
}

short_text row_title(const comparison *table, const comparison_row *entry) {
    short_text title = algorithm_text(entry, true);
    for (variable which = 0; which < VARIABLE_COUNT; which++) {
        const short_text value = value_of(entry, which);
        const size_t used = strlen(title.text);
        if (table->varies[which] && value.text[0] != '\0') {
            snprintf(title.text + used, sizeof title.text - used, "%s%.16s",
                     VARIABLES[which].prefix, value.text);
        }
    }
    return title;
}

static bool is_table(const row *line) {
    return line->style >= ROW_TABLE;
}

/* People get a percentage, and scripts a fraction. */
static void put_share(row *line, const char *name, double share) {
    if (!is_table(line)) {
        put_decimal(line, name, share, 6);
    } else if (put_name(line, name, isfinite(share))) {
        fprintf(line->out, "%.1f%%", 100 * share);
    }
}

/* The table has the columns that vary. JSON and CSV have them all, named as in a single result. */
static void put_variables(row *line, const comparison *table, const comparison_row *entry) {
    for (variable which = 0; which < VARIABLE_COUNT; which++) {
        const short_text value = value_of(entry, which);
        const char *const text = value.text[0] != '\0' ? value.text : NULL;
        if (which == VARIABLE_MAP) {
            put_text(line, "map", entry->map);
        } else if (which == VARIABLE_ALGORITHM) {
            put_text(line, "algorithm", algorithm_text(entry, is_table(line)).text);
        } else if (which == VARIABLE_SIZE && !is_table(line)) {
            put_count(line, "width", true, (uint64_t)entry->width);
            put_count(line, "height", true, (uint64_t)entry->height);
        } else if (table->varies[which] || !is_table(line)) {
            const bool is_number = strspn(value.text, "0123456789") > 0;
            (is_number ? put_word : put_text)(line, VARIABLES[which].column, text);
        }
    }
}

static void put_row(row *line, const comparison *table, const comparison_row *entry,
                    bool has_index) {
    const totals *const sum = &entry->sum;
    const bool has_means = given(&entry->chosen, "seeds") != NULL;
    const int decimals = is_table(line) ? has_means : 6;
    put_variables(line, table, entry);
    if (!is_table(line)) {
        put_count(line, "queries", true, sum->queries);
    }
    if (!is_table(line) || (has_means && (sum->searched > 0 || line->style == ROW_TABLE_HEADER))) {
        put_share(line, "solved", mean((double)sum->solved, sum->queries));
    } else {
        put_text(line, "status", entry->status);
    }
    put_cost(line, "cost", mean(sum->cost, sum->solved));
    put_share(line, "excess", mean(sum->excess, sum->compared));
    put_decimal(line, "steps", mean((double)sum->steps, sum->solved), decimals);
    put_decimal(line, "expanded", mean((double)sum->expanded, sum->searched), decimals);
    put_decimal(line, "time_us", mean(sum->time_us, sum->searched), is_table(line) ? 1 : 3);
    put_word(line, "optimal", sum->solved > 0 && sum->optimal == sum->solved ? "true" : "false");
    if (has_index || !is_table(line)) {
        const uint64_t builds = entry->index_bytes > 0 ? sum->queries : 0;
        put_decimal(line, "build_ms", mean(entry->build_ms, builds), is_table(line) ? 1 : 3);
        put_decimal(line, "index_bytes", mean(entry->index_bytes, builds), 0);
    }
    row_end(line);
}

void comparison_print(const comparison *table, const settings *asked) {
    bool has_index = false;
    for (size_t i = 0; i < table->count; i++) {
        has_index |= table->rows[i].index_bytes > 0;
    }
    table_writer printed;
    table_begin(&printed, &asked->output);
    if (printed.header.out != NULL) {
        put_row(&printed.header, table, table->rows, has_index);
    }
    for (size_t i = 0; i < table->count; i++) {
        put_row(&printed.line, table, &table->rows[i], has_index);
    }
    table_end(&printed, &asked->output);
}
