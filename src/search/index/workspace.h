/* The state of one query of an index, and its stages. */
#ifndef INDEX_WORKSPACE_H
#define INDEX_WORKSPACE_H

#include "search/index/index.h"
#include "search/index/query.h"

/* How one end of a query reached a node. */
typedef struct visit {
    uint64_t saved; /* UNREACHED minus its cost, so that zeroed memory means unreached */
    uint32_t from;  /* NO_NODE for a link from the end itself */
    arc_path steps;
} visit;

static inline uint64_t visit_cost(visit made) {
    return UNREACHED - made.saved;
}

static inline visit visit_at(uint64_t cost, uint32_t from, arc_path steps) {
    return (visit){UNREACHED - cost, from, steps};
}

/* A node at which a path from the start or the goal enters a core that has hub labels. */
typedef struct access_node {
    uint64_t cost;
    uint32_t hub;
    direction arrival; /* NO_DIRECTION unless it is linked directly to the end */
    uint32_t first;    /* the entries of its label that are worth reading */
    uint32_t end;
} access_node;

/* The search from the start or the goal, along arcs to higher ranks. */
typedef struct upward_search {
    visit *visits;     /* by node */
    uint32_t *reached; /* the nodes with a visit: by rank, so those of the core come last */
    size_t count;
    size_t first_in_core; /* where in `reached` they begin */
    subgoal *links;       /* the subgoals that its end is linked to */
    size_t link_count;
    access_node *access;
    size_t access_count;
} upward_search;

struct index_workspace {
    const astar_allocator *memory;
    uint32_t node_capacity;
    upward_search up;   /* from the start */
    upward_search down; /* from the goal */
    /* A queue by rank: a bit for each node, and a summary bit for each word of those. */
    uint64_t *waiting;
    uint64_t *waiting_words;
    /* By hub: `offset` plus its distance from the start. Each query lowers the offset, so the array
     * need not be cleared. */
    uint64_t *hub_costs;
    uint64_t offset;
    link_list scanned;
    heap open;
    arc_path_stack paths;
};

/* The best path so far. It goes up to `entry`, across the core, and down from `exit`. If the two
 * upward searches meet, both are the same node. */
typedef struct meeting {
    uint64_t cost;
    uint32_t entry;
    uint32_t exit;
    uint32_t to_hub[2]; /* where they differ: their labels' entries for the hub between them */
} meeting;

/* Makes or remakes a workspace, so that it is large enough. False when out of memory. */
bool astar_index_workspace_fit(index_workspace **workspace, const astar_allocator *memory,
                               const astar_index *index);

/* These two improve on `best` with the paths through the core. */
void astar_index_cross_by_labels(const astar_index *index, index_workspace *work, meeting *best);

/* False when out of memory. */
bool astar_index_cross_by_search(const astar_index *index, index_workspace *work, search_task *task,
                                 meeting *best);

#endif
