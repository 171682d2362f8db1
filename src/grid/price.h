/* What a step costs. Every search and field takes its prices from here. A step's cost is its length
 * times its "price", which comes from the costs of its two cells.
 *
 * The fast search keeps g, the cost so far, in 64 bits. On a grid of bytes g is a whole number, so
 * ties are exact. On a real grid it is the bits of a double. Those sort as the double does, so one
 * queue serves both. */
#ifndef GRID_PRICE_H
#define GRID_PRICE_H

#include "grid/grid.h"

typedef struct pricing {
    bool real;
    /* Each is 1 if a step pays for the cell that it leaves, or enters, and else 0. */
    uint32_t leaving;
    uint32_t entering;
    double unit; /* It turns prices back into costs. For the mean of two cells it is a half. */
    /* What a step in each direction adds to g at a price of 1. NULL stands for flat squares. */
    const uint64_t *lengths;
} pricing;

#define ROOT_TWO 1.4142135623730951

FORCE_INLINE double real_of(uint64_t g) {
    double number = 0;
    memcpy(&number, &g, sizeof number);
    return number;
}

FORCE_INLINE uint64_t bits_of(double number) {
    uint64_t g = 0;
    memcpy(&g, &number, sizeof g);
    return g;
}

/* A search that runs `backward` prices each step as the path will take it. */
static inline pricing terrain_pricing(const astar_grid *grid, astar_step_cost rule, bool backward) {
    const bool mean = rule == ASTAR_STEP_MEAN;
    return (pricing){grid_is_real(grid), mean || backward, mean || !backward, mean ? 0.5 : 1, NULL};
}

/* A uniform grid is priced by its bytes, whatever its one cost is. */
static inline pricing pricing_for(const astar_grid *grid, astar_step_cost rule, bool backward) {
    return grid->uniform ? (pricing){false, 0, 1, grid->min_cost / grid->min_byte, NULL}
                         : terrain_pricing(grid, rule, backward);
}

FORCE_INLINE uint64_t step_length(direction way) {
    static const uint32_t lengths[] = {STRAIGHT_COST, DIAGONAL_COST};
    return lengths[is_diagonal(way)];
}

/* The same on any ground, where g is a whole number. */
FORCE_INLINE uint64_t length_toward(pricing prices, direction way) {
    return prices.lengths != NULL ? prices.lengths[way] : step_length(way);
}

/* What a step from one cell to another pays for each unit of its length. */
FORCE_INLINE double price_between(pricing prices, cost_plane costs, size_t from, size_t to) {
    return prices.real ? prices.leaving * (double)costs.reals[from] +
                             prices.entering * (double)costs.reals[to]
                       : prices.leaving * costs.bytes[from] + prices.entering * costs.bytes[to];
}

FORCE_INLINE double cost_as_priced(pricing prices, cost_plane costs, size_t cell) {
    return prices.real ? (double)costs.reals[cell] : costs.bytes[cell];
}

/* A knight's move pays the mean of all four cells, or else the highest of the three that it enters.
 * `ends` is the price of a step between its two ends. */
FORCE_INLINE double knight_price(pricing prices, double ends, double first, double second) {
    const double higher = MAX(first, second);
    return prices.leaving == prices.entering ? (ends + (first + second)) / 2 : MAX(ends, higher);
}

/* No step on the grid pays less than this. */
static inline double lowest_price(pricing prices, const astar_grid *grid) {
    return (prices.leaving + prices.entering) * (prices.real ? grid->min_cost : grid->min_byte);
}

/* The g after some steps in one direction, each priced as one between these two cells. */
FORCE_INLINE uint64_t g_after(pricing prices, cost_plane costs, uint64_t g, size_t from, size_t to,
                              direction way, uint32_t steps) {
    if (prices.real) {
        /* A table is faster than a branch that the processor cannot predict. */
        static const double lengths[] = {1, ROOT_TWO};
        const double length =
            prices.lengths != NULL ? real_of(prices.lengths[way]) : lengths[is_diagonal(way)];
        return bits_of(real_of(g) + length * steps * price_between(prices, costs, from, to));
    }
    return g + length_toward(prices, way) * steps *
                   (prices.leaving * costs.bytes[from] + prices.entering * costs.bytes[to]);
}

FORCE_INLINE uint64_t g_sum(pricing prices, uint64_t first, uint64_t second) {
    return prices.real ? bits_of(real_of(first) + real_of(second)) : first + second;
}

FORCE_INLINE double cost_of_g(pricing prices, uint64_t g) {
    return (prices.real ? real_of(g) : (double)(int64_t)g / (double)STRAIGHT_COST) * prices.unit;
}

/* The g of a cost that is not negative, rounded down. */
FORCE_INLINE uint64_t g_of_cost(pricing prices, double cost) {
    const double units = cost / prices.unit;
    return prices.real ? bits_of(units)
                       : (uint64_t)(int64_t)MIN(units * (double)STRAIGHT_COST, 0x1p62);
}

/* The highest cost that counts as within a limit. It allows for the rounding of sums, and on a real
 * grid for that of the costs themselves, which are kept as floats. That error grows with the steps'
 * sum, which is larger than the limit if a path may start below 0. */
static inline double cost_limit(const astar_grid *grid, double max_cost, double lowest_start) {
    return max_cost + (fabs(max_cost) - lowest_start) * (grid_is_real(grid) ? 1e-6 : 1e-9);
}

#endif
