/* Jump point search (Harabor and Grastien, AAAI 2011, and "Improving Jump Point Search", ICAPS
 * 2014). A canonical path has no choice to make until it passes the end of a wall. So instead of
 * opening each cell on the way, a successor jumps straight to the next such "jump point". */
#include "core/best_first.h"
#include "search/jumps.h"
#include "search/methods.h"

FORCE_INLINE landing landing_after(const search *state, policy rules, bool usual_rule,
                                   packed_point from, legs way) {
    const packed_point turn = packed_after(from, way.sweep_way, way.sweep_steps);
    const astar_point end = unpack_point(packed_after(turn, way.jump_way, way.jump_steps));
    const uint64_t sweep_step = usual_rule ? DIAGONAL_COST : step_length(way.sweep_way);
    const uint64_t length =
        (uint64_t)way.sweep_steps * sweep_step + (uint64_t)way.jump_steps * STRAIGHT_COST;
    return landing_at(spot_at(state, rules, end), length, way.jump_way,
                      moves_onward(state, grid_cell(state->grid, end), way.jump_way));
}

FORCE_INLINE route route_to(landing end, packed_point from, uint64_t g, uint8_t cell_cost) {
    return (route){end.end, from, g + landing_length(end) * cell_cost, landing_arrival(end),
                   landing_moves(end)};
}

/* The steps that a cell's sweeps can take before one comes level with the goal. */
FORCE_INLINE uint32_t steps_clear_of(astar_point goal, astar_point cell, direction_set moves) {
    const legs way = legs_between(ASTAR_NEIGHBOURS_8, cell, goal);
    return way.sweep_steps == 0 || includes(moves, way.sweep_way) ? (uint32_t)way.sweep_steps
                                                                  : UINT8_MAX;
}

FORCE_INLINE void expand_by_leaps(search *state, policy rules, bool usual_rule, uint8_t cell_cost,
                                  spot here, const node *known) {
    jump_memory *const kept = &state->task->jumps;
    const uint64_t g = known->g;
    const direction arrival = node_arrival(known);
    const astar_point cell = unpack_point(here.point);
    const direction_set moves = node_moves(known);
    const bool takes_short_moves = is_short(state, cell_cost);
    const bool may_be_kept =
        usual_rule && rules.sparse && !takes_short_moves && here.cell < kept->record_count;
    const uint32_t clear = may_be_kept ? steps_clear_of(state->goal, cell, moves) : 0;
    const jump_record *const record =
        may_be_kept ? recall_jumps(kept, here.cell, arrival, clear) : NULL;
    if (record != NULL) {
        const landing *const first = kept->landings + record->first;
        for (const landing *each = first, *const end = first + record->count; each < end; each++) {
            relax(state, rules, route_to(*each, here.point, g, cell_cost));
        }
        return;
    }

    const jumper by = jumper_for(state, takes_short_moves);
    leap leaps[MOST_LEAPS];
    landing found[MOST_LEAPS];
    uint32_t reach = 0;
    const ptrdiff_t count = leap_from(by, usual_rule, cell, moves, leaps, &reach) - leaps;
    for (ptrdiff_t i = 0; i < count; i++) {
        found[i] = landing_after(state, rules, usual_rule, here.point, leap_legs(leaps[i]));
        relax(state, rules, route_to(found[i], here.point, g, cell_cost));
    }
    if (reach < clear) {
        const jump_record made = {
            .count = (uint16_t)count, .clear = (uint8_t)(reach + 1), .arrival = (uint8_t)arrival};
        astar_jumps_keep(kept, here.cell, made, found);
    }
}

FORCE_INLINE void expand_by_default(search *state, policy rules, spot here, const node *known) {
    expand_by_leaps(state, rules, true, ASTAR_FREE, here, known);
}

FORCE_INLINE void expand_in_general(search *state, policy rules, spot here, const node *known) {
    expand_by_leaps(state, rules, is_usual(state->moves), state->grid->min_byte, here, known);
}

static bool begin(search *state) {
    policy *const rules = &state->rules;
    rules->jumps = true;
    rules->canonical = can_prune(state->grid);
    /* Jumps depend on how a cell was reached, so a cheaper arrival may open new ground. */
    rules->reopens = true;
    rules->may_thrash |= !state->task->is_consistent;
    rules->sparse =
        !rules->weighted && rules->open_by != BY_TIE_RULE && rules->guided != BY_LANDMARKS;
    astar_jumps_begin(&state->task->jumps,
                      is_usual(state->moves) ? state->grid->edits.revision : 0);
    return begin_at_starts(state);
}

/* The default options, on free cells that cost 1, get a loop compiled for them alone. */
static search_stop run(search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    if (rules.weighted || rules.guided == BY_LANDMARKS) {
        return astar_run_terrain_jps(state, pause_at);
    }
    const policy octile = uniform_policy(STRAIGHT_COST, DIAGONAL_COST - STRAIGHT_COST, true);
    if (is_plain(rules) && is_usual(state->moves) && state->grid->min_byte == ASTAR_FREE &&
        rules.heuristic.per_long == octile.heuristic.per_long &&
        rules.heuristic.per_short == octile.heuristic.per_short) {
        return run_best_first(state, octile, expand_by_default, pause_at);
    }
    return run_best_first(state, rules, expand_in_general, pause_at);
}

const method astar_method_jps = {begin, run, astar_path_trace_cells, true};
