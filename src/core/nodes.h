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

/* A cell both ways: as a point, and as its place in the grid's arrays. */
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

typedef struct node_slot {
    packed_point holder;
    uint32_t number; /* counts up through all searches; one below `first_number` has expired */
} node_slot;

/* A node with an older stamp counts as unseen, so a new search clears nothing.
 *
 * Most searches keep a cell's node at the cell's own index. Jump points lie so far apart that each
 * would be a miss in the processor's cache. So a "sparse" search takes nodes from the front of the
 * array, in the order that it meets their cells, and finds them again through a hash table. */
typedef struct node_store {
    node *nodes;
    size_t node_count;
    uint32_t stamp;
    node_slot *slots;
    uint32_t slot_bits; /* the table has two to this power of slots */
    uint32_t first_number;
    uint32_t next_number;
} node_store;

/* These two return false when out of memory. */
bool astar_nodes_init(node_store *store, const astar_allocator *memory, size_t node_count);
bool astar_nodes_make_room(node_store *store, const astar_allocator *memory, size_t more);

void astar_nodes_forget_all(node_store *store);
void astar_nodes_free(node_store *store, const astar_allocator *memory);

/* The cells that a sparse search has met. */
FORCE_INLINE uint32_t nodes_met(const node_store *store) {
    return store->next_number - store->first_number;
}

/* Whether a sparse search may meet `more` new cells. */
FORCE_INLINE bool nodes_have_room(const node_store *store, size_t more) {
    return 2 * (nodes_met(store) + more) <= (size_t)1 << store->slot_bits;
}

FORCE_INLINE uint32_t slot_hash(const node_store *store, packed_point where) {
    return where * 0x9E3779B1U >> (32 - store->slot_bits);
}

/* The slot that holds a cell's number, or the expired one where it would go. */
FORCE_INLINE node_slot *slot_for(const node_store *store, packed_point where) {
    uint32_t slot = slot_hash(store, where);
    while (store->slots[slot].number >= store->first_number && store->slots[slot].holder != where) {
        slot = (slot + 1) & ((1U << store->slot_bits) - 1);
    }
    return &store->slots[slot];
}

/* A node, and whether this search has met it before. If not, it holds rubbish. */
typedef struct meeting {
    node *known;
    bool seen;
} meeting;

FORCE_INLINE meeting meet_sparse_node(node_store *store, packed_point where) {
    node_slot *const slot = slot_for(store, where);
    uint32_t number = slot->number;
    const bool seen = number >= store->first_number;
    if (!seen) {
        number = store->next_number++;
        *slot = (node_slot){where, number};
    }
    return (meeting){&store->nodes[number - store->first_number], seen};
}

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
