/* Choosing the optimal algorithm that should be fastest. */
#include "planner/algorithms.h"

astar_algorithm astar_choose_algorithm(const astar_grid *grid, const astar_options *options,
                                       bool has_lists) {
    if (options->ties != ASTAR_TIES_FASTEST) {
        return ASTAR_ALGORITHM_ASTAR;
    }
    if (!grid->uniform && options->observer == NULL && !options->partial) {
        return ASTAR_ALGORITHM_SWEEP;
    }
    return has_lists ? ASTAR_ALGORITHM_ASTAR : ASTAR_ALGORITHM_JPS;
}
