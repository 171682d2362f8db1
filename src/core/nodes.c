#include "core/nodes.h"

/* The system maps a large block's zeroed pages only when they are first touched. */
bool astar_nodes_init(node_store *store, const astar_allocator *memory, size_t node_count) {
    *store = (node_store){.nodes = memory_zeroed(memory, node_count, sizeof(node)),
                          .node_count = node_count};
    return store->nodes != NULL;
}

void astar_nodes_forget_all(node_store *store) {
    store->stamp += NODE_STAMP_STEP;
    if (store->stamp == 0) {
        memset(store->nodes, 0, store->node_count * sizeof(node));
        store->stamp = NODE_STAMP_STEP;
    }
}
