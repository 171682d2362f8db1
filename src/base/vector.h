/* Vectors of doubles, for code that is written once and compiled for several processors. A file
 * that wants AVX2 or AVX-512 defines VECTOR_BITS as 256 or 512 before it includes this. Otherwise
 * it gets the 128 bits of SSE2, NEON or WebAssembly, or plain doubles from other compilers. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "base/compiler.h"

#if !defined(VECTOR_BITS) || !HAS_WIDE_VECTORS
#undef VECTOR_BITS
#ifdef __GNUC__
#define VECTOR_BITS 128
#else
#define VECTOR_BITS 64
#endif
#endif

enum {
    LANES = VECTOR_BITS / 64
};

/* The lists below pick lanes from two vectors, whose lanes are numbered on from one to the other.
 */
#if VECTOR_BITS == 512
#include <immintrin.h>
#define VECTOR_TARGET __attribute__((target("avx512f,avx512vl,avx512bw,avx512dq")))
#define VECTOR_MIN _mm512_min_pd
#define VECTOR_MAX _mm512_max_pd
#define VECTOR_SQRT _mm512_sqrt_pd
#define EVEN_LANES 0, 8, 2, 10, 4, 12, 6, 14
#define ODD_LANES 1, 9, 3, 11, 5, 13, 7, 15
#define LOW_PAIRS 0, 1, 8, 9, 2, 3, 10, 11
#define HIGH_PAIRS 4, 5, 12, 13, 6, 7, 14, 15
#define ONE_ON 1, 2, 3, 4, 5, 6, 7, 8
#define ONE_BACK 7, 8, 9, 10, 11, 12, 13, 14
#elif VECTOR_BITS == 256
#include <immintrin.h>
#define VECTOR_TARGET __attribute__((target("avx2")))
#define VECTOR_MIN _mm256_min_pd
#define VECTOR_MAX _mm256_max_pd
#define VECTOR_SQRT _mm256_sqrt_pd
#define EVEN_LANES 0, 4, 2, 6
#define ODD_LANES 1, 5, 3, 7
#define LOW_PAIRS 0, 1, 4, 5
#define HIGH_PAIRS 2, 3, 6, 7
#define ONE_ON 1, 2, 3, 4
#define ONE_BACK 3, 4, 5, 6
#else
#ifdef __SSE2__
#include <emmintrin.h>
#define VECTOR_MIN _mm_min_pd
#define VECTOR_MAX _mm_max_pd
#define VECTOR_SQRT _mm_sqrt_pd
#endif
#define VECTOR_TARGET
#define EVEN_LANES 0, 2
#define ODD_LANES 1, 3
#define LOW_PAIRS 0, 1
#define HIGH_PAIRS 2, 3
#define ONE_ON 1, 2
#define ONE_BACK 1, 2
#endif

#define VECTOR_INLINE FORCE_INLINE VECTOR_TARGET

#if VECTOR_BITS > 64

typedef double vector __attribute__((vector_size(VECTOR_BITS / 8)));
typedef vector unaligned_vector __attribute__((aligned(8), may_alias));
typedef int64_t vector_mask __attribute__((vector_size(VECTOR_BITS / 8)));

#ifdef __clang__
#define SHUFFLE(a, b, picks) __builtin_shufflevector(a, b, picks)
#else
#define SHUFFLE(a, b, picks) __builtin_shuffle(a, b, (vector_mask){picks})
#endif

/* A vector of the lanes just after, or just before, those of `here` in a row of vectors. */
#define LANES_AFTER(here, next) SHUFFLE(here, next, ONE_ON)
#define LANES_BEFORE(previous, here) SHUFFLE(previous, here, ONE_BACK)

VECTOR_INLINE vector vector_min(vector a, vector b) {
#ifdef VECTOR_MIN
    return VECTOR_MIN(a, b);
#else
    const vector_mask is_less = (vector_mask)(a < b);
    return (vector)(((vector_mask)a & is_less) | ((vector_mask)b & ~is_less));
#endif
}

/* As with the minimum, the result is `b` if either is not a number. */
VECTOR_INLINE vector vector_max(vector a, vector b) {
#ifdef VECTOR_MAX
    return VECTOR_MAX(a, b);
#else
    return -vector_min(-a, -b);
#endif
}

VECTOR_INLINE vector vector_sqrt(vector a) {
#ifdef VECTOR_SQRT
    return VECTOR_SQRT(a);
#else
    return (vector){__builtin_sqrt(a[0]), __builtin_sqrt(a[1])};
#endif
}

VECTOR_INLINE vector vector_abs(vector a) {
    return (vector)((vector_mask)a & INT64_MAX);
}

/* Transposes a square of vectors. It first transposes each block of 2x2 numbers, and then moves the
 * blocks, by interleaving the square's two halves again and again. Each shuffle is one instruction.
 */
VECTOR_INLINE void vector_transpose(vector rows[LANES]) {
    UNROLL(4)
    for (size_t i = 0; i < LANES; i += 2) {
        const vector upper = rows[i];
        rows[i] = SHUFFLE(upper, rows[i + 1], EVEN_LANES);
        rows[i + 1] = SHUFFLE(upper, rows[i + 1], ODD_LANES);
    }
    UNROLL(2)
    for (size_t width = 2; width < LANES; width *= 2) {
        vector zipped[LANES];
        UNROLL(4)
        for (size_t i = 0; i < LANES / 2; i++) {
            const size_t low = 2 * i - i % 2;
            zipped[low] = SHUFFLE(rows[i], rows[i + LANES / 2], LOW_PAIRS);
            zipped[(low + 2) % LANES] = SHUFFLE(rows[i], rows[i + LANES / 2], HIGH_PAIRS);
        }
        UNROLL(8)
        for (size_t i = 0; i < LANES; i++) {
            rows[i] = zipped[i];
        }
    }
}

#else

typedef double vector;
typedef double unaligned_vector;
#define LANES_AFTER(here, next) (next)
#define LANES_BEFORE(previous, here) (previous)
#define vector_min(a, b) MIN(a, b)
#define vector_max(a, b) MAX(a, b)
#define vector_sqrt(a) sqrt(a)
#define vector_abs(a) MAX(a, -(a))
#define vector_transpose(rows) ((void)(rows))

#endif

VECTOR_INLINE vector vector_load(const double *numbers) {
    return *(const unaligned_vector *)numbers;
}

VECTOR_INLINE void vector_store(double *numbers, vector stored) {
    *(unaligned_vector *)numbers = stored;
}

#endif
