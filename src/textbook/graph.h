/* All that the textbook search knows of the world: numbered nodes, and the edges that leave each.
 * A kind of move is one function that lists those edges. neighbours.c is the simplest. */
#ifndef TEXTBOOK_GRAPH_H
#define TEXTBOOK_GRAPH_H

#include <stddef.h>
#include <stdint.h>

typedef uint32_t node_id;

/* An edge starts at the node that is being expanded. Only in Theta* may it start at that node's
 * parent instead. */
typedef struct edge {
    node_id from;
    node_id to;
    double cost;
    uint32_t move; /* Its direction on the grid. The search ignores this. */
} edge;

typedef struct graph {
    size_t node_count;
    size_t max_edges; /* No node has more successors than this. */
    /* Writes the edges to a node's successors, and returns how many there are. */
    size_t (*successors)(const void *context, node_id node, edge *edges);
    const void *context;
} graph;

#endif
