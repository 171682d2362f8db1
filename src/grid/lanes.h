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

/* Lanes come in two planes, laid out alike, whose scans stop for different reasons. */
enum {
    PLANE_COUNT = 2
};

/* By plane and by a cell's surroundings: the directions in which scans stop there. They always
 * stop at walls. */
typedef struct lane_stops {
    uint8_t at[PLANE_COUNT][256];
} lane_stops;

/* A cell's bit is at `origin + x * per_x + y * per_y`. Negative steps wrap around. */
typedef struct lane_layout {
    uint32_t origin;
    uint32_t per_x;
    uint32_t per_y;
    uint32_t per_step[DIRECTION_COUNT];
    int32_t bytes_to_next_row[DIRECTION_COUNT]; /* for the diagonals that run with this lane */
} lane_layout;

typedef struct lanes {
    uint8_t *bits;
    size_t plane_bytes;
    lane_layout layout[STRAIGHT_COUNT];
} lanes;

/* False when out of memory. */
bool astar_lanes_allocate(lanes *built, const astar_grid *grid);

/* Writes the bits of an area, and of the cells around it. */
void astar_lanes_write(lanes *written, const astar_grid *grid, const lane_stops *stops,
                       astar_rectangle area);

static inline uint8_t *lane_plane(const lanes *all, size_t plane) {
    return all->bits + plane * all->plane_bytes;
}

static inline uint32_t lane_position(const lanes *all, direction way, astar_point point) {
    const lane_layout *const layout = &all->layout[way];
    return layout->origin + (uint32_t)point.x * layout->per_x + (uint32_t)point.y * layout->per_y;
}

/* A cell's position in all four lanes, for less work than finding each. */
typedef struct lane_spot {
    uint32_t at[STRAIGHT_COUNT];
} lane_spot;

FORCE_INLINE lane_spot lane_spot_of(const lanes *all, astar_point point) {
    const lane_layout *const layout = all->layout;
    const uint32_t in_rows = (uint32_t)point.y * layout[EAST].per_y + (uint32_t)point.x;
    const uint32_t in_columns = (uint32_t)point.x * layout[SOUTH].per_x + (uint32_t)point.y;
    return (lane_spot){{[NORTH] = layout[NORTH].origin - in_columns,
                        [SOUTH] = layout[SOUTH].origin + in_columns,
                        [EAST] = layout[EAST].origin + in_rows,
                        [WEST] = layout[WEST].origin - in_rows}};
}

/* The bits from a position on, the first one lowest. */
FORCE_INLINE uint64_t lane_window(const uint8_t *bits, uint32_t position) {
    return load_word(bits + position / 8) >> position % 8;
}

FORCE_INLINE bool lane_bit(const uint8_t *bits, uint32_t position) {
    return (bits[position / 8] >> position % 8 & 1) != 0;
}

/* The steps from a position to the next stop, or some number above `limit` if there are more. The
 * walls around the grid end every scan. */
FORCE_INLINE uint32_t lane_scan(const uint8_t *bits, uint32_t position, uint32_t limit) {
    uint32_t steps = 1;
    uint64_t window = lane_window(bits, position + 1);
    while (window == 0) {
        steps += LANE_WINDOW;
        if (steps > limit) {
            return steps;
        }
        window = lane_window(bits, position + steps);
    }
    return steps + lowest_bit(window);
}

#endif
