/* Reading a path back from its corners. */
#include "search/any_angle/corners.h"

static bool is_link_exit(const corner_search *state, uint32_t number) {
    const uint32_t parent = node_of(state, number)->parent;
    return (parent & STATION_BIT) != 0 && state->stations[parent ^ STATION_BIT].link_cost > 0;
}

/* The next waypoint back. It skips the corners where the path goes straight on. */
static uint32_t waypoint_before(const corner_search *state, uint32_t number) {
    const astar_position end = node_of(state, number)->at;
    uint32_t middle = node_of(state, number)->parent;
    for (; !is_link_exit(state, number) && !is_link_exit(state, middle) &&
           node_of(state, middle)->parent != middle;
         middle = node_of(state, middle)->parent) {
        const astar_position at = node_of(state, middle)->at;
        const astar_position before = node_of(state, node_of(state, middle)->parent)->at;
        if ((end.x - at.x) * (at.y - before.y) != (end.y - at.y) * (at.x - before.x)) {
            break;
        }
    }
    /* A link may begin right where the path does, or where another link ends. */
    const corner_node *const node = node_of(state, middle);
    return is_link_exit(state, number) &&
                   distance_between(node->at, node_of(state, node->parent)->at) == 0
               ? node->parent
               : middle;
}

bool astar_corners_trace(void *whole, astar_point end, path *found) {
    const corner_search *const state = whole;
    const search_task *const task = state->task;
    uint32_t last = state->last;
    (void)end;
    if (is_link_exit(state, node_of(state, last)->parent) && !is_link_exit(state, last) &&
        distance_between(node_of(state, last)->at,
                         node_of(state, node_of(state, last)->parent)->at) == 0) {
        last = node_of(state, last)->parent;
    }
    size_t count = 1;
    for (uint32_t each = last; node_of(state, each)->g > 0; each = waypoint_before(state, each)) {
        count++;
    }
    path_clear(found);
    found->has_positions = true;
    found->has_steps = task->features != 0;
    if (!astar_path_reserve(found, task->memory, count)) {
        return false;
    }
    found->count = count;
    found->cost = node_of(state, last)->g * task->grid->min_cost;
    for (uint32_t each = last, before = 0; count-- > 0; each = before) {
        const corner_node *const node = node_of(state, each);
        const bool is_link = count > 0 && is_link_exit(state, each);
        before = count > 0 ? waypoint_before(state, each) : each;
        const astar_point cell = found->points[count] = cell_of(state, each);
        found->positions[count] = (astar_position){node->at.x - 0.5, node->at.y - 0.5};
        found->length += is_link ? 0 : distance_between(node->at, node_of(state, before)->at);
        if (found->has_steps) {
            const astar_point from = is_link ? cell : cell_of(state, before);
            found->steps[count] =
                (astar_arrival){{cell.x - from.x, cell.y - from.y},
                                (node->g - node_of(state, before)->g) * task->grid->min_cost,
                                is_link,
                                false};
        }
    }
    return true;
}
