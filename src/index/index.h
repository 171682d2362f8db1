/* The inside of an index: a contraction hierarchy over a subgoal graph.
 *
 * Nodes are numbered by rank. Each has arcs only to higher ones, but for the "core" at the top,
 * which keeps all arcs among its own. Every shortest path climbs, perhaps crosses the core, and
 * descends. A small core has a table of all its distances; a large one is searched, with landmarks
 * for a heuristic. */
#ifndef INDEX_INDEX_H
#define INDEX_INDEX_H

#include "astar/index.h"
#include "astar/regions.h"
#include "index/graph.h"
#include "index/subgoals.h"

enum {
    LANDMARK_COUNT = 32
};

/* Distances to the landmarks, in units of `landmark_unit`, rounded down: one line of cache. */
typedef struct landmark_distances {
    int16_t to[LANDMARK_COUNT];
} landmark_distances;

/* Farther than any path, yet three of them add up without overflow. */
#define UNREACHED (UINT64_C(1) << 60)

struct astar_index {
    astar_regions *regions;
    subgoals nodes;
    trail_store trails;
    uint32_t *first_arcs; /* node i has the arcs from first_arcs[i] up to first_arcs[i + 1] */
    arc *arcs;
    uint32_t core_start;
    uint32_t core_count;

    /* At [to * core_count + from], counted from `core_start`: the cost, and which arc to take. */
    uint64_t *table_costs;
    uint16_t *table_arcs;

    landmark_distances *landmarks; /* by core node */
    uint64_t landmark_unit;

    size_t bytes;
    double build_seconds;
};

#endif
