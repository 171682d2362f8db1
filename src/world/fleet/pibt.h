/* One tick for all agents, by priority inheritance with backtracking. */
#ifndef FLEET_PIBT_H
#define FLEET_PIBT_H

#include "grid/generate/random.h"
#include "world/fleet/roads.h"

/* An agent that is choosing. The one that it pushes chooses on top of it. */
typedef struct chooser {
    uint32_t agent;
    uint32_t partner; /* It is to be pulled along, so that the two can change places. */
    uint32_t tried;
    uint32_t count;
    bool is_forced;
} chooser;

typedef struct pibt {
    const crowd *agents;
    random_source random;
    const uint32_t *from;
    number_list to;
    number_list standing; /* The agent at each vertex now, and the one that has claimed it. */
    number_list coming;
    chooser *choosers;
    size_t chooser_capacity;
    uint64_t *choices; /* For each chooser, its vertices in the low halves, best first. */
    size_t choice_capacity;
} pibt;

/* False when out of memory. */
bool astar_pibt_prepare(pibt *tick, const crowd *agents);

void astar_pibt_free(pibt *tick, const astar_allocator *memory);

/* A tick is a begin, any claims, a finish and an end. */
void astar_pibt_begin(pibt *tick, const uint32_t *from);

/* Fixes an agent's move, unless that collides with one that is fixed already. */
bool astar_pibt_claim(pibt *tick, uint32_t agent, uint32_t vertex);

/* Moves the others, in this order of priority. It can fail only after claims. */
bool astar_pibt_finish(pibt *tick, const uint32_t *order);

void astar_pibt_end(pibt *tick);

#endif
