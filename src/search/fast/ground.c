#include "search/fast/ground.h"

#include "base/array.h"

enum {
    MANY_LINKS = 1024,
    LINKS_PER_CELL = 16 /* Looking at so many links takes as long as expanding a cell. */
};

/* For a short way among many links, it is quicker to search blindly than to study them. */
static bool is_too_short_to_estimate(const search_task *task) {
    const size_t links = task->grid->links.count;
    return links > MANY_LINKS &&
           (uint64_t)squared_distance(task->starts.points[0], task->goals.points[0]) * 4 *
                   LINKS_PER_CELL <
               links;
}

static ground_shape shape_for(const search_task *task, astar_heuristic heuristic) {
    const astar_neighbours neighbours = task->options->neighbours;
    const bool has_only_points =
        task->goals.count <= MAX_BOXES && (task->features & HAS_LINKS) == 0;
    if (heuristic == ASTAR_HEURISTIC_HEXAGONAL && has_only_points) {
        return BY_HEXAGONS;
    }
    if (heuristic == ASTAR_HEURISTIC_EUCLIDEAN && neighbours == ASTAR_NEIGHBOURS_16 &&
        has_only_points) {
        return BY_KNIGHTS;
    }
    const bool is_tight = heuristic == (neighbours == ASTAR_NEIGHBOURS_4 ? ASTAR_HEURISTIC_MANHATTAN
                                                                         : ASTAR_HEURISTIC_OCTILE);
    return heuristic == ASTAR_HEURISTIC_ZERO || is_tight ? BY_STEPS : BY_TEXTBOOK;
}

static void set_estimate(fast_ground *ground, const search_task *task, pricing prices) {
    cost_estimate *const estimate = &ground->estimate;
    const astar_heuristic heuristic =
        is_too_short_to_estimate(task) ? ASTAR_HEURISTIC_ZERO : task->heuristic;
    estimate->goals = task->boxes;
    estimate->goal_count = task->box_count;
    astar_distance_rule_set(&estimate->rule, &ground->moves.rules, heuristic);
    astar_portals_find(estimate, &ground->moves.rules);
    ground->target_count = 0;
    for (size_t i = 0; i < task->box_count; i++) {
        ground->targets[ground->target_count++] = (portal){task->boxes[i], 0};
    }
    for (size_t i = 0; i < estimate->portals.useful_count; i++) {
        const portal each = estimate->portals.useful[i];
        ground->targets[ground->target_count++] =
            (portal){each.entrance, floor(each.to_goal) * ground->g_per_length};
    }
    const double price = heuristic != ASTAR_HEURISTIC_ZERO ? estimate->rule.price : 0;
    double *const costs[] = {&ground->across, &ground->down, &ground->diagonal, &ground->knight};
    const uint32_t moves[] = {EAST, SOUTH, SOUTH_EAST, EAST_SOUTH_EAST};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        const uint64_t length = ground->lengths[moves[i]];
        *costs[i] = price * (prices.real ? real_of(length) : (double)length);
    }
    ground->diagonal =
        task->options->neighbours == ASTAR_NEIGHBOURS_4 && !grid_is_hexagonal(task->grid)
            ? ground->across + ground->down
            : ground->diagonal;
    ground->shape = shape_for(task, heuristic);
    ground->weight = task->weight;
}

bool astar_fast_ground_set(fast_ground *ground, const search_task *task, pricing *prices) {
    const astar_grid *const grid = ground->grid = task->grid;
    const double *const lengths = grid->ground->shortest.of;
    /* Steps are scaled so that the longer side of a cell is as long as on flat squares. */
    const double scale = STRAIGHT_COST / MAX(lengths[EAST], lengths[SOUTH]);
    ground->counts_steps = task->options->algorithm == ASTAR_ALGORITHM_BFS;
    ground->g_per_length = prices->real ? scale / STRAIGHT_COST : scale;
    for (uint32_t move = 0; move < MOVE_COUNT; move++) {
        const double length = ground->counts_steps
                                  ? STRAIGHT_COST
                                  : MIN(lengths[move] * ground->g_per_length, 0x1p40);
        ground->lengths[move] = prices->real ? bits_of(length) : (uint64_t)llround(length);
    }
    ground->moves.rules = move_rules_for(grid, task->options->neighbours,
                                         task->options->cut_corners, *prices, task->avoided);
    ground->world = astar_stack_moves(&ground->moves);
    set_estimate(ground, task, *prices);
    prices->lengths = ground->lengths;
    prices->unit /= scale;
    return ARRAY_RESERVE(task->memory, ground->edges, ground->edge_capacity,
                         ground->world.max_edges);
}
