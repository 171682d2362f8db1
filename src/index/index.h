/* The inside of an index. On terrain, and under the rarer move rules, it is landmarks for JPS: see
 * terrain.c. On a uniform grid under the usual rule, it is a contraction hierarchy over a subgoal
 * graph.
 *
 * Nodes are numbered by rank, and have arcs only to higher ones. Every shortest path climbs,
 * perhaps crosses the "core" of highest nodes, and descends. The core is one of two kinds:
 *
 * - Where contraction finished, it is as many nodes as there is room to label, on most maps all.
 * - Where it stopped, it is the nodes that were left. They keep all arcs among themselves, and are
 *   searched with landmarks for a heuristic. */
#ifndef INDEX_INDEX_H
#define INDEX_INDEX_H

#include "astar/index.h"
#include "astar/regions.h"
#include "index/graph.h"
#include "index/labels.h"
#include "index/sights.h"

enum {
    LANDMARK_COUNT = 32
};

/* Distances to the landmarks, in units of `landmark_unit`, rounded down: one line of cache. */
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

    /* A cost for each cell in each plane. Unless costs are the same both ways, even planes are from
     * a landmark, and odd ones toward it. */
    float *planes;
    uint32_t plane_count;
    bool is_symmetric;
    subgoals nodes;
    sight_table sights;
    trail_store trails;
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

/* A node's number as a hub, and a hub's as a node. */
static inline uint32_t index_hub(const astar_index *index, uint32_t number) {
    return index->nodes.count - 1 - number;
}

#endif
