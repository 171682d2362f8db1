/* What a planner needs of an index. */
#ifndef INDEX_QUERY_H
#define INDEX_QUERY_H

#include "search/fast/heuristic.h"
#include "search/heap.h"
#include "search/legs.h"
#include "search/path.h"

/* Scratch memory for queries. It is made at the first, and fits itself to the index. */
typedef struct index_workspace index_workspace;

/* The state of the index's method. It starts as zeros. */
typedef struct index_query {
    search_task *task;
    index_workspace *workspace;
    path *found; /* The planner says where the path goes. */
    landmarks active;
} index_query;

/* It answers from the index's graph. Its ends must be in one region. */
extern const search_method astar_index_method;

/* False on terrain, under the rarer move rules, and where the graph would have been too large. */
bool astar_index_has_graph(const astar_index *index);

const astar_regions *astar_index_regions(const astar_index *index);

/* Whether it was built for these options' move rule and step cost. */
bool astar_index_serves(const astar_index *index, const astar_options *options);

/* Picks the landmarks that tell the most about a task's ends. False if the index has none. */
bool astar_index_choose_landmarks(const astar_index *index, const search_task *task,
                                  landmarks *active);

void astar_index_workspace_destroy(index_workspace *workspace);

#endif
