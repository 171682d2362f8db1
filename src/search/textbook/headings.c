#include "search/textbook/headings.h"

void astar_compass_set(compass *directions, const astar_grid *grid, astar_neighbours neighbours) {
    const astar_hex layout = grid->ground->given.hex;
    *directions = (compass){.layout = layout, .angles = grid->ground->angles};
    /* Of the cells 0,0 and 1,1, one is shifted on hexagons, and the other is not. */
    for (int32_t line = 0; line < 2; line++) {
        const astar_point cell = {line, line};
        const bool is_shifted = hex_is_shifted(layout, cell);
        for (uint32_t moves = moves_at(layout, neighbours, cell); moves != 0; moves &= moves - 1) {
            const double degrees = astar_move_degrees(
                grid, (astar_point){cell.x, MIN(cell.y, grid->height - (layout == ASTAR_HEX_NONE))},
                lowest_bit(moves));
            uint32_t heading = layout == ASTAR_HEX_NONE ? lowest_bit(moves) : 0;
            while (layout != ASTAR_HEX_NONE && heading < directions->count &&
                   directions->degrees[heading] != degrees) {
                heading++;
            }
            directions->degrees[heading] = degrees;
            directions->count = MAX(directions->count, heading + 1);
            directions->of_move[is_shifted][lowest_bit(moves)] = (uint8_t)heading;
        }
    }
}

uint32_t astar_compass_round(const compass *directions, int32_t row, const double *yaw) {
    uint32_t nearest = ANY_HEADING;
    double least = HUGE_VAL;
    for (uint32_t heading = 0; yaw != NULL && heading < directions->count; heading++) {
        const double gap = fabs(
            remainder(*yaw * DEGREES_PER_RADIAN - degrees_in_row(directions, row)[heading], 360));
        nearest = gap < least ? heading : nearest;
        least = MIN(least, gap);
    }
    return nearest;
}

static double turn_cost(const heading_moves *moves, int32_t row, uint32_t from, uint32_t to) {
    return moves->right_angle_cost * turn_between(&moves->directions, row, from, to) +
           (from != to ? moves->any_turn_cost : 0);
}

/* The cost of each turn in a cell from or into one heading. `room` holds them if the table does
 * not. */
static const double *turn_costs_at(const heading_moves *moves, node_id cell, uint32_t heading,
                                   double room[MOVE_COUNT]) {
    if (moves->directions.angles == NULL) {
        return moves->turn_costs[heading];
    }
    const int32_t row = grid_point(moves->task->grid, cell).y;
    for (uint32_t other = 0; other < moves->directions.count; other++) {
        room[other] = turn_cost(moves, row, heading, other);
    }
    return room;
}

/* A node is dominated if it costs no more to reach its cell in another heading, and then to turn.
 */
static bool is_dominated(const heading_moves *moves, node_id node, edge step) {
    const textbook_search *const search = moves->search;
    const node_id first = step.to >> moves->bits << moves->bits;
    const double g = search->nodes[node].g + step.cost;
    double room[MOVE_COUNT];
    const double *const turn_costs =
        turn_costs_at(moves, step.to >> moves->bits, step.to - first, room);
    bool dominated = false;
    for (uint32_t other = 0; other < moves->directions.count; other++) {
        dominated |= textbook_has_reached(search, first + other) &
                     (search->nodes[first + other].g + turn_costs[other] <= g);
    }
    return dominated;
}

/* A path may end with a turn on the spot, into the heading that its goal asks for. */
static uint32_t last_heading(const heading_moves *moves, node_id cell) {
    return task_is_goal(moves->task, cell) ? goal_heading_at(moves, cell) : ANY_HEADING;
}

static size_t list_forward(const void *context, node_id node, edge *edges) {
    const heading_moves *const moves = context;
    const node_id cell = node >> moves->bits;
    const uint32_t heading = node - (cell << moves->bits);
    const astar_point here = grid_point(moves->layer.rules->grid, cell);
    const size_t steps = list_inner(&moves->layer, cell, edges);
    double room[MOVE_COUNT];
    const double *const turn_costs = turn_costs_at(moves, cell, heading, room);
    size_t count = 0;
    for (size_t i = 0; i < steps; i++) {
        const edge step = edges[i];
        const uint32_t onward =
            step.move == LINK_MOVE ? heading : heading_of(&moves->directions, here, step.move);
        edges[count] =
            (edge){step.to << moves->bits | onward, step.move, step.cost + turn_costs[onward]};
        count += moves->search == NULL || !is_dominated(moves, node, edges[count]);
    }
    const uint32_t last = last_heading(moves, cell);
    if (last != ANY_HEADING) {
        edges[count++] = (edge){cell << moves->bits | last, LINK_MOVE, turn_costs[last]};
    }
    return count;
}

/* Adds an edge to each heading of a cell. */
static size_t add_all_headings(const heading_moves *moves, edge step, uint32_t heading,
                               edge *edges) {
    double room[MOVE_COUNT];
    const double *const turn_costs = turn_costs_at(moves, step.to, heading, room);
    for (uint32_t before = 0; before < moves->directions.count; before++) {
        edges[before] =
            (edge){step.to << moves->bits | before, step.move, step.cost + turn_costs[before]};
    }
    return moves->directions.count;
}

/* Only a step in this heading can have led here, but it may have followed any heading. */
static size_t list_backward(const void *context, node_id node, edge *edges) {
    const heading_moves *const moves = context;
    const astar_grid *const grid = moves->layer.rules->grid;
    const node_id cell = node >> moves->bits;
    const uint32_t heading = node - (cell << moves->bits);
    edge *const steps = edges + moves->layer.inner.max_edges + (size_t)2 * MOVE_COUNT;
    const size_t step_count = list_inner(&moves->layer, cell, steps);
    size_t count = 0;
    for (size_t i = 0; i < step_count; i++) {
        const edge step = steps[i];
        if (step.move == LINK_MOVE) {
            edges[count++] = (edge){step.to << moves->bits | heading, LINK_MOVE, step.cost};
        } else if (heading_of(&moves->directions, grid_point(grid, step.to),
                              reverse_move(step.move)) == heading) {
            count += add_all_headings(moves, step, heading, edges + count);
        }
    }
    if (last_heading(moves, cell) == heading) {
        count += add_all_headings(moves, (edge){cell, LINK_MOVE, 0}, heading, edges + count);
    }
    return count;
}

graph astar_heading_graph(heading_moves *moves) {
    const move_rules *const rules = moves->layer.rules;
    const astar_options *const options = moves->task->options;
    compass *const directions = &moves->directions;
    astar_compass_set(directions, rules->grid, rules->neighbours);
    moves->bits = heading_bits(rules->neighbours, grid_is_hexagonal(rules->grid));
    moves->right_angle_cost = options->turn_cost / rules->prices.unit * STRAIGHT_COST;
    moves->any_turn_cost = options->fewest_turns ? lowest_price(rules->prices, rules->grid) *
                                                       rules->grid->ground->lowest_factor *
                                                       shortest_move(rules->grid->ground) * 1e-8
                                                 : 0;
    for (uint32_t from = 0; from < directions->count; from++) {
        for (uint32_t to = 0; to < directions->count; to++) {
            moves->turn_costs[from][to] = turn_cost(moves, 0, from, to);
        }
    }
    /* `list_backward` keeps the inner graph's edges in the second half of the array. */
    return (graph){moves->layer.inner.node_count << moves->bits,
                   2 * (moves->layer.inner.max_edges + MOVE_COUNT),
                   rules->is_backward ? list_backward : list_forward, moves};
}
