/* Fast A* with a price on turning. As in textbook/headings.c, a node is a cell with the heading in
 * which it was entered. The cell's own node holds the cheapest of those, which makes most others
 * needless: it is no dearer to come that way, and then to turn. */
#include "search/fast/best_first.h"
#include "search/textbook/grid_search.h"

enum {
    SMALL_MAP_CELLS = 3 << 17
};

typedef struct turning {
    node_store other; /* The cells' nodes during a search, and the headings' nodes between two. */
    /* The cost of each turn, as a g. A start or a goal without a yaw has NO_DIRECTION. */
    uint64_t costs[DIRECTION_COUNT + 1][DIRECTION_COUNT + 1];
    uint32_t cell_count;
    direction last; /* The heading that the path must end in. */
} turning;

/* Neighbours mostly have the same headings, so each heading's nodes lie together. */
FORCE_INLINE uint32_t node_in(const fast_search *state, uint32_t cell, direction heading) {
    return heading * state->turns->cell_count + cell;
}

/* A node's moves hold its parent's heading. `g` is after the step, but before the turn. */
FORCE_INLINE void enter(fast_search *state, policy rules, packed_point parent, direction before,
                        cell_ref cell, direction heading, uint64_t g) {
    turning *const turns = state->turns;
    search_node *const best = &turns->other.nodes[cell.number];
    g = g_sum(rules.prices, g, turns->costs[before][heading]);
    if (UNLIKELY(is_goal(state, rules, cell))) {
        /* The path ends here, so only the cheapest counts. Such a node is never pruned against. */
        g = g_sum(rules.prices, g, turns->costs[heading][turns->last]);
    } else if (node_is_reached(&turns->other, best) &&
               g_sum(rules.prices, best->g, turns->costs[node_arrival(best)][heading]) <= g) {
        return;
    }
    if (!node_is_reached(&turns->other, best) || g < best->g) {
        *best = (search_node){g, parent, mark_for(&turns->other, heading, 0)};
    }
    relax(state, rules,
          (successor){
              {cell.point, node_in(state, cell.number, heading)}, parent, g, heading, before});
}

NEVER_INLINE void expand_by_graph(fast_search *state, cell_ref here, direction heading,
                                  uint64_t g) {
    const policy rules = state->rules;
    const fast_ground *const ground = state->ground;
    const size_t count =
        ground->world.successors(ground->world.context, here.number, ground->edges);
    if (!astar_open_make_room(&state->open, count + BATCH_CAPACITY)) {
        give_up(state, STOP_NO_MEMORY);
        return;
    }
    for (const edge *step = ground->edges; step < ground->edges + count; step++) {
        const cell_ref next = {pack_point(grid_point(state->grid, step->to)), step->to};
        enter(state, rules, here.point, heading, next,
              step->move == LINK_MOVE ? heading : (direction)step->move,
              g_after_edge(state, rules, g, *step));
    }
}

FORCE_INLINE void expand(fast_search *state, policy rules, cell_ref at, const search_node *node) {
    const direction heading = node_arrival(node);
    const cell_ref here = {at.point, at.number - node_in(state, 0, heading)};
    const uint64_t g = node->g;
    const turning *const turns = state->turns;
    const search_node *const best = &turns->other.nodes[here.number];
    if (g_sum(rules.prices, best->g, turns->costs[node_arrival(best)][heading]) < g) {
        return;
    }
    if (is_marked(rules, here.number)) {
        fast_search copy = *state;
        expand_by_graph(&copy, here, heading, g);
        *state = copy;
        return;
    }
    /* Most moves are needless, and the processor cannot predict which. */
    uint64_t after[DIRECTION_COUNT];
    direction_set moves = 0;
    UNROLL(8)
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        const uint32_t next = here.number + state->steps->numbers[way];
        const search_node *const known = &turns->other.nodes[next];
        after[way] = g_after(rules.prices, state->grid->costs, g, here.number, next, way, 1);
        moves |= ((uint32_t)!node_is_reached(&turns->other, known) |
                  (g_sum(rules.prices, after[way], turns->costs[heading][way]) <
                   g_sum(rules.prices, known->g, turns->costs[node_arrival(known)][way])))
                 << way;
    }
    for (moves &= moves_onward(state, here.number, NO_DIRECTION); moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        /* NOLINTNEXTLINE(readability-suspicious-call-argument): the order is right. */
        enter(state, rules, here.point, heading, cell_after(state->steps, here, way), way,
              after[way]);
    }
}

