/* What a search knows of each cell, in 16 bytes. */
#ifndef CORE_NODES_H
#define CORE_NODES_H

#include "base/compiler.h"
#include "base/memory.h"
#include "grid/moves.h"

#include <string.h>

/* A point in 32 bits. */
typedef uint32_t packed_point;

FORCE_INLINE packed_point pack_point(astar_point point) {
    return (uint32_t)point.y << 16 | (uint32_t)point.x;
}

FORCE_INLINE astar_point unpack_point(packed_point packed) {
    return (astar_point){(int32_t)(packed & 0xFFFFU), (int32_t)(packed >> 16)};
}

FORCE_INLINE packed_point packed_after(packed_point from, direction way, int32_t steps) {
    enum {
        ROW = 1 << 16
    };
    static const int32_t step[DIRECTION_COUNT] = {-ROW,    ROW,     1,        -1,
                                                  1 - ROW, ROW - 1, -ROW - 1, ROW + 1};
    return from + (packed_point)step[way] * (packed_point)steps;
}

/* A cell both ways: as a point, and as the number of its node. */
typedef struct spot {
    packed_point point;
    uint32_t cell;
} spot;

typedef struct node {
    uint64_t g; /* the cheapest known cost from the start */
    packed_point parent;
    uint32_t
        mark; /* from the top: the search's stamp, NODE_CLOSED, the arrival, the moves onward */
} node;

enum {
    NODE_ARRIVAL_STEP = 0x100,
    NODE_CLOSED = 0x1000,
    NODE_STAMP_STEP = 0x2000
};

/* A node with an older stamp counts as unseen, so a new search clears nothing. */
typedef struct node_store {
    node *nodes;
    size_t node_count;
    uint32_t stamp;
} node_store;

/* False when out of memory. */
bool astar_nodes_init(node_store *store, const astar_allocator *memory, size_t node_count);

void astar_nodes_forget_all(node_store *store);

FORCE_INLINE bool node_is_seen(const node_store *store, const node *known) {
    return known->mark >= store->stamp;
}

/* Only for a node that is seen. */
FORCE_INLINE bool node_is_closed(const node *known) {
    return (known->mark & NODE_CLOSED) != 0;
}

FORCE_INLINE direction node_arrival(const node *known) {
    return (direction)(known->mark % NODE_CLOSED / NODE_ARRIVAL_STEP);
}

FORCE_INLINE direction_set node_moves(const node *known) {
    return known->mark % NODE_ARRIVAL_STEP;
}

FORCE_INLINE uint32_t mark_for(const node_store *store, direction arrival, direction_set moves) {
    return store->stamp + arrival * NODE_ARRIVAL_STEP + moves;
}

#endif
