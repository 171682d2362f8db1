/* How two consecutive points of a path are joined, for whatever draws or writes paths. */
#ifndef PREPARE_STEPS_H
#define PREPARE_STEPS_H

#include "astar/astar.h"
#include "grid/hex.h"

#include <stdlib.h>

typedef enum step_kind {
    STEP_PLAIN,   /* a straight line on the map */
    STEP_WRAPPED, /* over an edge, and in at the opposite one */
    STEP_LINK     /* by a link, between cells that are not neighbours */
} step_kind;

typedef struct drawn_step {
    step_kind kind;
    astar_point end;   /* where it would end if the map went on beyond its edges */
    astar_point start; /* likewise, where it would begin as seen from its real end */
} drawn_step;

/* A cell's place, in half cells. */
static inline astar_point doubled_place(astar_hex hex, astar_point cell) {
    const bool shift = hex_is_shifted(hex, cell);
    return (astar_point){2 * cell.x + (shift && has_hex_rows(hex)),
                         2 * cell.y + (shift && !has_hex_rows(hex))};
}

static inline bool cells_touch(astar_hex hex, astar_point from, astar_point to) {
    const astar_point first = doubled_place(hex, from);
    const astar_point second = doubled_place(hex, to);
    return abs(second.x - first.x) <= 2 && abs(second.y - first.y) <= 2;
}

static inline int32_t shorter_way_round(int32_t offset, int32_t side, bool wraps) {
    if (!wraps || 2 * abs(offset) <= side) {
        return offset;
    }
    return offset > 0 ? offset - side : offset + side;
}

static inline bool grid_has_link(const astar_grid *grid, astar_point from, astar_point to) {
    size_t count = 0;
    const astar_link *const links = astar_grid_links(grid, &count);
    for (size_t i = 0; i < count; i++) {
        if (links[i].from.x == from.x && links[i].from.y == from.y && links[i].to.x == to.x &&
            links[i].to.y == to.y) {
            return true;
        }
    }
    return false;
}

/* Whether any link forbids a step. */
static inline bool grid_has_barriers(const astar_grid *grid) {
    size_t count = 0;
    const astar_link *const links = astar_grid_links(grid, &count);
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        any |= links[i].cost == ASTAR_WALL;
    }
    return any;
}

/* Where a step would end if the map went on beyond its joined edges. */
static inline astar_point end_beyond_edges(const astar_grid *grid, astar_point from,
                                           astar_point to) {
    const astar_wrap wrap = astar_grid_moves(grid)->wrap;
    return (astar_point){from.x + shorter_way_round(to.x - from.x, astar_grid_width(grid),
                                                    (wrap & ASTAR_WRAP_X) != 0),
                         from.y + shorter_way_round(to.y - from.y, astar_grid_height(grid),
                                                    (wrap & ASTAR_WRAP_Y) != 0)};
}

static inline bool is_knights_move(astar_point from, astar_point to) {
    return abs((to.x - from.x) * (to.y - from.y)) == 2;
}

/* On a grid with links, only a knight's move is longer than a neighbour's and may be no link. */
static inline drawn_step step_between(const astar_grid *grid, astar_point from, astar_point to) {
    const astar_point end = end_beyond_edges(grid, from, to);
    size_t link_count = 0;
    astar_grid_links(grid, &link_count);
    if (link_count > 0 && !cells_touch(astar_grid_moves(grid)->hex, from, end) &&
        (!is_knights_move(from, end) || grid_has_link(grid, from, to))) {
        return (drawn_step){STEP_LINK, to, from};
    }
    return (drawn_step){end.x == to.x && end.y == to.y ? STEP_PLAIN : STEP_WRAPPED,
                       end,
                       {to.x - (end.x - from.x), to.y - (end.y - from.y)}};
}

#endif
