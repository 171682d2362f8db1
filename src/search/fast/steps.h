/* The successors of a cell that are one step away. */
#ifndef FAST_STEPS_H
#define FAST_STEPS_H

#include "search/fast/best_first.h"

/* The legal moves, less those that an equally cheap path makes needless. */
FORCE_INLINE direction_set moves_from(const fast_search *state, policy rules, uint32_t here,
                                      const search_node *node) {
    const direction arrival = rules.prunes ? node_arrival(node) : NO_DIRECTION;
    return terrain_moves(state->moves, arrival, state->surroundings[here],
                         state->grid->differs[here]);
}

/* The moves that find a cheaper path to their cell. On terrain most do not, and the processor
 * cannot predict which. So it is faster to test all eight without a branch. */
FORCE_INLINE direction_set improving_moves(const fast_search *state, policy rules, uint32_t here,
                                           uint64_t g) {
    const astar_grid *const grid = state->grid;
    const search_node *const nodes = &state->store.nodes[here];
    const ptrdiff_t stride = (ptrdiff_t)grid->stride;
    const cost_plane costs = {grid->costs.bytes + here - stride - 1,
                              rules.prices.real ? grid->costs.reals + here - stride - 1 : NULL};
    direction_set improving = 0;
    UNROLL(8)
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const ptrdiff_t offset = STEP_Y[way] * stride + STEP_X[way];
        const search_node *const other = nodes + offset;
        const uint32_t is_new = !node_is_reached(&state->store, other);
        improving |= (is_new | (g_after(rules.prices, costs, g, (size_t)(stride + 1),
                                        (size_t)(stride + 1 + offset), way, 1) < other->g))
                     << way;
    }
    return improving;
}

FORCE_INLINE void relax_steps(fast_search *state, policy rules, cell_ref here, uint64_t g,
                              direction_set moves) {
    const step_table *const steps = state->steps;
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        successor next = {cell_after(steps, here, way), here.point, .arrival = way};
        /* The cell after this one is the likeliest to be wanted next. */
        PREFETCH(&state->store.nodes[cell_after(steps, next.cell, way).number]);
        if (rules.has_terrain) {
            next.g =
                g_after(rules.prices, state->grid->costs, g, here.number, next.cell.number, way, 1);
        } else {
            next.g = g + steps->costs[way];
            next.moves = moves_onward(state, next.cell.number, rules.prunes ? way : NO_DIRECTION);
        }
        relax(state, rules, next);
    }
}

/* This serves terrain. A grid of one cost has `expand_in_runs`, in astar.c. */
FORCE_INLINE void expand_neighbours(fast_search *state, policy rules, cell_ref here,
                                    const search_node *node) {
    direction_set moves = moves_from(state, rules, here.number, node);
    if (state->grid->differs[here.number] != 0) {
        moves &= improving_moves(state, rules, here.number, node->g);
    }
    relax_steps(state, rules, here, node->g, moves);
}

#endif
