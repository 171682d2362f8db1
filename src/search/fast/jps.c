/* Fast jump point search (Harabor and Grastien, "Improving Jump Point Search", ICAPS 2014).
 * textbook/jumps.c explains the idea. */
#include "search/fast/best_first.h"
#include "search/fast/jumps.h"

FORCE_INLINE jump_point jump_point_after(const fast_search *state, policy rules, bool default_rule,
                                         packed_point from, legs way) {
    const packed_point turn = packed_after(from, way.first_way, way.first_steps);
    const astar_point end = unpack_point(packed_after(turn, way.second_way, way.second_steps));
    const bool is_flat = rules.prices.lengths == NULL;
    const uint64_t first_step =
        default_rule && is_flat ? DIAGONAL_COST : length_toward(rules.prices, way.first_way);
    const uint64_t second_step = is_flat ? STRAIGHT_COST : rules.prices.lengths[way.second_way];
    const uint64_t length =
        (uint64_t)way.first_steps * first_step + (uint64_t)way.second_steps * second_step;
    return jump_point_at(cell_at(state, rules, end), length, way.second_way,
                         moves_onward(state, grid_cell(state->grid, end), way.second_way));
}

FORCE_INLINE successor successor_at(jump_point end, packed_point from, uint64_t g,
                                    uint8_t cell_cost) {
    return (successor){end.end, from, g + jump_point_length(end) * cell_cost,
                       jump_point_arrival(end), jump_point_moves(end)};
}

/* The steps that a cell's diagonals can take before one meets the goal's row or column. */
FORCE_INLINE uint32_t steps_clear_of(astar_point goal, astar_point cell, direction_set moves) {
    const legs way = legs_between(ASTAR_NEIGHBOURS_8, cell, goal);
    return way.first_steps == 0 || includes(moves, way.first_way) ? (uint32_t)way.first_steps
                                                                  : UINT8_MAX;
}

FORCE_INLINE void expand_by_jumps(fast_search *state, policy rules, bool default_rule,
                                  uint8_t cell_cost, cell_ref here, const search_node *node) {
    jump_cache *const cache = state->cache;
    const uint64_t g = node->g;
    const direction arrival = node_arrival(node);
    const astar_point cell = unpack_point(here.point);
    if (is_marked(rules, grid_cell(state->grid, cell))) {
        expand_marked(state, here, g);
        return;
    }
    const direction_set moves = node_moves(node);
    const bool takes_short_moves = is_short(state, cell_cost);
    const bool may_be_cached =
        default_rule && rules.is_sparse && !takes_short_moves && here.number < cache->record_count;
    const uint32_t clear = may_be_cached ? steps_clear_of(state->goal, cell, moves) : 0;
    const jump_record *const record =
        may_be_cached ? cached_jumps(cache, here.number, arrival, clear) : NULL;
    if (record != NULL) {
        count_jumps(state, record->count);
        const jump_point *const first = cache->points + record->first;
        for (const jump_point *each = first, *const end = first + record->count; each < end;
             each++) {
            relax(state, rules, successor_at(*each, here.point, g, cell_cost));
        }
        return;
    }

    const jump_context by = jump_limits_for(state, rules, takes_short_moves);
    packed_jump jumps[MAX_JUMPS];
    jump_point found[MAX_JUMPS];
    uint32_t reach = 0;
    const ptrdiff_t count = find_jumps(by, default_rule, cell, moves, jumps, &reach) - jumps;
    count_jumps(state, (uint64_t)count);
    for (ptrdiff_t i = 0; i < count; i++) {
        found[i] = jump_point_after(state, rules, default_rule, here.point, jump_legs(jumps[i]));
        relax(state, rules, successor_at(found[i], here.point, g, cell_cost));
    }
    if (reach < clear) {
        const jump_record made = {
            .count = (uint16_t)count, .clear = (uint8_t)(reach + 1), .arrival = (uint8_t)arrival};
        astar_jump_cache_store(cache, here.number, made, found);
    }
}

FORCE_INLINE void expand_by_default(fast_search *state, policy rules, cell_ref here,
                                    const search_node *node) {
    expand_by_jumps(state, rules, true, ASTAR_FREE, here, node);
}

FORCE_INLINE void expand_in_general(fast_search *state, policy rules, cell_ref here,
                                    const search_node *node) {
    expand_by_jumps(state, rules, is_default_rule(state->moves), state->grid->min_byte, here, node);
}

static bool begin(void *whole, search_task *task) {
    fast_search *const state = astar_fast_prepare(whole, task);
    if (state == NULL) {
        return false;
    }
    policy *const rules = &state->rules;
    rules->jumps = true;
    rules->prunes = grid_allows_pruning(state->grid);
    rules->is_sparse = !rules->has_terrain && !rules->has_landmarks;
    uint64_t *const cached_with = &((fast_state *)whole)->marked_changes;
    const uint64_t marked_changes = task->marked != NULL ? task->marked->changes : 0;
    state->cache->revision = *cached_with == marked_changes ? state->cache->revision : 0;
    *cached_with = marked_changes;
    astar_jump_cache_begin(state->cache,
                           is_default_rule(state->moves) ? state->grid->edits.revision : 0);
    return astar_fast_open_starts(state);
}

NEVER_INLINE search_stop run_on_other_ground(fast_search *state, policy octile, uint64_t pause_at) {
    const policy rules = on_ground_of(
        state->rules, uniform_policy(octile.heuristic.per_long, octile.heuristic.per_short, true));
    return run_best_first(state, rules, expand_by_default, pause_at);
}

/* The default options, on free cells that cost 1, get a loop compiled for them alone. */
static search_stop run(void *whole, uint64_t pause_at) {
    fast_search *const state = &((fast_state *)whole)->current;
    const policy rules = state->rules;
    if (!rules.is_sparse) {
        return astar_fast_run_terrain_jps(state, pause_at);
    }
    const policy octile = uniform_policy(STRAIGHT_COST, DIAGONAL_COST - STRAIGHT_COST, true);
    if (is_common(rules) && is_default_rule(state->moves) && state->grid->min_byte == ASTAR_FREE &&
        state->task->heuristic == ASTAR_HEURISTIC_OCTILE) {
        return is_on_plain_ground(rules)
                   ? run_best_first(state, octile, expand_by_default, pause_at)
                   : run_on_other_ground(state, octile, pause_at);
    }
    return run_best_first(state, rules, expand_in_general, pause_at);
}

const search_method astar_fast_jps_method = {begin, run, astar_fast_trace};
