/* Bidirectional search: one best-first search from each end, in turns.
 *
 * The first meeting need not be on the cheapest path, so they keep the cheapest meeting and go on
 * until no path can beat it. With a heuristic, that is when either side's lowest f reaches its
 * cost. Without one, it is when the two sides' lowest g add up to that. */
#include "core/steps.h"
#include "search/methods.h"

FORCE_INLINE void note_meeting(const search *side, const search *other, spot at) {
    const node *const here = &side->store.nodes[at.cell];
    const node *const there = &other->store.nodes[at.cell];
    search_task *const task = side->task;
    if (node_is_seen(&other->store, there) && node_is_seen(&side->store, here)) {
        const uint64_t g = g_sum(side->rules.prices, here->g, there->g);
        if (!task->has_arrived || g < task->arrival_g) {
            task->has_arrived = true;
            task->arrival_g = g;
            task->arrival = unpack_point(at.point);
        }
    }
}

static void expand_toward(search *side, policy rules, spot here, const node *known) {
    expand_neighbours(side, rules, here, known);
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        note_meeting(side, side->opposite, spot_after(side->moves, here, way));
    }
}

static bool is_settled(const search *forward, const search *backward) {
    const uint64_t ahead = forward->open.current_f;
    const uint64_t behind = backward->open.current_f;
    if (!forward->task->has_arrived || MAX(ahead, behind) == UINT64_MAX) {
        return false;
    }
    const bool is_dijkstra = forward->rules.heuristic.per_long == 0;
    return (is_dijkstra ? g_sum(forward->rules.prices, ahead, behind) : MAX(ahead, behind)) >=
           forward->task->arrival_g;
}

/* The forward side keeps the counts of both. */
static search_stop run(search *forward, uint64_t pause_at) {
    search *const backward = forward->opposite;
    search_stop stop = STOP_PAUSED;
    while (stop == STOP_PAUSED && !is_settled(forward, backward)) {
        search *const side = forward->turns % 2 == 0 ? forward : backward;
        if (forward->expanded == pause_at) {
            return STOP_PAUSED;
        }
        if (!search_has_room(side, side->rules) && !astar_search_make_room(side)) {
            return STOP_NO_MEMORY;
        }
        backward->expanded = forward->expanded;
        backward->generated = forward->generated;
        stop = best_first(side, side->rules, expand_toward, side->expanded + 1);
        forward->expanded = side->expanded;
        forward->generated = side->generated;
        forward->turns++;
    }
    return forward->task->has_arrived ? STOP_AT_GOAL : stop;
}

static bool add_other_side(search *forward) {
    typedef struct side_with_tables {
        search side;
        open_tables tables;
    } side_with_tables;
    side_with_tables *const made = memory_zeroed(forward->memory, 1, sizeof *made);
    if (made == NULL ||
        !astar_search_init(&made->side, forward->grid, forward->memory, &made->tables)) {
        memory_free(forward->memory, made);
        return false;
    }
    forward->opposite = &made->side;
    return true;
}

static bool begin(search *forward) {
    if (forward->opposite == NULL && !add_other_side(forward)) {
        return false;
    }
    search *const backward = forward->opposite;
    policy *const rules = &forward->rules;
    rules->canonical = rules->reopens = rules->may_thrash = false;
    rules->guided = BY_DISTANCE;
    rules->open_by = uses_buckets(rules->open_by) ? WITH_BUCKETS : rules->open_by;
    *backward = (search){.grid = forward->grid,
                         .moves = forward->moves,
                         .memory = forward->memory,
                         .task = forward->task,
                         .rules = *rules,
                         .start = forward->goal,
                         .goal = forward->start,
                         .store = backward->store,
                         .open = backward->open,
                         .opposite = forward,
                         .backward = true};
    backward->rules.prices = pricing_for(forward->grid, forward->task->options->step_cost, true);
    forward->turns = 0;
    if (!begin_at_starts(forward) || !astar_search_open(backward, forward->task->goals)) {
        return false;
    }
    forward->generated++;
    note_meeting(forward, backward, spot_at(forward, *rules, forward->start));
    return true;
}

static bool trace(path *found, search *forward, astar_point end) {
    if (!forward->task->has_arrived || forward->task->is_cut_short) {
        return astar_path_trace_cells(found, forward, end);
    }
    if (!astar_path_trace_cells(found, forward, forward->task->arrival)) {
        return false;
    }
    found->count--;
    return astar_path_add_parents(found, forward->opposite, forward->task->arrival) &&
           astar_path_fill_in(found, forward);
}

const method astar_method_bidirectional = {begin, run, trace, false};
