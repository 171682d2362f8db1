/* Number matrices and nested lists. */
#include "feed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    fuzz_map("[[", data, size, &options);
    options.cells = ASTAR_CELLS_COSTS;
    fuzz_map("1", data, size, &options);
    return 0;
}
