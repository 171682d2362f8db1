/* What a watched search does at each cell: it tells the caller's observer, and keeps the expanded
 * cell that is nearest to a goal. */
#ifndef CORE_WATCH_H
#define CORE_WATCH_H

#include "core/search.h"

FORCE_INLINE void report(const search *state, astar_event_kind kind, astar_point cell,
                         const node *known) {
    const search_task *const task = state->task;
    if (task->options->observer == NULL) {
        return;
    }
    const policy rules = state->rules;
    const double g = cost_of_g(rules.prices, known->g);
    const double weighted_h = cost_of_g(rules.prices, estimate_rest(state, rules, cell));
    const double f = (rules.counts_g ? g : 0) + weighted_h;
    const astar_event event = {
        kind, cell, unpack_point(known->parent), g, weighted_h / task->weight, f, state->backward};
    task->options->observer(task->options->observer_context, &event);
}

static inline void keep_if_closest(search_task *task, astar_point cell) {
    if (task->known.box_count == 1 && task->has_closest &&
        squared_distance(cell, nearest_in_box(task->known.boxes[0], cell)) >= task->closest_gap) {
        return;
    }
    for (size_t i = 0; i < task->goals.count; i++) {
        const int64_t gap = squared_distance(cell, task->goals.points[i]);
        if (!task->has_closest || gap < task->closest_gap) {
            task->has_closest = true;
            task->closest_gap = gap;
            task->closest = cell;
        }
    }
}

FORCE_INLINE void watch_expansion(const search *state, astar_point cell, const node *known) {
    report(state, ASTAR_EVENT_EXPANDED, cell, known);
    if (state->task->options->partial && !state->backward) {
        keep_if_closest(state->task, cell);
    }
}

#endif
