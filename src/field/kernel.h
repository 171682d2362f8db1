/* The sweep kernel. A sweep lowers each row of a window from the row before it, with a few vector
 * instructions and no branch. The kernel sweeps down and up, and then right and left in a
 * transposed copy, until nothing changes.
 *
 * Rounding never turns a smaller sum into a larger one. So the final costs are the same in whatever
 * order they are found, and on every processor, as long as no multiply and add are fused.
 *
 * The loops over all of a window's cells are plain, and the compiler vectorises them. */
#ifndef FIELD_KERNEL_H
#define FIELD_KERNEL_H

#include "base/vector.h"
#include "field/window.h"

enum {
    ROW_VECTORS = WINDOW_SIDE / LANES,
    MARGIN = 2 * WINDOW_SIDE /* A plane has so much room at each end, to look for neighbours in. */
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
    return STEP_Y[move] * WINDOW_SIDE + STEP_X[move];
}

VECTOR_INLINE void transpose(const double *from, double *to) {
    for (size_t y = 0; y < WINDOW_SIDE; y += LANES) {
        for (size_t x = 0; x < WINDOW_SIDE; x += LANES) {
            vector square[LANES];
            UNROLL(8)
            for (size_t i = 0; i < LANES; i++) {
                square[i] = vector_load(from + (y + i) * WINDOW_SIDE + x);
            }
            vector_transpose(square);
            UNROLL(8)
            for (size_t i = 0; i < LANES; i++) {
                vector_store(to + (x + i) * WINDOW_SIDE + y, square[i]);
            }
        }
    }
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

/* Sets `steps[move]` to what each cell pays to be reached from its neighbour in that direction. */
VECTOR_INLINE void price_steps(const sweep_rules *rules, const window *view,
                               plane *restrict steps) {
    /* These forbid the steps that would come from beyond the left or the right edge. */
    static const double edges[3][WINDOW_SIDE] = {{HUGE_VAL}, {0}, {[WINDOW_SIDE - 1] = HUGE_VAL}};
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
     * wall forbids the other too. The square is known by its top-left cell. */
    const bool needs_one = rules->cut_corners != ASTAR_CUT_ALWAYS;
    const bool needs_both = rules->cut_corners == ASTAR_CUT_NEVER;
    const double if_any = needs_both ? HUGE_VAL : 0;
    const double if_pair = needs_one ? HUGE_VAL : 0;
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        const double falling = MIN(costs[i], costs[i + WINDOW_SIDE + 1]);
        const double rising = MIN(costs[i + 1], costs[i + WINDOW_SIDE]);
        const double all =
            costs[i] + costs[i + 1] + costs[i + WINDOW_SIDE] + costs[i + WINDOW_SIDE + 1];
        const double unless_pair = all < HUGE_VAL ? 0 : if_any;
        corners[i] = falling + rising < HUGE_VAL ? unless_pair : if_pair;
    }

    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        UNROLL(8)
        for (size_t move = 0; move < DIRECTION_COUNT; move++) {
            const double length = view->lengths[y][move];
            const ptrdiff_t corner = MIN(STEP_Y[move], 0) * WINDOW_SIDE + MIN(STEP_X[move], 0);
            UNROLL(8)
            for (size_t x = 0; x < WINDOW_SIDE; x += LANES) {
                const size_t i = y * WINDOW_SIDE + x;
                vector step = length * (vector_load(leaving + i + offset_of(move)) +
                                        vector_load(entering.at + i));
                if (STEP_X[move] != 0 && (STEP_X[move] < 0 ? x == 0 : x + LANES == WINDOW_SIDE)) {
                    step += vector_load(edges[1 + STEP_X[move]] + x);
                }
                if (is_diagonal((direction)move)) {
                    step += vector_load(corners + i + corner);
                }
                vector_store(steps[move].at + i, step);
            }
        }
    }
}

/* The same as g_after_step, for a vector of cells. */
VECTOR_INLINE vector after_step(bool may_lose_steps, vector g, const double *steps) {
    const vector step = vector_load(steps);
    return g + (may_lose_steps ? -vector_min(-step, vector_abs(g) * -LEAST_STEP_SHARE) : step);
}

/* The steps into a row from the one before it: straight, from the left, and from the right. */
typedef struct sweep_steps {
    const plane *straight;
    const plane *from_left;
    const plane *from_right;
} sweep_steps;

/* A row of costs, with a vector of infinities at each end. */
typedef struct row {
    vector at[ROW_VECTORS + 2];
} row;

VECTOR_INLINE row load_row(const double *g) {
    row loaded;
    loaded.at[0] = loaded.at[ROW_VECTORS + 1] = (vector){0} + HUGE_VAL;
    UNROLL(8)
    for (size_t part = 0; part < ROW_VECTORS; part++) {
        loaded.at[part + 1] = vector_load(g + part * LANES);
    }
    return loaded;
}

/* Lowers row y from the row before it, and returns it. */
VECTOR_INLINE row lower_row(bool may_lose_steps, double *g, size_t y, const row *before,
                            sweep_steps steps) {
    row lowered = load_row(g + y * WINDOW_SIDE);
    UNROLL(8)
    for (size_t part = 0; part < ROW_VECTORS; part++) {
        const size_t i = y * WINDOW_SIDE + part * LANES;
        const vector *const near = before->at + part;
        const vector left = LANES_BEFORE(near[0], near[1]);
        const vector right = LANES_AFTER(near[1], near[2]);
        vector least = lowered.at[part + 1];
        least = vector_min(least, after_step(may_lose_steps, near[1], steps.straight->at + i));
        least = vector_min(least, after_step(may_lose_steps, left, steps.from_left->at + i));
        least = vector_min(least, after_step(may_lose_steps, right, steps.from_right->at + i));
        vector_store(g + i, least);
        lowered.at[part + 1] = least;
    }
    return lowered;
}

