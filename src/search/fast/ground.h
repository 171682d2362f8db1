/* What the fast search knows of ground that is not plain: the lengths of its steps, the graph that
 * it asks at marked cells, and an estimate that allows for joined edges and links. */
#ifndef FAST_GROUND_H
#define FAST_GROUND_H

#include "search/textbook/estimate.h"

/* The formula for the cost across open ground. */
typedef enum ground_shape {
    BY_STEPS,
    BY_KNIGHTS,
    BY_HEXAGONS,
    BY_TEXTBOOK
} ground_shape;

/* By the parity of a hexagon's line: the direction of each of its ways, and the ways to try after
 * each arrival among these surroundings. */
typedef struct hexagon_table {
    astar_hex layout;
    uint32_t line_shift; /* It brings a packed point's line down to the lowest bit. */
    direction ways[2][6];
    uint8_t onward[2][7][256];
} hexagon_table;

/* It starts as zeros. */
typedef struct fast_ground {
    const astar_grid *grid;
    uint64_t lengths[MOVE_COUNT]; /* See `pricing`. */
    double g_per_length; /* It turns the graph's costs into g, or into the number in a real g. */
    bool counts_steps;
    hexagon_table hexagons;
    move_stack moves;
    graph world;
    edge *edges;
    size_t edge_capacity;
    cost_estimate estimate;

    /* The estimate is the least, over these goals and portals, of the way there and the rest. */
    portal targets[MAX_BOXES + MAX_PORTALS];
    size_t target_count;
    ground_shape shape;
    double weight;
    double across; /* The cheapest step of each kind, in g. */
    double down;
    double diagonal;
    double knight;
} fast_ground;

/* Sets it up for a task, and gives the prices their lengths. False when out of memory. */
bool astar_fast_ground_set(fast_ground *ground, const search_task *task, pricing *prices);

FORCE_INLINE double cost_across(const fast_ground *ground, ground_shape shape, astar_point cell,
                                goal_box box) {
    if (shape == BY_HEXAGONS) {
        return hex_steps(ground->grid, cell, box.low) * ground->across;
    }
    if (shape == BY_TEXTBOOK) {
        return astar_distance_to(&ground->estimate.rule, cell, box) * ground->g_per_length;
    }
    const astar_point gap = gap_to_box(ground->grid, cell, box);
    const int32_t shorter = MIN(gap.x, gap.y);
    if (shape == BY_STEPS) {
        return (gap.x - shorter) * ground->across + (gap.y - shorter) * ground->down +
               shorter * ground->diagonal;
    }
    const int32_t knights = MIN(shorter, MAX(gap.x, gap.y) - shorter);
    return knights * ground->knight + (shorter - knights) * ground->diagonal +
           (MAX(gap.x, gap.y) - shorter - knights) * ground->across;
}

FORCE_INLINE uint64_t estimate_on_ground(const fast_ground *ground, bool real, astar_point cell) {
    const portal *const targets = ground->targets;
    double least = cost_across(ground, ground->shape, cell, targets[0].entrance);
    for (size_t i = 1; i < ground->target_count && targets[i].to_goal < least; i++) {
        const double cost =
            targets[i].to_goal + cost_across(ground, ground->shape, cell, targets[i].entrance);
        least = MIN(least, cost);
    }
    return real ? bits_of(least * ground->weight) : (uint64_t)(int64_t)(least * ground->weight);
}

#endif
