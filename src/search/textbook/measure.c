/* The moves, the cost and the length of a path with any kind of move. Turns are charged later. */
#include "search/textbook/grid_search.h"

/* Whether a step from a cell is just what its offset says. */
static bool is_ordinary(const search_task *task, astar_point from) {
    const bool may_be_marked = (task->features & LOCAL_FEATURES) != 0;
    return (task->features & HAS_SLOPES) == 0 &&
           (task->marked != NULL ? !task_has_mark_at(task, grid_cell(task->grid, from))
                                 : !may_be_marked);
}

bool astar_path_finish(path *found, const search_task *task, const uint8_t *arrivals) {
    if (task->features == 0) {
        return astar_path_complete(found, task);
    }
    return (task->options->algorithm != ASTAR_ALGORITHM_JPS || astar_path_fill(found, task)) &&
           astar_path_measure_moves(found, task, move_rules_of(task), arrivals);
}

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
    double cost = 0;
    found->steps[0] = (astar_arrival){0};
    rules.prices = terrain_pricing(grid, task->options->step_cost, false);
    const double per_length = rules.prices.unit / STRAIGHT_COST;
    for (size_t i = 1; i < found->count; i++) {
        const astar_point from = found->points[i - 1];
        const astar_point to = found->points[i];
        const astar_point offset = {to.x - from.x, to.y - from.y};
        if (abs(offset.x) <= 1 && abs(offset.y) <= 1 && is_ordinary(task, from)) {
            const double step =
                lengths_in_row(grid->ground, from.y)[direction_toward(offset.x, offset.y)];
            const double price = price_between(rules.prices, rules.costs, grid_cell(grid, from),
                                               grid_cell(grid, to));
            found->steps[i] = (astar_arrival){.offset = offset, .cost = step * price * per_length};
            cost += found->steps[i].cost;
            length += step;
            continue;
        }
        edge edges[MAX_EDGES_BETWEEN];
        const size_t count = astar_edges_between(rules, from, found->points[i], edges);
        edge step = {.move = LINK_MOVE, .cost = HUGE_VAL};
        for (const edge *each = edges; each < edges + count; each++) {
            const bool fits = arrivals == NULL || each->move == LINK_MOVE ||
                              heading_of(&directions, from, each->move) == arrivals[i];
            step = fits && each->cost < step.cost ? *each : step;
        }
        cost += step.cost;
        found->steps[i] = (astar_arrival){
            .cost = step.cost,
            .is_link = find_link(&grid->links, grid_cell(grid, from), step.to) != 0};
        if (step.move != LINK_MOVE) {
            found->steps[i].offset = (astar_point){MOVE_X[step.move], MOVE_Y[step.move]};
            length += lengths_in_row(grid->ground, from.y)[step.move];
        }
    }
    found->cost = cost;
    found->length = length / STRAIGHT_COST;
    return true;
}
