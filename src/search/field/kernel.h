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

#include "search/field/kernel_triangles.h"

enum {
    ROW_VECTORS = WINDOW_SIDE / LANES
};

/* What a copy of the kernel is compiled for. */
typedef struct kernel_kind {
    bool may_lose_steps;
    bool has_knights;
    const triangle_shapes *triangles; /* NULL unless the field is at any angle. */
    bool is_transposed;
} kernel_kind;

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

/* The same as g_after_step, for a vector of cells. */
VECTOR_INLINE vector after_step(bool may_lose_steps, vector g, const double *steps) {
    const vector step = vector_load(steps);
    return g + (may_lose_steps ? -vector_min(-step, vector_abs(g) * -LEAST_STEP_SHARE) : step);
}

/* The steps into a row from the one before it, and the knight's moves from the one before that. */
typedef struct sweep_steps {
    const plane *straight;
    const plane *from_left;
    const plane *from_right;
    const plane *knight_from_left;
    const plane *knight_from_right;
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

/* The cheaper of two ways into part of a row: from an earlier row's left, and from its right. */
VECTOR_INLINE vector from_sides(kernel_kind kind, const row *earlier, size_t part,
                                const double *from_left, const double *from_right) {
    const vector *const near = earlier->at + part;
    return vector_min(after_step(kind.may_lose_steps, LANES_BEFORE(near[0], near[1]), from_left),
                      after_step(kind.may_lose_steps, LANES_AFTER(near[1], near[2]), from_right));
}

/* Lowers row y from the two rows before it. `before` holds the nearer one first, and is then
 * advanced by a row. */
VECTOR_INLINE void lower_row(kernel_kind kind, double *g, size_t y, row before[2],
                             sweep_steps steps) {
    row lowered = load_row(g + y * WINDOW_SIDE);
    UNROLL(8)
    for (size_t part = 0; part < ROW_VECTORS; part++) {
        const size_t i = y * WINDOW_SIDE + part * LANES;
        vector least = lowered.at[part + 1];
        if (kind.has_knights) {
            least =
                vector_min(least, from_sides(kind, &before[1], part, steps.knight_from_left->at + i,
                                             steps.knight_from_right->at + i));
        }
        least = vector_min(
            least, after_step(kind.may_lose_steps, before[0].at[part + 1], steps.straight->at + i));
        least = vector_min(least, from_sides(kind, &before[0], part, steps.from_left->at + i,
                                             steps.from_right->at + i));
        if (kind.triangles != NULL) {
            const vector *const near = before[0].at + part;
            least =
                vector_min(through_triangles(shape_at(kind.triangles + kind.is_transposed,
                                                      kind.is_transposed, part * LANES, y),
                                             near[1], LANES_BEFORE(near[0], near[1]),
                                             LANES_AFTER(near[1], near[2]), steps.straight->at + i,
                                             steps.from_left->at + i, steps.from_right->at + i),
                           least);
        }
        vector_store(g + i, least);
        lowered.at[part + 1] = least;
    }
    before[1] = before[0];
    before[0] = lowered;
}

/* Each row must wait for the one before it. So the downward and upward sweeps alternate, and the
 * processor works on one while the other waits. Knight's moves into the second row cost infinity,
 * so any row may stand for the one before the first. */
VECTOR_INLINE void sweep_both_ways(kernel_kind kind, double *g, sweep_steps down, sweep_steps up) {
    row upper[2];
    row lower[2];
    upper[0] = upper[1] = load_row(g);
    lower[0] = lower[1] = load_row(g + WINDOW_CELLS - WINDOW_SIDE);
    for (size_t y = 1; y < WINDOW_SIDE; y++) {
        lower_row(kind, g, y, upper, down);
        lower_row(kind, g, WINDOW_SIDE - 1 - y, lower, up);
    }
}

/* Picks the planes of some moves. Without knight's moves, there are no planes for the last two. */
VECTOR_INLINE sweep_steps steps_by(kernel_kind kind, const plane *planes, direction straight,
                                   direction from_left, direction from_right,
                                   knight_move knight_from_left, knight_move knight_from_right) {
    return (sweep_steps){planes + straight, planes + from_left, planes + from_right,
                         kind.has_knights ? planes + knight_from_left : NULL,
                         kind.has_knights ? planes + knight_from_right : NULL};
}

/* Finds each cell's best step, and writes its cost after that step to `lowered`. Returns whether
 * any cell was improved. */
VECTOR_INLINE bool choose_steps(kernel_kind kind, const double *restrict g,
                                const plane *restrict steps, double *restrict lowered,
                                double *restrict codes) {
    const size_t move_count = kind.has_knights ? MOVE_COUNT : DIRECTION_COUNT;
    uint64_t differences = 0;
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        double least = g[i];
        double code = UINT8_MAX;
        UNROLL(16)
        for (size_t later = 0; later < move_count; later++) {
            const size_t move = move_count - 1 - later;
            const double from = (g + i)[offset_of(move)];
            const double step = steps[move].at[i];
            const double offered = kind.may_lose_steps ? g_after_step(from, step) : from + step;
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
    /* A cell's offer is the code of its best step, negated if its cost has fallen. */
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

VECTOR_INLINE void sweep_until_stable(kernel_kind kind, const sweep_rules *rules, window *view,
                                      plane *restrict steps, plane *restrict transposed_steps) {
    plane old;
    plane transposed;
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
    price_steps(kind.has_knights, rules, view, steps);
    for (size_t move = 0; move < (kind.has_knights ? MOVE_COUNT : DIRECTION_COUNT); move++) {
        if (abs(MOVE_X[move]) >= abs(MOVE_Y[move])) {
            transpose(steps[move].at, transposed_steps[move].at);
        }
    }
    const double *latest = old.at;
    view->rounds = 0;
    do {
        transpose(latest, transposed.at);
        kind.is_transposed = true;
        sweep_both_ways(kind, transposed.at,
                        steps_by(kind, transposed_steps, WEST, NORTH_WEST, SOUTH_WEST,
                                 WEST_NORTH_WEST, WEST_SOUTH_WEST),
                        steps_by(kind, transposed_steps, EAST, NORTH_EAST, SOUTH_EAST,
                                 EAST_NORTH_EAST, EAST_SOUTH_EAST));
        transpose(transposed.at, g);
        kind.is_transposed = false;
        sweep_both_ways(kind, g,
                        steps_by(kind, steps, NORTH, NORTH_WEST, NORTH_EAST, NORTH_NORTH_WEST,
                                 NORTH_NORTH_EAST),
                        steps_by(kind, steps, SOUTH, SOUTH_WEST, SOUTH_EAST, SOUTH_SOUTH_WEST,
                                 SOUTH_SOUTH_EAST));
        latest = kind.triangles != NULL ? g : lowered.at;
        view->rounds++;
    } while (kind.triangles != NULL
                 ? view->rounds < WINDOW_CELLS &&
                       (triangles_gain(kind.triangles, g, steps) ||
                        choose_rough_steps(old.at, g, steps, lowered.at, codes.at))
                 : choose_steps(kind, g, steps, lowered.at, codes.at));
    if (kind.triangles != NULL && view->rounds == WINDOW_CELLS) {
        choose_rough_steps(old.at, g, steps, lowered.at, codes.at);
    }
    store(rules, view, old.at, kind.triangles != NULL ? lowered.at : g, codes.at);
}

/* These two are kept apart so that only the second needs a large stack. */
NEVER_INLINE VECTOR_TARGET void sweep_neighbours(const sweep_rules *rules, window *view) {
    plane steps[2][DIRECTION_COUNT];
    if (rules->may_lose_steps) {
        sweep_until_stable((kernel_kind){.may_lose_steps = true}, rules, view, steps[0], steps[1]);
    } else {
        sweep_until_stable((kernel_kind){0}, rules, view, steps[0], steps[1]);
    }
}

NEVER_INLINE VECTOR_TARGET void sweep_with_knights(const sweep_rules *rules, window *view) {
    plane steps[2][MOVE_COUNT];
    sweep_until_stable((kernel_kind){.may_lose_steps = true, .has_knights = true}, rules, view,
                       steps[0], steps[1]);
}

NEVER_INLINE VECTOR_TARGET void sweep_at_any_angle(const sweep_rules *rules, window *view) {
    plane steps[2][DIRECTION_COUNT];
    triangle_shapes shapes[2];
    measure_triangles(view, shapes);
    sweep_until_stable((kernel_kind){.triangles = shapes}, rules, view, steps[0], steps[1]);
}

VECTOR_INLINE void sweep_window(const sweep_rules *rules, window *view) {
    /* Where a step could be lost in rounding, so could a triangle. Steps alone are then safe. */
    if (rules->has_triangles && !rules->may_lose_cheap_steps) {
        sweep_at_any_angle(rules, view);
    } else if (rules->move_count == MOVE_COUNT) {
        sweep_with_knights(rules, view);
    } else {
        sweep_neighbours(rules, view);
    }
}

#endif
