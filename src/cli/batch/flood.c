#include "cli/batch/flood.h"

#include "base/clock.h"
#include "cli/messages.h"

#include <math.h>

enum {
    SLICE = 1024
};

static bool asks_for_any_cheapest_path(const astar_options *options) {
    return (options->algorithm == ASTAR_ALGORITHM_ASTAR ||
            options->algorithm == ASTAR_ALGORITHM_DIJKSTRA) &&
           options->heuristic == ASTAR_HEURISTIC_DEFAULT && options->weight <= 1 &&
           options->ties == ASTAR_TIES_FASTEST && options->timeout_seconds <= 0 &&
           options->max_expansions == 0 && options->via.count == 0 && !options->partial &&
           !options->fewest_turns && options->exact_starts == NULL;
}

bool flood_answer(record *entry, workspace tools, bool *is_begun) {
    const astar_options *const options = &entry->options;
    const astar_point goal = entry->query.goals.cells[0];
    if (entry->obstacle != NULL || !asks_for_any_cheapest_path(options) ||
        !astar_regions_connect(options->regions, entry->query.starts.cells[0], goal)) {
        return false;
    }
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
    return true;
}
