/* A binary min-heap. The keys are inside the entries, so comparing them touches no other memory. */
#ifndef CORE_HEAP_H
#define CORE_HEAP_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct heap_entry {
    uint64_t key;
    uint32_t item;
    uint32_t tag; /* The heap's owner may keep anything here. */
} heap_entry;

/* The root is at 1, so the children of entry i are at 2i and 2i + 1. */
typedef struct heap {
    heap_entry *entries;
    size_t count;
    size_t capacity;
} heap;

/* The capacity for `count` entries: slot 0 is unused, and a pop looks one past the end. */
static inline size_t heap_capacity_for(size_t count) {
    return count + 2;
}

FORCE_INLINE void heap_sift_up(heap_entry *entries, size_t hole, heap_entry entry) {
    while (hole > 1 && entry.key < entries[hole / 2].key) {
        entries[hole] = entries[hole / 2];
        hole /= 2;
    }
    entries[hole] = entry;
}

/* The caller has made room. */
FORCE_INLINE void heap_push(heap *queue, heap_entry entry) {
    heap_sift_up(queue->entries, ++queue->count, entry);
}

/* The hole left by the root sinks all the way, and the last entry rises from there. That entry
 * belongs near the bottom, so this takes half the comparisons of sinking it from the top. */
FORCE_INLINE heap_entry heap_pop(heap *queue) {
    heap_entry *const entries = queue->entries;
    const heap_entry least = entries[1];
    const heap_entry last = entries[queue->count--];
    size_t hole = 1;
    for (size_t child = 2; child <= queue->count; child = 2 * hole) {
        child += entries[child + 1].key < entries[child].key;
        entries[hole] = entries[child];
        hole = child;
    }
    heap_sift_up(entries, hole, last);
    return least;
}

#endif
