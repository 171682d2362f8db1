/* The open list: cells that are reached but not yet expanded, lowest f first.
 *
 * It is a binary heap, with two shortcuts for searches in which f never falls along a path.
 *
 * A successor with the same f as the cell just taken is certain to be among the best, so it waits
 * on a stack. Taking the newest first also breaks ties toward the goal.
 *
 * Cells whose turn is some way off wait unsorted, in narrow buckets. Each bucket is
 * poured into the heap when its turn comes. A search that may expand a cell again need not sort at
 * all: a bucket's cells seldom improve on each other. Only the goal must then wait for its exact
 * turn. */
#ifndef CORE_OPEN_LIST_H
#define CORE_OPEN_LIST_H

#include "base/array.h"
#include "core/heap.h"
#include "grid/price.h"

typedef enum shortcuts {
    HEAP_ONLY,
    BY_TIE_RULE, /* the heap alone, in the list's own order */
    WITH_STACK,
    WITH_BUCKETS,
    WITH_LOOSE_BUCKETS /* poured onto the stack, unsorted */
} shortcuts;

enum {
    BUCKET_COUNT = 64 /* as many as `filled` has bits */
};

/* The parts of an open list that a loop does not keep in registers. They start as zeros. */
typedef struct open_tables {
    /* A ring in one block: each ends where the next begins. */
    heap_entry *buckets[BUCKET_COUNT + 1];
    heap_entry *tops[BUCKET_COUNT]; /* just past each one's last entry */
    size_t depth;
    const astar_allocator *memory;
} open_tables;

typedef struct open_list {
    heap later;
    uint64_t current_f;

    heap_entry *stack;
    heap_entry *top; /* just past its last entry */
    size_t stack_capacity;

    open_tables *tables;
    uint64_t filled; /* a bit for each bucket that has entries, the current one lowest */
    uint64_t current_bucket;
    uint32_t bucket_shift; /* from a whole-number key to its bucket */
    double buckets_a_unit; /* from a real one */
    heap_order order;
} open_list;

FORCE_INLINE bool uses_buckets(shortcuts use) {
    return use == WITH_BUCKETS || use == WITH_LOOSE_BUCKETS;
}

FORCE_INLINE bool uses_stack(shortcuts use) {
    return use == WITH_STACK || uses_buckets(use);
}

FORCE_INLINE bool open_is_empty(const open_list *open, shortcuts use) {
    return (!uses_stack(use) || open->top == open->stack) &&
           (!uses_buckets(use) || open->filled == 0) && open->later.count == 0;
}

FORCE_INLINE size_t open_stacked(const open_list *open) {
    return open->top != open->stack ? (size_t)(open->top - open->stack) : 0;
}

/* The stack and the heap must each be able to take a whole bucket besides. */
FORCE_INLINE size_t stack_room_for(const open_list *open, size_t more) {
    return open_stacked(open) + open->tables->depth + more;
}

FORCE_INLINE size_t heap_room_for(const open_list *open, size_t more) {
    return heap_capacity_for(open->later.count + stack_room_for(open, more));
}

FORCE_INLINE bool open_has_room(const open_list *open, size_t more) {
    return heap_room_for(open, more) <= open->later.capacity &&
           stack_room_for(open, more) <= open->stack_capacity;
}

/* False when out of memory. */
bool astar_open_make_room(open_list *open, size_t more);

/* Gives every bucket more room. False when out of memory, or if they are deep enough. */
bool astar_open_deepen(open_tables *tables);

void astar_open_empty(open_list *open);

/* Makes the buckets about as wide as a cost, and no wider. */
void astar_open_size_buckets(open_list *open, pricing prices, double width);

void astar_open_free(open_list *open);

FORCE_INLINE uint64_t bucket_of(const open_list *open, bool real, uint64_t key) {
    return real ? (uint64_t)(int64_t)MIN(real_of(key) * open->buckets_a_unit, 0x1p62)
                : key >> open->bucket_shift;
}

/* The heap takes what belongs in the current bucket, lies beyond the ring, or finds no room. */
FORCE_INLINE void bucket_push(open_list *open, bool real, heap_entry entry) {
    const uint64_t number = bucket_of(open, real, entry.key);
    const uint64_t ahead = number - open->current_bucket;
    const size_t slot = number % BUCKET_COUNT;
    open_tables *const tables = open->tables;
    if (UNLIKELY(ahead - 1 >= BUCKET_COUNT - 1) ||
        (UNLIKELY(tables->tops[slot] == tables->buckets[slot + 1]) && !astar_open_deepen(tables))) {
        heap_push(&open->later, entry);
    } else {
        *tables->tops[slot]++ = entry;
        open->filled |= UINT64_C(1) << ahead;
    }
}

/* Moves on to the next bucket that has entries, here or in the heap, and pours it. */
FORCE_INLINE void bucket_pour(open_list *open, shortcuts use, bool real) {
    uint64_t number =
        open->filled != 0 ? open->current_bucket + lowest_bit(open->filled) : UINT64_MAX;
    if (open->later.count > 0) {
        number = MIN(number, bucket_of(open, real, open->later.entries[1].key));
    }
    if (number <= open->current_bucket) {
        return;
    }
    const size_t slot = number % BUCKET_COUNT;
    const heap_entry *const first = open->tables->buckets[slot];
    const heap_entry *const top = open->tables->tops[slot];
    for (const heap_entry *each = first; each != top; each++) {
        if (use == WITH_LOOSE_BUCKETS) {
            *open->top++ = *each;
        } else {
            heap_push(&open->later, *each);
        }
    }
    open->tables->tops[slot] = open->tables->buckets[slot];
    open->filled = open->filled >> (number - open->current_bucket) % BUCKET_COUNT & ~UINT64_C(1);
    open->current_bucket = number;
}

/* The caller has made room. */
FORCE_INLINE void open_push(open_list *open, shortcuts use, bool real, heap_entry entry) {
    if (uses_stack(use) && entry.key == open->current_f) {
        *open->top++ = entry;
    } else if (uses_buckets(use)) {
        bucket_push(open, real, entry);
    } else if (use == BY_TIE_RULE) {
        heap_push_by(&open->later, open->order, entry);
    } else {
        heap_push(&open->later, entry);
    }
}

/* Until the next pop, what would go on the stack waits in the heap for its exact turn. */
FORCE_INLINE void open_bypass_stack(open_list *open) {
    open->current_f = UINT64_MAX;
}

FORCE_INLINE heap_entry open_pop(open_list *open, shortcuts use, bool real) {
    if (uses_buckets(use) && UNLIKELY(open->top == open->stack)) {
        bucket_pour(open, use, real);
    }
    heap_entry least;
    if (uses_stack(use) && open->top != open->stack) {
        least = *--open->top;
    } else {
        least =
            use == BY_TIE_RULE ? heap_pop_by(&open->later, open->order) : heap_pop(&open->later);
    }
    open->current_f = least.key;
    return least;
}

/* Whether loose buckets gave the goal out before a cell of lower f; if so, it is put back. This
 * empties the stack: lower entries go to the heap, and the others will never be wanted. */
FORCE_INLINE bool open_holds_back(open_list *open, heap_entry goal) {
    while (open->top != open->stack) {
        if ((--open->top)->key < goal.key) {
            heap_push(&open->later, *open->top);
        }
    }
    const bool is_early = open->later.count > 0 && open->later.entries[1].key < goal.key;
    if (is_early) {
        heap_push(&open->later, goal);
    }
    return is_early;
}

#endif
