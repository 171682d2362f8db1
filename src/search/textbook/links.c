/* Links: stairs, portals, one-way doors and thin walls. A link takes the place of the step between
 * its two cells, if there is one. */
#include "search/textbook/moves.h"

static bool is_forbidden(const move_rules *rules, node_id from, node_id to) {
    return rules->is_backward ? is_barred(rules->grid, to, from) : is_barred(rules->grid, from, to);
}

/* Whether a diagonal step could be replaced by two straight ones, by way of this side. */
static bool can_go_by(const move_rules *rules, node_id cell, edge step, node_id side) {
    return rules->costs.bytes[side] != ASTAR_WALL && !is_forbidden(rules, cell, side) &&
           !is_forbidden(rules, side, step.to);
}

/* A thin wall also stops the diagonals and the knight's moves that would pass through it. */
static bool passes_thin_walls(const move_rules *rules, astar_point here, edge step) {
    const astar_grid *const grid = rules->grid;
    const node_id cell = grid_cell(grid, here);
    if (step.move < STRAIGHT_COUNT || grid_is_hexagonal(grid)) {
        return true;
    }
    if (step.move < DIRECTION_COUNT) {
        return corner_is_passable(
            rules->cut_corners,
            can_go_by(rules, cell, step, cell_after_move(grid, here, SIDES[step.move][0])),
            can_go_by(rules, cell, step, cell_after_move(grid, here, SIDES[step.move][1])));
    }
    const node_id first =
        cell_after_move(grid, here, KNIGHT_CROSSES[step.move - DIRECTION_COUNT][0]);
    const node_id second =
        cell_after_move(grid, here, KNIGHT_CROSSES[step.move - DIRECTION_COUNT][1]);
    return !is_forbidden(rules, cell, first) && !is_forbidden(rules, first, second) &&
           !is_forbidden(rules, second, step.to);
}

/* Adds a link's edge. Between neighbours, it has the direction of the ordinary move. On a tiny grid
 * that wraps there may be several of those, and each gets an edge. */
static size_t add_link(const move_rules *rules, astar_point here, edge link, edge *edges) {
    const astar_grid *const grid = rules->grid;
    const astar_point there = grid_point(grid, link.to);
    const astar_point gap = grid_gap(grid, here, there);
    size_t count = 0;
    edges[0] = link;
    for (uint32_t moves = MAX(gap.x, gap.y) <= 2
                              ? moves_at(grid->ground->given.hex, rules->neighbours, here)
                              : 0;
         moves != 0; moves &= moves - 1) {
        if (same_point(point_after_move(grid, here, lowest_bit(moves)), there)) {
            edges[count++] = (edge){link.to, lowest_bit(moves), link.cost};
        }
    }
    return MAX(count, 1);
}

/* Knight's moves aside, a link changes a cell's edges only if it ends there or right beside it. */
static bool is_near_link(const astar_grid *grid, node_id cell) {
    uint32_t any = grid->links.first[cell][LEAVING] | grid->links.first[cell][ENTERING];
    for (direction way = NORTH; way <= WEST; way++) {
        const node_id side = grid_wraps(grid, ASTAR_WRAP_XY)
                                 ? cell_after_move(grid, grid_point(grid, cell), way)
                                 : cell + grid->offsets[way];
        any |= grid->links.first[side][LEAVING] | grid->links.first[side][ENTERING];
    }
    return any != 0;
}

static int by_far_cell(const void *first, const void *second) {
    const edge *const one = first;
    const edge *const other = second;
    return one->to != other->to ? (one->to > other->to) - (one->to < other->to)
                                : (int)one->move - (int)other->move;
}

static size_t list_links(const void *context, node_id cell, edge *edges) {
    const move_layer *const layer = context;
    const move_rules *const rules = layer->rules;
    const link_set *const set = &rules->grid->links;
    const size_t steps = list_inner(layer, cell, edges);
    if (rules->neighbours != ASTAR_NEIGHBOURS_16 && !is_near_link(rules->grid, cell)) {
        return steps;
    }
    const astar_point here = grid_point(rules->grid, cell);
    size_t count = 0;
    for (size_t i = 0; i < steps; i++) {
        edges[count] = edges[i];
        count +=
            link_along(rules, cell, edges[i].to) == 0 && passes_thin_walls(rules, here, edges[i]);
    }
    const link_side end = rules->is_backward ? ENTERING : LEAVING;
    const size_t first = count;
    const bool wants_one = rules->only_link_to != 0;
    for (uint32_t each = wants_one ? link_along(rules, cell, rules->only_link_to)
                                   : first_link(set, end, cell);
         each != 0; each = wants_one ? 0 : next_link(set, end, each)) {
        const node_id other = far_cell(set, end, each);
        const double cost = set->links[each - 1].cost;
        if (cost != ASTAR_WALL && rules->costs.bytes[other] != ASTAR_WALL) {
            count += add_link(rules, here,
                              (edge){other, LINK_MOVE, cost / rules->prices.unit * STRAIGHT_COST},
                              edges + count);
        }
    }
    /* A fixed order keeps a path from depending on the order of the edits. */
    if (count > first + 1) {
        qsort(edges + first, count - first, sizeof *edges, by_far_cell);
    }
    return count;
}

graph astar_link_graph(const move_layer *layer) {
    return (graph){layer->inner.node_count, MOVE_COUNT + layer->rules->grid->links.longest_list,
                   list_links, layer};
}
