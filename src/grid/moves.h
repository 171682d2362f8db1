/* Directions, and which of them a path may take from a cell. */
#ifndef GRID_MOVES_H
#define GRID_MOVES_H

#include "astar/grid.h"

/* Opposites differ in the lowest bit. The order also breaks ties: a search tries the later
 * direction first, and a canonical path takes the later direction first. */
typedef enum direction {
    NORTH,
    SOUTH,
    EAST,
    WEST,
    NORTH_EAST,
    SOUTH_WEST,
    NORTH_WEST,
    SOUTH_EAST,
    NO_DIRECTION /* how a search arrives at its start */
} direction;

enum {
    STRAIGHT_COUNT = 4,
    DIRECTION_COUNT = 8
};

/* One bit for each direction. A cell's "surroundings" are the set of its free neighbours. */
typedef uint32_t direction_set;

#define STRAIGHT_MOVES 0xFU

static const int32_t STEP_X[DIRECTION_COUNT] = {0, 0, 1, -1, 1, -1, -1, 1};
static const int32_t STEP_Y[DIRECTION_COUNT] = {-1, 1, 0, 0, -1, 1, -1, 1};

/* The two straight directions at a direction's sides: across a straight one, along a diagonal. */
static const direction SIDES[DIRECTION_COUNT][2] = {{EAST, WEST},   {EAST, WEST},  {NORTH, SOUTH},
                                                    {NORTH, SOUTH}, {NORTH, EAST}, {SOUTH, WEST},
                                                    {NORTH, WEST},  {SOUTH, EAST}};

/* Lengths are integers, so ties are exact and every platform agrees. This ratio is the square root
 * of 2 to 15 digits, and the longest path at the highest cost still fits in 62 bits. */
#define STRAIGHT_COST UINT64_C(15994428)
#define DIAGONAL_COST UINT64_C(22619537)
#define INFINITE_COST UINT64_MAX

static inline direction opposite(direction way) {
    return (direction)(way ^ 1U);
}

static inline bool is_diagonal(direction way) {
    return way >= NORTH_EAST;
}

static inline direction_set only(direction way) {
    return 1U << way;
}

static inline bool includes(direction_set set, direction way) {
    return (set >> way & 1U) != 0;
}

/* The direction whose step has the signs of dx and dy. */
static inline direction direction_toward(int32_t dx, int32_t dy) {
    static const direction by_sign[3][3] = {{NORTH_WEST, NORTH, NORTH_EAST},
                                            {WEST, NO_DIRECTION, EAST},
                                            {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    return by_sign[1 + (dy > 0) - (dy < 0)][1 + (dx > 0) - (dx < 0)];
}

static inline astar_point point_after(astar_point point, direction way, int32_t steps) {
    return (astar_point){point.x + STEP_X[way] * steps, point.y + STEP_Y[way] * steps};
}

static inline bool same_point(astar_point a, astar_point b) {
    return a.x == b.x && a.y == b.y;
}

static inline int64_t squared_distance(astar_point a, astar_point b) {
    const int64_t dx = a.x - b.x;
    const int64_t dy = a.y - b.y;
    return dx * dx + dy * dy;
}

static inline bool corner_is_passable(astar_cut_corners rule, bool side_free, bool other_free) {
    return rule == ASTAR_CUT_ALWAYS ||
           (rule == ASTAR_CUT_ONE ? side_free || other_free : side_free && other_free);
}

/* The steps that a rule allows among a cell's free neighbours. */
static inline direction_set legal_moves(astar_neighbours neighbours, astar_cut_corners rule,
                                        direction_set surroundings) {
    direction_set legal = STRAIGHT_MOVES;
    for (direction way = NORTH_EAST; neighbours != ASTAR_NEIGHBOURS_4 && way < NO_DIRECTION;
         way++) {
        const bool is_passable = corner_is_passable(rule, includes(surroundings, SIDES[way][0]),
                                                    includes(surroundings, SIDES[way][1]));
        legal |= is_passable ? only(way) : 0;
    }
    return legal & surroundings;
}

static inline bool move_rule_is_valid(astar_neighbours neighbours, astar_cut_corners rule) {
    return (neighbours == ASTAR_NEIGHBOURS_4 || neighbours == ASTAR_NEIGHBOURS_8 ||
            neighbours == ASTAR_NEIGHBOURS_16 || neighbours == ASTAR_NEIGHBOURS_ANY) &&
           (uint32_t)rule <= ASTAR_CUT_ALWAYS;
}

/* The moves that a canonical path may make on open ground, after a move in this direction. */
static inline direction_set natural_moves(astar_neighbours neighbours, direction arrival) {
    const bool fans_out = arrival >= (neighbours == ASTAR_NEIGHBOURS_8 ? NORTH_EAST : EAST);
    return only(arrival) | (fans_out ? only(SIDES[arrival][0]) | only(SIDES[arrival][1]) : 0);
}

/* A move rule as data: the moves to try, by direction of arrival and by surroundings. The row for
 * NO_DIRECTION has every legal move. The others keep only the canonical ones: among equally short
 * paths, the one that takes its diagonal steps first (under 4 neighbours, its horizontal ones).
 * See Sturtevant and Rabin, "Canonical Orderings on Grids", IJCAI 2016. */
typedef struct move_table {
    astar_neighbours neighbours;
    astar_cut_corners cut_corners;
    uint8_t onward[DIRECTION_COUNT + 1][256];
    /* By arrival, and by the neighbours that cost what the cell does: the moves that an equally
     * cheap path makes needless. On terrain, cells of another cost count as walls for this. */
    uint8_t needless[DIRECTION_COUNT + 1][256];
} move_table;

static inline direction_set terrain_moves(const move_table *table, direction arrival,
                                          direction_set surroundings, direction_set differs) {
    return table->onward[NO_DIRECTION][surroundings] &
           ~(direction_set)table->needless[arrival][surroundings ^ differs];
}

/* Does nothing if the table is for this rule already. It starts as zeros. */
void astar_move_table_build(move_table *table, astar_neighbours neighbours,
                            astar_cut_corners cut_corners);

/* The straight directions in which, going that way, a wall at either side has just ended. */
static inline direction_set ways_past_opening(direction_set surroundings) {
    direction_set ways = 0;
    for (direction corner = NORTH_EAST; corner < NO_DIRECTION; corner++) {
        for (int32_t which = 0; which < 2 && !includes(surroundings, corner); which++) {
            if (includes(surroundings, SIDES[corner][which])) {
                ways |= only(opposite(SIDES[corner][1 - which]));
            }
        }
    }
    return ways;
}

#endif
