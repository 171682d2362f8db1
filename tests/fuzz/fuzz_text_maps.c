/* ASCII maps, matrices, nested lists, Moving AI maps and ESRI grids, and telling them apart. */
#include "feed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    for (; options.cells <= ASTAR_CELLS_COSTMAP; options.cells++) {
        fuzz_map("", data, size, &options);
    }
    astar_read_options part = ASTAR_READ_OPTIONS_INIT;
    part.window = (astar_position[]){{1, 1}, {500020, 5200001}};
    part.min_cost = 0.5;
    fuzz_map("", data, size, &part);
    return 0;
}
