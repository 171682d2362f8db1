/* The stages of building an index. Each returns false when out of memory. */
#ifndef INDEX_BUILD_H
#define INDEX_BUILD_H

#include "search/index/index.h"

enum {
    MAX_NODES = 1 << 23
};

/* Limits on a build. Work is counted in arcs and words examined, not in time, so that a map gets
 * the same index on any machine. */
typedef struct build_limits {
    uint32_t max_nodes; /* past this or `max_arcs`, there is no graph, and JPS answers */
    size_t max_arcs;
    uint64_t scan_work;
    uint64_t contraction_work;
    size_t label_entries;
    size_t tile_links; /* past this there is no link table, and each query scans */
    uint64_t landmark_bytes;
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

/* If contraction finished, these two link each cell to its subgoals, and give the top nodes hub
 * labels. */
bool astar_index_fill_link_table(const builder *work);
bool astar_index_label(const builder *work);

/* If it stopped early, this prepares the remaining core for A* with landmarks. */
bool astar_index_place_landmarks(const builder *work);

/* Replaces all other stages on terrain, and under move rules that have no subgoal graph. */
bool astar_index_measure_terrain(const builder *work);

#endif
