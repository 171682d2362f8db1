#include "grid/bounds.h"

#include "base/views.h"

enum {
    LANES = 16
};

bool astar_bounds_allocate(bounds_tree *tree, const astar_allocator *memory, size_t cell_count) {
    tree->leaf_count = (cell_count + BOUNDS_LEAF_CELLS - 1) / BOUNDS_LEAF_CELLS;
    tree->nodes = memory_take(memory, 2 * tree->leaf_count, sizeof *tree->nodes);
    for (size_t i = 0; tree->nodes != NULL && i < 2 * tree->leaf_count; i++) {
        tree->nodes[i] = (cost_bounds){FLT_MAX, 0};
    }
    return tree->nodes != NULL;
}

static cost_bounds combined(cost_bounds a, cost_bounds b) {
    return (cost_bounds){MIN(a.lowest, b.lowest), MAX(a.highest, b.highest)};
}

/* Compilers do not vectorise a running minimum of floats, but they do vectorise several side by
 * side. */
static cost_bounds bounds_of_leaf(const float *costs) {
    float lowest[LANES];
    float highest[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        cost_bounds all = {FLT_MAX, 0};
        for (size_t i = 0; i < BOUNDS_LEAF_CELLS / LANES; i++) {
            const float cost = costs[i * LANES + lane];
            all = combined(all, (cost_bounds){cost > 0 ? cost : FLT_MAX, cost});
        }
        lowest[lane] = all.lowest;
        highest[lane] = all.highest;
    }
    cost_bounds all = {FLT_MAX, 0};
    for (size_t lane = 0; lane < LANES; lane++) {
        all = combined(all, (cost_bounds){lowest[lane], highest[lane]});
    }
    return all;
}

void astar_bounds_update(bounds_tree *tree, const float *costs, size_t first, size_t count) {
    size_t from = tree->leaf_count + first / BOUNDS_LEAF_CELLS;
    size_t to = tree->leaf_count + (first + count - 1) / BOUNDS_LEAF_CELLS;
    for (size_t node = from; node <= to; node++) {
        tree->nodes[node] = bounds_of_leaf(costs + (node - tree->leaf_count) * BOUNDS_LEAF_CELLS);
    }
    while (to > 1) {
        from = MAX(from / 2, 1);
        to /= 2;
        for (size_t node = to; node >= from; node--) {
            tree->nodes[node] = combined(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
        }
    }
}
