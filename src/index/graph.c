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
    astar_memory_expect_dense(memory, whole->pool, whole->pool_capacity * sizeof(arc));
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

/* For the walk through the pool, each share's first arc names its owner, who keeps its target. */
bool astar_graph_pack(graph *whole) {
    uint8_t *const begins = memory_zeroed(whole->memory, whole->pool_size / FIRST_ROOM + 1, 1);
    if (begins == NULL) {
        return false;
    }
    for (uint32_t node = 0; node < whole->node_count; node++) {
        arc_range *const range = &whole->ranges[node];
        if (range->count > 0) {
            begins[range->first / FIRST_ROOM] = true;
            range->room = whole->pool[range->first].to;
            whole->pool[range->first].to = node;
        } else {
            range->first = 0;
        }
    }
    uint32_t size = 0;
    for (size_t first = 0; first < whole->pool_size; first += FIRST_ROOM) {
        if (begins[first / FIRST_ROOM]) {
            arc_range *const range = &whole->ranges[whole->pool[first].to];
            whole->pool[first].to = range->room;
            memmove(whole->pool + size, whole->pool + first, range->count * sizeof(arc));
            *range = (arc_range){size, range->count, range->count};
            size += range->count;
        }
    }
    memory_free(whole->memory, begins);
    whole->pool = array_trim(whole->memory, whole->pool, size * sizeof(arc));
    whole->pool_size = whole->pool_capacity = size;
    return true;
}

void astar_graph_free(graph *whole) {
    if (whole->memory == NULL) {
        return;
    }
    memory_free(whole->memory, whole->ranges);
    memory_free(whole->memory, whole->pool);
}
