/* A point in 32 bits, with y in the upper half. */
#ifndef CORE_PACKED_POINT_H
#define CORE_PACKED_POINT_H

#include "base/compiler.h"
#include "grid/moves.h"

typedef uint32_t packed_point;

FORCE_INLINE packed_point pack_point(astar_point point) {
    return (uint32_t)point.y << 16 | (uint32_t)point.x;
}

FORCE_INLINE astar_point unpack_point(packed_point packed) {
    return (astar_point){(int32_t)(packed & 0xFFFFU), (int32_t)(packed >> 16)};
}

FORCE_INLINE packed_point packed_after(packed_point from, direction way, int32_t steps) {
    enum {
        ROW = 1 << 16
    };
    static const int32_t step[DIRECTION_COUNT] = {-ROW,    ROW,     1,        -1,
                                                  1 - ROW, ROW - 1, -ROW - 1, ROW + 1};
    return from + (packed_point)step[way] * (packed_point)steps;
}

#endif
