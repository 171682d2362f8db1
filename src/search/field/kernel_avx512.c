/* The sweep kernel, for processors with AVX-512. */
#define VECTOR_BITS 512
#include "search/field/kernel.h"

VECTOR_TARGET void astar_sweep_avx512(const sweep_rules *rules, window *view) {
    sweep_window(rules, view);
}
