/* What a planner needs of an index. */
#ifndef INDEX_QUERY_H
#define INDEX_QUERY_H

#include "core/path.h"

/* A planner's scratch memory for queries. It is made at the first, and fits itself to the index. */
typedef struct index_workspace index_workspace;

/* False if the map was past the bounds of a build. The index then has only its regions. */
bool astar_index_has_graph(const astar_index *index);

const astar_regions *astar_index_regions(const astar_index *index);

/* Finds the path between the search's ends, which are in one region. False when out of memory. */
bool astar_index_answer(const astar_index *index, index_workspace **workspace, search *state,
                        path *found);

void astar_index_workspace_destroy(index_workspace *workspace);

#endif
