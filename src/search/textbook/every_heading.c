/* A search to a via point under a turn cost. The cheapest way there need not suit the next leg, so
 * it goes on until it has the cheapest in each heading that could. */
#include "search/textbook/grid_search.h"

static search_stop run(void *state, uint64_t pause_at) {
    textbook_state *const whole = state;
    textbook_search *const search = &whole->forward.search;
    search_stop stop = astar_textbook_method.run(state, pause_at);
    for (; stop == STOP_AT_GOAL; stop = astar_textbook_method.run(state, pause_at)) {
        /* Any dearer path loses to this one and a half turn. */
        const double worst =
            search->nodes[search->goal].g + 2 * whole->forward.headings.right_angle_cost;
        whole->has_path = true;
        search->problem.max_f = MIN(search->problem.max_f, worst);
    }
    return whole->has_path && (stop == STOP_OVER_BUDGET || stop == STOP_EXHAUSTED) ? STOP_AT_GOAL
                                                                                   : stop;
}

static bool begin(void *state, search_task *task) {
    ((textbook_state *)state)->has_path = false;
    return astar_textbook_method.begin(state, task);
}

static bool trace(void *state, astar_point end, path *found) {
    return astar_textbook_method.trace(state, end, found);
}

bool astar_every_heading_trace(textbook_state *state, uint32_t heading, path *found, double *cost) {
    grid_search *const side = &state->forward;
    const node_id node = side->task->first_goal << side->headings.bits | heading;
    const bool is_reached =
        heading < side->headings.directions.count && textbook_has_closed(&side->search, node);
    *cost = is_reached ? side->search.nodes[node].g / unit_cost(side) : HUGE_VAL;
    return !is_reached ||
           (astar_grid_search_trace(side, node, found) && astar_grid_search_complete(side, found));
}

const search_method astar_every_heading_method = {begin, run, trace};
