/* The part of the sweep kernel for fields at any angle (Tsitsiklis, 1995; Weber et al., 2008).
 *
 * A cell may be reached from any point between its straight neighbour, which costs a, and a
 * diagonal one, which costs b. The cost between those two is taken to be linear. If a straight step
 * costs p, the cheapest such way then costs a + sqrt(p² - d²), where d is a - b, kept between 0 and
 * what a diagonal allows. A triangle exists only where both of its steps do, so it never leaks
 * through a wall. */
#ifndef FIELD_KERNEL_TRIANGLES_H
#define FIELD_KERNEL_TRIANGLES_H

#include "search/field/kernel_prices.h"

/* A smaller share of a step is no gain. Chasing those would take most of the time. */
#define LEAST_GAIN 1e-4

/* The ratios of a triangle's three sides, in each row of the window. */
typedef struct triangle_shapes {
    _Alignas(64) double straight_by_side[WINDOW_SIDE];
    double straight_by_diagonal[WINDOW_SIDE];
    double side_by_diagonal[WINDOW_SIDE];
} triangle_shapes;

/* The first is for steps up and down, and the second for steps across. */
VECTOR_INLINE void measure_triangles(const window *view, triangle_shapes shapes[2]) {
    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        const double *const lengths = view->lengths[y];
        const double down = MIN(MIN(lengths[NORTH], lengths[SOUTH]), 1e100);
        const double sides[] = {down, lengths[EAST]};
        const double diagonal = sqrt(down * down + lengths[EAST] * lengths[EAST]);
        for (size_t i = 0; i < 2; i++) {
            shapes[i].straight_by_side[y] = sides[i] / sides[1 - i];
            shapes[i].straight_by_diagonal[y] = sides[i] / diagonal;
            shapes[i].side_by_diagonal[y] = sides[1 - i] / diagonal;
        }
    }
}

typedef struct triangle_shape {
    vector straight_by_side;
    vector straight_by_diagonal;
    vector side_by_diagonal;
} triangle_shape;

/* In a transposed window, each lane is a row. */
VECTOR_INLINE triangle_shape shape_at(const triangle_shapes *all, bool is_transposed, size_t x,
                                      size_t y) {
    const vector zero = {0};
    return is_transposed ? (triangle_shape){vector_load(all->straight_by_side + x),
                                            vector_load(all->straight_by_diagonal + x),
                                            vector_load(all->side_by_diagonal + x)}
                         : (triangle_shape){zero + all->straight_by_side[y],
                                            zero + all->straight_by_diagonal[y],
                                            zero + all->side_by_diagonal[y]};
}

/* What a triangle adds to a, squared. It pays the higher rate of its two steps. */
VECTOR_INLINE vector squared_rest(triangle_shape shape, vector a, vector b, vector straight,
                                  vector diagonal) {
    const vector step = vector_max(straight, diagonal * shape.straight_by_diagonal);
    const vector drop = vector_min(vector_max((a - b) * shape.straight_by_side, (vector){0}),
                                   step * shape.side_by_diagonal);
    return vector_min(step * step - drop * drop, (vector){0} + HUGE_VAL);
}

/* The cheaper of the two triangles beside a straight step. */
VECTOR_INLINE vector through_triangles(triangle_shape shape, vector a, vector left, vector right,
                                       const double *straight, const double *from_left,
                                       const double *from_right) {
    const vector step = vector_load(straight);
    return a +
           vector_sqrt(vector_min(squared_rest(shape, a, left, step, vector_load(from_left)),
                                  squared_rest(shape, a, right, step, vector_load(from_right))));
}

/* Whether a triangle would still lower some cell by more than a trifle. */
VECTOR_INLINE bool triangles_gain(const triangle_shapes shapes[2], const double *g,
                                  const plane *steps) {
    static const direction beside[STRAIGHT_COUNT][2] = {{NORTH_WEST, NORTH_EAST},
                                                        {SOUTH_WEST, SOUTH_EAST},
                                                        {NORTH_EAST, SOUTH_EAST},
                                                        {NORTH_WEST, SOUTH_WEST}};
    vector most = {0};
    for (size_t i = 0; i < WINDOW_CELLS; i += LANES) {
        UNROLL(4)
        for (direction way = NORTH; way <= WEST; way++) {
            const triangle_shape shape = shape_at(&shapes[way >= EAST], false, 0, i / WINDOW_SIDE);
            const vector a = vector_load(g + i + offset_of(way));
            const vector step = vector_load(steps[way].at + i);
            const vector room = vector_max(vector_load(g + i) - a - step * LEAST_GAIN, (vector){0});
            for (size_t side = 0; side < 2; side++) {
                const direction diagonal = beside[way][side];
                most = vector_max(
                    room * room - squared_rest(shape, a, vector_load(g + i + offset_of(diagonal)),
                                               step, vector_load(steps[diagonal].at + i)),
                    most);
            }
        }
    }
    double lanes[LANES];
    vector_store(lanes, most);
    bool gains = false;
    for (size_t i = 0; i < LANES; i++) {
        gains |= lanes[i] > 0;
    }
    return gains;
}

/* Takes trifling gains back, and gives each cell that is left with one its best step to a cheaper
 * neighbour. Returns whether a plain step would still lower some cell. */
VECTOR_INLINE bool choose_rough_steps(const double *restrict old, const double *restrict g,
                                      const plane *restrict steps, double *restrict kept,
                                      double *restrict codes) {
    uint64_t gains = 0;
    for (size_t i = 0; i < WINDOW_CELLS; i++) {
        double least = HUGE_VAL;
        double code = UINT8_MAX;
        double own_step = 0;
        UNROLL(8)
        for (size_t move = 0; move < DIRECTION_COUNT; move++) {
            const double from = (g + i)[offset_of(move)];
            const double offered = from < g[i] ? from + steps[move].at[i] : HUGE_VAL;
            code = offered < least ? (double)(NEXT_FIRST_MOVE + move) : code;
            own_step = offered < least ? steps[move].at[i] : own_step;
            least = MIN(least, offered);
        }
        const bool has_gained = (old[i] - g[i] > own_step * LEAST_GAIN) & (least < HUGE_VAL);
        kept[i] = has_gained ? g[i] : old[i];
        codes[i] = has_gained ? code : UINT8_MAX;
        gains |= g[i] - least > own_step * LEAST_GAIN;
    }
    return gains != 0;
}

#endif
