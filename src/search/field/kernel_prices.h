/* The first half of the sweep kernel: it works out what each step in a window costs. The results
 * must equal those of the graphs in textbook/ to the last bit, so both use the same formulas. */
#ifndef FIELD_KERNEL_PRICES_H
#define FIELD_KERNEL_PRICES_H

#include "base/vector.h"
#include "grid/slope.h"
#include "search/field/window.h"

enum {
    MARGIN = 3 * WINDOW_SIDE /* A plane has so much room at each end, to look for neighbours in. */
};

/* A number for each cell of the window. */
typedef struct plane {
    _Alignas(64) double at[WINDOW_CELLS];
} plane;

typedef struct padded_plane {
    _Alignas(64) double at[MARGIN + WINDOW_CELLS + MARGIN];
} padded_plane;

VECTOR_INLINE double *pad(padded_plane *padded) {
    for (size_t i = 0; i < MARGIN; i++) {
        padded->at[i] = padded->at[MARGIN + WINDOW_CELLS + i] = HUGE_VAL;
    }
    return padded->at + MARGIN;
}

VECTOR_INLINE ptrdiff_t offset_of(size_t move) {
    return MOVE_Y[move] * WINDOW_SIDE + MOVE_X[move];
}

/* Copies the cells' own costs. A wall's is infinite. */
VECTOR_INLINE void load_terrain(const window *view, double *restrict costs) {
    if (view->terrain.reals != NULL) {
        for (size_t y = 0; y < WINDOW_SIDE; y++) {
            const float *const reals = view->terrain.reals + y * view->stride;
            NO_UNROLL
            for (size_t x = 0; x < WINDOW_SIDE; x++) {
                costs[y * WINDOW_SIDE + x] = (double)(reals[x] > 0 ? reals[x] : HUGE_VALF);
            }
        }
        return;
    }
    uint8_t bytes[WINDOW_CELLS];
    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        memcpy(bytes + y * WINDOW_SIDE, view->terrain.bytes + y * view->stride, WINDOW_SIDE);
    }
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        const double cost = bytes[i];
        costs[i] = cost > 0 ? cost : HUGE_VAL;
    }
}

/* Asks early for a row of the next window. The processor drops such requests if they come all at
 * once, so they are spread over the rows of a slow loop. */
VECTOR_INLINE void prefetch_upcoming_row(const window *view, size_t y) {
    const ptrdiff_t first = view->to_upcoming + (ptrdiff_t)(y * view->stride);
    const ptrdiff_t last = first + WINDOW_SIDE - 1;
    PREFETCH(view->costs + first);
    PREFETCH(view->costs + first + WINDOW_SIDE / 2);
    PREFETCH(view->costs + last);
    PREFETCH(view->next + first);
    PREFETCH(view->next + last);
    if (view->terrain.reals != NULL) {
        PREFETCH(view->terrain.reals + first);
        PREFETCH(view->terrain.reals + last);
    } else {
        PREFETCH(view->terrain.bytes + first);
        PREFETCH(view->terrain.bytes + last);
    }
}

/* Adding EDGES[2 + dx] to a row of steps forbids those that would come from outside the window. */
static const double EDGES[5][WINDOW_SIDE] = {{HUGE_VAL, HUGE_VAL},
                                             {HUGE_VAL},
                                             {0},
                                             {[WINDOW_SIDE - 1] = HUGE_VAL},
                                             {[WINDOW_SIDE - 2] = HUGE_VAL, HUGE_VAL}};