/* The loop has the headings' nodes only while it runs. */
static void swap_stores(fast_search *state) {
    const node_store kept = state->store;
    state->store = state->turns->other;
    state->turns->other = kept;
}

static search_stop run_any(fast_search *state, uint64_t pause_at) {
    const policy rules = state->rules;
    policy usual = on_ground_of(rules, terrain_policy(rules, false, false, false));
    usual.has_terrain = false;
    swap_stores(state);
    const search_stop stop = is_common(rules) && !rules.prices.real
                                 ? run_best_first(state, usual, expand, pause_at)
                                 : run_best_first(state, rules, expand, pause_at);
    swap_stores(state);
    return stop;
}

static search_stop run(void *whole, uint64_t pause_at) {
    return astar_fast_run_weighted(whole, run_any, pause_at);
}

static direction heading_of_yaw(const compass *directions, const double *yaw) {
    return (direction)MIN(astar_compass_round(directions, 0, yaw), NO_DIRECTION);
}

static bool make_turning(fast_search *state) {
    const astar_allocator *const memory = state->task->memory;
    state->turns =
        state->turns != NULL ? state->turns : memory_zeroed(memory, 1, sizeof *state->turns);
    node_store *const store = state->turns != NULL ? &state->turns->other : NULL;
    if (store != NULL && store->nodes == NULL) {
        state->turns->cell_count = (uint32_t)state->store.node_count;
        store->node_count = state->store.node_count * DIRECTION_COUNT;
        store->nodes = memory_zeroed(memory, store->node_count, sizeof *store->nodes);
        if (state->store.node_count <= SMALL_MAP_CELLS) {
            astar_memory_expect_dense(memory, store->nodes,
                                      store->node_count * sizeof *store->nodes);
        }
    }
    return store != NULL && store->nodes != NULL;
}

static bool begin(void *whole, search_task *task) {
    fast_search *const state = astar_fast_prepare(whole, task);
    if (state == NULL || !make_turning(state)) {
        return false;
    }
    turning *const turns = state->turns;
    compass directions;
    astar_compass_set(&directions, task->grid, task->options->neighbours);
    memset(turns->costs, 0, sizeof turns->costs);
    for (uint32_t from = 0; from < directions.count; from++) {
        for (uint32_t to = 0; to < directions.count; to++) {
            turns->costs[from][to] =
                g_of_cost(state->rules.prices,
                          task->options->turn_cost * turn_between(&directions, 0, from, to));
        }
    }
    turns->last = heading_of_yaw(&directions, task->yaws[1]);
    const direction first = heading_of_yaw(&directions, task->yaws[0]);
    state->rules.has_terrain = false; /* The loop must not take a node's number for a cell's. */
    astar_fast_restart(state);
    swap_stores(state);
    nodes_forget_all(&state->store);
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < task->starts.count * directions.count; i++) {
        const direction heading = (direction)(i % directions.count);
        const cell_ref start =
            cell_at(state, state->rules, task->starts.points[i / directions.count]);
        has_memory = search_has_room(state, state->rules) || astar_fast_make_room(state);
        if (has_memory && (first == NO_DIRECTION || heading == first)) {
            enter(state, state->rules, start.point, NO_DIRECTION, start, heading, 0);
        }
    }
    swap_stores(state);
    task->counts = (search_counts){.generated = state->opened};
    return has_memory;
}

static bool trace(void *whole, astar_point end, path *found) {
    const fast_search *const state = &((fast_state *)whole)->current;
    const astar_grid *const grid = state->grid;
    found->count = 0;
    for (direction heading = node_arrival(&state->store.nodes[grid_cell(grid, end)]);
         heading != NO_DIRECTION;) {
        const search_node *const node =
            &state->turns->other.nodes[node_in(state, grid_cell(grid, end), heading)];
        if (!astar_path_add(found, state->task->memory, end)) {
            return false;
        }
        end = unpack_point(node->parent);
        heading = (direction)node_moves(node);
    }
    astar_points_reverse(found->points, found->count);
    return astar_path_finish(found, state->task, NULL);
}

void astar_fast_turns_free(fast_state *whole) {
    turning *const turns = whole->current.turns;
    memory_free(whole->ring.memory, turns != NULL ? turns->other.nodes : NULL);
    memory_free(whole->ring.memory, turns);
}

const search_method astar_fast_turns_method = {begin, run, trace};
