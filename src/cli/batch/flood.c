#include "cli/batch/flood.h"

#include "base/clock.h"
#include "cli/messages.h"

#include <math.h>

enum {
    SLICE = 1024,
    DOUBT = 6,            /* searches counted as free, so that one long search does not decide */
    EXPANSIONS_A_CELL = 3 /* of A*, in the time that a field takes for one */
};

static bool asks_for_any_cheapest_path(const astar_options *options) {
    return (options->algorithm == ASTAR_ALGORITHM_ASTAR ||
            options->algorithm == ASTAR_ALGORITHM_DIJKSTRA) &&
           options->heuristic == ASTAR_HEURISTIC_DEFAULT && options->weight <= 1 &&
           options->ties < ASTAR_TIES_GOAL && options->timeout_seconds <= 0 &&
           options->max_expansions == 0 && options->via.count == 0 && !options->partial &&
           !options->fewest_turns && options->exact_starts == NULL;
}

static bool pays(const record *entry, const flood *shared) {
    const astar_grid *const grid = entry->loaded->grid;
    const uint64_t free_cells =
        (uint64_t)astar_grid_width(grid) * (uint64_t)astar_grid_height(grid) -
        astar_grid_count(grid, ASTAR_WALL);
    return shared->is_begun || entry->options.algorithm == ASTAR_ALGORITHM_DIJKSTRA ||
           shared->expanded / (shared->searches + DOUBT) * shared->queries_left >
               EXPANSIONS_A_CELL * free_cells;
}

static void follow_field(record *entry, workspace tools, bool *is_begun) {
    const astar_options *const options = &entry->options;
    const astar_point goal = entry->query.goals.cells[0];
    const double started_at = clock_seconds();
    const size_t before = *is_begun ? astar_field_reached_count(tools.field) : 0;
    if (!*is_begun) {
        const astar_field_options rules = field_options_of(options, false);
        must_work(astar_field_begin(tools.field, cells_of_list(&entry->query.starts), &rules));
        *is_begun = true;
    }
    while (astar_field_horizon(tools.field) < HUGE_VAL &&
           astar_field_horizon(tools.field) <= astar_field_cost(tools.field, goal)) {
        must_work(astar_field_step(tools.field, SLICE));
    }
    must_work(astar_follow(tools.planner, tools.field, goal, options, &entry->result));
    entry->result.expanded = entry->result.generated =
        astar_field_reached_count(tools.field) - before;
    entry->result.time_us = 1e6 * (clock_seconds() - started_at);
}

void flood_answer(record *entry, workspace tools, flood *shared) {
    const astar_options *const options = &entry->options;
    if (entry->obstacle != NULL || !asks_for_any_cheapest_path(options) ||
        !astar_regions_connect(options->regions, entry->query.starts.cells[0],
                               entry->query.goals.cells[0])) {
        record_run(entry, tools.planner, false);
    } else if (pays(entry, shared)) {
        follow_field(entry, tools, &shared->is_begun);
    } else {
        record_run(entry, tools.planner, false);
        shared->searches++;
        shared->expanded += entry->result.expanded;
    }
}
