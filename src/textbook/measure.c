/* The cost and length of a path with any kind of move. */
#include "textbook/grid_search.h"

void astar_path_measure_moves(path *found, const astar_grid *grid, const astar_options *options,
                              bool is_whole) {
    compass directions = {0};
    if (options->turn_cost > 0) {
        astar_compass_set(&directions, grid, options->neighbours);
    }
    uint32_t heading = astar_compass_round(&directions, options->start_yaw);
    double right_angles = 0;
    double length = 0;
    found->cost = 0;
    for (size_t i = 1; i < found->count; i++) {
        const astar_point from = found->points[i - 1];
        const edge step = astar_edge_between(grid, options, from, found->points[i]);
        found->cost += step.cost;
        if (step.move != LINK_MOVE) {
            length += lengths_in_row(grid->ground, from.y)[step.move];
            right_angles +=
                turn_between(&directions, heading, heading_of(&directions, from, step.move));
            heading = heading_of(&directions, from, step.move);
        }
    }
    if (is_whole) {
        right_angles +=
            turn_between(&directions, heading, astar_compass_round(&directions, options->goal_yaw));
    }
    found->cost += right_angles * options->turn_cost;
    found->length = length / STRAIGHT_COST;
}
