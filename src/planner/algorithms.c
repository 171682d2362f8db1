#include "planner/algorithms.h"

#include "base/sized.h"
#include "fast/search.h"
#include "textbook/grid_search.h"

#define ON_ANY_MAP .serves_weighted_terrain = true, .serves_every_move_rule = true
#define BEST_FIRST .observable = true, .takes_ties = true

/* clang-format off */
static const algorithm_row ALGORITHMS[] = {
    [ASTAR_ALGORITHM_BFS] = {{"bfs", "breadth-first: the fewest steps, whatever they cost",
        ASTAR_GUARANTEE_FEWEST_STEPS, ON_ANY_MAP, .observable = true, .takes_lists = true},
        &astar_textbook_method, NULL},
    [ASTAR_ALGORITHM_DIJKSTRA] = {{"dijkstra", "the cheapest path, by spreading evenly from the start",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST, .takes_lists = true,
        .takes_fewest_turns = true},
        &astar_textbook_method, &astar_fast_astar_method},
    [ASTAR_ALGORITHM_GREEDY] = {{"greedy", "heads for the goal and ignores the cost so far",
        ASTAR_GUARANTEE_ANY_PATH, ON_ANY_MAP, BEST_FIRST, .takes_heuristic = true,
        .takes_lists = true},
        &astar_textbook_method, NULL},
    [ASTAR_ALGORITHM_ASTAR] = {{"astar", "the cheapest path, by cost so far plus an estimate",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST, .takes_heuristic = true,
        .takes_weight = true, .takes_lists = true, .takes_fewest_turns = true},
        &astar_textbook_method, &astar_fast_astar_method},
    [ASTAR_ALGORITHM_JPS] = {{"jps", "A* that jumps across areas of one cost",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST, .takes_heuristic = true,
        .takes_weight = true},
        &astar_textbook_method, &astar_fast_jps_method},
    [ASTAR_ALGORITHM_THETA] = {{"theta", "A* with straight lines at any angle; uniform maps",
        ASTAR_GUARANTEE_ANY_PATH, .serves_every_move_rule = true, BEST_FIRST, .any_angle = true},
        &astar_textbook_method, &astar_fast_theta_method},
    [ASTAR_ALGORITHM_INDEX] = {{"index", "the cheapest path, from an index built once",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP},
        NULL, NULL},
    [ASTAR_ALGORITHM_BIDIRECTIONAL] = {{"bidirectional", "A* from both ends at once",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST, .takes_heuristic = true},
        &astar_bidirectional_method, NULL},
    [ASTAR_ALGORITHM_DFS] = {{"dfs", "depth-first: any path, however long",
        ASTAR_GUARANTEE_ANY_PATH, ON_ANY_MAP, .observable = true, .takes_lists = true},
        &astar_textbook_method, NULL},
    [ASTAR_ALGORITHM_SWEEP] = {{"sweep", "the cheapest path, by sweeping tiles; for rough terrain",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, .takes_lists = true},
        NULL, NULL},
    [ASTAR_ALGORITHM_AUTO] = {{"auto", "the cheapest path, by whichever should be fastest",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST, .takes_lists = true,
        .takes_fewest_turns = true},
        &astar_textbook_method, &astar_fast_astar_method},
};
/* clang-format on */

const algorithm_row *astar_algorithm_of(const astar_options *options) {
    return &ALGORITHMS[options->algorithm];
}

const astar_capabilities *astar_algorithm_capabilities(astar_algorithm algorithm) {
    return (size_t)algorithm < COUNT_OF(ALGORITHMS) ? &ALGORITHMS[algorithm].can : NULL;
}

void astar_options_init(astar_options *options, size_t size) {
    sized_init(options, size, &(astar_options)ASTAR_OPTIONS_INIT);
}

const char *astar_step_cost_name(astar_step_cost step_cost) {
    static const char *const names[] = {"enter", "mean"};
    return (size_t)step_cost < COUNT_OF(names) ? names[step_cost] : NULL;
}

const char *astar_ties_name(astar_ties ties) {
    static const char *const names[] = {"default", "fastest", "goal", "first", "last"};
    return (size_t)ties < COUNT_OF(names) ? names[ties] : NULL;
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

astar_ties astar_options_resolve_ties(const astar_options *options) {
    const algorithm_row *const row = &ALGORITHMS[options->algorithm];
    if (!row->can.takes_ties || options->ties >= ASTAR_TIES_GOAL) {
        return row->can.takes_ties ? options->ties : ASTAR_TIES_DEFAULT;
    }
    /* The two versions of Theta* find different paths, and watching must not change a cost. */
    const bool is_watched =
        options->ties == ASTAR_TIES_DEFAULT && options->observer != NULL && !row->can.any_angle;
    return is_watched || row->fast == NULL || options->fewest_turns ? ASTAR_TIES_GOAL
                                                                    : ASTAR_TIES_FASTEST;
}

astar_ties astar_options_ties(const astar_options *options) {
    astar_options full = ASTAR_OPTIONS_INIT;
    return sized_copy(&full, options) && astar_algorithm_capabilities(full.algorithm) != NULL
               ? astar_options_resolve_ties(&full)
               : ASTAR_TIES_DEFAULT;
}

bool astar_options_are_consistent(const astar_options *options) {
    const astar_heuristic heuristic = astar_options_heuristic(options);
    const bool overestimates =
        (options->weight > 1 && heuristic != ASTAR_HEURISTIC_ZERO) ||
        (heuristic == ASTAR_HEURISTIC_MANHATTAN && options->neighbours == ASTAR_NEIGHBOURS_8);
    return ALGORITHMS[options->algorithm].can.guarantee == ASTAR_GUARANTEE_CHEAPEST &&
           !overestimates;
}

bool astar_options_find_cheapest(const astar_grid *grid, const astar_options *options) {
    if (ALGORITHMS[options->algorithm].can.guarantee == ASTAR_GUARANTEE_FEWEST_STEPS) {
        return grid->uniform && options->neighbours == ASTAR_NEIGHBOURS_4;
    }
    return astar_options_are_consistent(options);
}

bool astar_options_go_by_corners(const astar_options *options) {
    return ALGORITHMS[options->algorithm].can.any_angle && options->ties < ASTAR_TIES_GOAL;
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
    if (astar_step_cost_name(options->step_cost) == NULL ||
        astar_ties_name(options->ties) == NULL) {
        return "there is no such step cost or tie rule";
    }
    if (!(options->max_cost >= 0 && options->tolerance >= 0)) {
        return "the limit on the cost and the tolerance must not be negative";
    }
    if (!isfinite(options->weight) || options->weight < 1) {
        return "the weight must be at least 1";
    }
    return options->timeout_seconds >= 0 ? NULL : "the timeout must not be negative";
}

static const char *unsupported_combination(const astar_grid *grid, const astar_options *options) {
    const astar_capabilities *const can = &ALGORITHMS[options->algorithm].can;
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
        !(can->takes_fewest_turns && astar_options_are_consistent(options))) {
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
    const bool eight = options->neighbours == ASTAR_NEIGHBOURS_8;
    const bool cuts = options->cut_corners != ASTAR_CUT_NEVER;
    if (grid->radius > 0 && cuts && (eight || can->any_angle || options->smooth)) {
        return "a cut corner would come nearer to a wall than the radius; use the corner rule "
               "never";
    }
    return NULL;
}

astar_status astar_options_validate(const astar_grid *grid, const astar_options *options,
                                    const char **reason) {
    *reason = invalid_value(options);
    if (*reason != NULL) {
        return ASTAR_ERROR_ARGUMENT;
    }
    *reason = unsupported_combination(grid, options);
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
