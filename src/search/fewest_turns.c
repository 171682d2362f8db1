/* Among the cheapest paths, one with the fewest turns.
 *
 * The search goes on until every cell of every cheapest path has its g. A step on such a path is
 * "tight": it adds exactly its cost to g. Then a breadth-first search from the goal takes whole
 * straight runs of tight steps at a time, so it meets a start by the fewest runs. */
#include "search/methods.h"

static search_stop run(search *state, uint64_t pause_at) {
    search_task *const task = state->task;
    search_stop stop = astar_method_neighbours.run(state, pause_at);
    for (; stop == STOP_AT_GOAL; stop = astar_method_neighbours.run(state, pause_at)) {
        task->has_arrived = true;
        task->most_f = MIN(task->most_f,
                           state->open.current_f + (state->rules.prices.real ? 2 * ROUNDING : 0));
    }
    return task->has_arrived && (stop == STOP_OVER_BUDGET || stop == STOP_EXHAUSTED) ? STOP_AT_GOAL
                                                                                     : stop;
}

static bool is_expanded(const search *state, uint32_t cell) {
    return node_is_seen(&state->store, &state->store.nodes[cell]) &&
           node_is_closed(&state->store.nodes[cell]);
}

static bool is_tight(const search *state, uint32_t from, direction way) {
    const astar_grid *const grid = state->grid;
    const uint32_t to = from + grid->offsets[way];
    const pricing prices = state->rules.prices;
    return is_expanded(state, from) &&
           includes(state->moves->onward[NO_DIRECTION][grid->surroundings[from]], way) &&
           g_after(prices, grid->costs, state->store.nodes[from].g, from, to, way, 1) <=
               state->store.nodes[to].g + (prices.real ? ROUNDING : 0);
}

/* Follows the runs that lead to a corner. A cell's mark has the directions that it was passed in,
 * and its parent becomes the corner. */
static bool follow_runs(search *state, point_list *queue, astar_point corner) {
    uint8_t *const marks = state->task->marks;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        for (astar_point point = point_after(corner, way, -1);;
             point = point_after(point, way, -1)) {
            const uint32_t cell = grid_cell(state->grid, point);
            if (includes(marks[cell], way) || !is_tight(state, cell, way)) {
                break;
            }
            if (marks[cell] == 0) {
                if (!astar_points_add(queue, state->memory, point)) {
                    return false;
                }
                state->store.nodes[cell].parent = pack_point(corner);
            }
            marks[cell] |= (uint8_t)only(way);
        }
    }
    return true;
}

static bool find_start(search *state, point_list *queue, astar_point *start) {
    const astar_points goals = state->task->goals;
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < goals.count; i++) {
        const uint32_t cell = grid_cell(state->grid, goals.points[i]);
        if (is_expanded(state, cell) &&
            (has_memory = astar_points_add(queue, state->memory, goals.points[i]))) {
            state->task->marks[cell] = UINT8_MAX;
            state->store.nodes[cell].parent = pack_point(goals.points[i]);
        }
    }
    for (size_t next = 0; has_memory; next++) {
        assert(next < queue->count);
        *start = queue->points[next];
        if (node_arrival(node_at(state, state->rules, *start)) == NO_DIRECTION) {
            break;
        }
        has_memory = follow_runs(state, queue, *start);
    }
    for (size_t i = 0; i < queue->count; i++) {
        state->task->marks[grid_cell(state->grid, queue->points[i])] = 0;
    }
    return has_memory;
}

static bool trace(path *found, search *state, astar_point end) {
    if (!state->task->has_arrived || state->task->is_cut_short) {
        return astar_path_trace_cells(found, state, end);
    }
    point_list queue = {found->points, 0, found->capacity};
    astar_point start = end;
    const bool has_memory = find_start(state, &queue, &start);
    *found = (path){.points = queue.points, .capacity = queue.capacity};
    return has_memory && astar_path_add_parents(found, state, start) &&
           astar_path_fill_in(found, state);
}

const method astar_method_fewest_turns = {begin_at_starts, run, trace, false};
