/* ASCII maps, and the telling apart of all text formats. */
#include "feed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_map("", data, size, NULL);
    return 0;
}
