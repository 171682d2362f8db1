/* Query lists, scenarios and lists of points. */
#include "feed.h"

#include <math.h>
#include <stdlib.h>

static size_t count_queries(feed bytes, bool are_points) {
    astar_query_reader *reader = NULL;
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    options.id = "name";
    if ((are_points ? astar_point_reader_create : astar_query_reader_create)(
            feed_source(&bytes), &options, &reader) != ASTAR_OK) {
        abort();
    }
    size_t count = 0;
    astar_error error;
    for (const astar_query *query;
         astar_query_read(reader, &query, &error) == ASTAR_OK && query != NULL; count++) {
        if (!isfinite(query->from.x) || !isfinite(query->from.y) || !isfinite(query->to.x) ||
            !isfinite(query->to.y) || !isfinite(query->expected) || !isfinite(query->tolerance)) {
            abort();
        }
    }
    astar_query_reader_destroy(reader);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const prefixes[] = {"", "version 1\n0 a.map 9 9 ", ""};
    for (size_t i = 0; i < 3; i++) {
        if (count_queries((feed){prefixes[i], data, size, SIZE_MAX}, i == 2) !=
            count_queries((feed){prefixes[i], data, size, 1 + size % 7}, i == 2)) {
            abort();
        }
    }
    return 0;
}
