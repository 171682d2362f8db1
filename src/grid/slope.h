/* What a slope costs. These functions are inlined into the sweep kernel too, so they have no branch
 * that would keep the compiler from vectorising them. They call no libc function for the same
 * reason, and because libc's results differ between platforms. */
#ifndef GRID_SLOPE_H
#define GRID_SLOPE_H

#include "grid/ground.h"

/* A slope that is exactly at a limit on paper may be rounded past it by this share. */
#define SLOPE_ALLOWANCE 1e-9

/* The slope of a step is its rise times this. */
FORCE_INLINE double slope_per_rise(const grid_ground *ground, double length) {
    return STRAIGHT_COST / (length * ground->given.unit_length);
}

/* A diagonal step or a knight's move could pass through a ridge between its ends. So it has two
 * halves, which meet at this height. `sides` is the sum of the heights of the two cells that it
 * passes. */
FORCE_INLINE double midpoint_height(bool is_knight, double ends, double sides) {
    const double mean = is_knight ? sides / 2 : (ends + sides) / 4;
    return isnan(sides) ? ends / 2 : mean;
}

/* The two cells that a diagonal step or a knight's move passes. */
static inline const direction *cells_passed(uint32_t move) {
    return is_knight_move(move) ? KNIGHT_CROSSES[move - DIRECTION_COUNT] : SIDES[move];
}

static inline bool has_halves(const astar_grid *grid, uint32_t move) {
    return move >= STRAIGHT_COUNT && move < MOVE_COUNT && !grid_is_hexagonal(grid);
}

static inline double height_halfway(const astar_grid *grid, astar_point from, uint32_t move) {
    const double *const heights = grid->ground->heights;
    const direction *const passed = cells_passed(move);
    return midpoint_height(is_knight_move(move),
                           heights[grid_cell(grid, from)] +
                               heights[grid_cell(grid, point_after_move(grid, from, move))],
                           heights[grid_cell(grid, point_after_move(grid, from, passed[0]))] +
                               heights[grid_cell(grid, point_after_move(grid, from, passed[1]))]);
}

/* The exponential of a number from 0 to 700. With x = n ln 2 + r, it is 2 to the power n, times a
 * Taylor series in the small remainder r. */
FORCE_INLINE double exponential(double x) {
    /* Adding this leaves the nearest whole number in a double's lowest bits. */
    const double rounder = 0x1.8p52;
    const double shifted = x * 1.4426950408889634 + rounder;
    const double r = x - (shifted - rounder) * 0.6931471805599453;
    const double r2 = r * r;
    const double low = (1 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
    const double middle = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040));
    const double high = (1.0 / 40320 + r * (1.0 / 362880)) + r2 * (1.0 / 3628800);
    const double power_of_two = real_of((bits_of(shifted) + 1023) << 52);
    return (low + r2 * r2 * (middle + r2 * r2 * high)) * power_of_two;
}

/* Tobler's hiking function, in seconds for each unit of length. `pace` is its lowest value. It is
 * infinite for a slope that is too steep, or is not a number. */
FORCE_INLINE double tobler_factor(double slope, double pace, double max_gradient) {
    const double power = 3.5 * fabs(slope + 0.05);
    const double factor = pace * exponential(MIN(power, 700));
    return fabs(slope) <= max_gradient ? factor : HUGE_VAL;
}

/* A slope's angle in degrees, or 180 if it is too steep or is not a number. */
FORCE_INLINE double slope_degrees(double slope, double max_gradient) {
    /* Taking 45 or 90 degrees off leaves a small angle, whose arctangent has a short series. The
     * two limits are the tangents of 22.5 and 67.5 degrees. */
    const double steepness = fabs(slope);
    const bool is_middling = steepness > 0.41421356237309503;
    const bool is_steep = steepness > 2.414213562373095;
    const double rise = is_middling ? steepness - 1 : steepness;
    const double run = is_middling ? steepness + 1 : 1;
    const double turned = is_middling ? 45 : 0;
    const double x = (is_steep ? -1 : rise) / (is_steep ? steepness : run);
    double series = 0;
    UNROLL(16)
    for (int32_t power = 29; power > 0; power -= 2) {
        series = 1.0 / power - x * x * series;
    }
    const double degrees = (is_steep ? 90 : turned) + x * series * DEGREES_PER_RADIAN;
    const double signed_degrees = slope < 0 ? -degrees : degrees;
    return steepness <= max_gradient ? signed_degrees : 180;
}

/* The factor for an angle from a table of slopes. It is infinite beyond the table's ends. */
FORCE_INLINE double table_factor(const grid_ground *ground, double degrees) {
    const astar_slope_cost *const table = ground->slope_costs;
    const size_t last = ground->given.slope_cost_count - 1;
    const double at_least = MAX(degrees, table[0].degrees);
    const double within = MIN(at_least, table[last].degrees);
    /* A binary search finds the two rows that the angle lies between. */
    const astar_slope_cost *low = table;
    for (size_t count = last; count > 1; count -= count / 2) {
        low += (low[count / 2].degrees <= within) * (count / 2);
    }
    const double share = (within - low->degrees) / (low[1].degrees - low->degrees);
    const double factor = low->factor * (1 - share) + low[1].factor * share;
    return fabs(within - degrees) <= 90 * SLOPE_ALLOWANCE ? factor : HUGE_VAL;
}

static inline double slope_factor(const grid_ground *ground, double slope) {
    return ground->given.slope_cost_count > 0
               ? table_factor(ground, slope_degrees(slope, ground->max_gradient))
               : tobler_factor(slope, ground->lowest_factor, ground->max_gradient);
}

#endif
