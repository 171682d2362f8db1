/* The sweep kernel, for any processor. */
#include "search/field/kernel.h"

VECTOR_TARGET void astar_sweep_portable(const sweep_rules *rules, window *view) {
    sweep_window(rules, view);
}
