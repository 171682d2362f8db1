/* Crosses a core that has hub labels. The shortest path passes the cheapest hub that an access node
 * of the start and one of the goal have in common. */
#include "search/index/workspace.h"

/* Each query lowers the offset by this much. That is more than any path costs, so an entry from an
 * earlier query is never the cheapest. */
#define OFFSET_STEP (UINT64_C(1) << 54)

static void forget_hub_costs(index_workspace *work) {
    if (work->offset < OFFSET_STEP) {
        work->offset = 8 * UNREACHED;
        for (size_t hub = 0; hub < MIN(work->node_capacity, MAX_HUBS); hub++) {
            work->hub_costs[hub] = work->offset;
        }
    }
    work->offset -= OFFSET_STEP;
}

/* Adds the core nodes that the upward search reached, and finds each access node's entries. Labels
 * are seldom in the cache, so all are prefetched together. */
static void prepare_access_nodes(const astar_index *index, upward_search *side) {
    for (size_t i = side->first_in_core; i < side->count; i++) {
        const uint32_t top = side->reached[i];
        side->access[side->access_count++] =
            (access_node){visit_cost(side->visits[top]), index_hub(index, top), NO_DIRECTION, 0, 0};
    }
    for (access_node *node = side->access; node < side->access + side->access_count; node++) {
        const label_bounds *const bounds = &index->labels.bounds[node->hub];
        const uint16_t *const ahead = bounds->ahead[node->arrival % STRAIGHT_COUNT];
        const bool is_whole = node->arrival / STRAIGHT_COUNT != 1;
        node->first = bounds->first + (is_whole ? 0U : ahead[0]);
        node->end = bounds->first + (is_whole ? bounds->count : ahead[1]);
        PREFETCH(index->labels.entries + node->first);
        PREFETCH(index->labels.entries + (node->first + node->end) / 2);
        PREFETCH(index->labels.entries + node->end);
    }
}

static void spread_to_hubs(const label_entry *entries, index_workspace *work) {
    uint64_t *const hub_costs = work->hub_costs;
    const access_node *const last = work->up.access + work->up.access_count;
    for (const access_node *node = work->up.access; node < last; node++) {
        const uint64_t so_far = work->offset + node->cost;
        const label_entry *const end = entries + node->end;
        hub_costs[node->hub] = MIN(hub_costs[node->hub], so_far);
        for (const label_entry *entry = entries + node->first; entry < end; entry++) {
            uint64_t *const cost = &hub_costs[entry_hub(*entry)];
            *cost = MIN(*cost, so_far + entry_cost(*entry));
        }
    }
}

static uint64_t least_through_hubs(const label_entry *entries, const uint64_t *hub_costs,
                                   const access_node *exit) {
    uint64_t least = hub_costs[exit->hub];
    for (const label_entry *entry = entries + exit->first; entry < entries + exit->end; entry++) {
        least = MIN(least, hub_costs[entry_hub(*entry)] + entry_cost(*entry));
    }
    return least;
}

/* The two passes above keep only costs. The next two functions find the entries that gave the
 * lowest. */

static uint32_t retrace_exit(const hub_labels *labels, const index_workspace *work,
                             const access_node *exit, uint64_t cost) {
    for (uint32_t i = exit->first; i < exit->end; i++) {
        const label_entry entry = labels->entries[i];
        if (work->hub_costs[entry_hub(entry)] + entry_cost(entry) + exit->cost ==
            work->offset + cost) {
            return i;
        }
    }
    return own_entry(labels, exit->hub);
}

static uint32_t retrace_entry(const hub_labels *labels, const index_workspace *work, uint32_t hub,
                              const access_node **entry) {
    for (const access_node *node = work->up.access;; node++) {
        const uint64_t rest = work->hub_costs[hub] - work->offset - node->cost;
        *entry = node;
        if (rest == 0 && node->hub == hub) {
            return own_entry(labels, hub);
        }
        for (uint32_t i = node->first; i < node->end && rest < LABEL_COST_LIMIT; i++) {
            if (labels->entries[i] == (rest << HUB_BITS | hub)) {
                return i;
            }
        }
    }
}

/* Returns the graph node of an access node that the path uses. If that is linked directly to the
 * start or goal, there is no upward path to it. */
static uint32_t node_taken(const astar_index *index, upward_search *side,
                           const access_node *taken) {
    const uint32_t number = index_hub(index, taken->hub);
    if (taken->arrival != NO_DIRECTION) {
        side->visits[number].from = NO_NODE;
    }
    return number;
}

void astar_index_cross_by_labels(const astar_index *index, index_workspace *work, meeting *best) {
    const hub_labels *const labels = &index->labels;
    prepare_access_nodes(index, &work->up);
    prepare_access_nodes(index, &work->down);
    forget_hub_costs(work);
    spread_to_hubs(labels->entries, work);
    uint64_t least = best->cost;
    const access_node *exit = NULL;
    for (const access_node *node = work->down.access;
         node < work->down.access + work->down.access_count; node++) {
        const uint64_t cost =
            least_through_hubs(labels->entries, work->hub_costs, node) - work->offset + node->cost;
        exit = cost < least ? node : exit;
        least = MIN(least, cost);
    }
    if (exit != NULL && least < OFFSET_STEP) {
        const access_node *entry = NULL;
        const uint32_t from_exit = retrace_exit(labels, work, exit, least);
        const uint32_t from_entry =
            retrace_entry(labels, work, entry_hub(labels->entries[from_exit]), &entry);
        *best = (meeting){least,
                          node_taken(index, &work->up, entry),
                          node_taken(index, &work->down, exit),
                          {from_entry, from_exit}};
    }
}
