/* A world with every kind of move, and a planner for it that shares no code with the
 * library. It lists each move from its definition, and relaxes them all until nothing changes. */
#ifndef MOVES_NAIVE_H
#define MOVES_NAIVE_H

#include "support/samples.h"

enum {
    MAX_SIDE = 150,
    MAX_CELLS = MAX_SIDE * MAX_SIDE,
    MAX_LINKS = 90,
    MAX_AVOIDED = 8,
    WAY_COUNT = 16,
    FAR = WAY_COUNT, /* It is the way of a link between cells that are not neighbours. */
    MAX_MOVES = 16 * MAX_CELLS + MAX_LINKS
};

/* Clockwise from the right, as in the layer `next`. */
static const astar_point WAYS[WAY_COUNT] = {{1, 0},   {1, 1},   {0, 1},  {-1, 1}, {-1, 0}, {-1, -1},
                                            {0, -1},  {1, -1},  {2, 1},  {1, 2},  {-1, 2}, {-2, 1},
                                            {-2, -1}, {-1, -2}, {1, -2}, {2, -1}};

typedef struct naive_move {
    int32_t from;
    int32_t to;
    int32_t way;
    double cost;
    double length;
    double angle; /* on the ground, where it begins */
} naive_move;

typedef struct world {
    astar_grid *grid;
    int32_t width;
    int32_t height;
    astar_moves moves;
    astar_step_lengths lengths[MAX_SIDE];
    double heights[MAX_CELLS];
    astar_link links[MAX_LINKS];
    size_t link_count;
    astar_options rules;
    astar_point avoided[MAX_AVOIDED];
    bool is_avoided[MAX_CELLS];
    naive_move list[MAX_MOVES];
    size_t move_count;
} world;

static inline int32_t number_of(const world *w, astar_point cell) {
    return cell.y * w->width + cell.x;
}

static inline astar_point beside(const world *w, astar_point cell, int32_t dx, int32_t dy) {
    const bool wraps_x = w->moves.wrap == ASTAR_WRAP_X || w->moves.wrap == ASTAR_WRAP_XY;
    const bool wraps_y = w->moves.wrap >= ASTAR_WRAP_Y;
    return (astar_point){wraps_x ? (cell.x + dx + 2 * w->width) % w->width : cell.x + dx,
                         wraps_y ? (cell.y + dy + 2 * w->height) % w->height : cell.y + dy};
}

static inline double cost_at(const world *w, astar_point cell) {
    const double cost = astar_grid_real_cost(w->grid, cell);
    return cost > 0 ? cost : HUGE_VAL;
}

/* A hexagon's centre, where its neighbours are 1 away. */
static inline astar_position centre(const world *w, astar_point cell) {
    const astar_hex hex = w->moves.hex;
    const int32_t is_even = hex == ASTAR_HEX_EVEN_R || hex == ASTAR_HEX_EVEN_Q;
    if (hex == ASTAR_HEX_ODD_R || hex == ASTAR_HEX_EVEN_R) {
        return (astar_position){cell.x + (cell.y + 2 + is_even) % 2 * 0.5, cell.y * sqrt(3) / 2};
    }
    return hex == ASTAR_HEX_NONE
               ? (astar_position){cell.x, cell.y}
               : (astar_position){cell.x * sqrt(3) / 2, cell.y + (cell.x + 2 + is_even) % 2 * 0.5};
}

static inline double angle_in_row(const world *w, int32_t y, astar_point step) {
    return atan2(step.y * w->lengths[y].down, step.x * w->lengths[y].across);
}

static inline bool is_a_way(const world *w, astar_point from, int32_t way) {
    const astar_position a = centre(w, from);
    const astar_position b = centre(w, (astar_point){from.x + WAYS[way].x, from.y + WAYS[way].y});
    if (w->moves.hex != ASTAR_HEX_NONE) {
        return hypot(b.x - a.x, b.y - a.y) < 1.1;
    }
    return way < (int32_t)w->rules.neighbours * 2 && (way < 8 || w->rules.neighbours == 16) &&
           (way % 2 == 0 || w->rules.neighbours > 4);
}

