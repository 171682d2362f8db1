/* The kinds of move on a grid. Each is a graph whose nodes are the cells, numbered as `grid_cell`
 * numbers them. A straight step has the length STRAIGHT_COST, so that sums are whole numbers. */
#ifndef TEXTBOOK_MOVES_H
#define TEXTBOOK_MOVES_H

#include "grid/price.h"
#include "textbook/search.h"

/* A graph borrows what it is made from, which must last as long as the search. */

typedef struct neighbour_moves {
    const astar_grid *grid;
    cost_plane costs;
    astar_neighbours neighbours;
    astar_cut_corners cut_corners;
    pricing prices;
    bool ignores_costs; /* Each step then costs its length. */
} neighbour_moves;

/* Steps to the 4 or 8 neighbours. */
graph astar_neighbour_graph(const neighbour_moves *moves);

/* These two also look at how the search came to a cell. */
typedef struct shortcut_moves {
    const neighbour_moves *steps;
    const textbook_search *search;
    const search_task *task;
} shortcut_moves;

/* Jumps to the next cells at which a path may have to turn. */
graph astar_jump_graph(const shortcut_moves *moves);

/* Steps, and straight lines from a cell's parent. */
graph astar_any_angle_graph(const shortcut_moves *moves);

#endif
