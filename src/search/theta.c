/* Theta* (Nash, Daniel, Koenig and Felner, AAAI 2007): A* in which a neighbour that can see the
 * expanded cell's parent takes that parent as its own, so paths run at any angle. */
#include "core/best_first.h"
#include "search/methods.h"

enum {
    FEW_ROWS = 12, /* a line across no more is quickly tested whole */
    LOOK_SHARE = 8 /* of a line, beyond which testing all of it is quicker */
};

FORCE_INLINE uint64_t line_cost(const move_table *moves, int32_t dx, int32_t dy) {
    return (uint64_t)(int64_t)(sqrt((double)(dx * dx + dy * dy)) *
                               (double)(int64_t)moves->g_steps[NORTH]);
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

FORCE_INLINE bool are_children(const node *one, const node *other, uint32_t stamp,
                               astar_point parent) {
    const packed_point packed = pack_point(parent);
    return ((one->parent ^ packed) | (other->parent ^ packed) |
            ((one->mark ^ stamp) | (other->mark ^ stamp)) / NODE_STAMP_STEP) == 0;
}

/* The line from a cell to `parent` passes between two of the cell's neighbours. If both see that
 * parent, so does the cell, since no wall fits between their lines. That spares most of the
 * looking. */
FORCE_INLINE bool is_flanked_by_children(const search *state, uint32_t here, int32_t dx, int32_t dy,
                                         astar_point parent) {
    const uint8_t *const costs = state->grid->costs.bytes;
    const uint32_t across = (uint32_t)((dx > 0) - (dx < 0));
    const uint32_t down = (uint32_t)((dy > 0) - (dy < 0)) * state->grid->stride;
    const uint32_t straight =
        (across & -(uint32_t)(dx * dx >= dy * dy)) + (down & -(uint32_t)(dy * dy >= dx * dx));
    return are_children(&state->store.nodes[here + across + down],
                        &state->store.nodes[here + straight], state->store.stamp, parent) &
           (MIN(costs[here + across], costs[here + down]) != ASTAR_WALL);
}

/* The same test some cells further along a long line, as long as that runs over open floor. */
static bool meets_children(const astar_grid *grid, const node *nodes, uint32_t stamp,
                           astar_point cell, astar_point parent) {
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
    for (int32_t steps = length / LOOK_SHARE; steps > 0 && grid->surroundings[passed] == UINT8_MAX;
         steps--) {
        past += spans[is_flat];
        passed += ahead + (past >= length ? aside : 0);
        past -= past >= length ? length : 0;
        if (are_children(&nodes[passed], &nodes[passed + (past > 0 ? aside : 0)], stamp, parent)) {
            return grid->surroundings[passed] == UINT8_MAX;
        }
    }
    return false;
}

/* The neighbours that are new, or open with another parent, found without a branch. It leaves the
 * arrival and moves out of its marks, so that a mark differs from the stamp only by age or by being
 * closed. */
FORCE_INLINE direction_set undecided_moves(const search *state, uint32_t here,
                                           packed_point parent) {
    const node *const nodes = &state->store.nodes[here];
    const ptrdiff_t stride = (ptrdiff_t)state->grid->stride;
    direction_set undecided = 0;

    UNROLL(8)
    for (direction way = NO_DIRECTION; way-- > NORTH;) {
        const node *const rival = nodes + STEP_Y[way] * stride + STEP_X[way];
        const uint32_t difference = rival->mark ^ state->store.stamp;
        undecided = 2 * undecided +
                    (((difference | (rival->parent ^ parent)) != 0) & (difference != NODE_CLOSED));
    }
    return undecided;
}

FORCE_INLINE void expand_any_angle(search *state, policy rules, spot at, const node *known) {
    const astar_grid *const grid = state->grid;
    const move_table *const table = state->moves;
    const packed_point packed_parent = known->parent;
    const astar_point parent = unpack_point(packed_parent);
    const uint64_t parent_g = node_at(state, rules, parent)->g;
    direction_set moves =
        moves_onward(state, at.cell, NO_DIRECTION) & undecided_moves(state, at.cell, packed_parent);
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const spot end = spot_after(table, at, way);
        const astar_point next = unpack_point(end.point);
        const node *const rival = &state->store.nodes[end.cell];
        const int32_t dx = parent.x - next.x;
        const int32_t dy = parent.y - next.y;
        route offer = {end, packed_parent, parent_g + line_cost(table, dx, dy), NORTH, 0};
        const bool is_flanked = is_flanked_by_children(state, end.cell, dx, dy, parent);
        /* Looking is the slow part: skip it where even a clear view would gain nothing. */
        if (node_is_seen(&state->store, rival) && rival->g <= offer.g) {
            continue;
        }
        if (!is_flanked &&
            !(MIN(dx * dx, dy * dy) > FEW_ROWS * FEW_ROWS &&
              meets_children(grid, state->store.nodes, state->store.stamp, next, parent)) &&
            !sees(sight_of(grid, state->task->options), parent, next)) {
            offer = (route){end, at.point, known->g + table->g_steps[way], NORTH, 0};
        }
        PREFETCH(&state->store.nodes[spot_after(table, end, way).cell]);
        relax(state, rules, offer);
    }
}

/* A goal in plain sight needs no search, under rules by which steps can follow any line. */
static bool sees_goal(const search *state) {
    const sight_rules rules = sight_of(state->grid, state->task->options);
    return state->grid->radius == 0 &&
           (state->moves->neighbours == ASTAR_NEIGHBOURS_8 ||
            rules.cut_corners == ASTAR_CUT_NEVER) &&
           astar_grid_cost(state->grid, state->goal) != ASTAR_WALL &&
           sees(rules, state->start, state->goal);
}

static bool begin(search *state) {
    policy *const rules = &state->rules;
    rules->open_by = rules->open_by == BY_TIE_RULE ? BY_TIE_RULE : WITH_LOOSE_BUCKETS;
    rules->reopens = false;
    if (!begin_at_starts(state)) {
        return false;
    }
    if (!rules->watched && rules->open_by != BY_TIE_RULE && sees_goal(state)) {
        relax(state, *rules,
              (route){spot_at(state, *rules, state->goal), pack_point(state->start),
                      line_cost(state->moves, state->start.x - state->goal.x,
                                state->start.y - state->goal.y),
                      NO_DIRECTION, 0});
    }
    return true;
}

static search_stop run(search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    const policy usual = {.heuristic = {rules.heuristic.per_long, 0, true},
                          .counts_g = true,
                          .open_by = WITH_LOOSE_BUCKETS};
    if (rules.watched || rules.open_by != usual.open_by) {
        return run_best_first(state, rules, expand_any_angle, pause_at);
    }
    return run_best_first(state, usual, expand_any_angle, pause_at);
}

const method astar_method_theta = {begin, run, astar_path_trace_waypoints, true};
