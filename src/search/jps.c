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
FORCE_INLINE jumper jumper_for(const search *state, uint8_t cell_cost) {
    const astar_grid *const grid = state->grid;
    const uint64_t side = (uint64_t)MAX(grid->width, grid->height);
    const bool is_short = state->open.current_f < side * (STRAIGHT_COST / SHORT_SHARE) * cell_cost;
    return (jumper){grid,
                    state->moves,
                    state->goal,
                    is_short ? SHORT_JUMP : ASTAR_MAX_SIDE,
                    is_short ? 1 : LONGEST_SWEEP,
                    false,
                    0};
}

FORCE_INLINE void expand_by_leaps(search *state, policy rules, bool usual_rule, uint8_t cell_cost,
                                  spot here, const node *known) {
    const astar_point cell = unpack_point(here.point);
    const uint64_t g = known->g;
    const direction_set moves = node_moves(known);
    const jumper by = jumper_for(state, cell_cost);
    leap found[MOST_LEAPS];
    const leap *const end = usual_rule ? leap_by_usual_rule(by, cell, moves, found)
                                       : leap_by_any_rule(by, cell, moves, found);
    for (const leap *each = found; each < end; each++) {
        const legs way = leap_legs(*each);
        const packed_point turn = packed_after(here.point, way.sweep_way, way.sweep_steps);
        const astar_point next = unpack_point(packed_after(turn, way.jump_way, way.jump_steps));
        const uint64_t sweep_step = usual_rule ? DIAGONAL_COST : step_length(way.sweep_way);
        const uint64_t length =
            (uint64_t)way.sweep_steps * sweep_step + (uint64_t)way.jump_steps * STRAIGHT_COST;
        relax(state, rules,
              (route){spot_at(state, next), here.point, way.jump_way, g + length * cell_cost});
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
    if (rules->open_by > BY_TIE_RULE) {
        rules->open_by = rules->sparse                  ? WITH_SHORTLIST
                         : rules->open_by == WITH_STACK ? WITH_BUCKETS
                                                        : rules->open_by;
    }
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
