/* Hub labels (Abraham, Delling, Goldberg and Werneck, ESA 2012). A node's label lists a few higher
 * nodes, its hubs, with its distance to each. Any two labels share a hub on a shortest path between
 * their nodes, so a distance is one pass over two short arrays. */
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

typedef struct hub_labels {
    uint32_t *firsts; /* hub i's own label is from firsts[i] up to firsts[i + 1], sorted by hub */
    label_entry *entries;
    label_step *steps; /* apart from the entries, because a query reads only a few */
} hub_labels;

static inline uint32_t entry_hub(label_entry entry) {
    return (uint32_t)(entry % MOST_HUBS);
}

static inline uint64_t entry_cost(label_entry entry) {
    return entry >> HUB_BITS;
}

#endif
