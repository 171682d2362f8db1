/* Whether some options are valid, and can be served together on a grid. */
#include "base/sized.h"
#include "planner/algorithms.h"
#include "textbook/headings.h"

static const char *invalid_value(const astar_options *options) {
    if (astar_algorithm_capabilities(options->algorithm) == NULL) {
        return "there is no such algorithm";
    }
    if (!move_rule_is_valid(options->neighbours, options->cut_corners)) {
        return "there is no such move rule";
    }
    if (astar_heuristic_name(options->heuristic) == NULL) {
        return "there is no such heuristic";
    }
    if (astar_step_cost_name(options->step_cost) == NULL ||
        astar_ties_name(options->ties) == NULL) {
        return "there is no such step cost or tie rule";
    }
    if (!(options->max_cost >= 0 && options->tolerance >= 0)) {
        return "the limit on the cost and the tolerance must not be negative";
    }
    if (!float_holds(options->turn_cost) ||
        (options->start_yaw != NULL && !isfinite(*options->start_yaw)) ||
        (options->goal_yaw != NULL && !isfinite(*options->goal_yaw))) {
        return "the turn cost must be 0 or a positive 32-bit float, and the yaws must be finite";
    }
    if (!isfinite(options->weight) || options->weight < 1) {
        return "the weight must be at least 1";
    }
    return options->timeout_seconds >= 0 ? NULL : "the timeout must not be negative";
}

static const char *unsupported_combination(const astar_grid *grid, const astar_options *options) {
    const astar_capabilities *const can = &astar_algorithm_of(options)->can;
    if (options->heuristic != ASTAR_HEURISTIC_DEFAULT && !can->takes_heuristic) {
        return "it has no use for a choice of heuristic; use astar, greedy or jps";
    }
    if (options->weight > 1 && !can->takes_weight) {
        return "it has no use for a weight; use astar or jps";
    }
    if (!grid->uniform && !can->serves_weighted_terrain) {
        return "it needs all free cells to cost the same; use astar, and smooth its path";
    }
    if (options->fewest_turns &&
        !(can->takes_fewest_turns && astar_options_are_consistent(grid, options))) {
        return "it cannot choose among all the cheapest paths; for the fewest turns use astar, "
               "with its default heuristic and weight";
    }
    if (options->max_cost > 0 && options->max_cost < HUGE_VAL &&
        !astar_options_find_cheapest(grid, options)) {
        return "a limit on the cost needs an optimal search; use astar, with its default heuristic "
               "and weight";
    }
    if (options->partial && !can->observable) {
        return "it expands no cells, so it has no partial path; use jps or astar";
    }
    const bool eight = options->neighbours != ASTAR_NEIGHBOURS_4;
    const bool cuts = options->cut_corners != ASTAR_CUT_NEVER;
    if (grid->radius > 0 && cuts && (eight || can->any_angle || options->smooth)) {
        return "a cut corner would come nearer to a wall than the radius; use the corner rule "
               "never";
    }
    return NULL;
}

/* The first thing in a query that is more than flat squares, for a reason that ends in `rest`. */
#define FOR_THE_MOVE(grid, options, first, rest)                                                   \
    ((const char *const[]){                                                                        \
        first "hexagons" rest, first "edges that wrap" rest,                                       \
        first "another length of diagonal" rest, first "cells that are not equal squares" rest,    \
        first "an elevation" rest, first "links" rest, first "16 neighbours" rest,                 \
        first "avoided cells" rest, first "a turn cost" rest}[first_special_move(grid, options)])

static size_t first_special_move(const astar_grid *grid, const astar_options *options) {
    const astar_moves *const moves = &grid->ground->given;
    /* A map in degrees wraps by itself, and its user will not think of it as wrapping. */
    const bool is_used[] = {moves->hex != ASTAR_HEX_NONE,
                            moves->wrap != ASTAR_WRAP_NONE && moves->lengths == NULL,
                            moves->diagonal != 0,
                            moves->lengths != NULL,
                            moves->elevation != NULL,
                            grid->links.count > 0,
                            options->neighbours == ASTAR_NEIGHBOURS_16,
                            options->avoid.count > 0};
    size_t first = 0;
    while (first < COUNT_OF(is_used) && !is_used[first]) {
        first++;
    }
    return first;
}

static const char *unsupported_move(const astar_grid *grid, const astar_options *options) {
    if (options->heuristic == ASTAR_HEURISTIC_HEXAGONAL && !grid_is_hexagonal(grid)) {
        return "the hexagonal heuristic needs hexagons";
    }
    if (has_plain_moves(grid, options)) {
        return NULL;
    }
    if (astar_algorithm_of(options)->moves == PLAIN_MOVES) {
        return FOR_THE_MOVE(grid, options, "it cannot serve ", "; use astar, dijkstra or auto");
    }
    if (options->smooth || options->exact_starts != NULL || options->exact_goals != NULL) {
        return FOR_THE_MOVE(grid, options,
                            "smoothing and exact ends draw straight lines, which cannot allow for ",
                            "; leave them out");
    }
    if (options->fewest_turns) {
        return FOR_THE_MOVE(grid, options, "the fewest turns cannot be found with ",
                            "; give a small turn cost alone");
    }
    if (grid->radius > 0 && options->tolerance > 0) {
        return FOR_THE_MOVE(grid, options, "a tolerance cannot lead a start away from a wall with ",
                            "; leave it out");
    }
    if (options->neighbours == ASTAR_NEIGHBOURS_16 &&
        (grid_is_hexagonal(grid) || grid->radius > 0)) {
        return grid->radius > 0
                   ? "a knight's move would come nearer to a wall than the radius; use 8 neighbours"
                   : "a hexagon has 6 neighbours, not 16";
    }
    if (options->turn_cost > 0 && options->via.count > 0) {
        return "a turn cost cannot be carried through via points; plan each leg with its own "
               "headings";
    }
    const uint32_t bits = heading_bits(options->neighbours, grid_is_hexagonal(grid));
    return options->turn_cost > 0 && (uint64_t)grid_padded_cells(grid) << bits > UINT32_MAX
               ? "the map has too many cells for a turn cost with 16 neighbours; use 8"
               : NULL;
}

astar_status astar_options_validate(const astar_grid *grid, const astar_options *options,
                                    const char **reason) {
    *reason = invalid_value(options);
    if (*reason != NULL) {
        return ASTAR_ERROR_ARGUMENT;
    }
    *reason = unsupported_move(grid, options);
    *reason = *reason != NULL ? *reason : unsupported_combination(grid, options);
    return *reason != NULL ? ASTAR_ERROR_UNSUPPORTED : ASTAR_OK;
}

astar_status astar_options_check(const astar_grid *grid, const astar_options *options,
                                 const char **reason) {
    astar_options full = ASTAR_OPTIONS_INIT;
    const char *why = "the options were not set up with ASTAR_OPTIONS_INIT";
    const astar_status status = sized_copy(&full, options)
                                    ? astar_options_validate(grid, &full, &why)
                                    : ASTAR_ERROR_ARGUMENT;
    if (reason != NULL) {
        *reason = why;
    }
    return status;
}
