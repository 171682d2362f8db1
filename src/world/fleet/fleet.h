/* The inside of a fleet. */
#ifndef FLEET_FLEET_H
#define FLEET_FLEET_H

#include "grid/points.h"
#include "world/fleet/pibt.h"

struct astar_fleet {
    astar_world *world;
    astar_fleet_options options;
    astar_allocator memory;
    roads map;

    /* These go by the agents' numbers. */
    point_list positions;
    number_list goal_numbers; /* in `tables`; NOTHING for a free number */
    number_list free_agents;
    number_list priorities; /* All the numbers. Whoever has been under way longest comes first. */

    uint32_t leader; /* The one that came first in the last tick, the nearest that it has been to
                        its goal, */
    uint32_t leader_distance;
    uint32_t stalled_ticks; /* and how long ago that was. */

    number_list occupants;   /* For each padded cell, the agent in it. */
    number_list cell_tables; /* For each padded cell, the table of which it is the goal. */
    goal_table *tables;
    size_t table_count;
    size_t table_capacity;
    number_list free_tables;

    /* The crowd holds those that stand on a vertex, in the order of priority. */
    crowd agents;
    number_list members;
    number_list starts;
    number_list goals;
    number_list order;
    size_t member_table_capacity;
    pibt tick;

    point_list plan; /* Every agent's path, one after the other. */
    number_list plan_firsts;
};

/* Builds the roads again if a wall has changed. */
astar_status astar_fleet_follow_map(astar_fleet *fleet);

/* Catches up with the map, and forms the crowd. */
astar_status astar_fleet_gather(astar_fleet *fleet, bool is_for_plan);

/* A plan in the making. */
typedef struct planning {
    astar_fleet *fleet;
    astar_fleet_result *result;
    int64_t began_at;
    number_list *paths; /* For each of the crowd, its vertex at each tick until its last arrival. */
    bool is_stopped;
} planning;

/* Tells the caller how it stands, and returns whether to go on. */
bool astar_planning_report(planning *work);

/* These return false when out of memory. */

/* Finds a first plan, or sets the outcome to say why there is none. */
bool astar_lacam(planning *work);

/* Tries another way for a while, and sets the outcome if that finds a plan. */
bool astar_plan_in_turn(planning *work, uint64_t most_work);

/* Makes the plan cheaper. */
bool astar_improve(planning *work);

#endif
