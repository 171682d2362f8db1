/* The successors of a cell that are one step away. */
#ifndef CORE_STEPS_H
#define CORE_STEPS_H

#include "core/best_first.h"

/* The legal moves, less those that an equally cheap path makes needless. */
FORCE_INLINE direction_set moves_from(const search *state, policy rules, uint32_t here,
                                      const node *known) {
    if (!rules.weighted) {
        return node_moves(known);
    }
    const direction arrival = rules.canonical ? node_arrival(known) : NO_DIRECTION;
    return terrain_moves(state->moves, arrival, state->surroundings[here],
                         state->grid->differs[here]);
}

/* The moves that would improve on their cells. On terrain, most do not, and no processor could
 * guess which: testing all eight without a branch is faster. */
FORCE_INLINE direction_set improving_moves(const search *state, policy rules, uint32_t here,
                                           uint64_t g) {
    const astar_grid *const grid = state->grid;
    const node *const nodes = &state->store.nodes[here];
    const ptrdiff_t stride = (ptrdiff_t)grid->stride;
    const cost_plane costs = {grid->costs.bytes + here - stride - 1,
                              rules.prices.real ? grid->costs.reals + here - stride - 1 : NULL};
    direction_set improving = 0;
    UNROLL(8)
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const ptrdiff_t offset = STEP_Y[way] * stride + STEP_X[way];
        const node *const rival = nodes + offset;
        const uint32_t is_new = !node_is_seen(&state->store, rival);
        improving |= (is_new | (g_after(rules.prices, costs, g, (size_t)(stride + 1),
                                        (size_t)(stride + 1 + offset), way, 1) < rival->g))
                     << way;
    }
    return improving;
}

FORCE_INLINE void relax_steps(search *state, policy rules, spot here, uint64_t g,
                              direction_set moves) {
    const move_table *const table = state->moves;
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const spot next = spot_after(table, here, way);
        /* The cell after this one is the likeliest to be wanted next: start loading its node. */
        PREFETCH(&state->store.nodes[spot_after(table, next, way).cell]);
        route offer = {.end = next, .parent = here.point, .arrival = way};
        if (rules.weighted) {
            offer.g = g_after(rules.prices, state->grid->costs, g, here.cell, next.cell, way, 1);
        } else {
            offer.g = g + table->g_steps[way];
            offer.moves = moves_onward(state, next.cell, rules.canonical ? way : NO_DIRECTION);
        }
        relax(state, rules, offer);
    }
}

FORCE_INLINE void expand_neighbours(search *state, policy rules, spot here, const node *known) {
    direction_set moves = moves_from(state, rules, here.cell, known);
    if (rules.weighted && state->grid->differs[here.cell] != 0) {
        moves &= improving_moves(state, rules, here.cell, known->g);
    }
    relax_steps(state, rules, here, known->g, moves);
}

#endif
