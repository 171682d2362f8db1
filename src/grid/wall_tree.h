/* A quadtree of the terrain's walls, for finding the nearest one however far away it is. Each node
 * is the bounding box of the walls in its square of the grid. */
#ifndef GRID_WALL_TREE_H
#define GRID_WALL_TREE_H

#include "astar/grid.h"

enum {
    WALL_LEAF_BITS = 4, /* A leaf is 16 cells a side. */
    MAX_WALL_LEVELS = 12
};

/* The right and the bottom lie just past the last wall, so a box of zeros is empty. */
typedef struct wall_box {
    uint16_t left;
    uint16_t top;
    uint16_t right;
    uint16_t bottom;
} wall_box;

typedef struct wall_level {
    uint32_t first;
    int32_t columns;
    int32_t rows;
} wall_level;

typedef struct wall_tree {
    wall_box *boxes;
    wall_level levels[MAX_WALL_LEVELS]; /* The leaves come first, and the last level is the root. */
    int32_t level_count;
} wall_tree;

/* Returns false when out of memory. The caller frees `boxes`. */
bool astar_wall_tree_allocate(wall_tree *tree, const astar_grid *grid);

/* Reads an area of the grid again. */
void astar_wall_tree_update(wall_tree *tree, const astar_grid *grid, astar_rectangle area);

/* A node's box. Beyond the grid it is empty. */
static inline wall_box wall_box_at(const wall_tree *tree, int32_t level, astar_point node) {
    const wall_level row = tree->levels[level];
    return node.x < row.columns && node.y < row.rows
               ? tree->boxes[row.first + (uint32_t)(node.y * row.columns + node.x)]
               : (wall_box){0};
}

/* One of a node's four children. */
static inline astar_point wall_child(astar_point node, int32_t which) {
    return (astar_point){2 * node.x + which % 2, 2 * node.y + which / 2};
}

#endif
