/* Hub labels (Abraham, Delling, Goldberg and Werneck, ESA 2012). A node's label lists a few higher
 * nodes, its hubs, with its distance to each. Any two labels share a hub on a shortest path between
 * their nodes, so a distance is one pass over two short arrays.
 *
 * A shortest path that comes to a node on a diagonal leaves it within 45 degrees of that. So a
 * label is in the order of its first steps, and most of it need not be read. */
#ifndef INDEX_LABELS_H
#define INDEX_LABELS_H

#include "index/trails.h"

/* Hubs count down from the top: hub 0 is the node of the highest rank. */
enum {
    HUB_BITS = 16,
    MOST_HUBS = 1 << HUB_BITS
};

/* A cost, above HUB_BITS of hub. */
typedef uint64_t label_entry;

#define LABEL_COST_LIMIT (UINT64_C(1) << (64 - HUB_BITS))
#define AT_HUB UINT32_MAX

/* The first arc of the way to a hub, and the entry that carries on from its end. */
typedef struct label_step {
    trail steps;
    uint32_t next; /* AT_HUB in a hub's entry for itself */
} label_step;

/* Where a label is among the entries. After them comes that of the node for itself. */
typedef struct label_bounds {
    uint32_t first;
    uint16_t count;
    uint16_t ahead[STRAIGHT_COUNT][2]; /* by diagonal of arrival: the part to read, from and to */
} label_bounds;

typedef struct hub_labels {
    label_bounds *bounds; /* by hub */
    label_entry *entries;
    label_step *steps; /* apart from the entries, because a query reads only a few */
} hub_labels;

static inline uint32_t own_entry(const hub_labels *labels, uint32_t hub) {
    return labels->bounds[hub].first + labels->bounds[hub].count;
}

static inline uint32_t entry_hub(label_entry entry) {
    return (uint32_t)(entry % MOST_HUBS);
}

static inline uint64_t entry_cost(label_entry entry) {
    return entry >> HUB_BITS;
}

#endif