/* Returns false if this way leads to no neighbour under the rules. */
static inline bool shape_of(const world *w, astar_point from, int32_t way, naive_move *move) {
    const astar_point step = WAYS[way];
    const astar_position a = centre(w, from);
    const astar_position b = centre(w, (astar_point){from.x + step.x, from.y + step.y});
    const astar_point to = beside(w, from, step.x, step.y);
    const int32_t kind = abs(step.x) * 3 + abs(step.y);
    *move = (naive_move){number_of(w, from),          number_of(w, to),           way, 0,
                         hypot(b.x - a.x, b.y - a.y), atan2(b.y - a.y, b.x - a.x)};
    if (!astar_grid_contains(w->grid, to)) {
        return false;
    }
    if (w->moves.lengths != NULL) {
        const astar_step_lengths row = w->lengths[step.y < 0 ? to.y : from.y];
        move->angle = angle_in_row(w, from.y, step);
        move->length = (double[]){0, row.down,       0, row.across, row.diagonal, row.tall_knight,
                                  0, row.wide_knight}[kind];
    }
    move->length = kind == 4 && w->moves.diagonal > 0 ? w->moves.diagonal : move->length;
    return is_a_way(w, from, way);
}

/* The cost of the link between two cells, or -1. */
static inline double link_cost(const world *w, astar_point from, astar_point to) {
    double cost = -1;
    for (size_t i = 0; i < w->link_count; i++) {
        const astar_link link = w->links[i];
        cost =
            link.from.x == from.x && link.from.y == from.y && link.to.x == to.x && link.to.y == to.y
                ? link.cost
                : cost;
    }
    return cost;
}

static inline bool is_open_side(const world *w, astar_point from, astar_point side,
                                astar_point to) {
    return isfinite(cost_at(w, side)) && link_cost(w, from, side) != 0 &&
           link_cost(w, side, to) != 0;
}

static inline double factor_for(const world *w, double rise, double length) {
    const double slope = rise / (length * w->moves.unit_length);
    const double degrees = atan(slope) * 45 / atan(1);
    const astar_slope_cost *const table = w->moves.slope_costs;
    double factor = w->moves.slope_cost_count > 0 ? HUGE_VAL : 0.6 * exp(3.5 * fabs(slope + 0.05));
    for (size_t i = 1; i < w->moves.slope_cost_count; i++) {
        if (degrees >= table[i - 1].degrees && degrees <= table[i].degrees) {
            factor = table[i - 1].factor + (degrees - table[i - 1].degrees) *
                                               (table[i].factor - table[i - 1].factor) /
                                               (table[i].degrees - table[i - 1].degrees);
        }
    }
    return fabs(degrees) <= w->moves.max_slope ? factor : HUGE_VAL;
}

static inline double middle_height(const world *w, const naive_move *move) {
    const double of_ends = (w->heights[move->from] + w->heights[move->to]) / 2;
    if (w->moves.hex != ASTAR_HEX_NONE || move->way == FAR) {
        return of_ends;
    }
    const astar_point from = {move->from % w->width, move->from / w->width};
    const astar_point step = WAYS[move->way];
    /* The cells that touch the midpoint lie on both sides of it. */
    double middle = 0;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t dx = (int32_t)(i % 2 == 0 ? floor : ceil)(step.x / 2.0);
        const int32_t dy = (int32_t)(i < 2 ? floor : ceil)(step.y / 2.0);
        middle += w->heights[number_of(w, beside(w, from, dx, dy))] / 4;
    }
    return isnan(middle) ? of_ends : middle;
}

static inline double slope_factor(const world *w, const naive_move *move) {
    const double start = w->heights[move->from];
    const double middle = middle_height(w, move);
    const double end = w->heights[move->to];
    return (factor_for(w, middle - start, move->length / 2) +
            factor_for(w, end - middle, move->length / 2)) /
           2;
}

