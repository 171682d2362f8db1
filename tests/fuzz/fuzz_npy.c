/* NumPy arrays. */
#include "feed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_map("\x93NUMPY", data, size, NULL);
    return 0;
}
