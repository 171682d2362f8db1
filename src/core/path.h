/* A found path, and its making. */
#ifndef CORE_PATH_H
#define CORE_PATH_H

#include "core/search.h"

typedef struct path {
    astar_point *points;
    size_t count;
    size_t capacity;
    double cost;
    double length;
    struct waypoint *waypoints; /* scratch memory for smoothing */
    size_t waypoint_capacity;
    double *costs_so_far;
    size_t costs_capacity;
} path;

/* Each returns false when out of memory. */

/* Follows parents back from `end`, and fills in every cell that a jump passed over. */
bool astar_path_trace_cells(path *found, search *state, astar_point end);

/* Follows parents back from `end`, and keeps only those. */
bool astar_path_trace_waypoints(path *found, search *state, astar_point end);

/* Drops the points that straight segments can pass by at no higher cost. */
bool astar_path_smooth(path *found, const astar_grid *grid, astar_cut_corners cut_corners);

/* Sets the cost and length from the segments between the points. */
void astar_path_measure(path *found, const astar_grid *grid, astar_cut_corners cut_corners);

#endif
