/* The list of --terrain. */
#include "feed.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint8_t map[] = ".#S\nTW~\n";
    char *const terrain = strndup((const char *)data, size);
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    static const uint8_t numbers[] = "11,41\n-1,2.5\n";
    options.terrain = terrain;
    if (terrain[0] != '@') { /* That would name a file. */
        fuzz_map("", map, sizeof map - 1, &options);
        fuzz_map("", numbers, sizeof numbers - 1, &options);
    }
    free(terrain);
    return 0;
}
