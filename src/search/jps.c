/* Jump point search (Harabor and Grastien, AAAI 2011, and "Improving Jump Point Search", ICAPS
 * 2014). A canonical path has no choice to make until it passes the end of a wall. So instead of
 * opening each cell on the way, a successor jumps straight to the next such "jump point". */
#include "core/best_first.h"
#include "search/jumps.h"
#include "search/methods.h"

_Static_assert((int)MOST_LEAPS <= (int)MOST_SUCCESSORS, "the open list's room");

enum {
    SHORT_SHARE = 32, /* a path is short while it would fit this often into the map's side */
    SHORT_JUMP = LANE_WINDOW
};

/* Short moves suit a short path: it then costs no more on a large map than on a small one. */
FORCE_INLINE bool is_short(const search *state, uint8_t cell_cost) {
    const uint64_t side = (uint64_t)MAX(state->grid->width, state->grid->height);
    return state->open.current_f < side * (STRAIGHT_COST / SHORT_SHARE) * cell_cost;
}

FORCE_INLINE jumper jumper_for(const search *state, bool takes_short_moves) {
    return (jumper){.grid = state->grid,
                    .moves = state->moves,
                    .goal = state->goal,
                    .longest_jump = takes_short_moves ? SHORT_JUMP : ASTAR_MAX_SIDE,
                    .longest_sweep = takes_short_moves ? 1 : LONGEST_SWEEP};
}

/* Finds a cell's landings, and says how many steps the longest sweep took. */
NEVER_INLINE landing *find_landings(jumper by, bool usual_rule, numbering *numbers,
                                    packed_point here, direction_set moves, landing *found,
                                    uint32_t *reach) {
    leap leaps[MOST_LEAPS];
    const leap *const end = usual_rule
                                ? leap_by_usual_rule(by, unpack_point(here), moves, leaps, reach)
                                : leap_by_any_rule(by, unpack_point(here), moves, leaps);
    for (const leap *each = leaps; each < end; each++) {
        const legs way = leap_legs(*each);
        const packed_point turn = packed_after(here, way.sweep_way, way.sweep_steps);
        const packed_point next = packed_after(turn, way.jump_way, way.jump_steps);
        const uint64_t sweep_step = usual_rule ? DIAGONAL_COST : step_length(way.sweep_way);
        const uint64_t length =
            (uint64_t)way.sweep_steps * sweep_step + (uint64_t)way.jump_steps * STRAIGHT_COST;
        const uint32_t cell = grid_cell(by.grid, unpack_point(next));
        const spot target = {next, numbers != NULL ? number_of(numbers, next) : cell};
        *found++ = landing_at(target, length, way.jump_way,
                              by.moves->onward[way.jump_way][by.grid->surroundings[cell]]);
    }
    return found;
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
    const bool takes_short_moves = is_short(state, cell_cost);
    const bool remembers = usual_rule && rules.sparse && !takes_short_moves;
    const uint32_t clear =
        remembers ? steps_clear_of(state->goal, unpack_point(here.point), node_moves(known)) : 0;
    const jump_record *const record = recall_jumps(kept, here.cell, arrival, clear);
    landing found[MOST_LEAPS];
    const landing *each = found;
    const landing *end = NULL;
    if (record != NULL) {
        each = kept->landings + record->first;
        end = each + record->count;
    } else {
        uint32_t reach = 0;
        end = find_landings(jumper_for(state, takes_short_moves), usual_rule,
                            rules.sparse ? &kept->numbers : NULL, here.point, node_moves(known),
                            found, &reach);
        if (reach < clear && here.cell < kept->record_count) {
            const jump_record made = {.count = (uint16_t)(end - found),
                                      .clear = (uint8_t)(reach + 1),
                                      .arrival = (uint8_t)arrival};
            astar_jumps_keep(kept, here.cell, made, found);
        }
    }
    for (; each < end; each++) {
        relax(state, rules,
              (route){each->end, here.point, g + landing_length(*each) * cell_cost,
                      landing_arrival(*each), landing_moves(*each)});
    }
}

static bool is_usual(const move_table *moves) {
    return moves->neighbours == ASTAR_NEIGHBOURS_8 && moves->cut_corners == ASTAR_CUT_NEVER;
}

FORCE_INLINE void expand_by_default(search *state, policy rules, spot here, const node *known) {
    expand_by_leaps(state, rules, true, ASTAR_FREE, here, known);
}

FORCE_INLINE void expand_in_general(search *state, policy rules, spot here, const node *known) {
    expand_by_leaps(state, rules, is_usual(state->moves), state->grid->cheapest_byte, here, known);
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
    if (is_plain(rules) && is_usual(state->moves) && state->grid->cheapest_byte == ASTAR_FREE &&
        rules.heuristic.per_long == octile.heuristic.per_long &&
        rules.heuristic.per_short == octile.heuristic.per_short) {
        return run_best_first(state, octile, expand_by_default, pause_at);
    }
    return run_best_first(state, rules, expand_in_general, pause_at);
}

const method astar_method_jps = {begin, run, astar_path_trace_cells, true};
