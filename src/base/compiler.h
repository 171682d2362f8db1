/* Every compiler extension that the code relies on, for GCC and Clang, and for MSVC. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

#include "astar/status.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(_M_FP_FAST)
#error "astar relies on infinity and on exact rounding: compile it without fast math"
#endif

/* The core library exports it for the library of formats, which is always built with it. */
#define ASTAR_INTERNAL ASTAR_VISIBLE

#ifdef __GNUC__

/* Inlined even into a large caller, so that constant arguments fold away. */
#define FORCE_INLINE static inline __attribute__((always_inline))
/* Never inlined, so that its loop does not compete with the caller for registers. */
#define NEVER_INLINE static __attribute__((noinline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#define MAY_BE_UNUSED __attribute__((unused))
#define PRAGMA(words) _Pragma(#words)
#define UNROLL(times) PRAGMA(GCC unroll times)
/* A short loop that stays a loop is vectorised more reliably. */
#define NO_UNROLL UNROLL(1)
#ifdef __MINGW32__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif
#define IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* The position of the lowest set bit. `bits` must not be 0. */
static inline uint32_t lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t highest_bit(uint64_t bits) {
    return 63 ^ (uint32_t)__builtin_clzll(bits);
}

static inline uint64_t swap_bytes(uint64_t word) {
    return __builtin_bswap64(word);
}

/* Four numbers that are added in one instruction. */
typedef int32_t quad __attribute__((vector_size(16)));
#define QUAD(a, b, c, d) ((quad){a, b, c, d})
#define QUAD_SUM(first, second) ((first) + (second))

#else

#include <intrin.h>
#include <stdlib.h>

#define FORCE_INLINE static __forceinline
#define NEVER_INLINE static __declspec(noinline)
#define UNLIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#define MAY_BE_UNUSED
#define UNROLL(times)
#define NO_UNROLL
#define PRINTF_LIKE(format_at, first_at)
#define IS_BIG_ENDIAN 0

static inline uint32_t lowest_bit(uint64_t bits) {
    unsigned long position = 0;
    if (_BitScanForward(&position, (uint32_t)bits)) {
        return position;
    }
    _BitScanForward(&position, (uint32_t)(bits >> 32));
    return position + 32;
}

static inline uint32_t highest_bit(uint64_t bits) {
    unsigned long position = 0;
    if (_BitScanReverse(&position, (uint32_t)(bits >> 32))) {
        return position + 32;
    }
    _BitScanReverse(&position, (uint32_t)bits);
    return position;
}

static inline uint64_t swap_bytes(uint64_t word) {
    return _byteswap_uint64(word);
}

typedef struct quad {
    int32_t at[4];
} quad;
#define QUAD(a, b, c, d) ((quad){{a, b, c, d}})
#define QUAD_SUM(first, second)                                                                    \
    QUAD((first).at[0] + (second).at[0], (first).at[1] + (second).at[1],                           \
         (first).at[2] + (second).at[2], (first).at[3] + (second).at[3])

#endif

/* On Windows, GCC does not align the stack for wide vectors. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define HAS_WIDE_VECTORS 1
#define CPU_HAS(feature) (__builtin_cpu_init(), __builtin_cpu_supports(feature))
#else
#define HAS_WIDE_VECTORS 0
#define CPU_HAS(feature) 0
#endif

static inline bool cpu_has_avx2(void) {
    return CPU_HAS("avx2");
}

static inline bool cpu_has_avx512(void) {
    return CPU_HAS("avx512vl") && CPU_HAS("avx512bw") && CPU_HAS("avx512dq");
}

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint32_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (uint32_t)(((bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F)) *
                          UINT64_C(0x0101010101010101) >>
                      56);
}

/* Eight bytes as one word, the first byte lowest. */
static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return IS_BIG_ENDIAN ? swap_bytes(word) : word;
}

#endif