VECTOR_INLINE void price_knights(const sweep_rules *rules, const window *view,
                                 const double *restrict costs, const double *restrict leaving,
                                 const double *restrict entering, plane *restrict steps) {
    const pricing prices = rules->prices;
    for (size_t move = DIRECTION_COUNT; move < MOVE_COUNT; move++) {
        const double *const from = leaving + offset_of(move);
        const double *const first = costs + offset_of(KNIGHT_CROSSES[move - DIRECTION_COUNT][0]);
        const double *const second = costs + offset_of(KNIGHT_CROSSES[move - DIRECTION_COUNT][1]);
        for (size_t y = 0; y < WINDOW_SIDE; y++) {
            const double length = view->lengths[y][move];
            NO_UNROLL
            for (size_t x = 0; x < WINDOW_SIDE; x++) {
                const size_t i = y * WINDOW_SIDE + x;
                steps[move].at[i] =
                    length * knight_price(prices, from[i] + entering[i], first[i], second[i]) +
                    EDGES[2 + MOVE_X[move]][x];
            }
        }
    }
}

/* Replaces each slope by its factor. */
NEVER_INLINE VECTOR_TARGET void find_factors(const grid_ground *ground, double *restrict slopes) {
    const double max_gradient = ground->max_gradient;
    const double pace = ground->lowest_factor;
    if (ground->given.slope_cost_count == 0) {
        for (size_t i = 0; i < WINDOW_CELLS; i++) {
            slopes[i] = tobler_factor(slopes[i], pace, max_gradient);
        }
        return;
    }
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        slopes[i] = slope_degrees(slopes[i], max_gradient);
    }
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        slopes[i] = table_factor(ground, slopes[i]);
    }
}

VECTOR_INLINE void price_halves(const sweep_rules *rules, const window *view,
                                const double *restrict heights, uint32_t move,
                                double *restrict steps) {
    const double *const from = heights + offset_of(move);
    const double *const first = heights + offset_of(cells_passed(move)[0]);
    const double *const second = heights + offset_of(cells_passed(move)[1]);
    const bool is_knight = is_knight_move(move);
    plane halves[2];
    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        const double per_rise =
            2 * (rules->upward * slope_per_rise(rules->ground, view->lengths[y][move]));
        NO_UNROLL
        for (size_t i = y * WINDOW_SIDE; i < (y + 1) * WINDOW_SIDE; i++) {
            const double middle =
                midpoint_height(is_knight, from[i] + heights[i], first[i] + second[i]);
            halves[0].at[i] = (middle - from[i]) * per_rise;
            halves[1].at[i] = (heights[i] - middle) * per_rise;
        }
    }
    find_factors(rules->ground, halves[0].at);
    find_factors(rules->ground, halves[1].at);
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        steps[i] *= (halves[0].at[i] + halves[1].at[i]) / 2;
    }
}

VECTOR_INLINE void price_slopes(const sweep_rules *rules, const window *view,
                                plane *restrict steps) {
    padded_plane padded;
    double *const heights = pad(&padded);
    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        memcpy(heights + y * WINDOW_SIDE, view->heights + y * view->stride,
               WINDOW_SIDE * sizeof *heights);
    }
    for (uint32_t move = STRAIGHT_COUNT; move < rules->move_count; move++) {
        price_halves(rules, view, heights, move, steps[move].at);
    }
    for (size_t move = 0; move < STRAIGHT_COUNT; move++) {
        const double *const from = heights + offset_of(move);
        plane slopes;
        for (size_t y = 0; y < WINDOW_SIDE; y++) {
            const double per_rise =
                rules->upward * slope_per_rise(rules->ground, view->lengths[y][move]);
            NO_UNROLL
            for (size_t i = y * WINDOW_SIDE; i < (y + 1) * WINDOW_SIDE; i++) {
                slopes.at[i] = (heights[i] - from[i]) * per_rise;
            }
        }
        find_factors(rules->ground, slopes.at);
        for (size_t i = 0; i < WINDOW_CELLS; i++) {
            steps[move].at[i] *= slopes.at[i];
        }
    }
}

