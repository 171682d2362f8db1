/* The undirected graph that contraction works on. Each edge is an arc at both of its ends. */
#ifndef INDEX_GRAPH_H
#define INDEX_GRAPH_H

#include "search/index/arc_paths.h"

typedef struct arc {
    uint64_t cost;
    uint32_t to;
    arc_path steps;
} arc;

/* A node's range of the pool. A full range moves to the pool's end, with a larger capacity. */
typedef struct arc_range {
    uint32_t first;
    uint32_t count;
    uint32_t capacity;
} arc_range;

typedef struct graph {
    const astar_allocator *memory;
    uint32_t node_count;
    arc_range *ranges;
    arc *pool;
    size_t pool_size;
    size_t pool_capacity;
    size_t packed_size; /* when its gaps were last closed */
} graph;

static inline arc *arcs_of(const graph *whole, uint32_t from) {
    return whole->pool + whole->ranges[from].first;
}

/* These three return false when out of memory. */
bool astar_graph_init(graph *whole, const astar_allocator *memory, uint32_t node_count);
bool astar_graph_add_edge(graph *whole, uint32_t from, arc forwards);

/* Closes the gaps in the pool. Each node keeps at most `spare` unused places. */
bool astar_graph_pack(graph *whole, uint32_t spare);

void astar_graph_remove_arc(graph *whole, uint32_t from, uint32_t to);
void astar_graph_free(graph *whole);

#endif
