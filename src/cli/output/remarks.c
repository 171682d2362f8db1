/* The closing words of astar compare. Each remark is made only where the numbers bear it out. */
#include "cli/output/comparison.h"

#include <inttypes.h>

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

static double mean_expanded(const comparison_row *entry) {
    return mean((double)entry->sum.expanded, entry->sum.searched);
}

static void print_price(const comparison_row *entry) {
    const double excess = mean(entry->sum.excess, entry->sum.compared);
    if (excess > 0) {
        printf("its path costs %.1f%% more.\n", 100 * excess);
    } else {
        puts("its path costs no more here, by luck.");
    }
}

static void remark_on_heuristics(comparison_style style, const comparison_row *rows, size_t count) {
    const comparison_row *best = NULL;
    const comparison_row *worst = NULL;
    bool has_warned = false;
    for (const comparison_row *entry = rows; entry < rows + count; entry++) {
        const astar_capabilities *const can =
            astar_algorithm_capabilities(entry->options.algorithm);
        if (entry->sum.compared == 0 || !can->takes_heuristic ||
            can->guarantee != ASTAR_GUARANTEE_CHEAPEST) {
            continue;
        }
        if (entry->sum.optimal > 0 &&
            (best == NULL || entry->options.algorithm == best->options.algorithm)) {
            best = best == NULL || mean_expanded(entry) < mean_expanded(best) ? entry : best;
            worst = worst == NULL || mean_expanded(entry) > mean_expanded(worst) ? entry : worst;
        }
        if (!has_warned && entry->options.heuristic == ASTAR_HEURISTIC_MANHATTAN &&
            entry->options.neighbours == ASTAR_NEIGHBOURS_8) {
            printf("\nManhattan overestimates under 8 neighbours, so %s promises nothing:\n  ",
                   entrant_name(&entry->options, true, style.has_weights).text);
            print_price(entry);
            has_warned = true;
        }
    }
    if (best != NULL && mean_expanded(best) < mean_expanded(worst)) {
        printf("\nAmong heuristics that never overestimate, the higher is the better: for the "
               "same\n  cost, %s expands %.0f cells, and %s %.0f.\n",
               astar_heuristic_name(astar_options_heuristic(&best->options)), mean_expanded(best),
               astar_heuristic_name(astar_options_heuristic(&worst->options)),
               mean_expanded(worst));
    }
}

/* Rows that differ only in their weight stand together. */
static void remark_on_weights(comparison_style style, const comparison_row *rows, size_t count) {
    const comparison_row *light = NULL;
    const comparison_row *heavy = NULL;
    for (const comparison_row *entry = rows; entry < rows + count; entry++) {
        const bool is_alike =
            light == NULL || (entry->options.algorithm == light->options.algorithm &&
                              entry->options.heuristic == light->options.heuristic);
        if (is_alike && entry->sum.compared > 0 &&
            entry->options.heuristic != ASTAR_HEURISTIC_ZERO &&
            astar_algorithm_capabilities(entry->options.algorithm)->takes_weight) {
            light = light == NULL || entry->options.weight < light->options.weight ? entry : light;
            heavy = heavy == NULL || entry->options.weight > heavy->options.weight ? entry : heavy;
        }
    }
    if (light != heavy) {
        printf("\nA weight trusts h more than it should: %s expands %.0f cells in place of %.0f,\n "
               " and ",
               entrant_name(&heavy->options, style.has_heuristics, true).text, mean_expanded(heavy),
               mean_expanded(light));
        print_price(heavy);
    }
}

void comparison_print_remarks(comparison_style style, const comparison_row *rows, size_t count,
                              bool is_default) {
    if (is_default) {
        print_lesson(rows);
    }
    if (style.has_heuristics) {
        remark_on_heuristics(style, rows, count);
    }
    if (style.has_weights) {
        remark_on_weights(style, rows, count);
    }
}
