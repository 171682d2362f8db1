#include "core/open_list.h"

enum {
    /* No power of two, which would crowd the buckets into few lines of the cache. */
    LEAST_DEPTH = 15,
    MOST_DEPTH = LEAST_DEPTH << 11
};

bool astar_open_make_room(open_list *open, size_t more) {
    const astar_allocator *const memory = open->tables->memory;
    const size_t stacked = open_stacked(open);
    const size_t for_stack = stack_room_for(open, more);
    if (!ARRAY_RESERVE(memory, open->later.entries, open->later.capacity,
                       heap_room_for(open, more)) ||
        !ARRAY_RESERVE(memory, open->stack, open->stack_capacity, for_stack)) {
        return false;
    }
    open->top = open->stack + stacked;
    return true;
}

bool astar_open_deepen(open_tables *tables) {
    const size_t depth = MAX(2 * tables->depth, LEAST_DEPTH);
    heap_entry *const old = tables->buckets[0];
    heap_entry *const block = depth <= MOST_DEPTH
                                  ? memory_take(tables->memory, BUCKET_COUNT * depth, sizeof *block)
                                  : NULL;
    if (block == NULL) {
        return false;
    }
    for (size_t slot = 0; slot < BUCKET_COUNT; slot++) {
        const heap_entry *kept = tables->buckets[slot];
        heap_entry *top = tables->buckets[slot] = block + slot * depth;
        while (kept != tables->tops[slot]) {
            *top++ = *kept++;
        }
        tables->tops[slot] = top;
    }
    tables->buckets[BUCKET_COUNT] = block + BUCKET_COUNT * depth;
    tables->depth = depth;
    memory_free(tables->memory, old);
    return true;
}

void astar_open_empty(open_list *open) {
    for (; open->filled != 0; open->filled &= open->filled - 1) {
        const size_t slot = (open->current_bucket + lowest_bit(open->filled)) % BUCKET_COUNT;
        open->tables->tops[slot] = open->tables->buckets[slot];
    }
    open->later.count = 0;
    open->top = open->stack;
    open->current_f = UINT64_MAX;
    open->current_bucket = 0;
}

void astar_open_size_buckets(open_list *open, pricing prices, double width) {
    open->buckets_a_unit = prices.real ? prices.unit / width : 0;
    open->bucket_shift =
        prices.real ? 0 : (uint32_t)MAX(ilogb((double)g_of_cost(prices, width) + 1), 0);
}

void astar_open_free(open_list *open) {
    const astar_allocator *const memory = open->tables->memory;
    memory_free(memory, open->later.entries);
    memory_free(memory, open->stack);
    memory_free(memory, open->tables->buckets[0]);
}
