/* What the fast search knows of each cell, in 16 bytes. */
#ifndef FAST_NODES_H
#define FAST_NODES_H

#include "base/memory.h"
#include "search/packed_point.h"

/* A cell as a point, and as the number of its node. Keeping both spares a division. */
typedef struct cell_ref {
    packed_point point;
    uint32_t number;
} cell_ref;

typedef struct search_node {
    uint64_t g; /* The cost of the best known path from the start. */
    packed_point parent;
    /* From the top: the search's stamp, NODE_CLOSED, the direction of arrival, the moves onward. */
    uint32_t mark;
} search_node;

enum {
    NODE_ARRIVAL_STEP = 0x100,
    NODE_CLOSED = 0x1000,
    NODE_STAMP_STEP = 0x2000
};

/* A node with an older stamp counts as not reached, so a new search clears nothing. */
typedef struct node_store {
    search_node *nodes;
    size_t node_count;
    uint32_t stamp;
} node_store;

static inline void nodes_forget_all(node_store *store) {
    store->stamp += NODE_STAMP_STEP;
    if (store->stamp == 0) {
        memset(store->nodes, 0, store->node_count * sizeof(search_node));
        store->stamp = NODE_STAMP_STEP;
    }
}

FORCE_INLINE bool node_is_reached(const node_store *store, const search_node *node) {
    return node->mark >= store->stamp;
}

/* These three hold only for a node that is reached. */

FORCE_INLINE bool node_is_closed(const search_node *node) {
    return (node->mark & NODE_CLOSED) != 0;
}

FORCE_INLINE direction node_arrival(const search_node *node) {
    return (direction)(node->mark % NODE_CLOSED / NODE_ARRIVAL_STEP);
}

FORCE_INLINE direction_set node_moves(const search_node *node) {
    return node->mark % NODE_ARRIVAL_STEP;
}

FORCE_INLINE uint32_t mark_for(const node_store *store, direction arrival, direction_set moves) {
    return store->stamp + arrival * NODE_ARRIVAL_STEP + moves;
}

#endif
