/* Moving AI maps. */
#include "feed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_map("type octile\n", data, size, NULL);
    fuzz_map("type octile\nheight 2\nwidth 3\nmap\n", data, size, NULL);
    return 0;
}
