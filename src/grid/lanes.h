/* Bit rows, for scanning many cells at once. Each straight direction has a "lane": one bit a cell,
 * set where a scan must stop, and laid out in the order of travel. East is the grid's rows, south
 * their transpose, and west and north are those backwards, so one scan serves all four. */
#ifndef GRID_LANES_H
#define GRID_LANES_H

#include "base/compiler.h"
#include "grid/moves.h"

#include <stddef.h>

/* An unaligned load yields at least this many bits from any position. */
enum {
    LANE_WINDOW = 56
};

/* A cell's bit is at `origin + x * per_x + y * per_y`. Negative steps wrap around. */
typedef struct lane_layout {
    uint32_t origin;
    uint32_t per_x;
    uint32_t per_y;
} lane_layout;

typedef struct lanes {
    uint8_t *bits;
    size_t bytes;
    lane_layout layout[STRAIGHT_COUNT];
} lanes;

/* Scans stop at walls, and in the directions that `stops` gives for a cell's surroundings. */
bool astar_lanes_build(lanes *built, const astar_grid *grid, const uint8_t stops[256]);

/* Rewrites the bits of one cell. */
void astar_lanes_update(lanes *updated, const astar_grid *grid, const uint8_t stops[256],
                        astar_point point);

static inline uint32_t lane_position(const lanes *all, direction way, astar_point point) {
    const lane_layout *const layout = &all->layout[way];
    return layout->origin + (uint32_t)point.x * layout->per_x + (uint32_t)point.y * layout->per_y;
}

/* How a position in the lane of `way` changes with a step in direction `step`. */
static inline uint32_t lane_stride(const lanes *all, direction way, direction step) {
    const lane_layout *const layout = &all->layout[way];
    return (uint32_t)STEP_X[step] * layout->per_x + (uint32_t)STEP_Y[step] * layout->per_y;
}

/* The steps from a position to the next stop, or some number above `limit` if there are more. The
 * walls around the grid end every scan. */
FORCE_INLINE uint32_t lane_scan(const uint8_t *bits, uint32_t position, uint32_t limit) {
    const uint32_t first = position + 1;
    const uint8_t *bytes = bits + first / 8;
    uint32_t steps = 1;
    uint64_t window = load_word(bytes) >> first % 8;
    while (window == 0) {
        steps += LANE_WINDOW;
        if (steps > limit) {
            return steps;
        }
        bytes += LANE_WINDOW / 8;
        window = load_word(bytes) >> first % 8;
    }
    return steps + lowest_bit(window);
}

#endif
