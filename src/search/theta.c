/* Theta* (Nash, Daniel, Koenig and Felner, AAAI 2007): A* in which a neighbour that can see the
 * expanded cell's parent takes that parent as its own, so paths run at any angle. */
#include "core/best_first.h"
#include "search/methods.h"

static uint64_t straight_line_cost(const astar_grid *grid, astar_point from, astar_point to) {
    const double length = sqrt((double)squared_distance(from, to));
    return (uint64_t)llround(length * (double)STRAIGHT_COST) * grid->cheapest_byte;
}

/* Under a radius, a line may not pass through an unusable cell that is dearer than the others. */
static bool sees(sight_rules rules, astar_point from, astar_point to) {
    if (rules.grid->radius == 0 || rules.grid->derived.is_one_cost) {
        return astar_line_of_sight(rules, from, to);
    }
    const double most =
        distance_between(centre_of(from), centre_of(to)) * rules.grid->cheapest * (1 + 1e-12);
    return astar_price_segment(rules, end_at_centre(from), end_at_centre(to), most) <= most;
}

FORCE_INLINE void expand_any_angle(search *state, policy rules, astar_point cell,
                                   const node *known) {
    const astar_grid *const grid = state->grid;
    const astar_point parent = unpack_point(known->parent);
    const uint64_t parent_g = node_at(state, rules, parent)->g;
    direction_set moves =
        state->moves->onward[NO_DIRECTION][grid->surroundings[grid_cell(grid, cell)]];
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const astar_point next = point_after(cell, way, 1);
        const node *const rival = node_at(state, rules, next);
        const uint64_t direct_g = parent_g + straight_line_cost(grid, parent, next);
        /* Looking is the slow part: skip it where even a clear view would gain nothing. */
        if (node_is_seen(&state->store, rival) && (node_is_closed(rival) || rival->g <= direct_g)) {
            continue;
        }
        if (sees(sight_of(grid, state->task->options), parent, next)) {
            relax(state, rules, (route){next, parent, way, direct_g});
        } else {
            relax(state, rules,
                  (route){next, cell, way, known->g + step_length(way) * grid->cheapest_byte});
        }
    }
}

static search_stop run(search *state, uint64_t pause_at) {
    return run_best_first(state, state->rules, expand_any_angle, pause_at);
}

const method astar_method_theta = {begin_at_starts, run, astar_path_trace_waypoints, true};
