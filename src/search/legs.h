/* The canonical way between two points on open ground: first the sweep, then the straight jump. */
#ifndef SEARCH_LEGS_H
#define SEARCH_LEGS_H

#include "base/compiler.h"
#include "grid/moves.h"

#include <stdlib.h>

typedef struct legs {
    direction sweep_way;
    direction jump_way;
    int32_t sweep_steps;
    int32_t jump_steps;
} legs;

static inline legs legs_between(astar_neighbours neighbours, astar_point from, astar_point to) {
    const int32_t dx = to.x - from.x;
    const int32_t dy = to.y - from.y;
    if (neighbours == ASTAR_NEIGHBOURS_4) {
        return (legs){dx > 0 ? EAST : WEST, dy > 0 ? SOUTH : NORTH, abs(dx), abs(dy)};
    }
    const direction across = dx > 0 ? EAST : WEST;
    const direction down = dy > 0 ? SOUTH : NORTH;
    return (legs){direction_toward(dx, dy), abs(dx) > abs(dy) ? across : down,
                  MIN(abs(dx), abs(dy)), abs(abs(dx) - abs(dy))};
}

#endif
