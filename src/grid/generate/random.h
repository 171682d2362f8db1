/* SplitMix64 (Steele, Lea and Flood, 2014): the same numbers from a seed on every platform. */
#ifndef GENERATE_RANDOM_H
#define GENERATE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct random_source {
    uint64_t state;
} random_source;

static inline uint64_t random_next(random_source *source) {
    source->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = source->state;
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ mixed >> 31;
}

/* A number from 0 up to, but not including, `bound`. */
static inline uint32_t random_below(random_source *source, uint32_t bound) {
    return (uint32_t)((random_next(source) >> 32) * bound >> 32);
}

static inline bool random_chance(random_source *source, double chance) {
    return (double)(random_next(source) >> 11) < chance * 0x1p53;
}

#endif
