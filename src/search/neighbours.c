/* Dijkstra, greedy search and A*: best-first search whose successors are a cell's neighbours. */
#include "core/best_first.h"

FORCE_INLINE void expand_neighbours(search *state, policy rules, astar_point cell,
                                    const node *known) {
    const astar_grid *const grid = state->grid;
    const uint64_t g = known->g;
    const direction arrival = rules.canonical ? node_arrival(known) : NO_DIRECTION;
    direction_set moves = state->moves->onward[arrival][grid->surroundings[grid_cell(grid, cell)]];
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const astar_point next = point_after(cell, way, 1);
        const uint8_t cost = rules.weighted ? grid->costs[grid_cell(grid, next)] : grid->cheapest;
        /* The cell after this one is the likeliest to be wanted next: start loading its node. */
        __builtin_prefetch(&state->store.nodes[grid_cell(grid, next) + grid->offsets[way]]);
        relax(state, rules, (route){next, cell, way, g + step_cost(way, cost)});
    }
}

search_stop astar_run_neighbours(search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    const estimator h = rules.heuristic;
    if (!is_plain(rules)) {
        return run_best_first(state, rules, expand_neighbours, pause_at);
    }
    if (h.per_long == 0) {
        return run_best_first(state, plain_policy(0, 0, false), expand_neighbours, pause_at);
    }
    return run_best_first(state, plain_policy(h.per_long, h.per_short, false), expand_neighbours,
                          pause_at);
}
