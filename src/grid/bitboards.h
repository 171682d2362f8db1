/* Bitboards let a search scan many cells at once. Each straight direction has one. It has a bit for
 * each cell, which is set where a scan must stop. The bits lie in the order of travel: east has the
 * grid's rows, south has its columns, and west and north have the same in reverse. So one function
 * scans in all four directions. */
#ifndef GRID_BITBOARDS_H
#define GRID_BITBOARDS_H

#include "base/compiler.h"
#include "grid/moves.h"

#include <stddef.h>

/* An unaligned load yields at least this many bits from any position. */
enum {
    BOARD_WINDOW = 56
};

/* A plane is a set of four bitboards. There are two, whose scans stop for different reasons. */
enum {
    PLANE_COUNT = 2
};

/* For each plane and each set of free neighbours, the directions in which scans stop at such a
 * cell. Scans always stop at walls too. */
typedef struct board_stops {
    uint8_t at[PLANE_COUNT][256];
} board_stops;

/* A cell's bit is at `origin + x * per_x + y * per_y`. Negative steps wrap around. */
typedef struct board_layout {
    uint32_t origin;
    uint32_t per_x;
    uint32_t per_y;
    uint32_t per_step[DIRECTION_COUNT];
    int32_t bytes_to_next_row[DIRECTION_COUNT]; /* for a diagonal with a part in this direction */
} board_layout;

typedef struct bitboards {
    uint8_t *bits;
    size_t plane_bytes;
    board_layout layout[STRAIGHT_COUNT];
} bitboards;

/* Returns false when out of memory. */
bool astar_bitboards_allocate(bitboards *built, const astar_grid *grid);

/* Writes the bits of an area, and of the cells around it. */
void astar_bitboards_write(bitboards *written, const astar_grid *grid, const board_stops *stops,
                           astar_rectangle area);

static inline uint8_t *board_plane(const bitboards *all, size_t plane) {
    return all->bits + plane * all->plane_bytes;
}

static inline uint32_t board_position(const bitboards *all, direction way, astar_point point) {
    const board_layout *const layout = &all->layout[way];
    return layout->origin + (uint32_t)point.x * layout->per_x + (uint32_t)point.y * layout->per_y;
}

/* A cell's position in each of the four bitboards. Finding them together saves work. */
typedef struct board_positions {
    uint32_t at[STRAIGHT_COUNT];
} board_positions;

FORCE_INLINE board_positions board_positions_of(const bitboards *all, astar_point point) {
    const board_layout *const layout = all->layout;
    const uint32_t in_rows = (uint32_t)point.y * layout[EAST].per_y + (uint32_t)point.x;
    const uint32_t in_columns = (uint32_t)point.x * layout[SOUTH].per_x + (uint32_t)point.y;
    return (board_positions){{[NORTH] = layout[NORTH].origin - in_columns,
                              [SOUTH] = layout[SOUTH].origin + in_columns,
                              [EAST] = layout[EAST].origin + in_rows,
                              [WEST] = layout[WEST].origin - in_rows}};
}

/* Reads the bits from a position on. The first one is the lowest of the result. */
FORCE_INLINE uint64_t board_window(const uint8_t *bits, uint32_t position) {
    return load_word(bits + position / 8) >> position % 8;
}

FORCE_INLINE bool board_bit(const uint8_t *bits, uint32_t position) {
    return (bits[position / 8] >> position % 8 & 1) != 0;
}

/* Counts the steps from a position to the next stop. It may return any number above `limit` if
 * there are more. The walls around the grid end every scan. */
FORCE_INLINE uint32_t board_scan(const uint8_t *bits, uint32_t position, uint32_t limit) {
    uint32_t steps = 1;
    uint64_t window = board_window(bits, position + 1);
    while (window == 0) {
        steps += BOARD_WINDOW;
        if (steps > limit) {
            return steps;
        }
        window = board_window(bits, position + steps);
    }
    return steps + lowest_bit(window);
}

#endif
