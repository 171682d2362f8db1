/* ESRI ASCII grids. */
#include "feed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_map("ncols ", data, size, NULL);
    fuzz_map("ncols 2\nnrows 2\nxllcorner 0\nyllcenter 0\ncellsize 1\n", data, size, NULL);
    return 0;
}
