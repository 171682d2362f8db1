/* Jump point search on terrain. Inside an area of one cost the canonical paths are what they are on
 * open floor, so it jumps there. At the area's border it takes single steps, as A* does.
 *
 * Each cell of a border may send a sweep into the area, and each sweep would scan all of it. But
 * where a neighbour at the side is known to be cheaper than a step there, a path beside the sweep
 * is cheaper all the way, and the jumps to that side are left out. Carlson, Moghadam, Harabor,
 * Stuckey and Ebrahimi prune with a like idea ("Optimal Pathfinding on Weighted Grid Maps", 2023).
 */
#include "core/steps.h"
#include "search/jumps.h"
#include "search/methods.h"

enum {
    TERRAIN_SWEEP =
        15 /* a longer one would mostly scan what other cells of the border reach first */
};

FORCE_INLINE direction_set outdone_sides(const search *state, policy rules, uint32_t here,
                                         uint64_t g) {
    const astar_grid *const grid = state->grid;
    const uint64_t after_step = g_after(rules.prices, grid->costs, g, here, here, NORTH, 1);
    direction_set outdone = 0;
    UNROLL(4)
    for (direction way = NORTH; way <= WEST; way++) {
        const node *const rival = &state->store.nodes[here + grid->offsets[way]];
        const uint32_t is_seen = node_is_seen(&state->store, rival);
        outdone |= (is_seen & (rival->g + (rules.prices.real ? ROUNDING : 0) < after_step)) << way;
    }
    return outdone;
}

FORCE_INLINE void expand_on_terrain(search *state, policy rules, spot at, const node *known) {
    const astar_grid *const grid = state->grid;
    const astar_point cell = unpack_point(at.point);
    const uint32_t here = at.cell;
    const uint64_t g = known->g;
    const direction_set moves = moves_from(state, rules, here, known);
    if (grid->differs[here] != 0 || !rules.canonical) {
        relax_steps(state, rules, at, g, moves & improving_moves(state, rules, here, g));
        return;
    }
    const direction_set outdone = outdone_sides(state, rules, here, g);
    const jumper by = {grid,
                       state->moves,
                       state->goal,
                       ASTAR_MAX_SIDE,
                       TERRAIN_SWEEP,
                       true,
                       grid->surroundings[here] == UINT8_MAX ? outdone : 0};
    leap found[MOST_LEAPS];
    const leap *const last = leap_by_any_rule(by, cell, moves & ~outdone, found);
    for (const leap *each = found; each < last; each++) {
        const legs way = leap_legs(*each);
        const astar_point turn = point_after(cell, way.sweep_way, way.sweep_steps);
        const uint64_t at_turn = g_after(rules.prices, grid->costs, g, here, here, way.sweep_way,
                                         (uint32_t)way.sweep_steps);
        const astar_point end = point_after(turn, way.jump_way, way.jump_steps);
        const uint64_t at_end = g_after(rules.prices, grid->costs, at_turn, here, here, NORTH,
                                        (uint32_t)way.jump_steps);
        const direction_set onward =
            rules.weighted ? 0 : moves_onward(state, grid_cell(grid, end), way.jump_way);
        relax(state, rules,
              (route){spot_at(state, rules, end), at.point, at_end, way.jump_way, onward});
    }
}

search_stop astar_run_terrain_jps(search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    if (!is_plain(rules) || rules.guided == BY_USUAL_COST) {
        return run_best_first(state, rules, expand_on_terrain, pause_at);
    }
    if (rules.prices.real) {
        return run_best_first(
            state,
            terrain_policy(rules, true, rules.guided == BY_LANDMARKS ? BY_LANDMARKS : BY_DISTANCE,
                           true),
            expand_on_terrain, pause_at);
    }
    if (rules.guided == BY_LANDMARKS) {
        return run_best_first(state, terrain_policy(rules, false, BY_LANDMARKS, true),
                              expand_on_terrain, pause_at);
    }
    policy bytes = terrain_policy(rules, false, BY_DISTANCE, true);
    if (rules.prices.leaving == 0) {
        bytes.prices.leaving = 0;
        return run_best_first(state, bytes, expand_on_terrain, pause_at);
    }
    return run_best_first(state, bytes, expand_on_terrain, pause_at);
}
