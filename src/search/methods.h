/* The ways to search. Each begins once the task's policy is chosen, runs in slices, and traces its
 * path. Beginning and tracing return false when out of memory. */
#ifndef SEARCH_METHODS_H
#define SEARCH_METHODS_H

#include "core/path.h"

typedef struct method {
    bool (*begin)(search *state);
    search_loop run;
    bool (*trace)(path *found, search *state, astar_point end);
    bool has_slow_steps; /* so a time limit is looked at more often */
} method;

extern const method astar_method_bfs;
extern const method astar_method_neighbours; /* Dijkstra and A* */
extern const method astar_method_greedy;
extern const method astar_method_jps;
extern const method astar_method_theta;
extern const method astar_method_bidirectional;
extern const method astar_method_fewest_turns;
extern const method astar_method_way_out;

static inline bool begin_at_starts(search *state) {
    return astar_search_open(state, state->task->starts);
}

/* JPS where costs differ, or where landmarks guide it. */
search_stop astar_run_terrain_jps(search *state, uint64_t pause_at);

#endif
