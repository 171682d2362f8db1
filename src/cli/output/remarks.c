/* The remarks below the table of astar compare. Each is made only if the numbers support it. */
#include "cli/output/comparison.h"

#include <inttypes.h>
#include <math.h>

/* The default comparison has a row for each algorithm from BFS to JPS, in their order. */
static void print_lesson(const comparison_row *rows) {
    const totals *const greedy = &rows[ASTAR_ALGORITHM_GREEDY].sum;
    printf("\nBFS spreads by steps. It finds the fewest, which need not be the cheapest.\n"
           "Dijkstra spreads by g, the cost so far. It is always right, but it knows nothing\n"
           "  of the goal, and so expands %" PRIu64 " cells on every side.\n",
           rows[ASTAR_ALGORITHM_DIJKSTRA].sum.expanded);
    printf("Greedy follows h, an estimate of the cost to go, and expands only %" PRIu64
           ". It forgets\n"
           "  what the way has cost, so ",
           greedy->expanded);
    if (greedy->excess > 0) {
        printf("it keeps its detours: its path costs %.1f%% more than the cheapest.\n",
               100 * greedy->excess);
    } else {
        puts("its path is the cheapest here only by luck.");
    }
    printf("A* follows g + h. As h never overestimates, it is as right as Dijkstra, and it\n"
           "  skips the cells that cannot lie on a cheaper path: it expands %" PRIu64 ".\n"
           "JPS is A* that jumps over open floor, and expands %" PRIu64 " cells where paths turn.\n"
           "\nWatch them race: astar view --algo dijkstra,astar,greedy,jps\n",
           rows[ASTAR_ALGORITHM_ASTAR].sum.expanded, rows[ASTAR_ALGORITHM_JPS].sum.expanded);
}

static const astar_options *options_of(const comparison_row *entry) {
    return &entry->chosen.search.options;
}

/* It is rounded as it will be printed, so that no remark contrasts two equal numbers. */
static double mean_expanded(const comparison_row *entry) {
    return round(mean((double)entry->sum.expanded, entry->sum.searched));
}

static void print_excess(const comparison_row *entry) {
    const double excess = mean(entry->sum.excess, entry->sum.compared);
    if (excess > 0) {
        printf("its path costs %.1f%% more.\n", 100 * excess);
    } else {
        puts("its path costs no more here, by luck.");
    }
}

static void remark_on_heuristics(const comparison *table) {
    const comparison_row *best = NULL;
    const comparison_row *worst = NULL;
    bool has_warned = false;
    for (const comparison_row *entry = table->rows; entry < table->rows + table->count; entry++) {
        const astar_capabilities *const can =
            astar_algorithm_capabilities(options_of(entry)->algorithm);
        if (entry->sum.compared == 0 || !can->takes_heuristic ||
            can->guarantee != ASTAR_GUARANTEE_CHEAPEST) {
            continue;
        }
        if (entry->sum.optimal > 0 &&
            (best == NULL || options_of(entry)->algorithm == options_of(best)->algorithm)) {
            best = best == NULL || mean_expanded(entry) < mean_expanded(best) ? entry : best;
            worst = worst == NULL || mean_expanded(entry) > mean_expanded(worst) ? entry : worst;
        }
        if (!has_warned && options_of(entry)->heuristic == ASTAR_HEURISTIC_MANHATTAN &&
            entry->sum.optimal == 0 &&
            *neighbours_in_force(entry->chosen.map.moves.hex, options_of(entry)) == '8') {
            printf("\nManhattan overestimates under 8 neighbours, so %s promises nothing:\n  ",
                   row_title(table, entry).text);
            print_excess(entry);
            has_warned = true;
        }
    }
    if (best != NULL && mean_expanded(best) < mean_expanded(worst)) {
        printf(
            "\nAmong heuristics that never overestimate, the higher is the better: for the "
            "same\n  cost, %s expands %.0f cells, and %s %.0f.\n",
            astar_heuristic_name(heuristic_in_force(best->chosen.map.moves.hex, options_of(best))),
            mean_expanded(best),
            astar_heuristic_name(
                heuristic_in_force(worst->chosen.map.moves.hex, options_of(worst))),
            mean_expanded(worst));
    }
}

/* Contrasts the lowest and the highest weight, for the first algorithm and heuristic that use
 * one. */
static void remark_on_weights(const comparison *table) {
    const comparison_row *lowest = NULL;
    const comparison_row *highest = NULL;
    for (const comparison_row *entry = table->rows; entry < table->rows + table->count; entry++) {
        const bool is_alike =
            lowest == NULL || (options_of(entry)->algorithm == options_of(lowest)->algorithm &&
                               options_of(entry)->heuristic == options_of(lowest)->heuristic);
        if (is_alike && entry->sum.compared > 0 &&
            options_of(entry)->heuristic != ASTAR_HEURISTIC_ZERO &&
            astar_algorithm_capabilities(options_of(entry)->algorithm)->takes_weight) {
            lowest = lowest == NULL || options_of(entry)->weight < options_of(lowest)->weight
                         ? entry
                         : lowest;
            highest = highest == NULL || options_of(entry)->weight > options_of(highest)->weight
                          ? entry
                          : highest;
        }
    }
    if (lowest == highest) {
        return;
    }
    printf("\nA weight trusts h more than it should: %s ", row_title(table, highest).text);
    if (fabs(mean_expanded(highest) - mean_expanded(lowest)) < 1) {
        printf("still expands %.0f cells,\n  and ", mean_expanded(highest));
    } else {
        printf("expands %.0f cells in place of %.0f,\n  and ", mean_expanded(highest),
               mean_expanded(lowest));
    }
    print_excess(highest);
}

/* The generated maps have one cost, which hides what sets these two apart. */
static void remark_on_equal_costs(const comparison *table) {
    size_t pairs = 0;
    for (const comparison_row *entry = table->rows + 1; entry < table->rows + table->count;
         entry++) {
        if (options_of(entry - 1)->algorithm == ASTAR_ALGORITHM_BFS &&
            options_of(entry)->algorithm == ASTAR_ALGORITHM_DIJKSTRA) {
            if (entry[-1].sum.excess > 0) {
                return;
            }
            pairs += entry->sum.compared > 0;
        }
    }
    if (pairs > 1) {
        puts(
            "\nBFS ties with Dijkstra on these maps. They part where the fewest steps are not the\n"
            "cheapest, as on costly ground, or with diagonals:\n"
            "  astar compare --map random --seed 6");
    }
}

void comparison_print_remarks(const comparison *table, bool is_default) {
    if (is_default) {
        print_lesson(table->rows);
    }
    if (table->varies[VARIABLE_MAP]) {
        remark_on_equal_costs(table);
    }
    /* If anything else varies too, a difference between two rows may come from that. */
    for (variable which = 0; which < VARIABLE_COUNT; which++) {
        if (table->varies[which] && which != VARIABLE_ALGORITHM && which != VARIABLE_HEURISTIC &&
            which != VARIABLE_WEIGHT) {
            return;
        }
    }
    if (table->varies[VARIABLE_HEURISTIC]) {
        remark_on_heuristics(table);
    }
    if (table->varies[VARIABLE_WEIGHT]) {
        remark_on_weights(table);
    }
}
