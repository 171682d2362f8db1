/* Public structs begin with their size, so that a program built with older headers keeps working. A
 * new field must therefore lie past the struct's released size, and never in its padding.
 * tests/released/test_releases.py checks that. */
#ifndef BASE_SIZED_H
#define BASE_SIZED_H

#include <stdbool.h>
#include <string.h>

/* Copies the fields that both structs have. A NULL source copies nothing. False if either was
 * not set up by its initialiser macro. */
static inline bool sized_copy(void *target, const void *source) {
    if (source == NULL) {
        return true;
    }
    const size_t target_size = *(const size_t *)target;
    const size_t source_size = *(const size_t *)source;
    const size_t shared = target_size < source_size ? target_size : source_size;
    if (shared <= sizeof(size_t)) {
        return false;
    }
    memcpy((size_t *)target + 1, (const size_t *)source + 1, shared - sizeof(size_t));
    return true;
}

/* Fills a caller's struct of `size` bytes with the defaults. */
static inline void sized_init(void *target, size_t size, const void *defaults) {
    memset(target, 0, size);
    memcpy(target, &size, size < sizeof size ? size : sizeof size);
    if (size > sizeof size) {
        sized_copy(target, defaults);
    }
}

#endif
