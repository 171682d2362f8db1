/* Fast Theta*. The paper's version, in textbook/any_angle.c, goes from cell to cell. But a taut
 * path bends only at the corners of walls, so it is far quicker to go from corner to corner (Uras
 * and Koenig, ICAPS 2015). Jumps find those corners. */
#include "search/fast/best_first.h"
#include "search/fast/jumps.h"

enum {
    DIAGONAL_STEPS = 24 /* Longer diagonals find many corners that are not worth checking. */
};

_Static_assert(2 * STRAIGHT_COUNT * (2 * DIAGONAL_STEPS + 2) <= (int)MAX_SUCCESSORS,
               "The open list must have room for each jump's corner, and for its bend.");

FORCE_INLINE bool is_beside_wall(const astar_grid *grid, uint32_t cell) {
    return grid->surroundings[cell] != UINT8_MAX;
}

/* Checking a line of sight is slow, so it is skipped where even a clear line would gain nothing. */
FORCE_INLINE bool gains_nothing(const fast_search *state, policy rules, successor next) {
    const search_node *const other = &state->store.nodes[next.cell.number];
    return node_is_reached(&state->store, other) && keeps_old_path(rules, other, next.g);
}

/* Tries to reach a successor straight from the node's parent. False if that line is blocked. */
FORCE_INLINE bool takes_shortcut(fast_search *state, policy rules, const search_node *node,
                                 successor next) {
    const astar_point parent = unpack_point(node->parent);
    const astar_point end = unpack_point(next.cell.point);
    next.parent = node->parent;
    next.g = node_at(state, rules, parent)->g + line_cost(state->grid, parent, end);
    if (gains_nothing(state, rules, next)) {
        return true;
    }
    const bool is_clear = astar_line_is_clear(sight_of(state->task), parent, end);
    if (is_clear) {
        relax(state, rules, next);
    }
    return is_clear;
}

/* Besides the turns that a path of steps needs, a line may bend around a wall to anywhere in the
 * quarter that it is heading for. */
FORCE_INLINE direction_set taut_moves(const fast_search *state, astar_point cell,
                                      const search_node *node) {
    const astar_point parent = unpack_point(node->parent);
    const uint32_t at = grid_cell(state->grid, cell);
    const direction heading = direction_toward(cell.x - parent.x, cell.y - parent.y);
    const direction_set quarter =
        heading != NO_DIRECTION && is_diagonal(heading) && is_beside_wall(state->grid, at)
            ? only(heading) | only(SIDES[heading][0]) | only(SIDES[heading][1])
            : 0;
    return node_moves(node) | (quarter & moves_onward(state, at, NO_DIRECTION));
}

FORCE_INLINE successor line_to(const fast_search *state, policy rules, cell_ref here, uint64_t g,
                               astar_point end, direction arrival) {
    return (successor){cell_at(state, rules, end), here.point,
                       g + line_cost(state->grid, unpack_point(here.point), end), arrival,
                       moves_onward(state, grid_cell(state->grid, end), arrival)};
}

/* A jump's end cannot be seen from `from`. This finds the last cell of its straight part that can,
 * by bisection, and returns the steps from `turn` to there. */
static int32_t steps_in_sight(sight_rules sight, astar_point from, astar_point turn, legs way) {
    int32_t seen = 0;
    for (int32_t hidden = way.second_steps; hidden - seen > 1;) {
        const int32_t middle = (seen + hidden) / 2;
        if (astar_line_is_clear(sight, from, point_after(turn, way.second_way, middle))) {
            seen = middle;
        } else {
            hidden = middle;
        }
    }
    return seen;
}

/* Gives a cell a node, so that it can be a parent, and returns its g. On open floor the node is
 * closed at once. Expanding it would find more such bends, until they filled the map. */
FORCE_INLINE uint64_t bend_at(fast_search *state, policy rules, successor next) {
    search_node *const node = &state->store.nodes[next.cell.number];
    if (is_beside_wall(state->grid, grid_cell(state->grid, unpack_point(next.cell.point)))) {
        relax(state, rules, next);
    } else if (!node_is_reached(&state->store, node)) {
        *node = (search_node){next.g, next.parent, mark_for(&state->store, next.arrival, 0)};
        node->mark |= NODE_CLOSED;
        state->opened++;
    }
    return node->g;
}

FORCE_INLINE void expand_corners(fast_search *state, policy rules, cell_ref here,
                                 const search_node *node) {
    const astar_point cell = unpack_point(here.point);
    const sight_rules sight = sight_of(state->task);
    jump_context by = jump_limits_for(state, (policy){0}, is_short(state, state->grid->min_byte));
    by.longest_diagonal = MIN(by.longest_diagonal, DIAGONAL_STEPS);
    packed_jump jumps[MAX_JUMPS];
    uint32_t reach = 0;
    const packed_jump *const last = find_jumps(by, is_default_rule(state->moves), cell,
                                               taut_moves(state, cell, node), jumps, &reach);
    count_jumps(state, (uint64_t)(last - jumps));
    for (const packed_jump *each = jumps; each < last; each++) {
        const legs way = jump_legs(*each);
        const astar_point turn = point_after(cell, way.first_way, way.first_steps);
        const astar_point corner = point_after(turn, way.second_way, way.second_steps);
        successor next = line_to(state, rules, here, node->g, corner, way.second_way);
        if (takes_shortcut(state, rules, node, next) || gains_nothing(state, rules, next)) {
            continue;
        }
        /* A jump that no straight line can follow bends where it goes out of sight. */
        if (way.first_steps > 0 && way.second_steps > 0 &&
            !astar_line_is_clear(sight, cell, corner)) {
            const astar_point last_seen =
                point_after(turn, way.second_way, steps_in_sight(sight, cell, turn, way));
            const successor bend = line_to(state, rules, here, node->g, last_seen, way.first_way);
            next = line_to(state, rules, bend.cell, bend_at(state, rules, bend), corner,
                           way.second_way);
        }
        relax(state, rules, next);
    }
}

static bool begin(void *whole, search_task *task) {
    fast_search *const state = astar_fast_prepare(whole, task);
    state->rules.queue = WITH_BUCKETS;
    state->rules.jumps = state->rules.is_sparse = state->rules.prunes = true;
    astar_jump_cache_begin(state->cache, 0);
    return astar_fast_open_starts(state);
}

static search_stop run(void *whole, uint64_t pause_at) {
    fast_search *const state = &((fast_state *)whole)->current;
    const search_stop stop = run_best_first(state, state->rules, expand_corners, pause_at);
    /* Jumps are proven to miss no path only where each corner is reached by steps, not by lines. */
    return stop == STOP_EXHAUSTED ? STOP_IN_DOUBT : stop;
}

const search_method astar_fast_theta_method = {begin, run, astar_fast_trace};
