/* Breadth-first search. Cells leave a plain queue in the order that they came, which is the order
 * of their distance in steps. So the first route to a cell has the fewest steps, and is kept. */
#include "core/search.h"

static void report_step(search *state, astar_event_kind kind, astar_point cell, uint64_t steps) {
    if (state->observer != NULL) {
        const node *const known = node_at(state, state->rules, cell);
        const astar_event event = {
            kind, cell, unpack_point(known->parent), cost_as_number(known->g), 0, (double)steps};
        state->observer(state->observer_context, &event);
    }
}

static void visit_neighbours(search *state, astar_point cell, uint64_t steps) {
    const astar_grid *const grid = state->grid;
    const uint32_t here = grid_cell(grid, cell);
    const uint64_t g = state->store.nodes[here].g;
    direction_set moves = state->moves->onward[NO_DIRECTION][grid->surroundings[here]];
    for (; moves != 0; moves &= moves - 1) {
        const direction way = (direction)lowest_bit(moves);
        const uint32_t there = here + grid->offsets[way];
        node *const known = &state->store.nodes[there];
        if (!node_is_seen(&state->store, known)) {
            const astar_point next = point_after(cell, way, 1);
            *known = (node){g + step_cost(way, grid->costs[there]), pack_point(cell),
                            state->store.stamp + way};
            state->open.stack[state->open.stack_count++] = pack_point(next);
            state->generated++;
            report_step(state, ASTAR_EVENT_OPENED, next, steps + 1);
        }
    }
}

search_stop astar_run_bfs(search *state, uint64_t pause_at) {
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
        state->expanded++;
        report_step(state, ASTAR_EVENT_EXPANDED, cell, state->layer);
        if (same_point(cell, state->goal)) {
            return STOP_AT_GOAL;
        }
        visit_neighbours(state, cell, state->layer);
    }
    return STOP_EXHAUSTED;
}