/* A hexagon has only two of the four diagonal neighbours. */
VECTOR_INLINE void keep_hexagon_steps(astar_hex layout, const window *view, plane *restrict steps) {
    for (direction way = NORTH_EAST; way < NO_DIRECTION; way++) {
        double barred[2][WINDOW_SIDE];
        for (int32_t i = 0; i < 2 * WINDOW_SIDE; i++) {
            const astar_point cell = {view->corner.x + i % WINDOW_SIDE,
                                      view->corner.y + i / WINDOW_SIDE};
            barred[i / WINDOW_SIDE][i % WINDOW_SIDE] =
                includes(hex_directions(layout, cell), way) ? 0 : HUGE_VAL;
        }
        for (size_t y = 0; y < WINDOW_SIDE; y++) {
            NO_UNROLL
            for (size_t x = 0; x < WINDOW_SIDE; x++) {
                steps[way].at[y * WINDOW_SIDE + x] += barred[y % 2][x];
            }
        }
    }
}

/* Sets `steps[move]` to what each cell pays to be reached from its neighbour in that direction. */
VECTOR_INLINE void price_steps(bool has_knights, const sweep_rules *rules, const window *view,
                               plane *restrict steps) {
    padded_plane planes[3];
    plane entering;
    double *const costs = pad(&planes[0]);
    double *const leaving = pad(&planes[1]);
    double *const corners = pad(&planes[2]);
    load_terrain(view, costs);

    const double leaving_share = rules->prices.leaving;
    const double entering_share = rules->prices.entering;
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        leaving[i] = costs[i] < HUGE_VAL ? leaving_share * costs[i] : HUGE_VAL;
        entering.at[i] = costs[i] < HUGE_VAL ? entering_share * costs[i] : HUGE_VAL;
    }
    /* Two diagonals cross in each square of four cells. Where the corner rule forbids one, it or a
     * wall forbids the other too. So `corners` needs only one number for a square, at its top-left
     * cell: infinity if its diagonals are forbidden, and else 0. */
    const bool needs_one = rules->cut_corners != ASTAR_CUT_ALWAYS;
    const bool needs_both = rules->cut_corners == ASTAR_CUT_NEVER;
    const double with_one_wall = needs_both ? HUGE_VAL : 0;
    const double with_opposite_walls = needs_one ? HUGE_VAL : 0;
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        const double falling = MIN(costs[i], costs[i + WINDOW_SIDE + 1]);
        const double rising = MIN(costs[i + 1], costs[i + WINDOW_SIDE]);
        const double all =
            costs[i] + costs[i + 1] + costs[i + WINDOW_SIDE] + costs[i + WINDOW_SIDE + 1];
        const double otherwise = all < HUGE_VAL ? 0 : with_one_wall;
        corners[i] = falling + rising < HUGE_VAL ? otherwise : with_opposite_walls;
    }

    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        prefetch_upcoming_row(view, y);
        UNROLL(8)
        for (size_t move = 0; move < DIRECTION_COUNT; move++) {
            const double length = move < rules->move_count ? view->lengths[y][move] : HUGE_VAL;
            const ptrdiff_t corner = MIN(STEP_Y[move], 0) * WINDOW_SIDE + MIN(STEP_X[move], 0);
            UNROLL(8)
            for (size_t x = 0; x < WINDOW_SIDE; x += LANES) {
                const size_t i = y * WINDOW_SIDE + x;
                vector step = length * (vector_load(leaving + i + offset_of(move)) +
                                        vector_load(entering.at + i));
                if (STEP_X[move] != 0 && (STEP_X[move] < 0 ? x == 0 : x + LANES == WINDOW_SIDE)) {
                    step += vector_load(EDGES[2 + STEP_X[move]] + x);
                }
                if (is_diagonal((direction)move)) {
                    step += vector_load(corners + i + corner);
                }
                vector_store(steps[move].at + i, step);
            }
        }
    }
    if (has_knights) {
        price_knights(rules, view, costs, leaving, entering.at, steps);
    }
    if (view->heights != NULL) {
        price_slopes(rules, view, steps);
    }
    if (rules->ground->given.hex != ASTAR_HEX_NONE) {
        keep_hexagon_steps(rules->ground->given.hex, view, steps);
    }
    for (size_t i = 0; i < view->patch_count; i++) {
        const step_patch patch = view->patches[i];
        steps[patch.move].at[patch.cell] = patch.cost;
    }
}

#endif
