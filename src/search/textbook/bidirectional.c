/* Bidirectional search: one textbook search from each end, in turns.
 *
 * The first meeting need not lie on the cheapest path. So the two sides keep their cheapest
 * meeting, and go on until no path can beat it. */
#include "search/textbook/grid_search.h"

static void note_meeting(textbook_state *both, node_id node) {
    const textbook_search *const forward = &both->forward.search;
    const textbook_search *const backward = &both->backward.search;
    if (textbook_has_reached(forward, node) && textbook_has_reached(backward, node)) {
        const double cost = forward->nodes[node].g + backward->nodes[node].g;
        if (!both->has_path || cost < both->meeting_cost) {
            both->has_path = true;
            both->meeting_cost = cost;
            both->meeting = node;
        }
    }
}

/* Expands a side's next node, and looks for meetings among its successors. */
static search_stop expand_one(textbook_state *both, textbook_search *side,
                              const textbook_search *other) {
    const graph *const world = &side->problem.world;
    const size_t count = world->successors(world->context, side->open.entries[0].node, side->edges);
    for (size_t i = 0; i < count; i++) {
        both->shared_cells += !textbook_has_reached(side, side->edges[i].to) &&
                              textbook_has_reached(other, side->edges[i].to);
    }
    const search_stop stop = astar_textbook_run(side, side->counts.expanded + 1);
    for (size_t i = 0; i < count; i++) {
        note_meeting(both, side->edges[i].to);
    }
    return stop;
}

/* Brings a side's next node to the front. It skips those that the other side has expanded, since
 * the cheapest path through each of them is known already (Kwa, 1989). */
static search_stop find_next(textbook_search *side, const textbook_search *other) {
    search_stop stop = astar_textbook_run(side, side->counts.expanded);
    while (stop == STOP_PAUSED && textbook_has_closed(other, side->open.entries[0].node)) {
        textbook_close(side, side->open.entries[0].node);
        stop = astar_textbook_run(side, side->counts.expanded);
    }
    return stop;
}

/* With an estimate, every path still to be found costs at least either side's lowest f. Without
 * one, it costs at least the sum of the two. */
static bool is_settled(const textbook_state *both) {
    const double ahead = both->forward.search.open.entries[0].f;
    const double behind = both->backward.search.open.entries[0].f;
    const bool has_estimate = both->forward.task->heuristic != ASTAR_HEURISTIC_ZERO;
    const double least = has_estimate ? MAX(ahead, behind) : ahead + behind;
    return both->has_path && least + both->forward.search.problem.rounding >= both->meeting_cost;
}

static void add_up_counts(textbook_state *both) {
    const textbook_search *const forward = &both->forward.search;
    const textbook_search *const backward = &both->backward.search;
    search_counts *const counts = &both->forward.task->counts;
    counts->expanded = forward->counts.expanded + backward->counts.expanded;
    counts->generated = forward->counts.generated + backward->counts.generated - both->shared_cells;
    /* A cell that is open on both sides is held twice, and so counts twice here. */
    counts->peak_open = MAX(counts->peak_open, forward->open_count + backward->open_count);
}

static search_stop run(void *state, uint64_t pause_at) {
    textbook_state *const both = state;
    search_task *const task = both->forward.task;
    textbook_search *const sides[] = {&both->forward.search, &both->backward.search};
    for (;;) {
        search_stop stop = find_next(sides[0], sides[1]);
        stop = stop == STOP_PAUSED ? find_next(sides[1], sides[0]) : stop;
        if (stop != STOP_PAUSED || is_settled(both)) {
            return both->has_path ? STOP_AT_GOAL : stop;
        }
        if (task->counts.expanded >= pause_at) {
            return STOP_PAUSED;
        }
        const size_t turn = task->counts.expanded % 2;
        if (expand_one(both, sides[turn], sides[1 - turn]) == STOP_NO_MEMORY) {
            return STOP_NO_MEMORY;
        }
        add_up_counts(both);
    }
}

/* The search ends when the sides have met, and not at a goal. */
static bool is_never_goal(const void *context, node_id node) {
    (void)context, (void)node;
    return false;
}

static bool begin_side(grid_search *side, search_task *task, bool is_backward) {
    textbook_problem problem = astar_grid_problem(side, task, is_backward);
    problem.is_goal = is_never_goal;
    return astar_grid_search_begin(side, &problem);
}

static bool begin(void *state, search_task *task) {
    textbook_state *const both = state;
    if (!begin_side(&both->forward, task, false) || !begin_side(&both->backward, task, true)) {
        return false;
    }
    both->has_path = false;
    both->shared_cells = 0;
    for (size_t i = 0; i < both->forward.search.open.count; i++) {
        const node_id start = both->forward.search.open.entries[i].node;
        note_meeting(both, start);
        both->shared_cells += textbook_has_reached(&both->backward.search, start);
    }
    add_up_counts(both);
    return true;
}

static bool trace(void *state, astar_point end, path *found) {
    textbook_state *const both = state;
    const search_task *const task = both->forward.task;
    if (task->is_cut_short) {
        return astar_textbook_method.trace(state, end, found);
    }
    return astar_grid_search_trace(&both->forward, both->meeting, found) &&
           astar_grid_search_add_parents(&both->forward, &both->backward, both->meeting, found) &&
           astar_grid_search_complete(&both->forward, found);
}

const search_method astar_bidirectional_method = {begin, run, trace};
