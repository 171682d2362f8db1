/* The few compiler extensions that the code relies on. GCC and Clang have them all. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#include <stdint.h>
#include <string.h>

/* Inlined even into a large caller, so that constant arguments fold away. */
#define FORCE_INLINE static inline __attribute__((always_inline))
/* Kept apart, so that its loop has all the registers to itself. */
#define NEVER_INLINE static __attribute__((noinline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The position of the lowest set bit. `bits` must not be 0. */
static inline uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

/* Eight bytes as one word, the first byte lowest. */
static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

#endif
