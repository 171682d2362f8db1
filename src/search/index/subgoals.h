/* Subgoals are the cells at the outer corners of walls. A shortest path needs to turn nowhere else
 * (Uras, Koenig and Hernandez, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids",
 * ICAPS 2013).
 *
 * A path that runs north-east or south-west can only bend around a wall that lies north-west or
 * south-east of it. The same holds with the diagonals swapped. So a subgoal has one of two
 * orientations, or both, and a diagonal scan ignores those of the other one. That leaves far fewer
 * links. */
#ifndef INDEX_SUBGOALS_H
#define INDEX_SUBGOALS_H

#include "grid/grid.h"
#include "search/packed_point.h"

#define NO_NODE UINT32_MAX

typedef enum orientation {
    RISING, /* from south-west to north-east */
    FALLING /* from north-west to south-east */
} orientation;

static inline orientation orientation_of(direction diagonal) {
    return diagonal <= SOUTH_WEST ? RISING : FALLING;
}

static inline bool can_step(direction_set surroundings, direction diagonal) {
    const direction_set needed =
        only(diagonal) | only(SIDES[diagonal][0]) | only(SIDES[diagonal][1]);
    return (surroundings & needed) == needed;
}

typedef struct subgoal {
    packed_point where;
    uint32_t node;
} subgoal;

/* Of 64 cells in reading order: which are subgoals, and how many come before them. */
typedef struct subgoal_word {
    uint64_t bits;
    uint32_t before;
} subgoal_word;

typedef struct subgoals {
    const astar_grid *grid;
    const astar_allocator *memory;
    board_stops stops; /* by orientation: not 0 where a cell is such a subgoal */
    bitboards scans;
    uint32_t count;
    packed_point *points; /* by node */
    subgoal_word *words;
    uint32_t *numbers; /* the nodes in reading order; NULL while that is their own */
} subgoals;

/* The subgoals that a scan found. It needs room for subgoals_max_links of them. */
typedef struct link_list {
    packed_point *points;
    size_t count;
    uint64_t work; /* steps and words looked at, over all scans */
} link_list;

static inline size_t subgoals_max_links(const astar_grid *grid) {
    return DIRECTION_COUNT * (size_t)(MIN(grid->width, grid->height) + 1);
}

/* Counts the subgoals, and allocates nothing. */
void astar_subgoals_count(subgoals *all, const astar_grid *grid, const astar_allocator *memory);

/* Then numbers them in reading order. False when out of memory. */
bool astar_subgoals_collect(subgoals *all);

/* Gives node i the number `numbers[i]`, and keeps that array. */
void astar_subgoals_renumber(subgoals *all, uint32_t *numbers);

void astar_subgoals_free(subgoals *all);
size_t astar_subgoals_bytes(const subgoals *all);

/* Finds the subgoals that `from` reaches by diagonal steps followed by straight ones, with no wall
 * or subgoal on any equally short path. The paper calls them direct-h-reachable. */
void astar_subgoals_link_cell(const subgoals *all, astar_point from, link_list *links);

/* The same for a subgoal, but each link of the graph is found from only one of its ends. */
void astar_subgoals_link_node(const subgoals *all, uint32_t from, link_list *links);

static inline uint32_t subgoal_node(const subgoals *all, packed_point where) {
    const uint32_t cell = grid_cell(all->grid, unpack_point(where));
    const subgoal_word word = all->words[cell / 64];
    const uint32_t place = word.before + count_bits(word.bits & ((UINT64_C(1) << cell % 64) - 1));
    return all->numbers != NULL ? all->numbers[place] : place;
}

#endif
