#include "search/fast/open_list.h"

enum {
    /* A power of two would crowd the buckets into few lines of the processor's cache. */
    MIN_DEPTH = 15,
    MAX_DEPTH = MIN_DEPTH << 11
};

bool astar_open_make_room(open_list *open, size_t more) {
    const astar_allocator *const memory = open->ring->memory;
    const size_t stacked = stack_room_for(open, 0) - open->ring->depth;
    const size_t for_stack = stack_room_for(open, more);
    if (!ARRAY_RESERVE(memory, open->later.entries, open->later.capacity,
                       heap_room_for(open, more)) ||
        !ARRAY_RESERVE(memory, open->stack, open->stack_capacity, for_stack)) {
        return false;
    }
    open->top = open->stack + stacked;
    return true;
}

bool astar_open_grow_buckets(bucket_ring *ring) {
    const size_t depth = MAX(2 * ring->depth, MIN_DEPTH);
    heap_entry *const old = ring->buckets[0];
    heap_entry *const block =
        depth <= MAX_DEPTH ? memory_take(ring->memory, BUCKET_COUNT * depth, sizeof *block) : NULL;
    if (block == NULL) {
        return false;
    }
    for (size_t slot = 0; slot < BUCKET_COUNT; slot++) {
        const heap_entry *kept = ring->buckets[slot];
        heap_entry *top = ring->buckets[slot] = block + slot * depth;
        while (kept != ring->tops[slot]) {
            *top++ = *kept++;
        }
        ring->tops[slot] = top;
    }
    ring->buckets[BUCKET_COUNT] = block + BUCKET_COUNT * depth;
    ring->depth = depth;
    memory_free(ring->memory, old);
    return true;
}

void astar_open_reset(open_list *open, pricing prices, double width) {
    for (; open->filled != 0; open->filled &= open->filled - 1) {
        const size_t slot = (open->current_bucket + lowest_bit(open->filled)) % BUCKET_COUNT;
        open->ring->tops[slot] = open->ring->buckets[slot];
    }
    open->later.count = 0;
    open->top = open->stack;
    open->current_f = UINT64_MAX;
    open->current_bucket = 0;
    open->buckets_per_unit = prices.real ? prices.unit / width : 0;
    open->bucket_shift =
        prices.real ? 0 : (uint32_t)MAX(ilogb((double)g_of_cost(prices, width) + 1), 0);
}

double astar_open_lower_bound(const open_list *open) {
    const double in_heap = open->later.count > 0 ? real_of(open->later.entries[1].key) : HUGE_VAL;
    const double in_buckets = open->top != open->stack || open->filled != 0
                                  ? (double)open->current_bucket / open->buckets_per_unit
                                  : HUGE_VAL;
    return MIN(in_heap, in_buckets);
}

void astar_open_free(open_list *open) {
    const astar_allocator *const memory = open->ring->memory;
    memory_free(memory, open->later.entries);
    memory_free(memory, open->stack);
    memory_free(memory, open->ring->buckets[0]);
}
