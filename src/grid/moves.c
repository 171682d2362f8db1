#include "grid/moves.h"

/* The diagonal between two straight directions at right angles. */
static direction between(direction a, direction b) {
    return direction_toward(STEP_X[a] + STEP_X[b], STEP_Y[a] + STEP_Y[b]);
}

/* The moves to one side that a canonical path may need: `turn`, unless `bypass` is free. A free
 * bypass lets the previous cell get there as cheaply without coming through this one. */
typedef struct forced_turn {
    direction bypass;
    direction_set turn;
} forced_turn;

static forced_turn turn_toward(const move_table *rule, direction arrival, int32_t which_side) {
    const direction side = SIDES[arrival][which_side];
    const bool cuts =
        rule->neighbours == ASTAR_NEIGHBOURS_8 && rule->cut_corners != ASTAR_CUT_NEVER;
    if (is_diagonal(arrival)) {
        const direction behind = opposite(SIDES[arrival][1 - which_side]);
        return (forced_turn){behind, cuts ? only(between(side, behind)) : 0};
    }
    const direction_set ahead = only(between(arrival, side));
    return cuts ? (forced_turn){side, ahead}
                : (forced_turn){between(opposite(arrival), side), only(side) | ahead};
}

void astar_move_table_build(move_table *table, astar_neighbours neighbours,
                            astar_cut_corners cut_corners) {
    if (table->neighbours == neighbours && table->cut_corners == cut_corners) {
        return;
    }
    table->neighbours = neighbours;
    table->cut_corners = cut_corners;
    uint8_t *const legal = table->onward[NO_DIRECTION];
    for (direction_set surroundings = 0; surroundings < 256; surroundings++) {
        legal[surroundings] = (uint8_t)legal_moves(neighbours, cut_corners, surroundings);
        table->needless[NO_DIRECTION][surroundings] = 0;
    }
    for (direction arrival = NORTH; arrival < NO_DIRECTION; arrival++) {
        const direction_set natural = natural_moves(neighbours, arrival);
        const forced_turn left = turn_toward(table, arrival, 0);
        const forced_turn right = turn_toward(table, arrival, 1);
        for (direction_set surroundings = 0; surroundings < 256; surroundings++) {
            const direction_set forced = (includes(surroundings, left.bypass) ? 0 : left.turn) |
                                         (includes(surroundings, right.bypass) ? 0 : right.turn);
            table->onward[arrival][surroundings] =
                (uint8_t)(legal[surroundings] & (natural | forced));
            const bool came_over_like_ground = includes(legal[surroundings], opposite(arrival));
            table->needless[arrival][surroundings] =
                (uint8_t)(came_over_like_ground ? legal[surroundings] & ~(natural | forced) : 0);
        }
    }
}
