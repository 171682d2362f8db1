/* The canonical way between two points on open ground, and the writing of its cells. */
#ifndef CORE_LEGS_H
#define CORE_LEGS_H

#include "base/compiler.h"
#include "grid/moves.h"

#include <stdlib.h>

/* The diagonal leg comes first, and then the straight one; under 4 neighbours, the horizontal and
 * then the vertical. Either may have no steps. */
typedef struct legs {
    direction first_way;
    direction second_way;
    int32_t first_steps;
    int32_t second_steps;
} legs;

FORCE_INLINE legs legs_between(astar_neighbours neighbours, astar_point from, astar_point to) {
    static const direction diagonals[2][2] = {{SOUTH_EAST, SOUTH_WEST}, {NORTH_EAST, NORTH_WEST}};
    static const direction straights[2][2] = {{SOUTH, NORTH}, {EAST, WEST}};
    const bool back[2] = {to.y < from.y, to.x < from.x};
    const int32_t across = abs(to.x - from.x);
    const int32_t down = abs(to.y - from.y);
    if (neighbours == ASTAR_NEIGHBOURS_4) {
        return (legs){straights[1][back[1]], straights[0][back[0]], across, down};
    }
    const bool wide = across > down;
    return (legs){diagonals[back[0]][back[1]], straights[wide][back[wide]], MIN(across, down),
                  abs(across - down)};
}

/* The length of the shortest path of 8 neighbours between two points, were there no walls. */
FORCE_INLINE uint64_t octile_cost(astar_point from, astar_point to) {
    const uint32_t across = (uint32_t)abs(from.x - to.x);
    const uint32_t down = (uint32_t)abs(from.y - to.y);
    return (across + down) * STRAIGHT_COST -
           MIN(across, down) * (2 * STRAIGHT_COST - DIAGONAL_COST);
}

/* Cells are written many at a time, so a path needs spare room after its end. */
enum {
    LONGEST_RUN = 8,
    SPARE_POINTS = 16
};

/* clang-format off */
#define RUN_TOWARD(x, y) {{x, y}, {2 * (x), 2 * (y)}, {3 * (x), 3 * (y)}, {4 * (x), 4 * (y)}, \
    {5 * (x), 5 * (y)}, {6 * (x), 6 * (y)}, {7 * (x), 7 * (y)}, {8 * (x), 8 * (y)}}
/* clang-format on */

static const astar_point RUN_OFFSETS[DIRECTION_COUNT][LONGEST_RUN] = {
    RUN_TOWARD(0, -1), RUN_TOWARD(0, 1),  RUN_TOWARD(1, 0),   RUN_TOWARD(-1, 0),
    RUN_TOWARD(1, -1), RUN_TOWARD(-1, 1), RUN_TOWARD(-1, -1), RUN_TOWARD(1, 1)};

/* These write the cells after `last`, which holds `from`, and return the new last one. They write
 * past the end. */

FORCE_INLINE astar_point *write_leg(astar_point *last, astar_point from, direction way,
                                    int32_t steps) {
    const astar_point two_steps = RUN_OFFSETS[way][1];
    quad pair;
    memcpy(&pair, RUN_OFFSETS[way], sizeof pair);
    pair = QUAD_SUM(pair, QUAD(from.x, from.y, from.x, from.y));
    const astar_point *const end = last + steps;
    astar_point *next = last + 1;
    do {
        for (size_t i = 0; i < SPARE_POINTS / 2; i++, next += 2) {
            memcpy(next, &pair, sizeof pair);
            pair = QUAD_SUM(pair, QUAD(two_steps.x, two_steps.y, two_steps.x, two_steps.y));
        }
    } while (next <= end);
    return last + steps;
}

FORCE_INLINE astar_point *write_legs(astar_point *last, astar_neighbours neighbours,
                                     astar_point from, astar_point to) {
    const legs way = legs_between(neighbours, from, to);
    return write_leg(write_leg(last, from, way.first_way, way.first_steps),
                     point_after(from, way.first_way, way.first_steps), way.second_way,
                     way.second_steps);
}

#endif
