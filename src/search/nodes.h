/* What a search knows of each cell, in 16 bytes. */
#ifndef SEARCH_NODES_H
#define SEARCH_NODES_H

#include "base/compiler.h"
#include "grid/moves.h"

#include <string.h>

/* A point in 32 bits. */
typedef uint32_t place;

FORCE_INLINE place place_of(astar_point point) {
    return (uint32_t)point.y << 16 | (uint32_t)point.x;
}

FORCE_INLINE astar_point point_of(place packed) {
    return (astar_point){(int32_t)(packed & 0xFFFFU), (int32_t)(packed >> 16)};
}

typedef struct node {
    uint64_t g; /* the cheapest known cost from the start */
    place parent;
    uint32_t mark; /* the search's stamp, plus NODE_CLOSED, plus the direction of arrival */
} node;

enum {
    NODE_ARRIVAL = 0xF,
    NODE_CLOSED = 0x10,
    NODE_STAMP_STEP = 0x20
};

/* A node with an older stamp counts as unseen, so a new search clears nothing. */
typedef struct node_store {
    node *nodes;
    uint32_t stamp;
} node_store;

static inline void nodes_forget_all(node_store *store, size_t count) {
    store->stamp += NODE_STAMP_STEP;
    if (store->stamp == 0) {
        memset(store->nodes, 0, count * sizeof(node));
        store->stamp = NODE_STAMP_STEP;
    }
}

FORCE_INLINE bool node_is_seen(const node_store *store, const node *known) {
    return known->mark >= store->stamp;
}

/* Only for a node that is seen. */
FORCE_INLINE bool node_is_closed(const node *known) {
    return (known->mark & NODE_CLOSED) != 0;
}

FORCE_INLINE direction node_arrival(const node *known) {
    return (direction)(known->mark & NODE_ARRIVAL);
}

#endif
