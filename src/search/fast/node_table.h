/* Most searches keep a cell's node at the cell's own index. JPS and Theta* reach few cells, far
 * apart, and JPS keeps a record for each. So they number cells in the order that they meet them,
 * and find the numbers again in this hash table. */
#ifndef FAST_NODE_TABLE_H
#define FAST_NODE_TABLE_H

#include "search/fast/nodes.h"

typedef struct number_slot {
    packed_point point;
    uint32_t serial; /* Serials only ever grow. A slot is free unless its own is above `expired`. */
} number_slot;

/* It starts as zeros. */
typedef struct node_table {
    number_slot *slots;
    uint32_t slot_bits; /* The table has two to this power of slots. */
    uint32_t expired;
    uint32_t count;
} node_table;

/* How many numbers fit after the table has grown once more. */
static inline size_t table_next_room(const node_table *numbers) {
    return (size_t)1 << MAX(numbers->slot_bits, 11);
}

/* False when out of memory. */
bool astar_table_grow(node_table *numbers, const astar_allocator *memory);

void astar_table_restart(node_table *numbers);

FORCE_INLINE bool table_has_room(const node_table *numbers, size_t more) {
    return 2 * (numbers->count + more) <= (size_t)1 << numbers->slot_bits;
}

/* The slot that holds a cell's number, or the free one where it would go. */
FORCE_INLINE number_slot *slot_for(const node_table *numbers, packed_point where) {
    uint32_t slot = where * 0x9E3779B1U >> (32 - numbers->slot_bits);
    while (numbers->slots[slot].serial > numbers->expired && numbers->slots[slot].point != where) {
        slot = (slot + 1) & ((1U << numbers->slot_bits) - 1);
    }
    return &numbers->slots[slot];
}

/* The caller has made room. */
FORCE_INLINE uint32_t number_of(node_table *numbers, packed_point where) {
    number_slot *const slot = slot_for(numbers, where);
    if (slot->serial <= numbers->expired) {
        *slot = (number_slot){where, numbers->expired + ++numbers->count};
    }
    return slot->serial - numbers->expired - 1;
}

#endif
