/* A price on turning. A node is then a cell together with the heading in which it was entered. */
#ifndef TEXTBOOK_HEADINGS_H
#define TEXTBOOK_HEADINGS_H

#include "search/textbook/moves.h"

enum {
    ANY_HEADING = MOVE_COUNT
};

/* The directions of a grid's moves under one move rule. */
typedef struct compass {
    uint32_t count;
    double degrees[MOVE_COUNT];
    /* Each move's heading, from a plain cell and from a shifted hexagon. */
    uint8_t of_move[2][MOVE_COUNT];
    astar_hex layout;
    const move_lengths *angles; /* Unless this is NULL, each row has its own `degrees`. */
} compass;

void astar_compass_set(compass *directions, const astar_grid *grid, astar_neighbours neighbours);

/* The heading that is nearest to a yaw, or ANY_HEADING if that is NULL. */
uint32_t astar_compass_round(const compass *directions, int32_t row, const double *yaw);

static inline const double *degrees_in_row(const compass *directions, int32_t row) {
    return directions->angles != NULL ? directions->angles[row].of : directions->degrees;
}

static inline uint32_t heading_of(const compass *directions, astar_point from, uint32_t move) {
    return directions->of_move[hex_is_shifted(directions->layout, from)][move];
}

/* The turn from one heading to another on the ground, in right angles. */
static inline double turn_between(const compass *directions, int32_t row, uint32_t from,
                                  uint32_t to) {
    if (from == ANY_HEADING || to == ANY_HEADING) {
        return 0;
    }
    const double degrees =
        fabs(degrees_in_row(directions, row)[from] - degrees_in_row(directions, row)[to]);
    return MIN(degrees, 360 - degrees) / 90;
}

/* Node n stands for the cell n >> bits, and has its heading in the bits below. */
typedef struct heading_moves {
    move_layer layer;
    compass directions;
    uint32_t bits;
    double right_angle_cost;
    double any_turn_cost; /* It is tiny, and only settles ties in favour of the fewest turns. */
    double turn_costs[MOVE_COUNT][MOVE_COUNT]; /* They hold where all rows have the same angles. */
    const search_task *task;
    const textbook_search *search; /* Unless this is NULL, dominated nodes are left out. */
} heading_moves;

/* The heading that a path must have at a goal, or ANY_HEADING. */
static inline uint32_t goal_heading_at(const heading_moves *moves, node_id cell) {
    const double *const yaw = moves->bits > 0 ? moves->task->yaws[1] : NULL;
    return yaw != NULL
               ? astar_compass_round(&moves->directions, grid_point(moves->task->grid, cell).y, yaw)
               : ANY_HEADING;
}

static inline uint32_t heading_bits(astar_neighbours neighbours, bool is_hexagonal) {
    return is_hexagonal ? 3 : highest_bit(neighbours);
}

/* The layer, the task and the search must be set. */
graph astar_heading_graph(heading_moves *moves);

#endif