/* Each row must wait for the one before it. So the two sweeps take turns, and fill each other's
 * waits. */
VECTOR_INLINE void sweep_both_ways(bool may_lose_steps, double *g, sweep_steps down,
                                   sweep_steps up) {
    row upper = load_row(g);
    row lower = load_row(g + WINDOW_CELLS - WINDOW_SIDE);
    for (size_t y = 1; y < WINDOW_SIDE; y++) {
        upper = lower_row(may_lose_steps, g, y, &upper, down);
        lower = lower_row(may_lose_steps, g, WINDOW_SIDE - 1 - y, &lower, up);
    }
}

/* Finds each cell's best step, and writes its cost after that step to `lowered`. Returns whether
 * any cell was improved. */
VECTOR_INLINE bool choose_steps(bool may_lose_steps, const double *restrict g,
                                const plane *restrict steps, double *restrict lowered,
                                double *restrict codes) {
    uint64_t differences = 0;
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        double least = g[i];
        double code = UINT8_MAX;
        UNROLL(8)
        for (size_t later = 0; later < DIRECTION_COUNT; later++) {
            const size_t move = DIRECTION_COUNT - 1 - later;
            const double from = (g + i)[offset_of(move)];
            const double step = steps[move].at[i];
            const double offered = may_lose_steps ? g_after_step(from, step) : from + step;
            code = offered <= least ? (double)(NEXT_FIRST_MOVE + move) : code;
            least = MIN(least, offered);
        }
        lowered[i] = least;
        codes[i] = code;
        differences |= bits_of(least) ^ bits_of(g[i]);
    }
    return differences != 0;
}

/* Writes the new costs and steps back to the field, and notes what has changed. */
VECTOR_INLINE void store(const sweep_rules *rules, window *restrict view,
                         const double *restrict old, const double *restrict g,
                         const double *restrict codes) {
    const double max_g = rules->max_g;
    const double per_long = rules->per_long;
    const double per_short = rules->per_short;
    uint8_t next[WINDOW_CELLS];
    int32_t offers[WINDOW_CELLS];
    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        const double down = view->rows_to_goal[y];
        uint64_t *restrict const stored = view->costs + y * view->stride;
        memcpy(next + y * WINDOW_SIDE, view->next + y * view->stride, WINDOW_SIDE);
        NO_UNROLL
        for (size_t x = 0; x < WINDOW_SIDE; x++) {
            const size_t i = y * WINDOW_SIDE + x;
            const double across = view->columns_to_goal[x];
            const double kept = g[i] <= max_g ? g[i] : HUGE_VAL;
            const double key =
                kept + (MAX(across, down) * per_long + MIN(across, down) * per_short);
            stored[x] = stored_from_cost(kept);
            view->keys[i] = kept < old[i] ? key : HUGE_VAL;
        }
    }
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        offers[i] = (int32_t)(view->keys[i] < HUGE_VAL ? -codes[i] : codes[i]);
    }
    /* A cell that has kept its cost may have an equally good step in another window. */
    uint32_t changed_count = 0;
    uint32_t newly_reached = 0;
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        const int32_t before = next[i];
        changed_count += offers[i] < 0;
        newly_reached += (offers[i] < 0) & (before == NEXT_UNREACHED);
        next[i] = (uint8_t)(offers[i] < 0 ? -offers[i] : MIN(offers[i], before));
    }
    view->changed = changed_count;
    view->newly_reached = newly_reached;
    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        memcpy(view->next + y * view->stride, next + y * WINDOW_SIDE, WINDOW_SIDE);
    }
}

VECTOR_INLINE void sweep_until_still(bool may_lose_steps, const sweep_rules *rules, window *view) {
    plane steps[DIRECTION_COUNT];
    plane turned_steps[DIRECTION_COUNT];
    plane old;
    plane turned;
    plane lowered;
    plane codes;
    padded_plane padded;
    double *const g = pad(&padded);
    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        NO_UNROLL
        for (size_t x = 0; x < WINDOW_SIDE; x++) {
            old.at[y * WINDOW_SIDE + x] = cost_from_stored(view->costs[y * view->stride + x]);
        }
    }
    price_steps(rules, view, steps);
    for (size_t move = EAST; move < DIRECTION_COUNT; move++) {
        transpose(steps[move].at, turned_steps[move].at);
    }
    const double *latest = old.at;
    view->rounds = 0;
    do {
        const plane *const across = turned_steps;
        transpose(latest, turned.at);
        sweep_both_ways(may_lose_steps, turned.at,
                        (sweep_steps){across + WEST, across + NORTH_WEST, across + SOUTH_WEST},
                        (sweep_steps){across + EAST, across + NORTH_EAST, across + SOUTH_EAST});
        transpose(turned.at, g);
        sweep_both_ways(may_lose_steps, g,
                        (sweep_steps){steps + NORTH, steps + NORTH_WEST, steps + NORTH_EAST},
                        (sweep_steps){steps + SOUTH, steps + SOUTH_WEST, steps + SOUTH_EAST});
        latest = lowered.at;
        view->rounds++;
    } while (choose_steps(may_lose_steps, g, steps, lowered.at, codes.at));
    store(rules, view, old.at, g, codes.at);
}

VECTOR_INLINE void sweep_window(const sweep_rules *rules, window *view) {
    if (rules->may_lose_steps) {
        sweep_until_still(true, rules, view);
    } else {
        sweep_until_still(false, rules, view);
    }
}

#endif
