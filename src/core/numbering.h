/* Most searches keep a cell's node at the cell's own index. Jump points lie so far apart that each
 * would be a miss in the processor's cache. So a "sparse" search numbers cells in the order that it
 * meets them, and finds the numbers again through a hash table. */
#ifndef CORE_NUMBERING_H
#define CORE_NUMBERING_H

#include "core/nodes.h"

typedef struct number_slot {
    packed_point holder;
    uint32_t serial; /* counts up for ever; one that is not above `expired` is free */
} number_slot;

/* It starts as zeros. */
typedef struct numbering {
    number_slot *slots;
    uint32_t slot_bits; /* the table has two to this power of slots */
    uint32_t expired;
    uint32_t count;
} numbering;

/* The numbers that fit once it has grown. */
static inline size_t numbering_next_room(const numbering *numbers) {
    return (size_t)1 << MAX(numbers->slot_bits, 11);
}

/* False when out of memory. */
bool astar_numbering_grow(numbering *numbers, const astar_allocator *memory);

void astar_numbering_restart(numbering *numbers);

FORCE_INLINE bool numbering_has_room(const numbering *numbers, size_t more) {
    return 2 * (numbers->count + more) <= (size_t)1 << numbers->slot_bits;
}

/* The slot that holds a cell's number, or the free one where it would go. */
FORCE_INLINE number_slot *slot_for(const numbering *numbers, packed_point where) {
    uint32_t slot = where * 0x9E3779B1U >> (32 - numbers->slot_bits);
    while (numbers->slots[slot].serial > numbers->expired && numbers->slots[slot].holder != where) {
        slot = (slot + 1) & ((1U << numbers->slot_bits) - 1);
    }
    return &numbers->slots[slot];
}

/* The caller has made room. */
FORCE_INLINE uint32_t number_of(numbering *numbers, packed_point where) {
    number_slot *const slot = slot_for(numbers, where);
    if (slot->serial <= numbers->expired) {
        *slot = (number_slot){where, numbers->expired + ++numbers->count};
    }
    return slot->serial - numbers->expired - 1;
}

#endif
