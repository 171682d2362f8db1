/* An index is built once for a grid that does not change, and then finds cheapest paths faster than
 * any search. It serves one move rule and one step cost. To use it, set astar_options.index and
 * choose ASTAR_ALGORITHM_INDEX. */
#ifndef ASTAR_INDEX_H
#define ASTAR_INDEX_H

#include "astar/grid.h"

#include <stddef.h>

typedef struct astar_index astar_index;

/* How to build. Start from ASTAR_INDEX_OPTIONS_INIT. */
typedef struct astar_index_options {
    void (*progress)(void *context, double share_done); /* called now and then; may be NULL */
    void *progress_context;
    bool (*cancel)(void *context); /* gets the same context; true cancels the build */
    astar_neighbours neighbours;
    astar_cut_corners cut_corners;
    astar_step_cost step_cost;
} astar_index_options;

#define ASTAR_INDEX_OPTIONS_INIT                                                                   \
    { NULL, NULL, NULL, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER, ASTAR_STEP_ENTER }

/* Builds an index, in bounded time and memory. `options` may be NULL. Planners on any number of
 * threads may share the index. Cutting corners on a grid with a radius is
 * ASTAR_ERROR_UNSUPPORTED. */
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
