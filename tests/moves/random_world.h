/* Makes worlds with random combinations of every kind of move. */
#ifndef MOVES_RANDOM_WORLD_H
#define MOVES_RANDOM_WORLD_H

#include "moves/naive.h"

static inline bool one_in(uint64_t *seed, int32_t times) {
    return draw(seed, 1, times) == 1;
}

/* Rows of a small globe, whose first is near the pole; or else oblong cells. */
static inline void set_lengths(world *w, uint64_t *seed) {
    const bool is_globe = w->moves.wrap < ASTAR_WRAP_Y && one_in(seed, 2);
    const double down = draw(seed, 5, 30) / 10.0;
    for (int32_t y = 0; y < w->height; y++) {
        double across[3];
        for (int32_t i = 0; i < 3; i++) {
            across[i] = is_globe ? 2 * sin((y + 0.5 + i / 2.0) * 3 / (w->height + 2)) : 2;
        }
        w->lengths[y] =
            (astar_step_lengths){across[0], down, hypot(across[1], down),
                                 hypot(2 * across[1], down), hypot(across[2], 2 * down)};
    }
    w->moves.lengths = w->lengths;
}

static inline void set_elevation(world *w, uint64_t *seed, astar_array *array) {
    static const astar_slope_cost table[] = {{-31, 4}, {-7, 0.5}, {0.1, 1}, {26, 9}};
    for (int32_t i = 0; i < w->width * w->height; i++) {
        w->heights[i] =
            one_in(seed, 40) ? (double)NAN : draw(seed, -300, 300) * 0.0101 + i % w->width;
    }
    *array = (astar_array){w->heights, ASTAR_TYPE_DOUBLE,      w->width, w->height,
                           8,          8 * (ptrdiff_t)w->width};
    w->moves.elevation = array;
    w->moves.unit_length = 10;
    w->moves.max_slope = one_in(seed, 2) ? 90 : 20;
    w->moves.slope_costs = table;
    w->moves.slope_cost_count = one_in(seed, 3) ? COUNT_OF(table) : 0;
}

static inline void add_link(world *w, uint64_t *seed) {
    const astar_point from = random_point(seed, w->grid);
    const astar_point step = WAYS[one_in(seed, 2) ? 2 * draw(seed, 0, 3) : draw(seed, 0, 15)];
    const bool is_near = one_in(seed, 2);
    const astar_point to = is_near ? beside(w, from, step.x, step.y) : random_point(seed, w->grid);
    const astar_link link = {from, to, is_near && !one_in(seed, 3) ? 0 : draw(seed, 1, 40) / 8.0};
    if (astar_grid_contains(w->grid, to) && number_of(w, from) != number_of(w, to) &&
        w->link_count < MAX_LINKS) {
        assert_ok(astar_grid_set_link(w->grid, link));
        w->links[w->link_count++] = link;
    }
}

static inline world *make_world(uint64_t *seed, int32_t most_side, bool may_link) {
    static world the_world;
    static astar_array elevation;
    world *const w = memset(&the_world, 0, sizeof the_world);
    w->moves = (astar_moves)ASTAR_MOVES_INIT;
    w->moves.hex = one_in(seed, 4) ? (astar_hex)draw(seed, 1, 4) : ASTAR_HEX_NONE;
    w->moves.wrap = one_in(seed, 2) ? (astar_wrap)draw(seed, 1, 3) : ASTAR_WRAP_NONE;
    const bool is_hex = w->moves.hex != ASTAR_HEX_NONE;
    /* On a wrapped map of a few cells, several moves join the same two cells. */
    const bool is_tiny = w->moves.wrap != ASTAR_WRAP_NONE && one_in(seed, 4);
    w->width = draw(seed, is_tiny ? 2 : 6, is_tiny ? 5 : most_side) & ~(int32_t)is_hex;
    w->height = draw(seed, is_tiny ? 2 : 6, is_tiny ? 5 : most_side) & ~(int32_t)is_hex;
    w->grid = random_grid(seed, w->width, w->height, (terrain_kind)draw(seed, 0, TERRAIN_REAL));
    w->rules = options_for(ASTAR_ALGORITHM_ASTAR, draw(seed, 0, MOVE_RULE_COUNT - 1));
    w->rules.neighbours = !is_hex && one_in(seed, 4) ? ASTAR_NEIGHBOURS_16 : w->rules.neighbours;
    w->rules.step_cost = (astar_step_cost)draw(seed, 0, 1);
    if (!is_hex && one_in(seed, 3)) {
        set_lengths(w, seed);
    } else if (!is_hex && one_in(seed, 3)) {
        w->moves.diagonal = draw(seed, 10, 20) / 10.0;
    }
    if (one_in(seed, 3)) {
        set_elevation(w, seed, &elevation);
    }
    assert_ok(astar_grid_set_moves(w->grid, &w->moves, NULL));
    for (int32_t i = may_link && one_in(seed, 2) ? draw(seed, 1, one_in(seed, 3) ? MAX_LINKS : 12)
                                                 : 0;
         i > 0; i--) {
        add_link(w, seed);
    }
    w->rules.avoid = (astar_points){w->avoided, may_link && one_in(seed, 3) ? MAX_AVOIDED : 0};
    for (size_t i = 0; i < MAX_AVOIDED; i++) {
        w->avoided[i] = random_point(seed, w->grid);
    }
    return w;
}

#endif
