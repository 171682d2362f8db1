/* The textbook search's estimate of the cost that remains. */
#ifndef TEXTBOOK_ESTIMATE_H
#define TEXTBOOK_ESTIMATE_H

#include "search/textbook/moves.h"

/* The cost of crossing open ground, by some heuristic. */
typedef struct distance_rule {
    const astar_grid *grid;
    astar_heuristic heuristic;
    double across; /* The lengths of the shortest steps. */
    double down;
    double diagonal;
    double scale; /* It shrinks the heuristic until no move is overestimated. */
    double price; /* No step pays less for its length. */
} distance_rule;

/* Whether a heuristic takes some move for longer than it is. */
static inline bool heuristic_overestimates(const astar_grid *grid, astar_heuristic heuristic,
                                           astar_neighbours neighbours) {
    if (grid_is_hexagonal(grid)) {
        return heuristic == ASTAR_HEURISTIC_MANHATTAN || heuristic == ASTAR_HEURISTIC_EUCLIDEAN;
    }
    if (neighbours == ASTAR_NEIGHBOURS_16) {
        return heuristic == ASTAR_HEURISTIC_MANHATTAN || heuristic == ASTAR_HEURISTIC_OCTILE;
    }
    return heuristic == ASTAR_HEURISTIC_MANHATTAN && neighbours == ASTAR_NEIGHBOURS_8 &&
           grid->ground->given.diagonal != 2;
}

void astar_distance_rule_set(distance_rule *rule, const move_rules *moves,
                             astar_heuristic heuristic);

/* The steps between two hexagons. Each step to the next shifted line also moves half a cell along
 * it. What is left of that distance takes a step for every two halves. */
FORCE_INLINE int32_t hex_steps(const astar_grid *grid, astar_point from, astar_point to) {
    const astar_hex layout = grid->ground->given.hex;
    const bool has_rows = has_hex_rows(layout);
    const astar_point gap = grid_gap(grid, from, to);
    const int32_t lines = has_rows ? gap.y : gap.x;
    const int32_t along = has_rows ? to.x - from.x : to.y - from.y;
    const int32_t halves =
        abs(2 * along + hex_is_shifted(layout, to) - hex_is_shifted(layout, from));
    const int32_t around = 2 * (has_rows ? grid->width : grid->height) - halves;
    const bool wraps = grid_wraps(grid, has_rows ? ASTAR_WRAP_X : ASTAR_WRAP_Y);
    return lines + MAX((wraps ? MIN(halves, around) : halves) - lines, 0) / 2;
}

/* The cost from a cell to the nearest cell of a box, were there no walls and no links. */
double astar_distance_to(const distance_rule *rule, astar_point cell, goal_box box);

enum {
    MAX_PORTALS = 32,
    PORTAL_GRID = 5 /* More links than that are grouped into 5x5 areas. */
};

/* A portal is a link that is cheaper than walking, or a group of such links that begin close
 * together. */
typedef struct portal {
    goal_box entrance;
    double to_goal; /* No path from its entrance, through it, to a goal costs less. */
} portal;

/* It starts as zeros. All but `useful` is kept from one search to the next, while the grid and the
 * rule stay the same. */
typedef struct portal_map {
    distance_rule rule;
    uint64_t revision;
    double unit;
    bool is_backward;
    goal_box bounds;       /* It holds all entrances and exits. */
    size_t shortcut_count; /* The links that are cheaper than walking. */
    double lowest_ratio;   /* The least that any link costs, as a share of walking its way. */
    goal_box entrances[MAX_PORTALS];
    goal_box exits[MAX_PORTALS];
    size_t count;
    double cheapest[MAX_PORTALS][MAX_PORTALS]; /* The cheapest link from an entrance to an exit. */
    double before[MAX_PORTALS][MAX_PORTALS];   /* To one portal's entrance, through another. */

    portal useful[MAX_PORTALS]; /* Those that may lead to this search's goals, the nearest first. */
    size_t useful_count;
} portal_map;

typedef struct cost_estimate {
    distance_rule rule;
    const goal_box *goals;
    size_t goal_count;
    portal_map portals;
} cost_estimate;

/* Finds the portals that help on the way to the goals. The rule and the goals must be set. */
void astar_portals_find(cost_estimate *estimate, const move_rules *moves);

/* The estimate without links. */
static inline double walking_estimate(const cost_estimate *estimate, astar_point cell) {
    double least = HUGE_VAL;
    for (size_t i = 0; i < estimate->goal_count; i++) {
        const double cost = astar_distance_to(&estimate->rule, cell, estimate->goals[i]);
        least = MIN(least, cost);
    }
    return least;
}

/* Lowers that estimate by what links may save. */
double astar_portals_lower(const cost_estimate *estimate, astar_point cell, double walking);

#endif
