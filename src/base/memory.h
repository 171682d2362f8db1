/* Every allocation goes through these functions. An allocator whose `allocate` is NULL stands for
 * malloc and free. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "astar/status.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const astar_allocator LIBC_MEMORY = {NULL, NULL, NULL};

/* Stands in for a missing `release`, as in an arena that is freed all at once. */
static inline void memory_keep(void *context, void *pointer) {
    (void)context;
    (void)pointer;
}

static inline astar_allocator memory_or_libc(const astar_allocator *given) {
    astar_allocator chosen = given != NULL && given->allocate != NULL ? *given : LIBC_MEMORY;
    chosen.release = chosen.release != NULL ? chosen.release : memory_keep;
    return chosen;
}

static inline bool memory_can_hold(size_t count, size_t size) {
    return count <= (size_t)PTRDIFF_MAX / size;
}

static inline void *memory_take(const astar_allocator *memory, size_t count, size_t size) {
    if (!memory_can_hold(count, size)) {
        return NULL;
    }
    const size_t bytes = count > 0 ? count * size : 1;
    return memory->allocate != NULL ? memory->allocate(memory->context, bytes) : malloc(bytes);
}

/* With calloc, the pages of a large block take no time or memory until they are touched. */
static inline void *memory_zeroed(const astar_allocator *memory, size_t count, size_t size) {
    if (memory->allocate == NULL) {
        return calloc(count > 0 ? count : 1, size);
    }
    void *const pointer = memory_take(memory, count, size);
    return pointer != NULL ? memset(pointer, 0, count * size) : NULL;
}

/* Asks the system for huge pages, for a block that will be used throughout. A wide search touches a
 * page in every row of the grid, and with small pages it would spend most of its time on TLB
 * misses. */
void astar_memory_expect_dense(const astar_allocator *memory, void *held, size_t bytes);

static inline void memory_free(const astar_allocator *memory, void *pointer) {
    if (memory->allocate == NULL) {
        free(pointer);
    } else if (pointer != NULL) {
        memory->release(memory->context, pointer);
    }
}

/* Returns a block for `count` items that holds the first `kept` of the old block. Out of memory, it
 * returns NULL and leaves the old block valid. */
static inline void *memory_resize(const astar_allocator *memory, void *pointer, size_t kept,
                                  size_t count, size_t size) {
    if (memory->allocate == NULL) {
        return count > 0 && memory_can_hold(count, size) ? realloc(pointer, count * size) : NULL;
    }
    void *const moved = memory_take(memory, count, size);
    if (moved != NULL && pointer != NULL) {
        memcpy(moved, pointer, kept * size);
        memory_free(memory, pointer);
    }
    return moved;
}

#endif
