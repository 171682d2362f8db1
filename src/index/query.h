/* What a planner needs of an index. */
#ifndef INDEX_QUERY_H
#define INDEX_QUERY_H

#include "search/methods.h"

/* A planner's scratch memory for queries. It is made at the first, and fits itself to the index. */
typedef struct index_workspace index_workspace;

/* False where JPS answers: on terrain, under the rarer rules, or past the bounds of a build. */
bool astar_index_has_graph(const astar_index *index);

const astar_regions *astar_index_regions(const astar_index *index);

/* Whether it was built for these options' move rule and step cost. */
bool astar_index_serves(const astar_index *index, const astar_options *options);

/* Points a search at the landmarks that know most of its ends. False if none does. */
bool astar_index_guide(const astar_index *index, search *state);

/* Its ends must be in one region. */
extern const method astar_method_index;

void astar_index_workspace_destroy(index_workspace *workspace);

#endif
