/* Breadth-first search. Cells leave a plain queue in the order that they came, which is the order
 * of their distance in steps. So the first route to a cell has the fewest steps, and is kept. */
#include "core/watch.h"
#include "search/methods.h"

static void report_step(search *state, astar_event_kind kind, astar_point cell, uint64_t steps) {
    const search_task *const task = state->task;
    if (task->observer != NULL) {
        const node *const known = node_at(state, state->rules, cell);
        const astar_event event = {kind,
                                   cell,
                                   unpack_point(known->parent),
                                   cost_of_g(state->rules.prices, known->g),
                                   0,
                                   (double)steps,
                                   false};
        task->observer(task->options->observer_context, &event);
    }
}

FORCE_INLINE void enqueue(search *state, astar_point cell, node reached, bool watched,
                          uint64_t steps) {
    state->store.nodes[grid_cell(state->grid, cell)] = reached;
    state->open.stack[state->open.stack_count++] = pack_point(cell);
    state->generated++;
    if (watched) {
        report_step(state, ASTAR_EVENT_OPENED, cell, steps);
    }
}

FORCE_INLINE void visit_neighbours(search *state, bool watched, astar_point cell, uint64_t steps) {
    const astar_grid *const grid = state->grid;
    const uint32_t here = grid_cell(grid, cell);
    const uint64_t g = state->store.nodes[here].g;
    direction_set moves = state->moves->onward[NO_DIRECTION][grid->surroundings[here]];
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const uint32_t there = here + grid->offsets[way];
        if (!node_is_seen(&state->store, &state->store.nodes[there])) {
            enqueue(state, point_after(cell, way, 1),
                    (node){watched
                               ? g_after(state->rules.prices, grid->costs, g, here, there, way, 1)
                               : 0,
                           pack_point(cell), state->store.stamp + way},
                    watched, steps + 1);
        }
    }
}

static bool begin(search *state) {
    const astar_points starts = state->task->starts;
    state->rules.open_by = WITH_STACK;
    if (!astar_search_open(state, (astar_points){NULL, 0}) ||
        !astar_open_make_room(&state->open, state->memory, starts.count)) {
        return false;
    }
    for (const astar_point *start = starts.points; start < starts.points + starts.count; start++) {
        if (!node_is_seen(&state->store, node_at(state, state->rules, *start))) {
            enqueue(state, *start, (node){0, pack_point(*start), state->store.stamp + NO_DIRECTION},
                    true, 0);
        }
    }
    state->queue_head = 0;
    state->layer_end = state->open.stack_count;
    state->layer = 0;
    return true;
}

/* Only a watched search has any use for g. */
FORCE_INLINE search_stop run_queue(search *state, bool watched, uint64_t pause_at) {
    open_list *const open = &state->open;
    while (state->queue_head < open->stack_count) {
        if (state->expanded == pause_at) {
            return STOP_PAUSED;
        }
        if (state->queue_head == state->layer_end) {
            /* A new layer, one step further out. The queue drops the old one, and stays short. */
            open->stack_count -= state->queue_head;
            memmove(open->stack, open->stack + state->queue_head,
                    open->stack_count * sizeof(packed_point));
            state->queue_head = 0;
            state->layer_end = open->stack_count;
            state->layer++;
        }
        if (!open_has_room(open, WITH_STACK, DIRECTION_COUNT)) {
            return STOP_NEEDS_ROOM;
        }
        const astar_point cell = unpack_point(open->stack[state->queue_head++]);
        if (watched && node_at(state, state->rules, cell)->g > state->task->most_f) {
            return STOP_OVER_BUDGET;
        }
        if (watched && state->task->options->partial) {
            keep_if_closest(state->task, cell);
        }
        state->expanded++;
        if (watched) {
            report_step(state, ASTAR_EVENT_EXPANDED, cell, state->layer);
        }
        if (is_goal(state, state->rules, cell)) {
            state->goal = cell;
            return STOP_AT_GOAL;
        }
        visit_neighbours(state, watched, cell, state->layer);
    }
    return STOP_EXHAUSTED;
}

static search_stop run(search *state, uint64_t pause_at) {
    return state->rules.watched ? run_queue(state, true, pause_at)
                                : run_queue(state, false, pause_at);
}

const method astar_method_bfs = {begin, run, astar_path_trace_cells, false};
