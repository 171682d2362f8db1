/* Jump point search (Harabor and Grastien, AAAI 2011, and "Improving Jump Point Search", ICAPS
 * 2014). A canonical path has no choice to make until it passes the end of a wall. So instead of
 * opening each cell on the way, a successor jumps straight to the next such "jump point".
 *
 * A diagonal move "sweeps": at each step it jumps along both of its sides, and opens what those
 * jumps find. Under 4 neighbours the horizontal moves sweep, with vertical jumps. */
#include "search/best_first.h"

/* A sweep that is this long opens its cell and goes on from there if the search comes back to it.
 * That bounds the work of one expansion, so time limits hold on any map. */
enum {
    LONGEST_SWEEP = 64
};
_Static_assert(STRAIGHT_COUNT *(2 * LONGEST_SWEEP + 2) <= MOST_SUCCESSORS, "the open list's room");

/* The steps from a position in the lane of `way` to the next jump point, or 0 if a wall comes
 * first. It also counts the goal as one, unless `goal_position` is the position itself. */
FORCE_INLINE uint32_t jump(const search *state, bool cuts_corners, direction way, astar_point cell,
                           uint32_t position, uint32_t goal_position) {
    const astar_grid *const grid = state->grid;
    const uint8_t *const walls = grid->wall_lanes.bits;
    uint32_t steps = lane_scan(grid->jump_lanes.bits, position, UINT32_MAX);
    if (cuts_corners && steps == 1 && !lane_bit(walls, position + 1)) {
        /* The opening just ahead is the turn of the cell that we are leaving. */
        steps += lane_scan(grid->jump_lanes.bits, position + 1, UINT32_MAX);
    }
    const uint32_t steps_to_goal = goal_position - position;
    if (steps_to_goal - 1 < steps - cuts_corners) {
        return steps_to_goal;
    }
    if (!cuts_corners) {
        return lane_bit(walls, position + steps) ? 0 : steps;
    }
    /* A path that may cut corners turns one cell sooner, beside the last cell of the wall. */
    const uint32_t before = grid_cell(grid, point_after(cell, way, (int32_t)steps - 1));
    return state->moves->onward[way][grid->surroundings[before]] != 0 ? steps - 1 : 0;
}

/* The route that goes `steps` further in direction `way`. */
FORCE_INLINE route extended(const search *state, route so_far, direction way, uint32_t steps) {
    return (route){point_after(so_far.cell, way, (int32_t)steps), so_far.parent, way,
                   so_far.g + steps * step_cost(way, state->grid->cheapest)};
}

FORCE_INLINE void jump_straight(search *state, policy rules, bool cuts_corners, route here) {
    const lanes *const all = &state->grid->jump_lanes;
    const direction way = here.arrival;
    const uint32_t steps =
        jump(state, cuts_corners, way, here.cell, lane_position(all, way, here.cell),
             lane_position(all, way, state->goal));
    if (steps > 0) {
        relax(state, rules, extended(state, here, way, steps));
    }
}

/* A sweep also ends where it comes level with the goal, so its own jumps need not look for that. */
FORCE_INLINE uint32_t sweep_limit(astar_point from, direction way, astar_point goal) {
    const int32_t across = (goal.x - from.x) * STEP_X[way];
    const int32_t down = is_diagonal(way) ? (goal.y - from.y) * STEP_Y[way] : across;
    const int32_t level_after = MIN(across, down);
    return level_after > 0 ? (uint32_t)MIN(level_after, LONGEST_SWEEP) : LONGEST_SWEEP;
}

/* The sweep for any move rule, from the table of moves. */
FORCE_INLINE void sweep_by_table(search *state, policy rules, bool cuts_corners, route here) {
    const astar_grid *const grid = state->grid;
    const direction way = here.arrival;
    const direction_set natural = only(way) | only(SIDES[way][0]) | only(SIDES[way][1]);
    direction_set onward = natural;
    for (uint32_t left = sweep_limit(here.cell, way, state->goal); includes(onward, way); left--) {
        here = extended(state, here, way, 1);
        onward = state->moves->onward[way][grid->surroundings[grid_cell(grid, here.cell)]];
        if (left == 1 || (onward & ~natural) != 0) {
            relax(state, rules, here);
            return;
        }
        for (size_t side = 0; side < 2; side++) {
            jump_straight(state, rules, cuts_corners, extended(state, here, SIDES[way][side], 0));
        }
    }
}

/* What a sweep sees along one of its sides: the bits from its own cell on. */
typedef struct side_view {
    uint64_t walls;
    uint64_t stops;
} side_view;

FORCE_INLINE side_view look(const uint8_t *walls, const uint8_t *stops, uint32_t position) {
    return (side_view){lane_window(walls, position), lane_window(stops, position) & ~UINT64_C(1)};
}

