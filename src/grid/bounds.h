/* The lowest and highest of a grid's floats, kept exact through edits by a segment tree. */
#ifndef GRID_BOUNDS_H
#define GRID_BOUNDS_H

#include "base/memory.h"

enum {
    BOUNDS_LEAF_CELLS = 512
};

/* The bounds on the costs of some free cells. If there are none, `highest` is 0. */
typedef struct cost_bounds {
    float lowest;
    float highest;
} cost_bounds;

/* A leaf covers a run of consecutive cells. Node 1 is the root, and the children of node i are 2i
 * and 2i + 1. */
typedef struct bounds_tree {
    cost_bounds *nodes;
    size_t leaf_count;
} bounds_tree;

/* Makes the tree for an array of walls, which must go on to the end of its last leaf. Returns false
 * when out of memory. The caller frees `nodes`. */
bool astar_bounds_allocate(bounds_tree *tree, const astar_allocator *memory, size_t cell_count);

/* Updates the tree after `count` of the costs have changed, from the cell `first` on. */
void astar_bounds_update(bounds_tree *tree, const float *costs, size_t first, size_t count);

static inline cost_bounds bounds_of_all(const bounds_tree *tree) {
    return tree->nodes[1];
}

#endif
