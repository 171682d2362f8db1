/* The kinds of move on a grid. Each is a graph whose nodes are the cells, numbered as `grid_cell`
 * numbers them.
 *
 * Most kinds are a layer over another graph: they take its edges, and add, drop or reprice some. So
 * they combine without any code for a combination. */
#ifndef TEXTBOOK_MOVES_H
#define TEXTBOOK_MOVES_H

#include "grid/ground.h"
#include "search/textbook/search.h"

/* A graph borrows what it is made from, which must last as long as the search. */

typedef struct move_rules {
    const astar_grid *grid;
    cost_plane costs;
    astar_neighbours neighbours;
    astar_cut_corners cut_corners;
    pricing prices;
    bool is_backward;             /* Each edge is then walked from its `to` to its `from`. */
    bool is_way_out;              /* Each step then costs its length. */
    const avoided_cells *avoided; /* NULL if there are none. */
    /* The lengths of steps on flat squares. They are 1 and the square root of 2 in a plain search.
     * The other kinds of move, and fields, share the ground's unit: see STRAIGHT_COST. */
    double straight;
    double diagonal;
    node_id only_link_to; /* Unless this is 0, only links to this cell are listed. */
} move_rules;

/* The rules of a graph in the ground's unit. */
static inline move_rules move_rules_for(const astar_grid *grid, astar_neighbours neighbours,
                                        astar_cut_corners cut_corners, pricing prices,
                                        const avoided_cells *avoided) {
    return (move_rules){.grid = grid,
                        .costs = grid->costs,
                        .neighbours = neighbours,
                        .cut_corners = cut_corners,
                        .prices = prices,
                        .avoided = avoided,
                        .straight = STRAIGHT_COST,
                        .diagonal = DIAGONAL_COST};
}

/* Steps to the 4 or 8 neighbours, on flat squares. */
graph astar_neighbour_graph(const move_rules *rules);

/* The same for hexagons, joined edges, and steps of other lengths. */
graph astar_step_graph(const move_rules *rules);

/* A layer changes the edges of the graph inside it. */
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

enum {
    MAX_EDGES_BETWEEN = 2 * MOVE_COUNT
};

/* Lists the edges from one cell to another, with their costs in the caller's units. There are
 * several only on a tiny map that wraps. */
size_t astar_edges_between(move_rules rules, astar_point from, astar_point to,
                           edge edges[MAX_EDGES_BETWEEN]);

/* The cell that a move leads to. One step off the grid, that is a wall of the border. A knight's
 * move must not go further out than that. */
static inline node_id cell_after_move(const astar_grid *grid, astar_point from, uint32_t move) {
    return grid_cell(grid, point_after_move(grid, from, move));
}

/* The number of the link that a path would walk for the edge from `from` to `to`, or 0. */
static inline uint32_t link_along(const move_rules *rules, node_id from, node_id to) {
    return rules->is_backward ? find_link(&rules->grid->links, to, from)
                              : find_link(&rules->grid->links, from, to);
}

static inline size_t list_inner(const move_layer *layer, node_id cell, edge *edges) {
    return layer->inner.successors(layer->inner.context, cell, edges);
}

/* The next two also need the search, to see a cell's parent. */
typedef struct shortcut_moves {
    const move_rules *steps;
    textbook_search *search;
    const search_task *task;
    graph single_moves;
} shortcut_moves;

/* Jumps to the next cells at which a path may have to turn. */
graph astar_jump_graph(const shortcut_moves *moves);

/* Expands a cell by steps, and by straight lines from its parent. */
void astar_expand_by_lines(const shortcut_moves *moves, node_id cell);

#endif
