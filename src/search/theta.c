/* Theta* (Nash, Daniel, Koenig and Felner, AAAI 2007): A* in which a successor that can see the
 * expanded cell's parent takes that parent as its own, so paths run at any angle.
 *
 * The textbook's successors, which a tie rule asks for, are a cell's neighbours. But a taut path
 * bends only at the corners of walls, so it is far quicker to go from corner to corner (Uras and
 * Koenig, ICAPS 2015). Jumps find those corners. */
#include "core/best_first.h"
#include "search/jumps.h"
#include "search/methods.h"

enum {
    LOOK_SHARE = 8,  /* of a line, beyond which testing all of it is quicker */
    SWEEP_STEPS = 24 /* longer sweeps find many corners that are not worth a look */
};

_Static_assert(2 * STRAIGHT_COUNT * (2 * SWEEP_STEPS + 2) <= (int)MOST_SUCCESSORS,
               "room for each leap's corner, and for its bend");

FORCE_INLINE uint64_t line_cost(const search *state, astar_point from, astar_point to) {
    return (uint64_t)(int64_t)(sqrt((double)squared_distance(from, to)) *
                               (double)(int64_t)state->moves->g_steps[NORTH]);
}

/* Under a radius, a line may not pass through an unusable cell that is dearer than the others. */
static bool sees(sight_rules rules, astar_point from, astar_point to) {
    if (rules.grid->radius == 0 || rules.grid->derived.is_one_cost) {
        return astar_line_of_sight(rules, from, to);
    }
    const double most =
        distance_between(centre_of(from), centre_of(to)) * rules.grid->min_cost * (1 + 1e-12);
    return astar_price_segment(rules, end_at_centre(from), end_at_centre(to), most) <= most;
}

FORCE_INLINE bool is_beside_wall(const astar_grid *grid, uint32_t cell) {
    return grid->surroundings[cell] != UINT8_MAX;
}

FORCE_INLINE bool is_child(const node_store *store, uint32_t cell, astar_point parent) {
    return node_is_seen(store, &store->nodes[cell]) &&
           store->nodes[cell].parent == pack_point(parent);
}

/* Follows the line from a cell to `parent` over open floor. Once it passes between two cells that
 * see that parent, the rest is clear too, since no wall fits between their lines. */
static bool meets_children(const astar_grid *grid, node_store store, astar_point cell,
                           astar_point parent) {
    const uint32_t across = grid->offsets[parent.x > cell.x ? EAST : WEST];
    const uint32_t down = grid->offsets[parent.y > cell.y ? SOUTH : NORTH];
    const int32_t spans[] = {abs(parent.x - cell.x), abs(parent.y - cell.y)};
    const bool is_flat = spans[0] >= spans[1];
    const int32_t length = spans[!is_flat];
    const uint32_t ahead = is_flat ? across : down;
    const uint32_t aside = is_flat ? down : across;
    uint32_t passed = grid_cell(grid, cell);
    /* How far the line is from `passed` toward the cell beside it, in parts of `length`. */
    int32_t past = 0;
    for (int32_t steps = length / LOOK_SHARE; steps > 0 && !is_beside_wall(grid, passed); steps--) {
        past += spans[is_flat];
        passed += ahead + (past >= length ? aside : 0);
        past -= past >= length ? length : 0;
        if (is_child(&store, passed, parent) &&
            is_child(&store, passed + (past > 0 ? aside : 0), parent)) {
            return !is_beside_wall(grid, passed);
        }
    }
    return false;
}

/* Looking is the slow part, so it is skipped where even a clear view would gain nothing. */
FORCE_INLINE bool gains_nothing(const search *state, policy rules, route offer) {
    const node *const rival = &state->store.nodes[offer.end.cell];
    return node_is_seen(&state->store, rival) && keeps_its_route(rules, rival, offer.g);
}

/* Offers the line from the parent of `known`, in place of a route. False if it is blocked. */
FORCE_INLINE bool takes_shortcut(search *state, policy rules, const node *known, route offer) {
    const astar_point parent = unpack_point(known->parent);
    const astar_point end = unpack_point(offer.end.point);
    offer.parent = known->parent;
    offer.g = node_at(state, rules, parent)->g + line_cost(state, parent, end);
    if (gains_nothing(state, rules, offer)) {
        return true;
    }
    const bool is_clear =
        (!rules.jumps && meets_children(state->grid, state->store, end, parent)) ||
        sees(sight_of(state->grid, state->task->options), parent, end);
    if (is_clear) {
        relax(state, rules, offer);
    }
    return is_clear;
}

FORCE_INLINE void expand_neighbours(search *state, policy rules, spot here, const node *known) {
    for (direction_set moves = moves_onward(state, here.cell, NO_DIRECTION); moves != 0;
         moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const route step = {spot_after(state->moves, here, way), here.point,
                            known->g + state->moves->g_steps[way], way, 0};
        if (!takes_shortcut(state, rules, known, step)) {
            relax(state, rules, step);
        }
    }
}

