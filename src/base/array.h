/* Arrays that grow. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/memory.h"

/* Returns the array with room for `needed` items. Out of memory, it leaves the array and its
 * capacity unchanged. */
static inline void *array_grow(const astar_allocator *memory, void *items, size_t *capacity,
                               size_t needed, size_t item_size) {
    const size_t doubled = *capacity * 2;
    const size_t wanted = needed > doubled ? needed : doubled;
    void *const grown = memory_resize(memory, items, *capacity, wanted, item_size);
    if (grown == NULL) {
        return items;
    }
    *capacity = wanted;
    return grown;
}

/* Shrinks an array to `bytes`. If that fails, the array stays as it is. */
static inline void *array_trim(const astar_allocator *memory, void *items, size_t bytes) {
    void *const trimmed = bytes > 0 ? memory_resize(memory, items, bytes, bytes, 1) : NULL;
    return trimmed != NULL ? trimmed : items;
}

/* Makes room for `needed` items. False if there is no memory, and then the array is as it was. */
#define ARRAY_RESERVE(memory, items, capacity, needed)                                             \
    ((needed) <= (capacity) ||                                                                     \
     ((items) = array_grow((memory), (items), &(capacity), (needed), sizeof *(items)),             \
      (needed) <= (capacity)))

#endif
