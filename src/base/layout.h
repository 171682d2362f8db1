/* How cells are laid out. Hexagons are stored as squares, with every other row or column shifted by
 * half a cell. */
#ifndef BASE_LAYOUT_H
#define BASE_LAYOUT_H

#include "astar/moves.h"
#include "astar/robot.h"

#include <math.h>
#include <stdlib.h>

/* Whether it is the rows that are shifted. */
static inline bool has_hex_rows(astar_hex hex) {
    return hex == ASTAR_HEX_ODD_R || hex == ASTAR_HEX_EVEN_R;
}

/* Whether a cell's row lies further right, or its column lower. No square is shifted. */
static inline bool hex_is_shifted(astar_hex hex, astar_point cell) {
    const bool is_odd = (has_hex_rows(hex) ? cell.y : cell.x) % 2 != 0;
    const bool shifts_odd = hex == ASTAR_HEX_ODD_R || hex == ASTAR_HEX_ODD_Q;
    return hex != ASTAR_HEX_NONE && is_odd == shifts_odd;
}

static inline int32_t nearest_copy(int32_t from, int32_t to, int32_t side, bool wraps) {
    const int32_t shift = to > from ? -side : side;
    return wraps && (2 * (to - from) > side || 2 * (from - to) > side) ? to + shift : to;
}

/* Where the shorter way from one cell to another would end, if the map went on beyond its edges. */
static inline astar_point cell_beyond_edges(astar_wrap wrap, int32_t width, int32_t height,
                                            astar_point from, astar_point to) {
    return (astar_point){nearest_copy(from.x, to.x, width, (wrap & ASTAR_WRAP_X) != 0),
                         nearest_copy(from.y, to.y, height, (wrap & ASTAR_WRAP_Y) != 0)};
}

static inline astar_point end_beyond_edges(const astar_grid *grid, astar_point from,
                                           astar_point to) {
    return cell_beyond_edges(astar_grid_moves(grid)->wrap, astar_grid_width(grid),
                             astar_grid_height(grid), from, to);
}

/* A cell's place, in half cells. */
static inline astar_point doubled_place(astar_hex hex, astar_point cell) {
    const bool shift = hex_is_shifted(hex, cell);
    return (astar_point){2 * cell.x + (shift && has_hex_rows(hex)),
                         2 * cell.y + (shift && !has_hex_rows(hex))};
}

static inline bool cells_touch(astar_hex hex, astar_point from, astar_point to) {
    const astar_point first = doubled_place(hex, from);
    const astar_point second = doubled_place(hex, to);
    return abs(second.x - first.x) <= 2 && abs(second.y - first.y) <= 2;
}

/* Whether any rule has a step between two cells. A knight's move needs 16 neighbours. */
static inline bool is_within_a_move(const astar_grid *grid, astar_point from, astar_point to) {
    const astar_hex hex = astar_grid_moves(grid)->hex;
    const astar_point end = end_beyond_edges(grid, from, to);
    return cells_touch(hex, from, end) ||
           (hex == ASTAR_HEX_NONE && abs((end.x - from.x) * (end.y - from.y)) == 2);
}

/* For a raster that names no coordinate system. Only degrees are this small and within the globe,
 * or go exactly once round it. A raster that was given no real place has a corner at 0,0. */
static inline bool seems_in_degrees(astar_transform transform, double columns, double rows) {
    const double bottom = transform.corner.y + rows * transform.down.y;
    const double width = hypot(transform.right.x, transform.right.y);
    const bool spans_globe = fabs(columns * width - 360) < width / 2 && fabs(bottom) <= 91 &&
                             bottom * transform.corner.y < 0;
    return (width < 0.01 || spans_globe) && fabs(transform.corner.x) <= 360 &&
           fabs(transform.corner.y) <= 91 &&
           (transform.corner.x != 0 || (fabs(bottom) > 1e-9 && transform.corner.y != 0));
}

static inline bool grid_has_barriers(const astar_grid *grid) {
    size_t count = 0;
    const astar_link *const links = astar_grid_links(grid, &count);
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        any |= links[i].cost == ASTAR_WALL;
    }
    return any;
}

#endif
