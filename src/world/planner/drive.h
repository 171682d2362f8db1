/* A vehicle's query: its legs, and its route as poses. */
#ifndef PLANNER_DRIVE_H
#define PLANNER_DRIVE_H

#include "search/vehicle/hybrid.h"

/* The heading at a via point is at first whichever the leg before ends in. If no leg can leave in
 * that, it is one with room on both sides. If that fails too, the next leg chooses. After that,
 * headings all round are tried. Each time, the leg before is planned again. */
typedef struct via_state {
    double yaw;
    size_t stage; /* Its place in the route. */
    int32_t failures;
} via_state;

/* It starts as zeros. */
typedef struct drive_state {
    vehicle_room room;
    hybrid_search search;
    via_state *via;
    size_t via_capacity;
    stage_list route;
    pose_list poses; /* One for each point of the path. */
    size_t arcs;
    size_t reversals;
    astar_point wall;
} drive_state;

/* These return false when out of memory. */

/* Begins the query, or sets the outcome where an end is blocked. */
bool astar_drive_open(astar_planner *planner);

/* Goes on after a leg's search has ended. STOP_PAUSED stands for a limit. */
bool astar_drive_advance(astar_planner *planner, search_stop stop);

/* Polishes and measures the route, cuts it to the budget, and sets the outcome and the path. */
bool astar_drive_finish(astar_planner *planner, bool has_arrived);

/* Counts the route's poses at a spacing in cells, and writes them unless `poses` is NULL. They are
 * in the grid's coordinates. */
double astar_drive_poses(const drive_state *drive, double spacing, astar_pose *poses);

/* Puts such poses into the query's units. */
void astar_drive_place(const astar_planner *planner, const astar_transform *transform,
                       astar_pose *poses, size_t count);

void astar_drive_destroy(drive_state *drive, const astar_allocator *memory);

#endif
