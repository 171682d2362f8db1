#include "world/planner/algorithms.h"

#include "search/fast/search.h"
#include "search/textbook/grid_search.h"

#define ON_ANY_MAP .serves_weighted_terrain = true
#define BEST_FIRST .observable = true, .takes_ties = true

/* clang-format off */
static const algorithm_row ALGORITHMS[] = {
    [ASTAR_ALGORITHM_BFS] = {{"bfs", "breadth-first: the fewest steps, whatever they cost",
        ASTAR_GUARANTEE_FEWEST_STEPS, ON_ANY_MAP, .observable = true},
        &astar_textbook_method, &astar_fast_astar_method, EVERY_MOVE},
    [ASTAR_ALGORITHM_DIJKSTRA] = {{"dijkstra", "the cheapest path, by spreading evenly from the start",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST,
        .takes_fewest_turns = true},
        &astar_textbook_method, &astar_fast_astar_method, EVERY_FEATURE},
    [ASTAR_ALGORITHM_GREEDY] = {{"greedy", "heads for the goal and ignores the cost so far",
        ASTAR_GUARANTEE_ANY_PATH, ON_ANY_MAP, BEST_FIRST, .takes_heuristic = true},
        &astar_textbook_method, NULL, EVERY_MOVE},
    [ASTAR_ALGORITHM_ASTAR] = {{"astar", "the cheapest path, by cost so far plus an estimate",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST, .takes_heuristic = true,
        .takes_weight = true, .takes_fewest_turns = true},
        &astar_textbook_method, &astar_fast_astar_method, EVERY_FEATURE | HAS_VEHICLE},
    [ASTAR_ALGORITHM_JPS] = {{"jps", "A* that jumps across areas of one cost",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST, .takes_heuristic = true,
        .takes_weight = true},
        &astar_textbook_method, &astar_fast_jps_method, JUMPABLE_FEATURES},
    [ASTAR_ALGORITHM_THETA] = {{"theta", "A* with straight lines at any angle; uniform maps",
        ASTAR_GUARANTEE_ANY_PATH, BEST_FIRST, .any_angle = true},
        &astar_textbook_method, &astar_fast_theta_method, 0},
    [ASTAR_ALGORITHM_INDEX] = {{"index", "the cheapest path, from an index built once",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP},
        NULL, NULL, 0},
    [ASTAR_ALGORITHM_BIDIRECTIONAL] = {{"bidirectional", "A* from both ends at once",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST, .takes_heuristic = true},
        &astar_bidirectional_method, NULL, EVERY_MOVE},
    [ASTAR_ALGORITHM_DFS] = {{"dfs", "depth-first: any path, however long",
        ASTAR_GUARANTEE_ANY_PATH, ON_ANY_MAP, .observable = true},
        &astar_textbook_method, NULL, EVERY_MOVE},
    [ASTAR_ALGORITHM_SWEEP] = {{"sweep", "the cheapest path, by sweeping tiles; for rough terrain",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP}, NULL, NULL, EVERY_MOVE & ~HAS_TURNS},
    [ASTAR_ALGORITHM_AUTO] = {{"auto", "the cheapest path, by whichever should be fastest",
        ASTAR_GUARANTEE_CHEAPEST, ON_ANY_MAP, BEST_FIRST,
        .takes_fewest_turns = true},
        &astar_textbook_method, &astar_fast_astar_method, EVERY_FEATURE | HAS_VEHICLE},
};
/* clang-format on */

const algorithm_row *astar_algorithm_of(const astar_options *options) {
    return &ALGORITHMS[options->algorithm];
}

const astar_capabilities *astar_algorithm_capabilities(astar_algorithm algorithm) {
    return (size_t)algorithm < COUNT_OF(ALGORITHMS) ? &ALGORITHMS[algorithm].can : NULL;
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
    static const char *const names[] = {"default",   "manhattan", "octile",   "euclidean",
                                        "chebyshev", "zero",      "hexagonal"};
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
    if (options->heuristic != ASTAR_HEURISTIC_DEFAULT &&
        options->neighbours != ASTAR_NEIGHBOURS_ANY) {
        return options->heuristic;
    }
    if (options->neighbours >= ASTAR_NEIGHBOURS_16) {
        return ASTAR_HEURISTIC_EUCLIDEAN;
    }
    return options->neighbours == ASTAR_NEIGHBOURS_4 ? ASTAR_HEURISTIC_MANHATTAN
                                                     : ASTAR_HEURISTIC_OCTILE;
}

astar_heuristic astar_options_heuristic_on(const astar_grid *grid, const astar_options *options) {
    const bool is_default = options->heuristic == ASTAR_HEURISTIC_DEFAULT &&
                            ALGORITHMS[options->algorithm].can.takes_heuristic;
    return is_default && grid_is_hexagonal(grid) ? ASTAR_HEURISTIC_HEXAGONAL
                                                 : astar_options_heuristic(options);
}

astar_ties astar_options_resolve_ties(const astar_grid *grid, const astar_options *options) {
    const algorithm_row *const row = &ALGORITHMS[options->algorithm];
    /* The two versions of Theta* find different paths, and watching must not change a cost. */
    const bool is_watched =
        options->ties == ASTAR_TIES_DEFAULT && options->observer != NULL && !row->can.any_angle;
    if (options->ties < ASTAR_TIES_GOAL && !is_watched && row->fast != NULL &&
        astar_fast_serves(grid, options, features_of(grid, options))) {
        return ASTAR_TIES_FASTEST;
    }
    return row->can.takes_ties ? MAX(options->ties, ASTAR_TIES_GOAL) : ASTAR_TIES_DEFAULT;
}

astar_ties astar_options_ties(const astar_grid *grid, const astar_options *options) {
    astar_options full = options != NULL ? *options : (astar_options)ASTAR_OPTIONS_INIT;
    return astar_algorithm_capabilities(full.algorithm) != NULL
               ? astar_options_resolve_ties(grid, &full)
               : ASTAR_TIES_DEFAULT;
}

bool astar_options_are_consistent(const astar_grid *grid, const astar_options *options) {
    const astar_heuristic heuristic = astar_options_heuristic_on(grid, options);
    const bool overestimates = (options->weight > 1 && heuristic != ASTAR_HEURISTIC_ZERO) ||
                               heuristic_overestimates(grid, heuristic, options->neighbours);
    return ALGORITHMS[options->algorithm].can.guarantee == ASTAR_GUARANTEE_CHEAPEST &&
           !overestimates;
}

bool astar_options_find_cheapest(const astar_grid *grid, const astar_options *options) {
    if (ALGORITHMS[options->algorithm].can.guarantee == ASTAR_GUARANTEE_FEWEST_STEPS) {
        const astar_moves *const moves = &grid->ground->given;
        const bool are_equally_long =
            moves->hex != ASTAR_HEX_NONE || options->neighbours == ASTAR_NEIGHBOURS_4 ||
            (options->neighbours == ASTAR_NEIGHBOURS_8 && moves->diagonal == 1);
        return grid->uniform && are_equally_long && moves->lengths == NULL &&
               moves->elevation == NULL && grid->links.count == 0 && options->turn_cost == 0;
    }
    return astar_options_are_consistent(grid, options);
}

bool astar_options_go_by_corners(const astar_options *options) {
    return ALGORITHMS[options->algorithm].can.any_angle && options->ties < ASTAR_TIES_GOAL;
}
