/* The table of --slope-cost. Whatever is read must be sorted, with factors above 0. */
#include "feed.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    feed bytes = {"", data, size, 7};
    astar_slope_cost *rows = NULL;
    size_t count = 0;
    if (astar_slope_costs_read(feed_source(&bytes), NULL, &rows, &count, NULL) == ASTAR_OK) {
        for (size_t i = 0; i < count; i++) {
            if (count < 2 || !(rows[i].factor > 0) ||
                (i > 0 && rows[i].degrees <= rows[i - 1].degrees)) {
                abort();
            }
        }
    }
    free(rows);
    return 0;
}
