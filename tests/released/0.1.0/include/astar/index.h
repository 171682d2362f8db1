/* An index of a fixed, uniform grid, for optimal paths in microseconds under 8 neighbours and
 * ASTAR_CUT_NEVER. Pass it in astar_options.index with ASTAR_ALGORITHM_INDEX. */
#ifndef ASTAR_INDEX_H
#define ASTAR_INDEX_H

#include "astar/grid.h"

#include <stddef.h>

typedef struct astar_index astar_index;

/* How to build. Start from ASTAR_INDEX_OPTIONS_INIT: later versions append fields. */
typedef struct astar_index_options {
    size_t size;
    void (*progress)(void *context, double share_done); /* called now and then; may be NULL */
    void *progress_context;
} astar_index_options;

#define ASTAR_INDEX_OPTIONS_INIT                                                                   \
    { sizeof(astar_index_options), NULL, NULL }

/* Builds an index, in bounded time and memory; `options` may be NULL. Any number of planners on
 * any threads may share it. ASTAR_ERROR_UNSUPPORTED on weighted terrain. */
ASTAR_API astar_status astar_index_create(const astar_grid *grid,
                                          const astar_index_options *options, astar_index **index);

/* Frees an index. */
ASTAR_API void astar_index_destroy(astar_index *index);

/* Whether the grid was edited since the build. A search with a stale index is refused. */
ASTAR_API bool astar_index_is_stale(const astar_index *index);

/* The memory that the index holds. */
ASTAR_API size_t astar_index_bytes(const astar_index *index);

/* How long its build took. */
ASTAR_API double astar_index_build_seconds(const astar_index *index);

#endif
