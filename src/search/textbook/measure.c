/* The moves, the cost and the length of a path with any kind of move. Turns are charged later. */
#include "search/textbook/grid_search.h"

bool astar_path_measure_moves(path *found, const search_task *task, move_rules rules,
                              const uint8_t *arrivals) {
    const astar_grid *const grid = task->grid;
    compass directions = {0};
    found->has_steps = true;
    if (!astar_path_reserve(found, task->memory, found->count)) {
        return false;
    }
    if (arrivals != NULL) {
        astar_compass_set(&directions, grid, rules.neighbours);
    }
    double length = 0;
    found->cost = 0;
    found->steps[0] = (astar_arrival){0};
    rules.prices = terrain_pricing(grid, task->options->step_cost, false);
    for (size_t i = 1; i < found->count; i++) {
        const astar_point from = found->points[i - 1];
        edge edges[MAX_EDGES_BETWEEN];
        const size_t count = astar_edges_between(rules, from, found->points[i], edges);
        edge step = {.move = LINK_MOVE, .cost = HUGE_VAL};
        for (const edge *each = edges; each < edges + count; each++) {
            const bool fits = arrivals == NULL || each->move == LINK_MOVE ||
                              heading_of(&directions, from, each->move) == arrivals[i];
            step = fits && each->cost < step.cost ? *each : step;
        }
        found->cost += step.cost;
        found->steps[i] = (astar_arrival){
            .cost = step.cost,
            .is_link = find_link(&grid->links, grid_cell(grid, from), step.to) != 0};
        if (step.move != LINK_MOVE) {
            found->steps[i].offset = (astar_point){MOVE_X[step.move], MOVE_Y[step.move]};
            length += lengths_in_row(grid->ground, from.y)[step.move];
        }
    }
    found->length = length / STRAIGHT_COST;
    return true;
}