/* Besides the turns that a path of steps needs, a line may bend around a wall to anywhere in the
 * quarter that it is heading for. */
FORCE_INLINE direction_set taut_moves(const search *state, astar_point cell, const node *known) {
    const astar_point parent = unpack_point(known->parent);
    const uint32_t at = grid_cell(state->grid, cell);
    const direction heading = direction_toward(cell.x - parent.x, cell.y - parent.y);
    const direction_set quarter =
        heading != NO_DIRECTION && is_diagonal(heading) && is_beside_wall(state->grid, at)
            ? only(heading) | only(SIDES[heading][0]) | only(SIDES[heading][1])
            : 0;
    return node_moves(known) | (quarter & moves_onward(state, at, NO_DIRECTION));
}

FORCE_INLINE route line_to(const search *state, policy rules, spot here, uint64_t g,
                           astar_point end, direction arrival) {
    return (route){spot_at(state, rules, end), here.point,
                   g + line_cost(state, unpack_point(here.point), end), arrival,
                   moves_onward(state, grid_cell(state->grid, end), arrival)};
}

/* The steps along a jump to the last of its cells that can be seen, if its end cannot. */
static int32_t steps_in_sight(sight_rules sight, astar_point from, astar_point turn, legs way) {
    int32_t seen = 0;
    for (int32_t hidden = way.jump_steps; hidden - seen > 1;) {
        const int32_t middle = (seen + hidden) / 2;
        if (sees(sight, from, point_after(turn, way.jump_way, middle))) {
            seen = middle;
        } else {
            hidden = middle;
        }
    }
    return seen;
}

/* Makes a cell fit to be a parent, and returns its g. On open floor it is only a waypoint, born
 * closed: expanding it would find more of its kind, until they filled the map. */
FORCE_INLINE uint64_t bend_at(search *state, policy rules, route offer) {
    node *const known = &state->store.nodes[offer.end.cell];
    if (is_beside_wall(state->grid, grid_cell(state->grid, unpack_point(offer.end.point)))) {
        relax(state, rules, offer);
    } else if (!node_is_seen(&state->store, known)) {
        *known = (node){offer.g, offer.parent, mark_for(&state->store, offer.arrival, 0)};
        known->mark |= NODE_CLOSED;
        state->generated++;
    }
    return known->g;
}

FORCE_INLINE void expand_corners(search *state, policy rules, spot here, const node *known) {
    const astar_point cell = unpack_point(here.point);
    const sight_rules sight = sight_of(state->grid, state->task->options);
    jumper by = jumper_for(state, is_short(state, state->grid->min_byte));
    by.longest_sweep = MIN(by.longest_sweep, SWEEP_STEPS);
    leap leaps[MOST_LEAPS];
    uint32_t reach = 0;
    const leap *const last =
        leap_from(by, is_usual(state->moves), cell, taut_moves(state, cell, known), leaps, &reach);
    for (const leap *each = leaps; each < last; each++) {
        const legs way = leap_legs(*each);
        const astar_point turn = point_after(cell, way.sweep_way, way.sweep_steps);
        const astar_point corner = point_after(turn, way.jump_way, way.jump_steps);
        route offer = line_to(state, rules, here, known->g, corner, way.jump_way);
        if (takes_shortcut(state, rules, known, offer) || gains_nothing(state, rules, offer)) {
            continue;
        }
        /* A leap that no straight line can follow bends where it goes out of sight. */
        if (way.sweep_steps > 0 && way.jump_steps > 0 && !sees(sight, cell, corner)) {
            const astar_point last_seen =
                point_after(turn, way.jump_way, steps_in_sight(sight, cell, turn, way));
            const route bend = line_to(state, rules, here, known->g, last_seen, way.sweep_way);
            offer =
                line_to(state, rules, bend.end, bend_at(state, rules, bend), corner, way.jump_way);
        }
        relax(state, rules, offer);
    }
}

static bool begin(search *state) {
    policy *const rules = &state->rules;
    if (rules->open_by != BY_TIE_RULE) {
        rules->open_by = WITH_LOOSE_BUCKETS;
        rules->jumps = rules->sparse = rules->canonical = rules->reopens = rules->may_thrash = true;
        astar_jumps_begin(&state->task->jumps, 0);
    }
    return begin_at_starts(state);
}

static search_stop run(search *state, uint64_t pause_at) {
    if (!state->rules.jumps) {
        return run_best_first(state, state->rules, expand_neighbours, pause_at);
    }
    const search_stop stop = run_best_first(state, state->rules, expand_corners, pause_at);
    /* What jumps leave out is proven needless only when each corner is reached by steps. */
    return stop == STOP_EXHAUSTED ? STOP_IN_DOUBT : stop;
}

const method astar_method_theta = {begin, run, astar_path_trace_waypoints, true};
