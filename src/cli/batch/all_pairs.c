#include "cli/batch/all_pairs.h"

#include "base/clock.h"
#include "cli/messages.h"

#include <math.h>

enum {
    SLICE = 1024,
    PRIOR_SEARCHES = 6,     /* imagined empty searches, so that one long one cannot decide */
    EXPANSIONS_PER_CELL = 3 /* A* expands this many cells while a field fills one */
};

static bool asks_for_any_cheapest_path(const astar_options *options) {
    return (options->algorithm == ASTAR_ALGORITHM_ASTAR ||
            options->algorithm == ASTAR_ALGORITHM_DIJKSTRA) &&
           options->heuristic == ASTAR_HEURISTIC_DEFAULT && options->weight <= 1 &&
           options->ties < ASTAR_TIES_GOAL && options->timeout_seconds <= 0 &&
           options->max_expansions == 0 && options->via.count == 0 && !options->partial &&
           !options->fewest_turns && options->exact_starts == NULL;
}

static bool field_is_quicker(const record *entry, const start_history *history) {
    const astar_grid *const grid = entry->loaded->grid;
    const uint64_t free_cells =
        (uint64_t)astar_grid_width(grid) * (uint64_t)astar_grid_height(grid) -
        astar_grid_count(grid, ASTAR_WALL);
    return history->has_field || entry->options.algorithm == ASTAR_ALGORITHM_DIJKSTRA ||
           history->expanded / (history->searches + PRIOR_SEARCHES) * history->queries_left >
               EXPANSIONS_PER_CELL * free_cells;
}

static void follow_field(record *entry, workspace borrowed, bool *has_field) {
    const astar_options *const options = &entry->options;
    const astar_point goal = entry->query.goals.cells[0];
    const double started_at = clock_seconds();
    const size_t before = *has_field ? astar_field_reached_count(borrowed.field) : 0;
    if (!*has_field) {
        const astar_field_options rules = field_options_of(options, false);
        must_work(astar_field_begin(borrowed.field, cells_of_list(&entry->query.starts), &rules));
        *has_field = true;
    }
    while (astar_field_horizon(borrowed.field) < HUGE_VAL &&
           astar_field_horizon(borrowed.field) <= astar_field_cost(borrowed.field, goal)) {
        must_work(astar_field_step(borrowed.field, SLICE));
    }
    must_work(astar_follow(borrowed.planner, borrowed.field, goal, options, &entry->result));
    entry->result.expanded = entry->result.generated =
        astar_field_reached_count(borrowed.field) - before;
    entry->result.time_us = 1e6 * (clock_seconds() - started_at);
}

void all_pairs_answer(record *entry, workspace borrowed, start_history *history) {
    const astar_options *const options = &entry->options;
    if (entry->not_run != NULL || !asks_for_any_cheapest_path(options) ||
        !astar_regions_connect(options->regions, entry->query.starts.cells[0],
                               entry->query.goals.cells[0])) {
        record_run(entry, borrowed.planner, false);
    } else if (field_is_quicker(entry, history)) {
        follow_field(entry, borrowed, &history->has_field);
    } else {
        record_run(entry, borrowed.planner, false);
        history->searches++;
        history->expanded += entry->result.expanded;
    }
}
