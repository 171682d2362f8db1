/* The inside of a planner. */
#ifndef PLANNER_PLANNER_H
#define PLANNER_PLANNER_H

#include "index/query.h"
#include "planner/algorithms.h"
#include "route/route.h"

/* What the search that is running is for. */
typedef enum search_purpose {
    FOR_WAY_OUT,
    FOR_LEG,
    FOR_SUBSTITUTE, /* a leg to the cells nearest to goals that are out of reach */
    FOR_CHOICE      /* the cheapest of those, for an algorithm that could not tell */
} search_purpose;

typedef struct position_list {
    astar_position *positions;
    size_t capacity;
} position_list;

struct astar_planner {
    search state;
    search_task task;
    const method *how;
    search_purpose purpose;
    astar_options in_force; /* where a search's options are not the query's */

    /* The query. */
    bool begun;
    astar_options options;
    point_list starts;
    point_list goals;
    point_list via;
    position_list exact[2];
    uint64_t revision;

    /* Its course. */
    size_t leg_number;
    point_list sources; /* of this leg's search */
    point_list targets;
    double rough_cost; /* before smoothing */
    path leg;
    path found;
    exact_ends ends;
    size_t way_out_steps;
    size_t end_numbers[2];
    astar_outcome outcome;
    bool optimal;
    int64_t nanoseconds;

    astar_allocator memory;
    astar_rectangle size;       /* of every grid that it serves */
    astar_regions *own_regions; /* made when a goal is to be moved, and the caller gave none */
    smoothing_space smoothing;
    astar_pose *poses;
    size_t pose_capacity;
    move_table moves;
    open_tables tables;
};

/* A query is a row of searches: perhaps a way out, one for each leg, and others where a goal must
 * be moved. These choose and set up each, and return false when out of memory. */

/* Starts the first, or sets the outcome where none is needed. */
bool astar_query_open(astar_planner *planner);

/* Takes the next step after a search has ended: another search, or the outcome and its path. */
bool astar_query_advance(astar_planner *planner, search_stop stop);

/* Makes the path in `leg` the whole answer. */
bool astar_query_adopt_leg(astar_planner *planner);

/* Makes the targets the cells that the sources can reach and that are nearest to a goal, if any is
 * within `reach` cells of one. */
bool astar_query_find_substitutes(astar_planner *planner, const astar_regions *regions,
                                  double reach);

/* Whether the regions join any source to any target. */
bool astar_query_is_joined(const astar_planner *planner, const astar_regions *regions);

#endif