/* What an ordinary step pays for each unit of its length. */
static inline double price_of(const world *w, astar_point from, int32_t way) {
    const astar_point step = WAYS[way];
    const astar_point to = beside(w, from, step.x, step.y);
    const bool is_mean = w->rules.step_cost == ASTAR_STEP_MEAN;
    if (way >= 8) {
        const astar_point first = beside(w, from, step.x / 2, step.y / 2);
        const astar_point second = beside(w, from, step.x - step.x / 2, step.y - step.y / 2);
        if (link_cost(w, from, first) == 0 || link_cost(w, first, second) == 0 ||
            link_cost(w, second, to) == 0 || w->is_avoided[number_of(w, first)] ||
            w->is_avoided[number_of(w, second)]) {
            return HUGE_VAL;
        }
        return is_mean
                   ? (cost_at(w, from) + cost_at(w, first) + cost_at(w, second) + cost_at(w, to)) /
                         4
                   : fmax(cost_at(w, to), fmax(cost_at(w, first), cost_at(w, second)));
    }
    const int32_t open_sides = is_open_side(w, from, beside(w, from, step.x, 0), to) +
                               is_open_side(w, from, beside(w, from, 0, step.y), to);
    if (way % 2 == 1 && w->moves.hex == ASTAR_HEX_NONE &&
        open_sides < 2 - (int32_t)w->rules.cut_corners) {
        return HUGE_VAL;
    }
    return is_mean ? (cost_at(w, from) + cost_at(w, to)) / 2 : cost_at(w, to);
}

static inline void add_move(world *w, astar_point from, astar_point to, naive_move move) {
    if (isfinite(cost_at(w, from) + cost_at(w, to) + move.cost) && move.cost > 0 &&
        !w->is_avoided[move.to]) {
        w->list[w->move_count++] = move;
    }
}

static inline void list_moves(world *w) {
    w->move_count = 0;
    for (int32_t i = 0; i < w->width * w->height * WAY_COUNT; i++) {
        const astar_point from = {i / WAY_COUNT % w->width, i / WAY_COUNT / w->width};
        naive_move move;
        if (shape_of(w, from, i % WAY_COUNT, &move)) {
            const astar_point to = {move.to % w->width, move.to / w->width};
            move.cost = move.length * price_of(w, from, move.way) *
                        (w->moves.elevation != NULL ? slope_factor(w, &move) : 1);
            move.cost = link_cost(w, from, to) >= 0 ? link_cost(w, from, to) : move.cost;
            add_move(w, from, to, move);
        }
    }
    for (const astar_link *link = w->links; link < w->links + w->link_count; link++) {
        bool is_far = true;
        for (int32_t way = 0; way < WAY_COUNT; way++) {
            naive_move move;
            is_far &= !shape_of(w, link->from, way, &move) || move.to != number_of(w, link->to);
        }
        if (is_far) {
            add_move(w, link->from, link->to,
                     (naive_move){number_of(w, link->from), number_of(w, link->to), FAR,
                                  link_cost(w, link->from, link->to), 0, 0});
        }
    }
}

/* Costs from some cells or, `toward`, to them. The costs must hold their starting values. */
static inline void naive_field(const world *w, bool toward, double *costs) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < 2 * w->move_count; i++) {
            const naive_move move = w->list[i < w->move_count ? i : 2 * w->move_count - 1 - i];
            double *const known = &costs[toward ? move.from : move.to];
            const double offered = costs[toward ? move.to : move.from] + move.cost;
            has_changed |= offered < *known;
            *known = fmin(*known, offered);
        }
    }
}

static inline void list_moves_between(world *w, const astar_point *ends, size_t count) {
    memset(w->is_avoided, 0, sizeof w->is_avoided);
    for (size_t i = 0; i < w->rules.avoid.count; i++) {
        w->is_avoided[number_of(w, w->avoided[i])] = true;
    }
    for (size_t i = 0; i < count; i++) {
        w->is_avoided[number_of(w, ends[i])] = false;
    }
    list_moves(w);
}

static inline void fill_from(const world *w, const astar_point *ends, size_t count, bool toward,
                             double *costs) {
    for (int32_t i = 0; i < MAX_CELLS; i++) {
        costs[i] = HUGE_VAL;
    }
    for (size_t i = 0; i < count; i++) {
        costs[number_of(w, ends[i])] = isfinite(cost_at(w, ends[i])) ? 0 : HUGE_VAL;
    }
    naive_field(w, toward, costs);
}

static inline const naive_move *find_move(const world *w, astar_point from, astar_point to) {
    const naive_move *move = w->list;
    while (move < w->list + w->move_count &&
           (move->from != number_of(w, from) || move->to != number_of(w, to))) {
        move++;
    }
    assert_true(move < w->list + w->move_count);
    return move;
}

#endif
