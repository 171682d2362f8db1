/* The moves, the cost and the length of a path with any kind of move. */
#include "textbook/grid_search.h"

bool astar_path_measure_moves(path *found, const search_task *task, const uint8_t *arrivals) {
    const astar_grid *const grid = task->grid;
    const astar_options *const options = task->options;
    compass directions = {0};
    if (!ARRAY_RESERVE(task->memory, found->steps, found->step_capacity, found->count)) {
        return false;
    }
    if (options->turn_cost > 0) {
        astar_compass_set(&directions, grid, options->neighbours);
    }
    uint32_t heading = astar_compass_round(&directions, found->points[0].y, options->start_yaw);
    double right_angles = 0;
    double length = 0;
    found->cost = 0;
    found->has_steps = true;
    for (size_t i = 1; i < found->count; i++) {
        const astar_point from = found->points[i - 1];
        edge edges[MAX_EDGES_BETWEEN];
        const size_t count =
            astar_edges_between(grid, options, task->avoided, from, found->points[i], edges);
        edge step = {.cost = HUGE_VAL, .move = LINK_MOVE};
        for (const edge *each = edges; each < edges + count; each++) {
            const bool fits = arrivals == NULL || each->move == LINK_MOVE ||
                              heading_of(&directions, from, each->move) == arrivals[i];
            step = fits && each->cost < step.cost ? *each : step;
        }
        found->cost += step.cost;
        found->steps[i] = (path_step){.is_link = find_link(&grid->links, step.from, step.to) != 0};
        if (step.move != LINK_MOVE) {
            found->steps[i].offset = (astar_point){MOVE_X[step.move], MOVE_Y[step.move]};
            length += lengths_in_row(grid->ground, from.y)[step.move];
            right_angles += turn_between(&directions, from.y, heading,
                                         heading_of(&directions, from, step.move));
            heading = heading_of(&directions, from, step.move);
        }
    }
    const int32_t last_row = found->points[found->count - 1].y;
    if (!task->is_cut_short) {
        right_angles += turn_between(&directions, last_row, heading,
                                     astar_compass_round(&directions, last_row, options->goal_yaw));
    }
    found->cost += right_angles * options->turn_cost;
    found->length = length / STRAIGHT_COST;
    return true;
}
