/* What a search knows of each cell, in 16 bytes. */
#ifndef CORE_NODES_H
#define CORE_NODES_H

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

FORCE_INLINE place place_after(place from, direction way, int32_t steps) {
    enum {
        ROW = 1 << 16
    };
    static const int32_t step[DIRECTION_COUNT] = {-ROW,    ROW,     1,        -1,
                                                  1 - ROW, ROW - 1, -ROW - 1, ROW + 1};
    return from + (place)step[way] * (place)steps;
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

typedef struct node_ticket {
    place holder;
    uint32_t number; /* counts up through all searches; one below `first_ticket` has expired */
} node_ticket;

/* A node with an older stamp counts as unseen, so a new search clears nothing.
 *
 * Most searches keep a cell's node at the cell's own index. Jump points lie so far apart that each
 * would be a miss in the processor's cache. So a "sparse" search takes nodes from the front of the
 * array, in the order that it meets their cells, and finds them again through a hash table. */
typedef struct node_store {
    node *nodes;
    size_t node_count;
    uint32_t stamp;
    node_ticket *tickets;
    uint32_t ticket_bits; /* the table has two to this power of slots */
    uint32_t first_ticket;
    uint32_t next_ticket;
} node_store;

/* These two return false when out of memory. */
bool astar_nodes_init(node_store *store, size_t node_count);
bool astar_nodes_make_room(node_store *store, size_t more);

void astar_nodes_forget_all(node_store *store);
void astar_nodes_free(node_store *store);

/* The cells that a sparse search has met. */
FORCE_INLINE uint32_t nodes_met(const node_store *store) {
    return store->next_ticket - store->first_ticket;
}

/* Whether a sparse search may meet `more` new cells. */
FORCE_INLINE bool nodes_have_room(const node_store *store, size_t more) {
    return 2 * (nodes_met(store) + more) <= (size_t)1 << store->ticket_bits;
}

FORCE_INLINE uint32_t ticket_hash(const node_store *store, place where) {
    return where * 0x9E3779B1U >> (32 - store->ticket_bits);
}

/* The slot that holds a cell's ticket, or the expired one where it would go. */
FORCE_INLINE node_ticket *ticket_slot(const node_store *store, place where) {
    uint32_t slot = ticket_hash(store, where);
    while (store->tickets[slot].number >= store->first_ticket &&
           store->tickets[slot].holder != where) {
        slot = (slot + 1) & ((1U << store->ticket_bits) - 1);
    }
    return &store->tickets[slot];
}

/* A node, and whether this search has met it before. If not, it holds rubbish. */
typedef struct meeting {
    node *known;
    bool seen;
} meeting;

FORCE_INLINE meeting meet_sparse_node(node_store *store, place where) {
    node_ticket *const ticket = ticket_slot(store, where);
    uint32_t number = ticket->number;
    const bool seen = number >= store->first_ticket;
    if (!seen) {
        number = store->next_ticket++;
        *ticket = (node_ticket){where, number};
    }
    return (meeting){&store->nodes[number - store->first_ticket], seen};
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
