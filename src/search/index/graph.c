#include "search/index/graph.h"

#include "base/array.h"
#include "base/compiler.h"

enum {
    INITIAL_CAPACITY = 3,
    GROWTH_DIVISOR = 2, /* The pool is packed once it has grown by a half, */
    FEW_ARCS = 1024     /* and by more than this many arcs. */
};

bool astar_graph_init(graph *whole, const astar_allocator *memory, uint32_t node_count) {
    *whole = (graph){.memory = memory,
                     .node_count = node_count,
                     .pool_size = (size_t)node_count * INITIAL_CAPACITY};
    whole->ranges = memory_take(whole->memory, (size_t)node_count + 1, sizeof *whole->ranges);
    if (whole->ranges == NULL || !ARRAY_RESERVE(whole->memory, whole->pool, whole->pool_capacity,
                                                2 * whole->pool_size + 1)) {
        return false;
    }
    whole->packed_size = whole->pool_size;
    astar_memory_expect_dense(memory, whole->pool, whole->pool_capacity * sizeof(arc));
    for (uint32_t node = 0; node < node_count; node++) {
        whole->ranges[node] = (arc_range){node * INITIAL_CAPACITY, 0, INITIAL_CAPACITY};
    }
    return true;
}

static bool add_arc(graph *whole, uint32_t from, arc added) {
    arc_range *const range = &whole->ranges[from];
    if (range->count == range->capacity) {
        const uint32_t capacity = range->capacity + range->capacity / 2 + 1;
        if (!ARRAY_RESERVE(whole->memory, whole->pool, whole->pool_capacity,
                           whole->pool_size + capacity)) {
            return false;
        }
        memcpy(whole->pool + whole->pool_size, arcs_of(whole, from), range->count * sizeof(arc));
        *range = (arc_range){(uint32_t)whole->pool_size, range->count, capacity};
        whole->pool_size += capacity;
    }
    arcs_of(whole, from)[range->count++] = added;
    return true;
}

bool astar_graph_add_edge(graph *whole, uint32_t from, arc forwards) {
    const arc backwards = {forwards.cost, from, arc_path_reversed(forwards.steps)};
    const bool needs_packing =
        whole->pool_size > whole->packed_size + whole->packed_size / GROWTH_DIVISOR + FEW_ARCS;
    return (!needs_packing || astar_graph_pack(whole, 1)) && add_arc(whole, from, forwards) &&
           add_arc(whole, forwards.to, backwards);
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

/* The ranges must move down in the order in which they lie in the pool, so each has to name its
 * node. To need no extra array, a range's first arc points to that node for the moment, and the
 * node's `first` holds the arc's true target. */
bool astar_graph_pack(graph *whole, uint32_t spare) {
    const size_t words = whole->pool_size / 64 + 1;
    uint64_t *const begins = memory_zeroed(whole->memory, words, sizeof *begins);
    if (begins == NULL) {
        return false;
    }
    for (uint32_t node = 0; node < whole->node_count; node++) {
        arc_range *const range = &whole->ranges[node];
        const uint32_t first = range->first;
        range->first = 0;
        range->capacity = MIN(range->capacity, range->count + spare);
        if (range->capacity > 0) {
            begins[first / 64] |= UINT64_C(1) << first % 64;
            range->first = range->count > 0 ? whole->pool[first].to : 0;
            whole->pool[first].to = node;
        }
    }
    uint32_t size = 0;
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = begins[word]; bits != 0; bits &= bits - 1) {
            arc *const arcs = whole->pool + word * 64 + lowest_bit(bits);
            arc_range *const range = &whole->ranges[arcs->to];
            arcs->to = range->first;
            memmove(whole->pool + size, arcs, range->count * sizeof(arc));
            range->first = size;
            size += range->capacity;
        }
    }
    memory_free(whole->memory, begins);
    whole->pool_size = whole->packed_size = size;
    return true;
}

void astar_graph_free(graph *whole) {
    if (whole->memory == NULL) {
        return;
    }
    memory_free(whole->memory, whole->ranges);
    memory_free(whole->memory, whole->pool);
}
