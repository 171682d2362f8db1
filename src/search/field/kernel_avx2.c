/* The sweep kernel, for processors with AVX2. */
#define VECTOR_BITS 256
#include "search/field/kernel.h"

VECTOR_TARGET void astar_sweep_avx2(const sweep_rules *rules, window *view) {
    sweep_window(rules, view);
}
