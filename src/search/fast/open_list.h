/* The fast search's open list. It is a binary heap, with two shortcuts for searches in which f
 * never falls along a path.
 *
 * A successor with the same f as the cell just taken is certain to be among the best, so it waits
 * on a stack. Taking the newest first also breaks ties toward the goal.
 *
 * Cells with a higher f wait in narrow buckets (Dial, 1969). When a bucket's turn comes, its cells
 * move to the stack, unsorted. They seldom improve on each other, and one that is improved is
 * simply expanded again. Only the goal must wait for its exact turn. */
#ifndef FAST_OPEN_LIST_H
#define FAST_OPEN_LIST_H

#include "base/array.h"
#include "grid/price.h"
#include "search/heap.h"

typedef enum queue_kind {
    HEAP_ONLY,
    WITH_BUCKETS
} queue_kind;

enum {
    BUCKET_COUNT = 64 /* `filled` has a bit for each. */
};

/* The buckets form a ring in one block, where each ends as the next begins. It starts as zeros. */
typedef struct bucket_ring {
    heap_entry *buckets[BUCKET_COUNT + 1];
    heap_entry *tops[BUCKET_COUNT]; /* Each points just past its bucket's last entry. */
    size_t depth;
    const astar_allocator *memory;
} bucket_ring;

typedef struct open_list {
    heap later;
    uint64_t current_f;

    heap_entry *stack;
    heap_entry *top; /* It points just past the last entry. */
    size_t stack_capacity;

    bucket_ring *ring;
    uint64_t filled; /* A bit for each bucket that has entries, with the current one lowest. */
    uint64_t current_bucket;
    uint32_t bucket_shift;   /* It turns a whole-number f into its bucket. */
    double buckets_per_unit; /* It does the same for a real f. */
} open_list;

FORCE_INLINE bool open_is_empty(const open_list *open) {
    return open->top == open->stack && open->filled == 0 && open->later.count == 0;
}

/* The stack and the heap must each have room for a whole bucket as well. */
FORCE_INLINE size_t stack_room_for(const open_list *open, size_t more) {
    const size_t stacked = open->top != open->stack ? (size_t)(open->top - open->stack) : 0;
    return stacked + open->ring->depth + more;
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

/* Doubles the room in every bucket. False when out of memory, or if they have their full size. */
bool astar_open_grow_buckets(bucket_ring *ring);

/* Empties it, and makes its buckets about as wide as a cost, but no wider. */
void astar_open_reset(open_list *open, pricing prices, double width);

/* No key is lower than this, where keys are real. It is infinite if the list is empty. */
double astar_open_lower_bound(const open_list *open);

void astar_open_free(open_list *open);

FORCE_INLINE uint64_t bucket_of(const open_list *open, bool real, uint64_t key) {
    return real ? (uint64_t)(int64_t)MIN(real_of(key) * open->buckets_per_unit, 0x1p62)
                : key >> open->bucket_shift;
}

/* The heap takes what belongs in the current bucket, lies beyond the ring, or finds no room. */
FORCE_INLINE void bucket_push(open_list *open, bool real, heap_entry entry) {
    const uint64_t number = bucket_of(open, real, entry.key);
    const uint64_t ahead = number - open->current_bucket;
    const size_t slot = number % BUCKET_COUNT;
    bucket_ring *const ring = open->ring;
    if (UNLIKELY(ahead - 1 >= BUCKET_COUNT - 1) ||
        (UNLIKELY(ring->tops[slot] == ring->buckets[slot + 1]) && !astar_open_grow_buckets(ring))) {
        heap_push(&open->later, entry);
    } else {
        *ring->tops[slot]++ = entry;
        open->filled |= UINT64_C(1) << ahead;
    }
}

/* Finds the next bucket that has entries, in the ring or in the heap, and moves the ring's entries
 * for it to the stack. */
FORCE_INLINE void take_next_bucket(open_list *open, bool real) {
    uint64_t number =
        open->filled != 0 ? open->current_bucket + lowest_bit(open->filled) : UINT64_MAX;
    if (open->later.count > 0) {
        number = MIN(number, bucket_of(open, real, open->later.entries[1].key));
    }
    if (number <= open->current_bucket) {
        return;
    }
    const size_t slot = number % BUCKET_COUNT;
    const heap_entry *const top = open->ring->tops[slot];
    for (const heap_entry *each = open->ring->buckets[slot]; each != top; each++) {
        *open->top++ = *each;
    }
    open->ring->tops[slot] = open->ring->buckets[slot];
    open->filled = open->filled >> (number - open->current_bucket) % BUCKET_COUNT & ~UINT64_C(1);
    open->current_bucket = number;
}

/* The caller has made room. */
FORCE_INLINE void open_push(open_list *open, queue_kind kind, bool real, heap_entry entry) {
    if (kind == HEAP_ONLY) {
        heap_push(&open->later, entry);
    } else if (entry.key == open->current_f) {
        *open->top++ = entry;
    } else {
        bucket_push(open, real, entry);
    }
}

/* Until the next pop, what would go on the stack waits in the heap for its exact turn. */
FORCE_INLINE void open_bypass_stack(open_list *open) {
    open->current_f = UINT64_MAX;
}

FORCE_INLINE heap_entry open_pop(open_list *open, queue_kind kind, bool real) {
    if (kind == WITH_BUCKETS && UNLIKELY(open->top == open->stack)) {
        take_next_bucket(open, real);
    }
    const heap_entry least = open->top != open->stack ? *--open->top : heap_pop(&open->later);
    open->current_f = least.key;
    return least;
}

/* Undoes the last pop. */
FORCE_INLINE void open_put_back(open_list *open, heap_entry entry) {
    *open->top++ = entry;
}

/* If the goal was taken before a cell of lower f, this puts it back and returns true. It empties
 * the stack either way: lower entries go to the heap, and the others will never be needed. */
FORCE_INLINE bool open_defers_goal(open_list *open, heap_entry goal) {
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
