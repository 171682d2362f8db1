#include "grid/bitboards.h"

#include "grid/grid.h"

#define LOW_BIT_OF_EACH_BYTE UINT64_C(0x0101010101010101)

/* What decides the bits of one plane. */
typedef struct block_source {
    const uint8_t *bytes;
    const uint8_t *surroundings;
    const uint8_t *differs; /* NULL if scans ignore changes of cost */
    const uint8_t *stops;   /* NULL if the table is empty */
} block_source;

/* Returns a direction_set in one byte for each of eight cells. It has the four straight directions
 * if the cell's entry in `bytes` is not 0, and is empty otherwise. */
static uint64_t stops_where_set(const uint8_t *bytes) {
    const uint64_t word = load_word(bytes);
    const uint64_t low_seven = LOW_BIT_OF_EACH_BYTE * 0x7F;
    return (((((word & low_seven) + low_seven) | word) >> 7) & LOW_BIT_OF_EACH_BYTE) *
           STRAIGHT_MOVES;
}

/* The directions in which scans stop, as one byte for each of eight cells in a row. */
FORCE_INLINE uint64_t stops_at_eight(const block_source *from, size_t first) {
    uint64_t eight_cells = ~stops_where_set(from->bytes + first);
    if (from->differs != NULL) {
        eight_cells |= stops_where_set(from->differs + first);
    }
    /* The table has nothing to add if every neighbour is free, or if every cell is a stop already.
     */
    const uint8_t *const surroundings = from->surroundings + first;
    if (from->stops != NULL && eight_cells != UINT64_MAX && load_word(surroundings) != UINT64_MAX) {
        UNROLL(8)
        for (uint32_t column = 0; column < 8; column++) {
            eight_cells |= (uint64_t)from->stops[surroundings[column]] << column * 8;
        }
    }
    return eight_cells;
}

/* Moves the bit for `way` to the bottom of each of eight bytes, and clears the others. */
static uint64_t bits_for(uint64_t eight_cells, direction way) {
    return eight_cells >> way & LOW_BIT_OF_EACH_BYTE;
}

/* Fills the bitboards for a block of 8x8 cells, which takes eight whole bytes of each. */
FORCE_INLINE void build_block(const bitboards *built, uint8_t *bits, const block_source *from,
                              astar_point corner) {
    const board_positions at = board_positions_of(built, corner);
    const size_t row_bytes = built->layout[EAST].per_y / 8;
    const size_t column_bytes = built->layout[SOUTH].per_x / 8;
    uint64_t southward = 0;
    uint64_t northward = 0;
    UNROLL(8)
    for (size_t row = 0; row < 8; row++) {
        /* A cell's position in the eastward bitboard is also its place in the grid's arrays. */
        const uint64_t eight_cells = stops_at_eight(from, at.at[EAST] + row * row_bytes * 8);
        /* A multiplication gathers the eight bits in the top byte, in order or reversed. */
        bits[at.at[EAST] / 8 + row * row_bytes] =
            (uint8_t)(bits_for(eight_cells, EAST) * UINT64_C(0x0102040810204080) >> 56);
        bits[at.at[WEST] / 8 - row * row_bytes] =
            (uint8_t)(bits_for(eight_cells, WEST) * UINT64_C(0x8040201008040201) >> 56);
        southward |= bits_for(eight_cells, SOUTH) << row;
        northward |= bits_for(eight_cells, NORTH) << (7 - row);
    }
    for (size_t column = 0; column < 8; column++) {
        bits[at.at[SOUTH] / 8 + column * column_bytes] = (uint8_t)(southward >> column * 8);
        bits[at.at[NORTH] / 8 - column * column_bytes] = (uint8_t)(northward >> column * 8);
    }
}

static board_layout layout_of(uint32_t origin, uint32_t per_x, uint32_t per_y) {
    board_layout layout = {.origin = origin, .per_x = per_x, .per_y = per_y};
    for (direction way = NORTH; way < NO_DIRECTION; way++) {
        layout.per_step[way] = (uint32_t)STEP_X[way] * per_x + (uint32_t)STEP_Y[way] * per_y;
        layout.bytes_to_next_row[way] = (int32_t)(layout.per_step[way] - 1) / 8;
    }
    return layout;
}

bool astar_bitboards_allocate(bitboards *built, const astar_grid *grid) {
    const uint32_t across = grid->stride;
    const uint32_t down = grid->padded_height;
    const uint32_t area = across * down;
    built->layout[EAST] = layout_of(across + 1, 1, across);
    built->layout[WEST] = layout_of(2 * area - 1 - (across + 1), -1U, -across);
    built->layout[SOUTH] = layout_of(2 * area + down + 1, down, 1);
    built->layout[NORTH] = layout_of(4 * area - 1 - (down + 1), -down, -1U);
    built->plane_bytes = (size_t)area / 8 * STRAIGHT_COUNT + sizeof(uint64_t);
    built->bits = memory_zeroed(&grid->memory, PLANE_COUNT, built->plane_bytes);
    astar_memory_expect_dense(&grid->memory, built->bits, PLANE_COUNT * built->plane_bytes);
    return built->bits != NULL;
}

/* Blocks begin at the border, one cell before the map. */
void astar_bitboards_write(bitboards *written, const astar_grid *grid, const board_stops *stops,
                           astar_rectangle area) {
    static const uint8_t no_stops[256] = {0};
    const bitboards layout = *written; /* a copy, which the stores of bytes cannot alias */
    for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
        const bool has_stops = memcmp(stops->at[plane], no_stops, sizeof no_stops) != 0;
        const block_source from = {grid->costs.bytes, grid->surroundings,
                                   plane == JUMP_PLANE && !grid->uniform ? grid->differs : NULL,
                                   has_stops ? stops->at[plane] : NULL};
        for (int32_t y = area.y / 8 * 8 - 1; y <= area.y + area.height; y += 8) {
            for (int32_t x = area.x / 8 * 8 - 1; x <= area.x + area.width; x += 8) {
                build_block(&layout, board_plane(&layout, plane), &from, (astar_point){x, y});
            }
        }
    }
}
