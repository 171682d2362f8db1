/* Hexagons are stored as squares, with every other row or column shifted by half a cell. */
#ifndef GRID_HEX_H
#define GRID_HEX_H

#include "astar/moves.h"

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

#endif
