#include "core/nodes.h"

#include <stdlib.h>

enum {
    FEWEST_SLOT_BITS = 13
};

/* The system maps a large block's zeroed pages only when they are first touched. */
bool astar_nodes_init(node_store *store, const astar_allocator *memory, size_t node_count) {
    *store = (node_store){.nodes = memory_zeroed(memory, node_count, sizeof(node)),
                          .node_count = node_count};
    return store->nodes != NULL;
}

bool astar_nodes_make_room(node_store *store, const astar_allocator *memory, size_t more) {
    if (nodes_have_room(store, more)) {
        return true;
    }
    node_store grown = *store;
    grown.slot_bits = MAX(store->slot_bits + 1, FEWEST_SLOT_BITS);
    grown.slots = memory_zeroed(memory, (size_t)1 << grown.slot_bits, sizeof *grown.slots);
    if (grown.slots == NULL) {
        return false;
    }
    for (size_t i = 0; store->slots != NULL && i < (size_t)1 << store->slot_bits; i++) {
        if (store->slots[i].number >= store->first_number) {
            *slot_for(&grown, store->slots[i].holder) = store->slots[i];
        }
    }
    memory_free(memory, store->slots);
    *store = grown;
    return true;
}

void astar_nodes_forget_all(node_store *store) {
    store->stamp += NODE_STAMP_STEP;
    if (store->stamp == 0) {
        memset(store->nodes, 0, store->node_count * sizeof(node));
        store->stamp = NODE_STAMP_STEP;
    }
    /* No search takes half of all numbers. */
    if (store->next_number > UINT32_MAX / 2) {
        if (store->slots != NULL) {
            memset(store->slots, 0, sizeof *store->slots << store->slot_bits);
        }
        store->next_number = 0;
    }
    store->first_number = ++store->next_number;
}

void astar_nodes_free(node_store *store, const astar_allocator *memory) {
    memory_free(memory, store->nodes);
    memory_free(memory, store->slots);
}
