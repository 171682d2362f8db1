/* The kinds of move on a grid. Each is a graph whose nodes are the cells, numbered as `grid_cell`
 * numbers them. A straight step has the length STRAIGHT_COST, so that sums are whole numbers.
 *
 * Most kinds are a layer over another graph: they take its edges, and add, drop or reprice some. So
 * they combine without any code for a combination. */
#ifndef TEXTBOOK_MOVES_H
#define TEXTBOOK_MOVES_H

#include "grid/ground.h"
#include "textbook/search.h"

/* A graph borrows what it is made from, which must last as long as the search. */

typedef struct move_rules {
    const astar_grid *grid;
    cost_plane costs;
    astar_neighbours neighbours;
    astar_cut_corners cut_corners;
    pricing prices;
    bool is_backward;       /* Each edge is then walked from its `to` to its `from`. */
    bool ignores_costs;     /* Each step then costs its length. */
    const uint8_t *avoided; /* NULL, or for each cell whether a path may not enter it. */
    node_id only_link_to;   /* If this is not 0, links to other cells are left out. */
} move_rules;

/* Steps to the 4 or 8 neighbours, on flat squares. */
graph astar_neighbour_graph(const move_rules *rules);

/* The same where edges are joined or steps have other lengths, and steps between hexagons. */
graph astar_step_graph(const move_rules *rules);

typedef struct move_layer {
    const move_rules *rules;
    graph inner;
} move_layer;

graph astar_knight_graph(const move_layer *layer);
graph astar_slope_graph(const move_layer *layer);
graph astar_link_graph(const move_layer *layer);
graph astar_avoiding_graph(const move_layer *layer);

/* All the layers that a grid and some rules call for. */
typedef struct move_stack {
    move_rules rules;
    move_layer layers[4];
} move_stack;

graph astar_stack_moves(move_stack *stack);

/* The cheapest edge from one cell to another under these options, leaving aside what they avoid.
 * Its cost is a plain one, and is infinite if there is no such edge. */
edge astar_edge_between(const astar_grid *grid, const astar_options *options, astar_point from,
                        astar_point to);

/* That edge's move. */
static inline uint32_t astar_move_between(const astar_grid *grid, const astar_options *options,
                                          astar_point from, astar_point to) {
    return astar_edge_between(grid, options, from, to).move;
}

/* Whether a query needs nothing but the plain grid's 4 or 8 neighbours. */
static inline bool has_plain_moves(const astar_grid *grid, const astar_options *options) {
    return (grid == NULL || grid_is_plain(grid)) && options->neighbours != ASTAR_NEIGHBOURS_16 &&
           options->avoid.count == 0 && options->turn_cost == 0;
}

/* The cell after a move, which on the grid's border is a wall. It may not be a knight's move that
 * leaves the grid. */
static inline node_id cell_after_move(const astar_grid *grid, astar_point from, uint32_t move) {
    return grid_cell(grid, point_after_move(grid, from, move));
}

static inline size_t list_inner(const move_layer *layer, node_id cell, edge *edges) {
    return layer->inner.successors(layer->inner.context, cell, edges);
}

/* These two also look at how the search came to a cell. */
typedef struct shortcut_moves {
    const move_rules *steps;
    const textbook_search *search;
    const search_task *task;
} shortcut_moves;

/* Jumps to the next cells at which a path may have to turn. */
graph astar_jump_graph(const shortcut_moves *moves);

/* Steps, and straight lines from a cell's parent. */
graph astar_any_angle_graph(const shortcut_moves *moves);

#endif
