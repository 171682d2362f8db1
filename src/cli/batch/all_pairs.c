/* The choice goes by counts and never by the clock, so the rows are the same in every run. */
#include "cli/batch/all_pairs.h"

#include "base/clock.h"
#include "cli/messages.h"

#include <math.h>

enum {
    SLICE = 1 << 14,
    FIELD_OVERHEAD_CELLS = 2048 /* a field takes about this long, however little it reaches */
};

/* The share of a field's time that the first searches may take beyond their own. Without it, one
 * long search would decide for all. */
#define HEAD_START 0.125

static bool asks_for_any_cheapest_path(const astar_options *options) {
    const astar_algorithm algorithm = options->algorithm;
    return (algorithm == ASTAR_ALGORITHM_ASTAR || algorithm == ASTAR_ALGORITHM_DIJKSTRA ||
            algorithm == ASTAR_ALGORITHM_SWEEP || algorithm == ASTAR_ALGORITHM_AUTO) &&
           options->heuristic == ASTAR_HEURISTIC_DEFAULT && options->weight <= 1 &&
           options->ties < ASTAR_TIES_GOAL && options->timeout_seconds <= 0 &&
           options->max_expansions == 0 && options->via.count == 0 && !options->partial &&
           !options->fewest_turns && !options->exact_ends && options->within == 0 &&
           options->neighbours != ASTAR_NEIGHBOURS_ANY && options->turn_cost == 0 &&
           options->vehicle == NULL && options->start_yaw == NULL && options->goal_yaw == NULL;
}

/* How many cells a field fills in the time of one expansion. On a uniform grid, A* expands runs of
 * cells at once, and `auto` takes JPS, whose expansions are scans. */
static double cells_per_expansion(const record *entry) {
    const bool is_uniform = astar_grid_is_uniform(entry->loaded->grid);
    switch (entry->options.algorithm) {
    case ASTAR_ALGORITHM_ASTAR:
        return is_uniform ? 0.75 : 5;
    case ASTAR_ALGORITHM_AUTO:
        return is_uniform ? 3 : 0.75;
    default:
        return 0.75;
    }
}

/* The field stops at the farthest goal, so it covers about a square of that radius. */
static double expected_field_cells(const astar_grid *grid, double radius) {
    const double free_cells = (double)astar_grid_width(grid) * astar_grid_height(grid) -
                              astar_grid_count(grid, ASTAR_WALL);
    return FIELD_OVERHEAD_CELLS + fmin(free_cells, 4 * radius * radius);
}

start_history start_history_of(const astar_ends *points, size_t start, uint64_t queries) {
    start_history made = {.queries = MAX(queries, 1)};
    const astar_point from = points->cells[start];
    for (size_t i = 0; i < points->count; i++) {
        const astar_point to = points->cells[i];
        if (to.x >= 0) {
            made.radius = fmax(made.radius, hypot(to.x - from.x, to.y - from.y));
        }
    }
    return made;
}

/* Each search gets an equal share of the field's time, and what the earlier ones left over. It
 * returns false if the search ran out of that. */
static bool search_within_share(record *entry, astar_planner **planner, start_history *history) {
    const double share = HEAD_START + (double)++history->searches / (double)history->queries;
    const double allowed =
        share * expected_field_cells(entry->loaded->grid, history->radius) - history->spent;
    const double weight = cells_per_expansion(entry);
    const uint64_t limit = (uint64_t)fmax(allowed / weight, 1);
    entry->options.max_expansions = limit;
    record_run(entry, planner, false);
    entry->options.max_expansions = 0;
    history->spent += weight * (double)entry->result.expanded;
    return entry->result.outcome != ASTAR_LIMIT || entry->result.expanded < limit;
}

/* The row's counts and time include those of a search that was given up. */
static void follow_field(record *entry, workspace *borrowed, bool *has_field) {
    const astar_options *const options = &entry->options;
    const astar_result given_up = entry->result;
    const astar_point goal = entry->query.goals.cells[0];
    const double started_at = clock_seconds();
    const size_t before = *has_field ? astar_field_reached_count(borrowed->field) : 0;
    if (!*has_field) {
        must_work(astar_world_begin_field(entry->loaded->world, &borrowed->field,
                                          &entry->query.starts, NULL, false, options));
        must_work(borrowed->planner == NULL
                      ? astar_planner_create(entry->loaded->grid, &borrowed->planner)
                      : ASTAR_OK);
        *has_field = true;
    }
    while (astar_field_horizon(borrowed->field) < HUGE_VAL &&
           astar_field_horizon(borrowed->field) <= astar_field_cost(borrowed->field, goal)) {
        must_work(astar_field_step(borrowed->field, SLICE));
    }
    must_work(astar_follow(borrowed->planner, borrowed->field, goal, options, &entry->result));
    const size_t reached = astar_field_reached_count(borrowed->field) - before;
    astar_options sweeping = *options;
    sweeping.algorithm = ASTAR_ALGORITHM_SWEEP;
    entry->result.algorithm = loaded_map_refusal(entry->loaded, &sweeping) == NULL
                                  ? ASTAR_ALGORITHM_SWEEP
                                  : ASTAR_ALGORITHM_DIJKSTRA;
    entry->result.expanded = given_up.expanded + reached;
    entry->result.generated = given_up.generated + reached;
    entry->result.time_us = given_up.time_us + 1e6 * (clock_seconds() - started_at);
}

/* A field keeps out of an avoided goal, which a search may enter. The walls' regions tell nothing
 * of that, so only the list can. */
static bool is_goal_avoided(const record *entry) {
    const astar_points avoid = entry->options.avoid;
    const astar_point goal = entry->query.goals.cells[0];
    bool is_listed = false;
    for (size_t i = 0; i < avoid.count; i++) {
        is_listed |= avoid.points[i].x == goal.x && avoid.points[i].y == goal.y;
    }
    return is_listed;
}

void all_pairs_answer(record *entry, workspace *borrowed, start_history *history) {
    const astar_options *const options = &entry->options;
    if (entry->not_run != NULL || !asks_for_any_cheapest_path(options) ||
        !astar_regions_connect(options->regions, entry->query.starts.cells[0],
                               entry->query.goals.cells[0])) {
        record_run(entry, &borrowed->planner, false);
    } else if (history->has_field || options->algorithm == ASTAR_ALGORITHM_DIJKSTRA ||
               !search_within_share(entry, &borrowed->planner, history)) {
        follow_field(entry, borrowed, &history->has_field);
        /* Where moves go one way, a goal in the start's region may still be out of reach. */
        if (entry->result.path_count == 0 &&
            (options->nearest || options->tolerance > 0 || is_goal_avoided(entry))) {
            record_run(entry, &borrowed->planner, false);
        }
    }
}
