/* The textbook search on a graph of your own, such as voxels, roads or a puzzle's states. */
#ifndef ASTAR_GRAPH_H
#define ASTAR_GRAPH_H

#include "astar/search.h"

typedef struct astar_edge {
    uint32_t to;
    uint32_t move; /* yours to use; the search ignores it */
    double cost;   /* at least 0 */
} astar_edge;

/* Nodes are numbered from 0. */
typedef struct astar_graph {
    size_t node_count;
    size_t max_edges; /* no node has more successors than this */
    /* Writes the edges that leave a node, and returns how many there are. */
    size_t (*successors)(const void *context, uint32_t node, astar_edge *edges);
    const void *context;
    /* The cost from a node to the goal, as far as you can tell; may be NULL. A* finds the cheapest
     * path if this is 0 at the goal, and never falls along an edge by more than the edge's cost. */
    double (*estimate)(const void *context, uint32_t node, uint32_t goal);
} astar_graph;

typedef struct astar_graph_path {
    uint32_t *nodes; /* start first, or NULL if there is no path; release them with `free` */
    size_t count;
    double cost; /* INFINITY without a path */
    uint64_t expanded;
} astar_graph_path;

/* Runs BFS, DFS, Dijkstra's algorithm, greedy search or A*. It reserves 16 bytes a node, and
 * touches them only where it goes. An edge that is not valid gives ASTAR_ERROR_ARGUMENT. */
ASTAR_API astar_status astar_graph_find(const astar_graph *graph, astar_algorithm algorithm,
                                        uint32_t start, uint32_t goal, astar_graph_path *path);

#endif
