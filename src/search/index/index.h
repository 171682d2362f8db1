/* The inside of an index. On a uniform grid with 8 neighbours and no corner cutting, it is a
 * contraction hierarchy over a subgoal graph. Otherwise it is a set of landmarks that guide JPS:
 * see terrain.c.
 *
 * In the hierarchy, nodes are numbered by rank, and have arcs only to higher ranks. Every shortest
 * path goes up in rank, may cross the "core" of highest nodes, and comes down again. There are two
 * kinds of core:
 *
 * - If contraction finished, the core is the top nodes that have hub labels. On most maps there is
 *   room to label them all.
 *
 * - If contraction stopped early, the core is the nodes that were left. They keep all arcs among
 *   themselves, and a query searches them by A* with landmarks. */
#ifndef INDEX_INDEX_H
#define INDEX_INDEX_H

#include "astar/index.h"
#include "astar/regions.h"
#include "search/index/graph.h"
#include "search/index/labels.h"
#include "search/index/link_table.h"

enum {
    LANDMARK_COUNT = 32
};

/* A node's distances to the landmarks, in units of `landmark_unit`, rounded down. They fill one
 * cache line. */
typedef struct landmark_distances {
    int16_t to[LANDMARK_COUNT];
} landmark_distances;

typedef struct arc_span {
    uint32_t first;
    uint32_t end;
} arc_span;

/* Farther than any path, yet three of them add up without overflow. */
#define UNREACHED (UINT64_C(1) << 60)

struct astar_index {
    astar_allocator memory;
    astar_index_options rules;
    uint64_t revision;
    astar_regions *regions;

    /* For terrain: tables that hold a cost for each cell. Even tables hold the costs from a
     * landmark, and odd ones the costs toward it. If those are the same, each landmark has one
     * table. */
    float *tables;
    uint32_t table_count;
    bool is_symmetric;
    subgoals nodes;
    link_table link_table;
    arc_path_store paths;
    arc_span *spans; /* by node */
    arc *arcs;
    uint32_t core_start;
    uint32_t core_count;

    hub_labels labels; /* empty where there are landmarks */

    landmark_distances *landmarks; /* by core node */
    uint64_t landmark_unit;

    size_t bytes;
    double build_seconds;
};

/* Converts a node's number to its hub number, or back. Hubs count down from the highest rank. */
static inline uint32_t index_hub(const astar_index *index, uint32_t number) {
    return index->nodes.count - 1 - number;
}

#endif
