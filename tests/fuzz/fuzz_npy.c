/* NumPy arrays. The fuzzer's bytes end the header, or follow one. */
#include "feed.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const starts[] = {"", "{'descr': '>i2', 'fortran_order': True, 'shape': (",
                                         "{'shape': (2, 3), 'fortran_order': False, 'descr': '"};
    for (size_t i = 0; i < 3 && size > 0 && size <= 512; i++) {
        uint8_t file[640] = {1, 0, data[0], 0};
        const size_t length = strlen(starts[i]);
        memcpy(file + 4, starts[i], length);
        memcpy(file + 4 + length, data + 1, size - 1);
        fuzz_map("\x93NUMPY", file, 3 + length + size, NULL);
    }
    return 0;
}
