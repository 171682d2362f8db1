/* Many agents in one world. In each tick, an agent waits or makes one move. No two are ever in one
 * cell, swap cells, or cross on diagonals. Cells' costs play no part, and a link takes one tick.
 *
 * A fleet can be planned to the end, or stepped one tick at a time. It follows edits of the map. */
#ifndef ASTAR_FLEET_H
#define ASTAR_FLEET_H

#include "astar/world.h"

/* Each different goal has a distance for every free cell. Their product may be at most this. */
#define ASTAR_MAX_FLEET_DISTANCES 1000000000

typedef struct astar_fleet astar_fleet;

/* What a plan came to. An agent's cost is the tick of its last arrival. */
typedef struct astar_fleet_result {
    astar_outcome outcome;
    size_t agents;
    uint64_t sum_of_costs;
    uint64_t makespan;
    uint64_t lower_bound; /* the sum of the agents' own shortest paths */
    bool optimal;
    double first_plan_us;
    double time_us;
    size_t culprit; /* the agent that is blocked or cut off from its goal; else SIZE_MAX */
    size_t rival;   /* one that has the same goal as the culprit; else SIZE_MAX */
} astar_fleet_result;

/* Start from ASTAR_FLEET_OPTIONS_INIT. */
typedef struct astar_fleet_options {
    astar_neighbours neighbours; /* 4 or 8; a hexagon has six */
    astar_cut_corners cut_corners;
    uint64_t seed;
    /* How long to go on making a plan cheaper. Below 0, it is a small fixed amount of work, which
     * gives the same plan on every machine. */
    double improve_seconds;
    double timeout_seconds; /* when to give up without any plan */
    /* May be NULL. It is called often while planning. If it returns false, the best plan so far is
     * the result. */
    bool (*progress)(void *context, const astar_fleet_result *so_far);
    void *context;
    /* The library starts no threads. If this is not NULL, it must call `work` once with each of the
     * items, all at the same time, and wait for them. There are at most `threads` items. */
    void (*run_together)(void (*work)(void *item), void *const *items, size_t count);
    size_t threads;
} astar_fleet_options;

#define ASTAR_FLEET_OPTIONS_INIT                                                                   \
    { ASTAR_NEIGHBOURS_4, ASTAR_CUT_NEVER, 1, -1.0, 60.0, NULL, NULL, NULL, 1 }

/* Makes a fleet without agents. The world must outlive it. `options` and `error` may be NULL. */
ASTAR_API astar_status astar_fleet_create(astar_world *world, const astar_fleet_options *options,
                                          astar_fleet **fleet, astar_error *error);

ASTAR_API void astar_fleet_destroy(astar_fleet *fleet);

/* Adds an agent. They are numbered from 0, and a number is used again once it is free. If another
 * agent is in the cell, it gives ASTAR_ERROR_ARGUMENT, and `*agent` is that other one. */
ASTAR_API astar_status astar_fleet_add(astar_fleet *fleet, astar_point start, astar_point goal,
                                       size_t *agent);

/* Adds agents with random starts and goals in the map's largest region, by the seed. Gives
 * ASTAR_ERROR_ARGUMENT if they do not fit, or if the fleet has agents already. */
ASTAR_API astar_status astar_fleet_add_random(astar_fleet *fleet, size_t count);

/* These two give ASTAR_ERROR_ARGUMENT if there is no such agent. */
ASTAR_API astar_status astar_fleet_remove(astar_fleet *fleet, size_t agent);
ASTAR_API astar_status astar_fleet_set_goal(astar_fleet *fleet, size_t agent, astar_point goal);

/* Where each agent is now, by its number. A number that is free has -1,-1. The array lasts until
 * an agent is added. */
ASTAR_API astar_points astar_fleet_positions(const astar_fleet *fleet);

/* Moves every agent by one tick. Those that share a goal gather round it. It looks only one tick
 * ahead, so unlike a plan it may never solve a tight puzzle. An agent on a wall stays there. */
ASTAR_API astar_status astar_fleet_step(astar_fleet *fleet);

/* Plans every agent's way to its goal, and moves none. ASTAR_NO_PATH means that no plan exists. Two
 * agents with one goal give ASTAR_ERROR_ARGUMENT, and the result names them. */
ASTAR_API astar_status astar_fleet_plan(astar_fleet *fleet, astar_fleet_result *result);

/* An agent's cell at each tick of the last plan, until its last arrival. It lasts until the next
 * plan, and is empty without one. */
ASTAR_API astar_points astar_fleet_path(const astar_fleet *fleet, size_t agent);

#endif
