/* Among the cheapest paths, one with the fewest turns.
 *
 * The search goes on until every cell of every cheapest path has its g. A step on such a path is
 * "tight": it adds exactly its cost to g. Then a breadth-first search from the goal follows whole
 * straight lines of tight steps at a time, so it meets a start after the fewest lines. */
#include "search/textbook/grid_search.h"

/* Sums of real costs that are equal on paper may differ by this share. */
static double allowing_for_rounding(const grid_search *side, double sum) {
    return side->moves.rules.prices.real ? sum * (1 + 0x1p-42) : sum;
}

static bool begin(void *state, search_task *task) {
    ((textbook_state *)state)->has_path = false;
    return astar_textbook_method.begin(state, task);
}

static search_stop run(void *state, uint64_t pause_at) {
    textbook_state *const whole = state;
    textbook_search *const search = &whole->forward.search;
    search_stop stop = astar_textbook_method.run(state, pause_at);
    for (; stop == STOP_AT_GOAL; stop = astar_textbook_method.run(state, pause_at)) {
        const double cost = allowing_for_rounding(&whole->forward, search->nodes[search->goal].g);
        whole->has_path = true;
        search->problem.max_f = MIN(search->problem.max_f, cost + search->problem.rounding);
    }
    const bool is_over = stop == STOP_OVER_BUDGET || stop == STOP_EXHAUSTED;
    return whole->has_path && is_over ? STOP_AT_GOAL : stop;
}

static bool is_tight(const grid_search *side, node_id from, direction way) {
    const astar_grid *const grid = side->task->grid;
    const textbook_node *const nodes = side->search.nodes;
    const node_id to = from + grid->offsets[way];
    return textbook_has_closed(&side->search, from) &&
           includes(side->task->moves->onward[NO_DIRECTION][grid->surroundings[from]], way) &&
           nodes[from].g +
                   (is_diagonal(way) ? side->moves.rules.diagonal : side->moves.rules.straight) *
                       price_between(side->moves.rules.prices, grid->costs, from, to) <=
               allowing_for_rounding(side, nodes[to].g);
}

/* Goes backward along each straight line of tight steps that ends at a corner. A cell that is met
 * for the first time is queued, and gets the corner as its parent. Its mark holds the directions in
 * which it has been passed. */
static bool follow_lines(grid_search *side, path *queue, astar_point corner) {
    const search_task *const task = side->task;
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        for (astar_point point = point_after(corner, way, -1);;
             point = point_after(point, way, -1)) {
            const node_id cell = grid_cell(task->grid, point);
            if (includes(task->marks[cell], way) || !is_tight(side, cell, way)) {
                break;
            }
            if (task->marks[cell] == 0) {
                if (!astar_path_add(queue, task->memory, point)) {
                    return false;
                }
                side->search.nodes[cell].parent = grid_cell(task->grid, corner);
            }
            task->marks[cell] |= (uint8_t)only(way);
        }
    }
    return true;
}

/* Searches back from the goals that were reached, until it meets a start. */
static bool find_start(grid_search *side, path *queue, node_id *start) {
    const search_task *const task = side->task;
    bool has_memory = true;
    queue->count = 0;
    for (size_t i = 0; has_memory && i < task->goals.count; i++) {
        const node_id goal = grid_cell(task->grid, task->goals.points[i]);
        if (textbook_has_closed(&side->search, goal) &&
            (has_memory = astar_path_add(queue, task->memory, task->goals.points[i]))) {
            task->marks[goal] = UINT8_MAX;
            side->search.nodes[goal].parent = goal;
        }
    }
    for (size_t next = 0; has_memory; next++) {
        assert(next < queue->count);
        *start = grid_cell(task->grid, queue->points[next]);
        if (side->search.nodes[*start].g == 0) {
            break;
        }
        has_memory = follow_lines(side, queue, queue->points[next]);
    }
    for (size_t i = 0; i < queue->count; i++) {
        task->marks[grid_cell(task->grid, queue->points[i])] = 0;
    }
    queue->count = 0;
    return has_memory;
}

static bool trace(void *state, astar_point end, path *found) {
    grid_search *const side = &((textbook_state *)state)->forward;
    node_id start = 0;
    if (side->task->is_cut_short) {
        return astar_textbook_method.trace(state, end, found);
    }
    return find_start(side, found, &start) &&
           astar_grid_search_add_parents(side, side, start, found) &&
           astar_path_complete(found, side->task);
}

const search_method astar_fewest_turns_method = {begin, run, trace};
