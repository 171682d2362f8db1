/* NumPy arrays. */
#include "feed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_map("\x93NUMPY", data, size, NULL);
    astar_read_options part = ASTAR_READ_OPTIONS_INIT;
    part.window = (astar_position[]){{1, 1}, {500020, 5200001}};
    part.min_cost = 0.5;
    fuzz_map("\x93NUMPY", data, size, &part);
    return 0;
}
