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

/* Adds the gates that were climbed to, and finds the entries of all. Labels are seldom in the
 * cache: asking for all at once overlaps the waits. */
static void open_gates(const astar_index *index, climb *side) {
    for (size_t i = side->core_at; i < side->count; i++) {
        const uint32_t top = side->reached[i];
        side->gates[side->gate_count++] =
            (gate){visit_cost(side->visits[top]), index_hub(index, top), NO_DIRECTION, 0, 0};
    }
    for (gate *each = side->gates; each < side->gates + side->gate_count; each++) {
        const label_bounds *const bounds = &index->labels.bounds[each->hub];
        const uint16_t *const ahead = bounds->ahead[each->arrival % STRAIGHT_COUNT];
        const bool is_whole = each->arrival / STRAIGHT_COUNT != 1;
        each->first = bounds->first + (is_whole ? 0U : ahead[0]);
        each->end = bounds->first + (is_whole ? bounds->count : ahead[1]);
        PREFETCH(index->labels.entries + each->first);
        PREFETCH(index->labels.entries + (each->first + each->end) / 2);
        PREFETCH(index->labels.entries + each->end);
    }
}

static void spread_to_hubs(const label_entry *entries, index_workspace *work) {
    uint64_t *const hub_costs = work->hub_costs;
    const gate *const last = work->up.gates + work->up.gate_count;
    for (const gate *each = work->up.gates; each < last; each++) {
        const uint64_t so_far = work->floor + each->cost;
        const label_entry *const end = entries + each->end;
        hub_costs[each->hub] = MIN(hub_costs[each->hub], so_far);
        for (const label_entry *entry = entries + each->first; entry < end; entry++) {
            uint64_t *const known = &hub_costs[entry_hub(*entry)];
            *known = MIN(*known, so_far + entry_cost(*entry));
        }
    }
}

static uint64_t least_through_hubs(const label_entry *entries, const uint64_t *hub_costs,
                                   const gate *exit) {
    uint64_t least = hub_costs[exit->hub];
    for (const label_entry *entry = entries + exit->first; entry < entries + exit->end; entry++) {
        least = MIN(least, hub_costs[entry_hub(*entry)] + entry_cost(*entry));
    }
    return least;
}

/* The passes keep only costs. These two find again the entries that gave the least. */

static uint32_t retrace_exit(const hub_labels *labels, const index_workspace *work,
                             const gate *exit, uint64_t cost) {
    for (uint32_t i = exit->first; i < exit->end; i++) {
        const label_entry entry = labels->entries[i];
        if (work->hub_costs[entry_hub(entry)] + entry_cost(entry) + exit->cost ==
            work->floor + cost) {
            return i;
        }
    }
    return own_entry(labels, exit->hub);
}

static uint32_t retrace_entry(const hub_labels *labels, const index_workspace *work, uint32_t hub,
                              const gate **entry) {
    for (const gate *each = work->up.gates;; each++) {
        const uint64_t rest = work->hub_costs[hub] - work->floor - each->cost;
        *entry = each;
        if (rest == 0 && each->hub == hub) {
            return own_entry(labels, hub);
        }
        for (uint32_t i = each->first; i < each->end && rest < LABEL_COST_LIMIT; i++) {
            if (labels->entries[i] == (rest << HUB_BITS | hub)) {
                return i;
            }
        }
    }
}

/* The node of a gate that the path takes. One that is linked to its end has no climb to follow. */
static uint32_t pass_through(const astar_index *index, climb *side, const gate *taken) {
    const uint32_t number = index_hub(index, taken->hub);
    if (taken->arrival != NO_DIRECTION) {
        side->visits[number].from = NO_NODE;
    }
    return number;
}

void astar_index_cross_by_labels(const astar_index *index, index_workspace *work, crossing *best) {
    const hub_labels *const labels = &index->labels;
    open_gates(index, &work->up);
    open_gates(index, &work->down);
    forget_hub_costs(work);
    spread_to_hubs(labels->entries, work);
    uint64_t least = best->cost;
    const gate *exit = NULL;
    for (const gate *each = work->down.gates; each < work->down.gates + work->down.gate_count;
         each++) {
        const uint64_t cost =
            least_through_hubs(labels->entries, work->hub_costs, each) - work->floor + each->cost;
        exit = cost < least ? each : exit;
        least = MIN(least, cost);
    }
    if (exit != NULL && least < FLOOR_DROP) {
        const gate *entry = NULL;
        const uint32_t from_exit = retrace_exit(labels, work, exit, least);
        const uint32_t from_entry =
            retrace_entry(labels, work, entry_hub(labels->entries[from_exit]), &entry);
        *best = (crossing){least,
                           pass_through(index, &work->up, entry),
                           pass_through(index, &work->down, exit),
                           {from_entry, from_exit}};
    }
}
