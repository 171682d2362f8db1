/* The heuristics. Each is a distance, so it obeys the triangle inequality. One that never
 * overestimates a single move is therefore consistent. */
#include "search/textbook/estimate.h"

/* The heuristic's length for a gap of so many columns and rows. */
static double length_across(const distance_rule *rule, double columns, double rows) {
    const double diagonals = MIN(columns, rows);
    const double x = columns * rule->across;
    const double y = rows * rule->down;
    switch (rule->heuristic) {
    case ASTAR_HEURISTIC_MANHATTAN:
        return x + y;
    case ASTAR_HEURISTIC_OCTILE:
        return (columns - diagonals) * rule->across + (rows - diagonals) * rule->down +
               diagonals * rule->diagonal;
    case ASTAR_HEURISTIC_EUCLIDEAN:
        return sqrt(columns * columns * (rule->across * rule->across / (rule->down * rule->down)) +
                    rows * rows) *
               rule->down;
    case ASTAR_HEURISTIC_ZERO:
        return 0;
    default:
        return MAX(x, y);
    }
}

/* The distance where edges may be joined, and steps may have any length. On hexagons or a globe, a
 * single goal allows a tighter bound than a box does. */
static double length_on_ground(const distance_rule *rule, astar_point cell, goal_box box) {
    const astar_grid *const grid = rule->grid;
    const bool is_one_cell = same_point(box.low, box.high);
    if (is_one_cell && rule->heuristic == ASTAR_HEURISTIC_HEXAGONAL) {
        return hex_steps(grid, cell, box.low) * (double)STRAIGHT_COST;
    }
    const astar_point gap = gap_to_box(grid, cell, box);
    const double length = rule->scale * length_across(rule, gap.x, gap.y);
    if (is_one_cell && grid->ground->circles != NULL && rule->heuristic != ASTAR_HEURISTIC_ZERO) {
        const double chord = astar_ground_chord(grid->ground, cell, box.low);
        return MAX(length, chord);
    }
    return length;
}

double astar_distance_to(const distance_rule *rule, astar_point cell, goal_box box) {
    if (rule->grid->ground != &astar_flat_ground) {
        return rule->price * length_on_ground(rule, cell, box);
    }
    const astar_point goal = nearest_in_box(box, cell);
    return rule->price * length_across(rule, abs(cell.x - goal.x), abs(cell.y - goal.y));
}

void astar_distance_rule_set(distance_rule *rule, const move_rules *moves,
                             astar_heuristic heuristic) {
    const grid_ground *const ground = moves->grid->ground;
    const double flat[] = {
        [EAST] = moves->straight, [SOUTH] = moves->straight, [SOUTH_EAST] = moves->diagonal};
    const double *const shortest = ground == &astar_flat_ground ? flat : ground->shortest.of;
    /* A grid of one row has no steps down, and any length will do for those. */
    const double down = shortest[SOUTH] < HUGE_VAL ? shortest[SOUTH] : shortest[EAST];
    const double diagonal = MIN(shortest[SOUTH_EAST], shortest[EAST] + down);
    const bool has_diagonals = moves->neighbours != ASTAR_NEIGHBOURS_4;
    /* Where rows are very unequal, a zigzag of diagonals may be shorter than straight steps. */
    *rule =
        (distance_rule){.grid = moves->grid,
                        .heuristic = heuristic,
                        .across = has_diagonals ? MIN(shortest[EAST], diagonal) : shortest[EAST],
                        .down = has_diagonals ? MIN(down, diagonal) : down,
                        .scale = 1,
                        .price = lowest_price(moves->prices, moves->grid) * ground->lowest_factor};
    rule->diagonal = MAX(diagonal, MAX(rule->across, rule->down));
    const bool may_be_scaled = ground != &astar_flat_ground && !grid_is_hexagonal(moves->grid) &&
                               !heuristic_overestimates(moves->grid, heuristic, moves->neighbours);
    for (uint32_t move = 0; may_be_scaled && move < (uint32_t)moves->neighbours; move++) {
        const double taken = length_across(rule, abs(MOVE_X[move]), abs(MOVE_Y[move]));
        rule->scale = taken * rule->scale > shortest[move] ? shortest[move] / taken : rule->scale;
    }
}
