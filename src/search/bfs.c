/* Breadth-first search. Cells leave a plain queue in the order that they came, which is the order
 * of their distance in steps. So the first route to a cell has the fewest steps, and is kept. */
#include "core/watch.h"
#include "search/methods.h"

static void report_step(search *state, astar_event_kind kind, astar_point cell, uint64_t steps) {
    const search_task *const task = state->task;
    if (task->options->observer != NULL) {
        const node *const known = node_at(state, state->rules, cell);
        const astar_event event = {kind,
                                   cell,
                                   unpack_point(known->parent),
                                   cost_of_g(state->rules.prices, known->g),
                                   0,
                                   (double)steps,
                                   false};
        task->options->observer(task->options->observer_context, &event);
    }
}

FORCE_INLINE void enqueue(search *state, astar_point cell, node reached, bool watched,
                          uint64_t steps) {
    state->store.nodes[grid_cell(state->grid, cell)] = reached;
    *state->open.top++ = (heap_entry){steps, pack_point(cell), 0};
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
                           pack_point(cell), mark_for(&state->store, way, 0)},
                    watched, steps + 1);
        }
    }
}

static bool begin(search *state) {
    const astar_points starts = state->task->starts;
    state->rules.open_by = WITH_STACK;
    if (!astar_search_open(state, (astar_points){NULL, 0}) ||
        !astar_open_make_room(&state->open, starts.count + DIRECTION_COUNT)) {
        return false;
    }
    for (const astar_point *start = starts.points; start < starts.points + starts.count; start++) {
        if (!node_is_seen(&state->store, node_at(state, state->rules, *start))) {
            enqueue(state, *start,
                    (node){0, pack_point(*start), mark_for(&state->store, NO_DIRECTION, 0)}, true,
                    0);
        }
    }
    state->queue_head = 0;
    return true;
}

/* Only a watched search has any use for g. */
FORCE_INLINE search_stop run_queue(search *state, bool watched, uint64_t pause_at) {
    open_list *const open = &state->open;
    while (open->stack + state->queue_head < open->top) {
        if (state->expanded == pause_at) {
            return STOP_PAUSED;
        }
        if (open->top + DIRECTION_COUNT > open->stack + open->stack_capacity) {
            /* The queue drops what it has given out, and so stays short. */
            open->top -= state->queue_head;
            memmove(open->stack, open->stack + state->queue_head,
                    open_stacked(open) * sizeof *open->stack);
            state->queue_head = 0;
            return astar_open_make_room(open, open_stacked(open) + MOST_SUCCESSORS)
                       ? STOP_PAUSED
                       : STOP_NO_MEMORY;
        }
        const heap_entry oldest = open->stack[state->queue_head++];
        const astar_point cell = unpack_point(oldest.item);
        if (watched && node_at(state, state->rules, cell)->g > state->task->most_f) {
            return STOP_OVER_BUDGET;
        }
        if (watched && state->task->options->partial) {
            keep_if_closest(state->task, cell);
        }
        state->expanded++;
        if (watched) {
            report_step(state, ASTAR_EVENT_EXPANDED, cell, oldest.key);
        }
        if (is_goal(state, state->rules, spot_at(state, state->rules, cell))) {
            state->goal = cell;
            return STOP_AT_GOAL;
        }
        visit_neighbours(state, watched, cell, oldest.key);
    }
    return STOP_EXHAUSTED;
}

static search_stop run(search *state, uint64_t pause_at) {
    return state->rules.watched ? run_queue(state, true, pause_at)
                                : run_queue(state, false, pause_at);
}

const method astar_method_bfs = {begin, run, astar_path_trace_cells, false};
