/* Hub labels (Abraham, Delling, Goldberg and Werneck, ESA 2012). A node's label lists a few higher
 * nodes, called its hubs, with its distance to each. Any two labels share a hub that lies on a
 * shortest path between their nodes. So finding a distance is one pass over two short arrays.
 *
 * A shortest path that reaches a node diagonally turns there by at most 45 degrees. A label is
 * therefore sorted by the direction of the first step toward each hub, and a query reads only the
 * part that lies ahead. */
#ifndef INDEX_LABELS_H
#define INDEX_LABELS_H

#include "search/index/arc_paths.h"

/* Hubs count down from the top: hub 0 is the node of the highest rank. */
enum {
    HUB_BITS = 16,
    MAX_HUBS = 1 << HUB_BITS
};

/* The cost in the high bits, and the hub in the low HUB_BITS. */
typedef uint64_t label_entry;

#define LABEL_COST_LIMIT (UINT64_C(1) << (64 - HUB_BITS))
#define AT_HUB UINT32_MAX

/* The first arc of the path to a hub, and the entry that continues that path from the arc's end. */
typedef struct label_step {
    arc_path steps;
    uint32_t next; /* AT_HUB in a hub's entry for itself */
} label_step;

/* A label's range of entries. One more entry follows it, for the node itself. */
typedef struct label_bounds {
    uint32_t first;
    uint16_t count;
    uint16_t ahead[STRAIGHT_COUNT][2]; /* by diagonal of arrival: the range to read */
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
    return (uint32_t)(entry % MAX_HUBS);
}

static inline uint64_t entry_cost(label_entry entry) {
    return entry >> HUB_BITS;
}

#endif
