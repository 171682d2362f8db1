/* PGM images. */
#include "feed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_map("P2 ", data, size, NULL);
    fuzz_map("P5\n", data, size, NULL);
    return 0;
}
