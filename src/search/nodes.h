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

enum {
    BLOCK_SIDE = 8,
    BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE
};

/* Where this search keeps the nodes of one square of cells. */
typedef struct node_block {
    uint32_t stamp;
    uint32_t first_node;
} node_block;

/* A node with an older stamp counts as unseen, so a new search clears nothing.
 *
 * Most searches keep a cell's node at the cell's own index. Jump points lie so far apart that each
 * would then bring in a page of its own, so their search hands out nodes a block at a time, from
 * the front of the array. */
typedef struct node_store {
    node *nodes;
    node_block *blocks;
    uint32_t block_count;
    uint32_t blocks_across;
    uint32_t nodes_handed_out;
    uint32_t stamp;
} node_store;

static inline void nodes_forget_all(node_store *store) {
    store->nodes_handed_out = 0;
    store->stamp += NODE_STAMP_STEP;
    if (store->stamp == 0) {
        memset(store->nodes, 0, (size_t)store->block_count * BLOCK_CELLS * sizeof(node));
        memset(store->blocks, 0, store->block_count * sizeof(node_block));
        store->stamp = NODE_STAMP_STEP;
    }
}

FORCE_INLINE node *node_in_block(node_store *store, astar_point cell) {
    const uint32_t x = (uint32_t)cell.x;
    const uint32_t y = (uint32_t)cell.y;
    node_block *const block = &store->blocks[y / BLOCK_SIDE * store->blocks_across + x / BLOCK_SIDE];
    const bool is_new = block->stamp != store->stamp;
    *block = (node_block){store->stamp, is_new ? store->nodes_handed_out : block->first_node};
    store->nodes_handed_out += is_new ? BLOCK_CELLS : 0;
    return &store->nodes[block->first_node + y % BLOCK_SIDE * BLOCK_SIDE + x % BLOCK_SIDE];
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
