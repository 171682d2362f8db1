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
_Static_assert(STRAIGHT_COUNT * (2 * LONGEST_SWEEP + 2) <= MOST_SUCCESSORS, "the open list's room");

/* A place in the lane of one straight direction. */
typedef struct cursor {
    direction way;
    uint32_t position;
    uint32_t goal_position;
} cursor;

FORCE_INLINE cursor cursor_at(const search *state, direction way, astar_point cell) {
    const lanes *const all = &state->grid->jump_lanes;
    return (cursor){way, lane_position(all, way, cell), lane_position(all, way, state->goal)};
}

/* The steps to the goal or the next jump point, or 0 if a wall comes first. */
FORCE_INLINE uint32_t jump(const search *state, bool cuts_corners, cursor from, uint32_t cell) {
    const astar_grid *const grid = state->grid;
    const uint8_t *const bits = grid->jump_lanes.bits;
    const uint32_t stride = grid->offsets[from.way];
    uint32_t steps = lane_scan(bits, from.position, UINT32_MAX);
    if (cuts_corners && steps == 1 && grid->costs[cell + stride] != ASTAR_WALL) {
        /* The opening just ahead is the turn of the cell that we are leaving. */
        steps += lane_scan(bits, from.position + 1, UINT32_MAX);
    }
    const uint32_t steps_to_goal = from.goal_position - from.position;
    if (steps_to_goal - 1 < steps - cuts_corners) {
        return steps_to_goal;
    }
    if (!cuts_corners) {
        return grid->costs[cell + steps * stride] != ASTAR_WALL ? steps : 0;
    }
    /* A path that may cut corners turns one cell sooner, beside the last cell of the wall. */
    const uint8_t before = grid->surroundings[cell + (steps - 1) * stride];
    return state->moves->onward[from.way][before] != 0 ? steps - 1 : 0;
}

FORCE_INLINE void jump_and_relax(search *state, policy rules, bool cuts_corners, cursor from,
                                 route so_far) {
    const astar_grid *const grid = state->grid;
    const uint32_t steps = jump(state, cuts_corners, from, grid_cell(grid, so_far.cell));
    if (steps > 0) {
        relax(state, rules,
              (route){point_after(so_far.cell, from.way, (int32_t)steps), so_far.parent, from.way,
                      so_far.g + steps * step_cost(from.way, grid->cheapest)});
    }
}

FORCE_INLINE void sweep(search *state, policy rules, bool cuts_corners, route so_far) {
    const astar_grid *const grid = state->grid;
    const direction way = so_far.arrival;
    cursor left = cursor_at(state, SIDES[way][0], so_far.cell);
    cursor right = cursor_at(state, SIDES[way][1], so_far.cell);
    const uint32_t left_stride = lane_stride(&grid->jump_lanes, left.way, way);
    const uint32_t right_stride = lane_stride(&grid->jump_lanes, right.way, way);
    const direction_set natural = only(way) | only(left.way) | only(right.way);
    for (uint32_t length = 1;; length++) {
        so_far.cell = point_after(so_far.cell, way, 1);
        so_far.g += step_cost(way, grid->cheapest);
        left.position += left_stride;
        right.position += right_stride;
        const direction_set onward =
            state->moves->onward[way][grid->surroundings[grid_cell(grid, so_far.cell)]];
        const bool must_turn = cuts_corners && (onward & ~natural) != 0;
        if (must_turn || length == LONGEST_SWEEP || same_point(so_far.cell, state->goal)) {
            relax(state, rules, so_far);
            return;
        }
        jump_and_relax(state, rules, cuts_corners, left, so_far);
        jump_and_relax(state, rules, cuts_corners, right, so_far);
        if (!includes(onward, way)) {
            return;
        }
    }
}

FORCE_INLINE void expand_jumps(search *state, policy rules, bool cuts_corners, astar_point cell,
                               const node *known) {
    const astar_grid *const grid = state->grid;
    const direction first_sweep =
        state->moves->neighbours == ASTAR_NEIGHBOURS_8 ? NORTH_EAST : EAST;
    const uint64_t g = known->g;
    direction_set moves =
        state->moves->onward[node_arrival(known)][grid->surroundings[grid_cell(grid, cell)]];
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const route here = {cell, cell, way, g};
        if (way >= first_sweep) {
            sweep(state, rules, cuts_corners, here);
        } else {
            jump_and_relax(state, rules, cuts_corners, cursor_at(state, way, cell), here);
        }
    }
}

FORCE_INLINE void expand_around_corners(search *state, policy rules, astar_point cell,
                                        const node *known) {
    expand_jumps(state, rules, false, cell, known);
}

FORCE_INLINE void expand_cutting_corners(search *state, policy rules, astar_point cell,
                                         const node *known) {
    expand_jumps(state, rules, true, cell, known);
}

search_stop astar_run_jps(search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    if (state->moves->neighbours == ASTAR_NEIGHBOURS_8 &&
        state->moves->cut_corners != ASTAR_CUT_NEVER) {
        return run_best_first(state, rules, expand_cutting_corners, pause_at);
    }
    if (!is_plain(rules)) {
        return run_best_first(state, rules, expand_around_corners, pause_at);
    }
    return run_best_first(state, plain_policy(rules.heuristic.per_long, rules.heuristic.per_short),
                          expand_around_corners, pause_at);
}
