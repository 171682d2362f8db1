/* The stages of building an index. Each returns false when out of memory. */
#ifndef INDEX_BUILD_H
#define INDEX_BUILD_H

#include "index/index.h"

enum {
    MOST_NODES = 1 << 23
};

/* Bounds on a build. Work counts the arcs and words that it looks at, not time, so that a map gets
 * the same index on any machine. */
typedef struct build_limits {
    uint32_t most_nodes; /* past this, or `most_arcs` links, there is no graph and JPS answers */
    size_t most_arcs;
    uint64_t scan_work;
    uint64_t contraction_work;
    size_t label_entries;
    size_t sights; /* past this there are none, and queries scan */
    uint64_t plane_bytes;
} build_limits;

typedef struct builder {
    astar_index *index;
    astar_index_options options;
    build_limits limits;
    graph whole;
    uint32_t *ranks; /* by node: its place in the order of contraction */
    uint32_t contracted;
    bool *cancelled; /* every stage then ends early */
} builder;

static inline void report_progress(const builder *work, double share_done) {
    if (work->options.progress != NULL) {
        work->options.progress(work->options.progress_context, share_done);
    }
    if (work->options.cancel != NULL && work->options.cancel(work->options.progress_context)) {
        *work->cancelled = true;
    }
}

/* The share of a build that is done when each stage begins. */
#define SHARE_AT_CONTRACTION 0.1
#define SHARE_AT_CORE 0.8

build_limits astar_index_limits(const astar_grid *grid);

astar_status astar_index_build(const astar_grid *grid, const astar_index_options *options,
                               build_limits limits, astar_index **index);

/* Ranks and contracts nodes until none is left, or a limit is reached. */
bool astar_index_contract(builder *work);

/* Where contraction finished: lists the subgoals in sight of each cell, and makes a core of
 * labelled nodes. */
bool astar_index_list_sights(const builder *work);
bool astar_index_label(const builder *work);

/* Where it did not: prepares the core that was left. */
bool astar_index_place_landmarks(const builder *work);

/* In place of all the others, where there can be no hierarchy. */
bool astar_index_measure_terrain(const builder *work);

#endif
