/* PBM, PGM and PPM images. */
#include "feed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (char kind[] = "P1\n"; kind[1] <= '6'; kind[1]++) {
        fuzz_map(kind, data, size, NULL);
    }
    return 0;
}
