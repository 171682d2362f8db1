#include "textbook/headings.h"

void astar_compass_set(compass *directions, const astar_grid *grid, astar_neighbours neighbours) {
    const astar_hex layout = grid->ground->given.hex;
    *directions = (compass){.layout = layout};
    /* Of the cells 0,0 and 1,1, one is shifted on hexagons, and the other is not. */
    for (int32_t line = 0; line < 2; line++) {
        const astar_point cell = {line, line};
        const bool is_shifted = hex_is_shifted(layout, cell);
        for (uint32_t moves = moves_at(layout, neighbours, cell); moves != 0; moves &= moves - 1) {
            const double degrees = astar_move_degrees(grid, cell, lowest_bit(moves));
            uint32_t heading = 0;
            while (heading < directions->count && directions->degrees[heading] != degrees) {
                heading++;
            }
            directions->degrees[heading] = degrees;
            directions->count = MAX(directions->count, heading + 1);
            directions->of_move[is_shifted][lowest_bit(moves)] = (uint8_t)heading;
        }
    }
}

uint32_t astar_compass_round(const compass *directions, const double *yaw) {
    uint32_t nearest = ANY_HEADING;
    double least = HUGE_VAL;
    for (uint32_t heading = 0; yaw != NULL && heading < directions->count; heading++) {
        const double gap =
            fabs(remainder(*yaw * DEGREES_PER_RADIAN - directions->degrees[heading], 360));
        nearest = gap < least ? heading : nearest;
        least = MIN(least, gap);
    }
    return nearest;
}

/* A node is dominated if it costs no more to reach its cell in another heading, and then
 * to turn. */
static bool is_dominated(const heading_moves *moves, edge step) {
    const textbook_search *const search = moves->search;
    const node_id first = step.to >> moves->bits << moves->bits;
    const double g = search->nodes[step.from].g + step.cost;
    bool dominated = false;
    for (uint32_t other = 0; other < moves->directions.count; other++) {
        dominated |=
            textbook_has_reached(search, first + other) &
            (search->nodes[first + other].g + moves->turn_costs[step.to - first][other] <= g);
    }
    return dominated;
}

/* A path may end with a turn on the spot, into the heading that its goal asks for. */
static bool may_turn_into(const heading_moves *moves, node_id cell, uint32_t heading) {
    return heading == moves->goal_heading && task_is_goal(moves->task, cell);
}

static size_t list_forward(const void *context, node_id node, edge *edges) {
    const heading_moves *const moves = context;
    const node_id cell = node >> moves->bits;
    const uint32_t heading = node - (cell << moves->bits);
    const astar_point here = grid_point(moves->layer.rules->grid, cell);
    const size_t steps = list_inner(&moves->layer, cell, edges);
    size_t count = 0;
    for (size_t i = 0; i < steps; i++) {
        const edge step = edges[i];
        const uint32_t onward =
            step.move == LINK_MOVE ? heading : heading_of(&moves->directions, here, step.move);
        edges[count] = (edge){node, step.to << moves->bits | onward,
                              step.cost + moves->turn_costs[heading][onward], step.move};
        count += moves->search == NULL || !is_dominated(moves, edges[count]);
    }
    if (moves->goal_heading != ANY_HEADING && may_turn_into(moves, cell, moves->goal_heading)) {
        edges[count++] = (edge){node, cell << moves->bits | moves->goal_heading,
                                moves->turn_costs[heading][moves->goal_heading], LINK_MOVE};
    }
    return count;
}

/* Adds an edge to each heading of a cell. */
static size_t add_all_headings(const heading_moves *moves, edge step, uint32_t heading,
                               edge *edges) {
    for (uint32_t before = 0; before < moves->directions.count; before++) {
        edges[before] = (edge){step.from, step.to << moves->bits | before,
                               step.cost + moves->turn_costs[before][heading], step.move};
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
        const edge step = {node, steps[i].to, steps[i].cost, steps[i].move};
        if (step.move == LINK_MOVE) {
            edges[count++] = (edge){node, step.to << moves->bits | heading, step.cost, LINK_MOVE};
        } else if (heading_of(&moves->directions, grid_point(grid, step.to),
                              reverse_move(step.move)) == heading) {
            count += add_all_headings(moves, step, heading, edges + count);
        }
    }
    if (may_turn_into(moves, cell, heading)) {
        count += add_all_headings(moves, (edge){node, cell, 0, LINK_MOVE}, heading, edges + count);
    }
    return count;
}

graph astar_heading_graph(heading_moves *moves) {
    const move_rules *const rules = moves->layer.rules;
    const astar_options *const options = moves->task->options;
    compass *const directions = &moves->directions;
    astar_compass_set(directions, rules->grid, rules->neighbours);
    moves->bits = heading_bits(rules->neighbours, grid_is_hexagonal(rules->grid));
    moves->goal_heading = astar_compass_round(directions, options->goal_yaw);
    for (uint32_t from = 0; from < directions->count; from++) {
        for (uint32_t to = 0; to < directions->count; to++) {
            moves->turn_costs[from][to] = options->turn_cost / rules->prices.unit * STRAIGHT_COST *
                                          turn_between(directions, from, to);
        }
    }
    /* `list_backward` keeps the inner graph's edges in the second half of the array. */
    return (graph){moves->layer.inner.node_count << moves->bits,
                   2 * (moves->layer.inner.max_edges + MOVE_COUNT),
                   rules->is_backward ? list_backward : list_forward, moves};
}
