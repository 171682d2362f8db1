/* Crossing a labelled core: the cheapest hub that both climbs' labels have in common. */
#include "index/workspace.h"

/* Above the cost of any path, so that what an earlier query left never wins. */
#define FLOOR_DROP (UINT64_C(1) << 54)

static void forget_hub_costs(index_workspace *work) {
    if (work->floor < FLOOR_DROP) {
        work->floor = 8 * UNREACHED;
        for (size_t hub = 0; hub < MIN(work->node_capacity, MOST_HUBS); hub++) {
            work->hub_costs[hub] = work->floor;
        }
    }
    work->floor -= FLOOR_DROP;
}

typedef struct label {
    const label_entry *first;
    const label_entry *end;
} label;

static label label_of(const astar_index *index, uint32_t from) {
    const uint32_t *const bounds = index->labels.firsts + index_hub(index, from);
    return (label){index->labels.entries + bounds[0], index->labels.entries + bounds[1]};
}

/* Labels are seldom in the cache. Asking for all at once overlaps the waits. */
static void prefetch_labels(const astar_index *index, const climb *side) {
    for (size_t i = side->core_at; i < side->count; i++) {
        const label hubs = label_of(index, side->reached[i]);
        for (ptrdiff_t at = 0; at < hubs.end - hubs.first; at += 8) {
            PREFETCH(hubs.first + at);
        }
    }
}

uint32_t astar_index_find_entry(const astar_index *index, uint32_t from, uint32_t hub) {
    const label hubs = label_of(index, from);
    const label_entry *entry = hubs.first;
    for (ptrdiff_t count = hubs.end - hubs.first; count > 1; count -= count / 2) {
        entry += entry_hub(entry[count / 2]) <= hub ? count / 2 : 0;
    }
    return (uint32_t)(entry - index->labels.entries);
}

static void spread_to_hubs(const astar_index *index, index_workspace *work) {
    uint64_t *const hub_costs = work->hub_costs;
    for (size_t i = work->up.core_at; i < work->up.count; i++) {
        const label hubs = label_of(index, work->up.reached[i]);
        const uint64_t so_far = work->floor + work->up.visits[work->up.reached[i]].cost;
        UNROLL(2)
        for (const label_entry *entry = hubs.first; entry < hubs.end; entry++) {
            uint64_t *const known = &hub_costs[entry_hub(*entry)];
            *known = MIN(*known, so_far + entry_cost(*entry));
        }
    }
}

static uint64_t least_through_hubs(const uint64_t *hub_costs, label hubs) {
    uint64_t least = UINT64_MAX;
    UNROLL(2)
    for (const label_entry *entry = hubs.first; entry < hubs.end; entry++) {
        least = MIN(least, hub_costs[entry_hub(*entry)] + entry_cost(*entry));
    }
    return least;
}

/* The passes keep only costs. This finds again which hub and which entry gave the least. */
static crossing retrace(const astar_index *index, const index_workspace *work, uint32_t exit,
                        uint64_t cost) {
    const uint64_t at_exit = work->floor + cost - work->down.visits[exit].cost;
    const label_entry *way = label_of(index, exit).first;
    while (work->hub_costs[entry_hub(*way)] + entry_cost(*way) != at_exit) {
        way++;
    }
    const uint32_t hub = entry_hub(*way);
    for (size_t i = work->up.core_at;; i++) {
        const uint32_t entry = work->up.reached[i];
        const label_entry found = index->labels.entries[astar_index_find_entry(index, entry, hub)];
        if (entry_hub(found) == hub &&
            work->floor + work->up.visits[entry].cost + entry_cost(found) == work->hub_costs[hub]) {
            return (crossing){cost, entry, exit, hub};
        }
    }
}

void astar_index_cross_by_labels(const astar_index *index, index_workspace *work, crossing *best) {
    prefetch_labels(index, &work->up);
    prefetch_labels(index, &work->down);
    forget_hub_costs(work);
    spread_to_hubs(index, work);
    uint64_t least = best->cost;
    uint32_t best_exit = NO_NODE;
    for (size_t i = work->down.core_at; i < work->down.count; i++) {
        const uint32_t exit = work->down.reached[i];
        const uint64_t cost = least_through_hubs(work->hub_costs, label_of(index, exit)) -
                              work->floor + work->down.visits[exit].cost;
        best_exit = cost < least ? exit : best_exit;
        least = MIN(least, cost);
    }
    if (best_exit != NO_NODE && least < FLOOR_DROP) {
        *best = retrace(index, work, best_exit, least);
    }
}
