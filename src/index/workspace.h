/* The state of one query of an index, and its stages. */
#ifndef INDEX_WORKSPACE_H
#define INDEX_WORKSPACE_H

#include "index/index.h"
#include "index/query.h"

/* How one end of a query reached a node. */
typedef struct visit {
    uint64_t saved; /* UNREACHED less its cost, so that untouched memory is right between queries */
    uint32_t from;  /* NO_NODE for a link from the end itself */
    trail steps;
} visit;

static inline uint64_t visit_cost(visit made) {
    return UNREACHED - made.saved;
}

static inline visit visit_at(uint64_t cost, uint32_t from, trail steps) {
    return (visit){UNREACHED - cost, from, steps};
}

/* A way from one end into a labelled core. */
typedef struct gate {
    uint64_t cost;
    uint32_t hub;
    direction arrival; /* NO_DIRECTION after a climb */
    uint32_t first;    /* the entries of its label that are worth reading */
    uint32_t end;
} gate;

/* The search upward from one end. */
typedef struct climb {
    visit *visits;     /* by node */
    uint32_t *reached; /* the nodes with a visit: by rank, so those of the core come last */
    size_t count;
    size_t core_at; /* where in `reached` they begin */
    subgoal *links; /* of its end */
    size_t link_count;
    gate *gates;
    size_t gate_count;
} climb;

struct index_workspace {
    const astar_allocator *memory;
    uint32_t node_capacity;
    climb up;   /* from the start */
    climb down; /* from the goal */
    /* A queue by rank: a bit for each node, and a summary bit for each word of those. */
    uint64_t *waiting;
    uint64_t *waiting_words;
    /* By hub: `floor` plus the start's distance. Lowering the floor forgets the last query. */
    uint64_t *hub_costs;
    uint64_t floor;
    link_list scanned;
    heap open;
    trail_stack trails;
};

/* The best path so far: up to `entry`, across the core, and down from `exit`. Where the climbs
 * meet, both are one node. */
typedef struct crossing {
    uint64_t cost;
    uint32_t entry;
    uint32_t exit;
    uint32_t to_hub[2]; /* where they differ: their labels' entries for the hub between them */
} crossing;

/* Makes or remakes a workspace, so that it is large enough. False when out of memory. */
bool astar_index_workspace_fit(index_workspace **workspace, const astar_allocator *memory,
                               const astar_index *index);

/* These two improve on `best` with the paths through the core. */
void astar_index_cross_by_labels(const astar_index *index, index_workspace *work, crossing *best);

/* False when out of memory. */
bool astar_index_cross_by_search(const astar_index *index, index_workspace *work, search_task *task,
                                 crossing *best);

#endif
