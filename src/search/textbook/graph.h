/* All that the textbook search knows of the world: numbered nodes, and the edges that leave each.
 * A kind of move is one function that lists those edges. neighbours.c is the simplest. */
#ifndef TEXTBOOK_GRAPH_H
#define TEXTBOOK_GRAPH_H

#include "astar/graph.h"

typedef uint32_t node_id;

/* On a grid, an edge's `move` is its direction. */
typedef astar_edge edge;

typedef struct graph {
    size_t node_count;
    size_t max_edges; /* No node has more successors than this. */
    /* Writes the edges to a node's successors, and returns how many there are. */
    size_t (*successors)(const void *context, node_id node, edge *edges);
    const void *context;
} graph;

#endif
