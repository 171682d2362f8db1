/* Lists of links. */
#include "feed.h"

#include <math.h>
#include <stdlib.h>

static astar_status count_link(void *count, const astar_link_row *row) {
    if (!isfinite(row->from.x) || !isfinite(row->from.y) || !isfinite(row->to.x) ||
        !isfinite(row->to.y) || !isfinite(row->cost) || row->cost < 0 || row->line == 0) {
        abort();
    }
    ++*(size_t *)count;
    return ASTAR_OK;
}

static size_t count_links(feed bytes) {
    size_t count = 0;
    astar_error error;
    astar_links_read(feed_source(&bytes), NULL, count_link, &count, &error);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (count_links((feed){"", data, size, SIZE_MAX}) !=
        count_links((feed){"", data, size, 1 + size % 7})) {
        abort();
    }
    return 0;
}
