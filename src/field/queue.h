/* A field's queue: a radix heap whose digits are bytes. Keys never fall below `current`, the last
 * one taken. A cell waits in the slot for the highest digit in which its key differs from that, so
 * each slot of the lowest digit holds one key. When the turn of a higher slot comes, its cells are
 * dealt out again. Slots are stacks of small blocks, so cells are read and written in runs. */
#ifndef FIELD_QUEUE_H
#define FIELD_QUEUE_H

#include "base/array.h"
#include "base/compiler.h"

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    SLOT_COUNT = 64 / DIGIT_BITS * DIGIT_VALUES,
    BLOCK_CELLS = 30,
    NO_BLOCK = 0 /* block 0 is never used, and is always full */
};

typedef struct cell_block {
    uint32_t below;
    uint32_t count;
    uint32_t cells[BLOCK_CELLS];
} cell_block;

typedef struct cell_queue {
    uint64_t current;
    cell_block *blocks;
    size_t block_count;
    size_t block_capacity;
    uint32_t spare;   /* a stack of blocks to be used again */
    uint32_t undealt; /* and one of the slot that is being dealt out */
    uint64_t filled_words;
    uint64_t filled[SLOT_COUNT / 64];
    uint32_t tops[SLOT_COUNT];
} cell_queue;

static inline bool queue_is_empty(const cell_queue *queue) {
    return queue->filled_words == 0 && queue->undealt == NO_BLOCK;
}

/* For `more` pushes. This and the next return false when out of memory. */
static inline bool queue_make_room(cell_queue *queue, const astar_allocator *memory, size_t more) {
    return ARRAY_RESERVE(memory, queue->blocks, queue->block_capacity, queue->block_count + more);
}

static inline bool queue_reset(cell_queue *queue, const astar_allocator *memory) {
    if (queue->filled_words != 0) {
        memset(queue->filled, 0, sizeof queue->filled);
        memset(queue->tops, 0, sizeof queue->tops);
    }
    queue->current = queue->filled_words = queue->spare = queue->undealt = 0;
    queue->block_count = 1;
    if (!queue_make_room(queue, memory, 0)) {
        return false;
    }
    queue->blocks[NO_BLOCK].count = BLOCK_CELLS;
    return true;
}

FORCE_INLINE void queue_push(cell_queue *queue, uint64_t key, uint32_t cell) {
    const uint32_t digit = highest_bit((key ^ queue->current) | 1) / DIGIT_BITS;
    const size_t slot = (size_t)digit * DIGIT_VALUES + (uint8_t)(key >> digit * DIGIT_BITS);
    cell_block *top = &queue->blocks[queue->tops[slot]];
    if (UNLIKELY(top->count == BLOCK_CELLS)) {
        const uint32_t added =
            queue->spare != NO_BLOCK ? queue->spare : (uint32_t)queue->block_count++;
        top = &queue->blocks[added];
        queue->spare = queue->spare != NO_BLOCK ? top->below : NO_BLOCK;
        top->below = queue->tops[slot];
        top->count = 0;
        queue->tops[slot] = added;
        queue->filled[slot / 64] |= UINT64_C(1) << slot % 64;
        queue->filled_words |= UINT64_C(1) << slot / 64;
    }
    top->cells[top->count++] = cell;
}

/* The lowest slot that has cells. `current` moves up to the least key that it could hold. */
FORCE_INLINE size_t queue_advance(cell_queue *queue) {
    const uint32_t word = lowest_bit(queue->filled_words);
    const size_t slot = (size_t)word * 64 + lowest_bit(queue->filled[word]);
    const size_t shift = slot / DIGIT_VALUES * DIGIT_BITS;
    queue->current = (queue->current >> shift >> DIGIT_BITS << DIGIT_BITS | slot % DIGIT_VALUES)
                     << shift;
    return slot;
}

/* Gives a slot another top block, or none. */
FORCE_INLINE void queue_set_top(cell_queue *queue, size_t slot, uint32_t top) {
    queue->tops[slot] = top;
    queue->filled[slot / 64] &= ~((uint64_t)(top == NO_BLOCK) << slot % 64);
    queue->filled_words &= ~((uint64_t)(queue->filled[slot / 64] == 0) << slot / 64);
}

/* Returns the block below it. */
FORCE_INLINE uint32_t queue_release(cell_queue *queue, uint32_t block) {
    const uint32_t below = queue->blocks[block].below;
    queue->blocks[block].below = queue->spare;
    queue->spare = block;
    return below;
}

#endif
