#include "core/nodes.h"

#include <stdlib.h>

enum {
    FEWEST_TICKET_BITS = 13
};

/* The system maps a large block's zeroed pages only when they are first touched. */
bool astar_nodes_init(node_store *store, size_t node_count) {
    *store = (node_store){.nodes = calloc(node_count, sizeof(node)), .node_count = node_count};
    return store->nodes != NULL;
}

bool astar_nodes_make_room(node_store *store, size_t more) {
    if (nodes_have_room(store, more)) {
        return true;
    }
    node_store grown = *store;
    grown.ticket_bits = MAX(store->ticket_bits + 1, FEWEST_TICKET_BITS);
    grown.tickets = calloc((size_t)1 << grown.ticket_bits, sizeof *grown.tickets);
    if (grown.tickets == NULL) {
        return false;
    }
    for (size_t i = 0; store->tickets != NULL && i < (size_t)1 << store->ticket_bits; i++) {
        if (store->tickets[i].number >= store->first_ticket) {
            *ticket_slot(&grown, store->tickets[i].holder) = store->tickets[i];
        }
    }
    free(store->tickets);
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
    if (store->next_ticket > UINT32_MAX / 2) {
        if (store->tickets != NULL) {
            memset(store->tickets, 0, sizeof *store->tickets << store->ticket_bits);
        }
        store->next_ticket = 0;
    }
    store->first_ticket = ++store->next_ticket;
}

void astar_nodes_free(node_store *store) {
    free(store->nodes);
    free(store->tickets);
}