/* Whether the first stop in view is a wall, as it mostly is. */
FORCE_INLINE bool ends_at_wall(side_view view) {
    return (view.stops & -view.stops & view.walls) != 0;
}

FORCE_INLINE void jump_aside(search *state, policy rules, route origin, uint32_t length,
                             direction side, uint32_t position) {
    const uint32_t steps = jump(state, false, side, origin.cell, position, position);
    if (steps > 0) {
        const route corner = extended(state, origin, origin.arrival, length);
        relax(state, rules, extended(state, corner, side, steps));
    }
}

/* The same for diagonals that cut no corner, the usual rule. It reads nothing but the lanes. */
FORCE_INLINE void sweep_by_lanes(search *state, policy rules, route origin) {
    const lanes *const all = &state->grid->jump_lanes;
    const uint8_t *const stops = all->bits;
    const uint8_t *const walls = state->grid->wall_lanes.bits;
    const direction way = origin.arrival;
    const direction left = SIDES[way][0];
    const direction right = SIDES[way][1];
    const uint32_t left_step = all->layout[left].per_step[way];
    const uint32_t right_step = all->layout[right].per_step[way];
    const uint32_t limit = sweep_limit(origin.cell, way, state->goal);
    uint32_t left_at = lane_position(all, left, origin.cell);
    uint32_t right_at = lane_position(all, right, origin.cell);
    for (uint32_t length = 1;; length++) {
        left_at += left_step;
        right_at += right_step;
        const side_view to_left = look(walls, stops, left_at);
        const side_view to_right = look(walls, stops, right_at);
        if ((to_left.walls & 1) != 0) {
            return;
        }
        if (length == limit) {
            relax(state, rules, extended(state, origin, way, length));
            return;
        }
        if (!ends_at_wall(to_left)) {
            jump_aside(state, rules, origin, length, left, left_at);
        }
        if (!ends_at_wall(to_right)) {
            jump_aside(state, rules, origin, length, right, right_at);
        }
        const bool wall_at_a_side = ((to_left.walls | to_right.walls) & 2) != 0;
        if (wall_at_a_side) {
            return;
        }
    }
}

FORCE_INLINE direction_set moves_from(const search *state, astar_point cell, const node *known) {
    const uint8_t surroundings = state->grid->surroundings[grid_cell(state->grid, cell)];
    return state->moves->onward[node_arrival(known)][surroundings];
}

FORCE_INLINE void expand_by_any_rule(search *state, policy rules, astar_point cell,
                                     const node *known) {
    const bool eight = state->moves->neighbours == ASTAR_NEIGHBOURS_8;
    const bool cuts_corners = eight && state->moves->cut_corners != ASTAR_CUT_NEVER;
    const uint64_t g = known->g;
    for (direction_set moves = moves_from(state, cell, known); moves != 0; moves &= moves - 1) {
        const route here = {cell, cell, (direction)lowest_bit(moves), g};
        if (here.arrival >= (eight ? NORTH_EAST : EAST)) {
            sweep_by_table(state, rules, cuts_corners, here);
        } else {
            jump_straight(state, rules, cuts_corners, here);
        }
    }
}

/* Starts loading what the likeliest next expansion will read first. */
FORCE_INLINE void prefetch_next_best(const search *state) {
    if (state->open.later.count > 0) {
        const place next = state->open.later.entries[1].item;
        __builtin_prefetch(&state->grid->surroundings[grid_cell(state->grid, point_of(next))]);
        __builtin_prefetch(&state->store.tickets[ticket_hash(&state->store, next)]);
    }
}

FORCE_INLINE void expand_by_usual_rule(search *state, policy rules, astar_point cell,
                                       const node *known) {
    const uint64_t g = known->g;
    const direction_set all = moves_from(state, cell, known);
    prefetch_next_best(state);
    /* Unrolled, so that each copy knows its direction as a constant. */
#pragma GCC unroll 8
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        if (includes(all, way) && is_diagonal(way)) {
            sweep_by_lanes(state, rules, (route){cell, cell, way, g});
        } else if (includes(all, way)) {
            jump_straight(state, rules, false, (route){cell, cell, way, g});
        }
    }
}

search_stop astar_run_jps(search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    if (is_plain(rules) && state->moves->neighbours == ASTAR_NEIGHBOURS_8 &&
        state->moves->cut_corners == ASTAR_CUT_NEVER) {
        const policy plain =
            plain_policy(rules.heuristic.per_long, rules.heuristic.per_short, true);
        return run_best_first(state, plain, expand_by_usual_rule, pause_at);
    }
    return run_best_first(state, rules, expand_by_any_rule, pause_at);
}
