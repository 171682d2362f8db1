/* The state of one query of an index, and its stages. */
#ifndef INDEX_WORKSPACE_H
#define INDEX_WORKSPACE_H

#include "index/index.h"
#include "index/query.h"

/* How one end of a query reached a node. */
typedef struct visit {
    uint64_t cost; /* UNREACHED between queries */
    uint32_t from; /* NO_NODE for a link from the end itself */
    trail steps;
} visit;

/* The search upward from one end. */
typedef struct climb {
    visit *visits;     /* by node */
    uint32_t *reached; /* the nodes with a visit: by rank, so those of the core come last */
    size_t count;
    size_t core_at; /* where in `reached` they begin */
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
    link_list links;
    heap open;
    trail_stack trails;
};

/* The best path so far: up to `entry`, across the core by way of `hub`, and down from `exit`. Where
 * the climbs meet, both are one node. */
typedef struct crossing {
    uint64_t cost;
    uint32_t entry;
    uint32_t exit;
    uint32_t hub;
} crossing;

/* Makes or remakes a workspace, so that it is large enough. False when out of memory. */
bool astar_index_workspace_fit(index_workspace **workspace, const astar_allocator *memory,
                               const astar_index *index);

/* These two improve on `best` with the paths through the core. */
void astar_index_cross_by_labels(const astar_index *index, index_workspace *work, crossing *best);

/* The entry for `hub` in a node's label, or else one for another hub. */
uint32_t astar_index_find_entry(const astar_index *index, uint32_t from, uint32_t hub);

/* False when out of memory. */
bool astar_index_cross_by_search(const astar_index *index, index_workspace *work, search *state,
                                 crossing *best);

#endif
