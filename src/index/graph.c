#include "index/graph.h"

#include "base/array.h"
#include "base/compiler.h"

#include <string.h>

enum {
    FIRST_ROOM = 4
};

bool astar_graph_init(graph *whole, const astar_allocator *memory, uint32_t node_count) {
    *whole = (graph){
        .memory = memory, .node_count = node_count, .pool_size = (size_t)node_count * FIRST_ROOM};
    whole->ranges = memory_take(whole->memory, ((size_t)node_count + 1), sizeof *whole->ranges);
    if (whole->ranges == NULL || !ARRAY_RESERVE(whole->memory, whole->pool, whole->pool_capacity,
                                                2 * whole->pool_size + 1)) {
        return false;
    }
    for (uint32_t node = 0; node < node_count; node++) {
        whole->ranges[node] = (arc_range){node * FIRST_ROOM, 0, FIRST_ROOM};
    }
    return true;
}

static bool add_arc(graph *whole, uint32_t from, arc added) {
    arc_range *const range = &whole->ranges[from];
    if (range->count == range->room) {
        const uint32_t room = 2 * range->room;
        if (!ARRAY_RESERVE(whole->memory, whole->pool, whole->pool_capacity,
                           whole->pool_size + room)) {
            return false;
        }
        memcpy(whole->pool + whole->pool_size, arcs_of(whole, from), range->count * sizeof(arc));
        *range = (arc_range){(uint32_t)whole->pool_size, range->count, room};
        whole->pool_size += room;
    }
    arcs_of(whole, from)[range->count++] = added;
    return true;
}

bool astar_graph_add_edge(graph *whole, uint32_t from, arc forwards) {
    const arc backwards = {forwards.cost, from, trail_reversed(forwards.steps)};
    return add_arc(whole, from, forwards) && add_arc(whole, forwards.to, backwards);
}

void astar_graph_remove_arc(graph *whole, uint32_t from, uint32_t to) {
    arc *const arcs = arcs_of(whole, from);
    arc_range *const range = &whole->ranges[from];
    for (uint32_t i = 0; i < range->count; i++) {
        if (arcs[i].to == to) {
            arcs[i] = arcs[--range->count];
            return;
        }
    }
}

void astar_graph_free(graph *whole) {
    if (whole->memory == NULL) {
        return;
    }
    memory_free(whole->memory, whole->ranges);
    memory_free(whole->memory, whole->pool);
}
