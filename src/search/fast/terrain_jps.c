/* Jump point search on terrain. Inside an area of one cost the canonical paths are what they are on
 * open floor, so it jumps there. At the area's border it takes single steps, as A* does.
 *
 * Each cell of a border may send a diagonal into the area, and each diagonal would scan all of it.
 * But a neighbour at the side may be known to cost less than a step to it. Then a path from that
 * neighbour is cheaper all the way, and the jumps to that side are left out. Carlson, Moghadam,
 * Harabor, Stuckey and Ebrahimi use a similar idea ("Optimal Pathfinding on Weighted Grid Maps",
 * 2023). */
#include "search/fast/jumps.h"
#include "search/fast/steps.h"

enum {
    /* A longer diagonal would mostly scan what other cells of the border reach first. */
    TERRAIN_DIAGONAL = 15
};

/* The straight neighbours that are known to cost less than a step to them from here. */
FORCE_INLINE direction_set dominated_sides(const fast_search *state, policy rules, uint32_t here,
                                           uint64_t g) {
    const astar_grid *const grid = state->grid;
    direction_set dominated = 0;
    UNROLL(4)
    for (direction way = NORTH; way <= WEST; way++) {
        const search_node *const other = &state->store.nodes[here + grid->offsets[way]];
        const uint64_t after_step = g_after(rules.prices, grid->costs, g, here, here, way, 1);
        const uint32_t is_reached = node_is_reached(&state->store, other);
        dominated |= (is_reached & (other->g + (rules.prices.real ? ROUNDING : 0) < after_step))
                     << way;
    }
    return dominated;
}

FORCE_INLINE void expand_on_terrain(fast_search *state, policy rules, cell_ref at,
                                    const search_node *node) {
    const astar_grid *const grid = state->grid;
    const astar_point cell = unpack_point(at.point);
    const uint32_t here = at.number;
    const uint64_t g = node->g;
    if (is_marked(rules, here)) {
        expand_marked(state, at, g);
        return;
    }
    const direction_set moves = moves_from(state, rules, here, node);
    if (grid->differs[here] != 0 || !rules.prunes) {
        relax_steps(state, rules, at, g, moves & improving_moves(state, rules, here, g));
        return;
    }
    const direction_set dominated = dominated_sides(state, rules, here, g);
    const jump_context by = {grid,
                             state->moves,
                             state->goal,
                             ASTAR_MAX_SIDE,
                             TERRAIN_DIAGONAL,
                             true,
                             grid->surroundings[here] == UINT8_MAX ? dominated : 0,
                             rules.marks};
    packed_jump found[MAX_JUMPS];
    const packed_jump *const last = jumps_by_any_rule(by, cell, moves & ~dominated, found);
    for (const packed_jump *each = found; each < last; each++) {
        const legs way = jump_legs(*each);
        const astar_point turn = point_after(cell, way.first_way, way.first_steps);
        const uint64_t at_turn = g_after(rules.prices, grid->costs, g, here, here, way.first_way,
                                         (uint32_t)way.first_steps);
        const astar_point end = point_after(turn, way.second_way, way.second_steps);
        const uint64_t at_end = g_after(rules.prices, grid->costs, at_turn, here, here,
                                        rules.prices.lengths != NULL ? way.second_way : NORTH,
                                        (uint32_t)way.second_steps);
        relax(state, rules,
              (successor){cell_at(state, rules, end), at.point, at_end, way.second_way, 0});
    }
}

search_stop astar_fast_run_terrain_jps(fast_search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    if (!is_common(rules) || !is_on_plain_ground(rules)) {
        return run_best_first(state, rules, expand_on_terrain, pause_at);
    }
    if (rules.prices.real) {
        return run_best_first(state, terrain_policy(rules, true, rules.has_landmarks, true),
                              expand_on_terrain, pause_at);
    }
    return run_best_first(state, terrain_policy(rules, false, rules.has_landmarks, true),
                          expand_on_terrain, pause_at);
}
