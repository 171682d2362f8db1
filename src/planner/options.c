#include "planner/options.h"

#include "base/sized.h"
#include "grid/grid.h"

#include <math.h>

static const astar_capabilities CAPABILITIES[] = {
    [ASTAR_ALGORITHM_BFS] = {.name = "bfs",
                             .summary = "breadth-first: the fewest steps, whatever they cost",
                             .guarantee = ASTAR_GUARANTEE_FEWEST_STEPS,
                             .serves_weighted_terrain = true,
                             .serves_every_move_rule = true,
                             .observable = true},
    [ASTAR_ALGORITHM_DIJKSTRA] = {.name = "dijkstra",
                                  .summary =
                                      "the cheapest path, by spreading evenly from the start",
                                  .guarantee = ASTAR_GUARANTEE_CHEAPEST,
                                  .serves_weighted_terrain = true,
                                  .serves_every_move_rule = true,
                                  .observable = true},
    [ASTAR_ALGORITHM_GREEDY] = {.name = "greedy",
                                .summary = "heads for the goal and ignores the cost so far",
                                .guarantee = ASTAR_GUARANTEE_ANY_PATH,
                                .takes_heuristic = true,
                                .serves_weighted_terrain = true,
                                .serves_every_move_rule = true,
                                .observable = true},
    [ASTAR_ALGORITHM_ASTAR] = {.name = "astar",
                               .summary = "the cheapest path, by cost so far plus an estimate",
                               .guarantee = ASTAR_GUARANTEE_CHEAPEST,
                               .takes_heuristic = true,
                               .takes_weight = true,
                               .serves_weighted_terrain = true,
                               .serves_every_move_rule = true,
                               .observable = true},
    [ASTAR_ALGORITHM_JPS] = {.name = "jps",
                             .summary = "A* that jumps from corner to corner; uniform maps",
                             .guarantee = ASTAR_GUARANTEE_CHEAPEST,
                             .takes_heuristic = true,
                             .takes_weight = true,
                             .serves_every_move_rule = true,
                             .observable = true},
    [ASTAR_ALGORITHM_THETA] = {.name = "theta",
                               .summary = "A* with straight lines at any angle; uniform maps",
                               .guarantee = ASTAR_GUARANTEE_ANY_PATH,
                               .serves_every_move_rule = true,
                               .any_angle = true,
                               .observable = true},
    [ASTAR_ALGORITHM_INDEX] = {.name = "index",
                               .summary =
                                   "the cheapest path, from an index built once; uniform maps",
                               .guarantee = ASTAR_GUARANTEE_CHEAPEST},
};

const astar_capabilities *astar_algorithm_capabilities(astar_algorithm algorithm) {
    return (size_t)algorithm < COUNT_OF(CAPABILITIES) ? &CAPABILITIES[algorithm] : NULL;
}

const char *astar_heuristic_name(astar_heuristic heuristic) {
    static const char *const names[] = {"default",   "manhattan", "octile",
                                        "euclidean", "chebyshev", "zero"};
    return (size_t)heuristic < COUNT_OF(names) ? names[heuristic] : NULL;
}

const char *astar_cut_corners_name(astar_cut_corners cut_corners) {
    static const char *const names[] = {"never", "one", "always"};
    return (size_t)cut_corners < COUNT_OF(names) ? names[cut_corners] : NULL;
}

const char *astar_outcome_name(astar_outcome outcome) {
    static const char *const names[] = {"searching",     "found",        "nearest", "no-path",
                                        "start-blocked", "goal-blocked", "limit"};
    return (size_t)outcome < COUNT_OF(names) ? names[outcome] : NULL;
}

astar_heuristic astar_options_heuristic(const astar_options *options) {
    static const astar_options defaults = ASTAR_OPTIONS_INIT;
    options = options != NULL ? options : &defaults;
    const astar_capabilities *const can = astar_algorithm_capabilities(options->algorithm);
    if (can == NULL || !can->takes_heuristic) {
        return can != NULL && can->any_angle ? ASTAR_HEURISTIC_EUCLIDEAN : ASTAR_HEURISTIC_ZERO;
    }
    if (options->heuristic != ASTAR_HEURISTIC_DEFAULT) {
        return options->heuristic;
    }
    return options->neighbours == ASTAR_NEIGHBOURS_4 ? ASTAR_HEURISTIC_MANHATTAN
                                                     : ASTAR_HEURISTIC_OCTILE;
}

bool astar_options_are_consistent(const astar_options *options) {
    const astar_heuristic heuristic = astar_options_heuristic(options);
    const bool overestimates =
        (options->weight > 1 && heuristic != ASTAR_HEURISTIC_ZERO) ||
        (heuristic == ASTAR_HEURISTIC_MANHATTAN && options->neighbours == ASTAR_NEIGHBOURS_8);
    return CAPABILITIES[options->algorithm].guarantee == ASTAR_GUARANTEE_CHEAPEST && !overestimates;
}

bool astar_options_find_cheapest(const astar_grid *grid, const astar_options *options) {
    if (CAPABILITIES[options->algorithm].guarantee == ASTAR_GUARANTEE_FEWEST_STEPS) {
        return grid->uniform && options->neighbours == ASTAR_NEIGHBOURS_4;
    }
    return astar_options_are_consistent(options);
}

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
    if (!isfinite(options->weight) || options->weight < 1) {
        return "the weight must be at least 1";
    }
    return options->timeout_seconds >= 0 ? NULL : "the timeout must not be negative";
}

static const char *unsupported_combination(const astar_grid *grid, const astar_options *options) {
    const astar_capabilities *const can = &CAPABILITIES[options->algorithm];
    if (options->heuristic != ASTAR_HEURISTIC_DEFAULT && !can->takes_heuristic) {
        return "it has no use for a choice of heuristic; use astar, greedy or jps";
    }
    if (options->weight > 1 && !can->takes_weight) {
        return "it has no use for a weight; use astar or jps";
    }
    if (!grid->uniform && !can->serves_weighted_terrain) {
        return can->any_angle
                   ? "it needs all free cells to cost the same; use astar, and smooth its path"
                   : "it needs all free cells to cost the same; use astar on weighted terrain";
    }
    const bool eight = options->neighbours == ASTAR_NEIGHBOURS_8;
    const bool cuts = options->cut_corners != ASTAR_CUT_NEVER;
    if (!can->serves_every_move_rule && (!eight || cuts)) {
        return "it serves only 8 neighbours without cutting corners; use jps for other rules";
    }
    if (grid->radius > 0 && cuts && (eight || can->any_angle || options->smooth)) {
        return "a cut corner would come nearer to a wall than the radius; use the corner rule "
               "never";
    }
    return NULL;
}

astar_status astar_options_check(const astar_grid *grid, const astar_options *options,
                                 const char **reason) {
    astar_options full = ASTAR_OPTIONS_INIT;
    const char *const invalid = sized_copy(&full, options)
                                    ? invalid_value(&full)
                                    : "the options were not set up with ASTAR_OPTIONS_INIT";
    const char *const why = invalid != NULL ? invalid : unsupported_combination(grid, &full);
    if (reason != NULL) {
        *reason = why;
    }
    if (why == NULL) {
        return ASTAR_OK;
    }
    return invalid != NULL ? ASTAR_ERROR_ARGUMENT : ASTAR_ERROR_UNSUPPORTED;
}
