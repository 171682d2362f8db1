#include "feed.h"

#include "astar/formats.h"

#include <stdlib.h>
#include <string.h>

static ptrdiff_t read_piece(void *context, void *buffer, size_t capacity) {
    feed *const bytes = context;
    uint8_t *const out = buffer;
    size_t count = 0;
    for (; count < capacity && count < bytes->piece && *bytes->prefix != '\0'; count++) {
        out[count] = (uint8_t)*bytes->prefix++;
    }
    for (; count < capacity && count < bytes->piece && bytes->size > 0; count++, bytes->size--) {
        out[count] = *bytes->data++;
    }
    return (ptrdiff_t)count;
}

astar_source feed_source(feed *bytes) {
    return (astar_source){read_piece, bytes};
}

static bool same_grid(const astar_grid *one, const astar_grid *other) {
    bool same = astar_grid_width(one) == astar_grid_width(other) &&
                astar_grid_height(one) == astar_grid_height(other);
    for (int32_t y = 0; same && y < astar_grid_height(one); y++) {
        for (astar_point cell = {0, y}; same && cell.x < astar_grid_width(one); cell.x++) {
            same = astar_grid_real_cost(one, cell) == astar_grid_real_cost(other, cell);
        }
    }
    return same;
}

/* Without a binary signature, only the text readers run. A ROS map's YAML would open whatever file
 * the fuzzer named. */
void fuzz_map(const char *prefix, const uint8_t *data, size_t size,
              const astar_read_options *options) {
    astar_map *maps[2];
    for (size_t i = 0; i < 2; i++) {
        feed bytes = {prefix, data, size, i == 0 ? SIZE_MAX : 1 + size % 7};
        astar_error error = {0};
        const astar_status status =
            prefix[0] != '\0'
                ? astar_formats_read(feed_source(&bytes), NULL, options, &maps[i], &error)
                : astar_map_read(feed_source(&bytes), options, &maps[i], &error);
        if ((status == ASTAR_OK) != (maps[i] != NULL) ||
            (status != ASTAR_OK && error.message[0] == '\0')) {
            abort();
        }
    }
    if ((maps[0] == NULL) != (maps[1] == NULL) ||
        (maps[0] != NULL && !same_grid(maps[0]->grid, maps[1]->grid))) {
        abort();
    }
    astar_map_destroy(maps[0]);
    astar_map_destroy(maps[1]);
}
