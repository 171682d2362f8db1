/* Every allocation goes through here. An allocator without functions is libc's. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "astar/status.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const astar_allocator LIBC_MEMORY = {NULL, NULL, NULL};

/* An arena has nothing to release. */
static inline void memory_keep(void *context, void *held) {
    (void)context;
    (void)held;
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

/* From libc, a large block's pages cost nothing until they are touched. */
static inline void *memory_zeroed(const astar_allocator *memory, size_t count, size_t size) {
    if (memory->allocate == NULL) {
        return calloc(count > 0 ? count : 1, size);
    }
    void *const held = memory_take(memory, count, size);
    return held != NULL ? memset(held, 0, count * size) : NULL;
}

/* Asks the system for large pages, for a block that will be used all over. A flood touches a page
 * in every row, and with small ones it would wait for addresses more than for data. */
void astar_memory_expect_dense(const astar_allocator *memory, void *held, size_t bytes);

static inline void memory_free(const astar_allocator *memory, void *held) {
    if (memory->allocate == NULL) {
        free(held);
    } else if (held != NULL) {
        memory->release(memory->context, held);
    }
}

/* Moves `kept` items to a block for `count`. NULL when out of memory, and then the old one stays.
 */
static inline void *memory_resize(const astar_allocator *memory, void *held, size_t kept,
                                  size_t count, size_t size) {
    if (memory->allocate == NULL) {
        return count > 0 && memory_can_hold(count, size) ? realloc(held, count * size) : NULL;
    }
    void *const moved = memory_take(memory, count, size);
    if (moved != NULL && held != NULL) {
        memcpy(moved, held, kept * size);
        memory_free(memory, held);
    }
    return moved;
}

#endif
