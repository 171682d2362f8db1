/* What a search tells those who watch it: the caller's observer, and the lookout for the nearest
 * reachable cell. */
#ifndef CORE_WATCH_H
#define CORE_WATCH_H

#include "core/search.h"

typedef enum watch_verdict {
    KEEP_SEARCHING,
    NEAREST_IS_KNOWN
} watch_verdict;

FORCE_INLINE void report(const search *state, astar_event_kind kind, astar_point cell,
                         const node *known) {
    if (state->observer == NULL) {
        return;
    }
    const double g = cost_as_number(known->g);
    const double weighted_h = cost_as_number(estimate(state->rules.heuristic, cell, state->goal));
    const double f = (state->rules.counts_g ? g : 0) + weighted_h;
    const astar_event event = {
        kind, cell, unpack_point(known->parent), g, weighted_h / state->weight, f};
    state->observer(state->observer_context, &event);
}

FORCE_INLINE watch_verdict watch_expansion(const search *state, astar_point cell,
                                           const node *known) {
    report(state, ASTAR_EVENT_EXPANDED, cell, known);
    nearest_watch *const nearest = state->nearest;
    if (!nearest->active) {
        return KEEP_SEARCHING;
    }
    const int64_t gap = squared_distance(cell, state->goal);
    if (gap < nearest->gap || (gap == nearest->gap && known->g < nearest->g)) {
        nearest->gap = gap;
        nearest->g = known->g;
        nearest->cell = cell;
    }
    /* No cell can be nearer, and one as near but cheaper would have been expanded by now. */
    const bool settled = gap > 0 && nearest->gap == nearest->least_gap &&
                         state->open.current_f >= nearest->g + nearest->slack;
    return settled ? NEAREST_IS_KNOWN : KEEP_SEARCHING;
}

#endif
