/* The inside of a planner. */
#ifndef PLANNER_PLANNER_H
#define PLANNER_PLANNER_H

#include "fast/search.h"
#include "index/query.h"
#include "planner/algorithms.h"
#include "route/route.h"
#include "textbook/avoid.h"
#include "textbook/grid_search.h"

/* What the search that is running is for. */
typedef enum search_purpose {
    FOR_WAY_OUT,
    FOR_LEG,
    FOR_SUBSTITUTE, /* It goes to the cells nearest to goals that are out of reach. */
    FOR_FLOOD,      /* It finds those cells where regions cannot, by going everywhere. */
    FOR_CHOICE      /* It finds the cheapest of those, for an algorithm that cannot tell. */
} search_purpose;

typedef struct position_list {
    astar_position *positions;
    size_t capacity;
} position_list;

/* What a sample of a grid's free cells shows. */
typedef struct grid_texture {
    uint64_t revision;
    bool is_rough;     /* Many of them have a neighbour of another cost. */
    bool is_cluttered; /* Many are at the corner of a wall. */
    bool is_narrow;    /* Most are in corridors. */
} grid_texture;

struct astar_planner {
    /* The query, as it was asked. */
    bool begun;
    astar_options options;
    point_list starts;
    point_list goals;
    point_list via;
    position_list exact[2];
    avoided_cells avoided;
    double yaws[2];
    uint64_t revision;

    /* The search that is running. A query may take several. */
    search_task task;
    search_purpose purpose;
    astar_options task_options;
    point_list sources;
    point_list targets;
    const search_method *method;
    void *method_state; /* It is one of the next four. */
    fast_state fast;
    textbook_state textbook;
    index_query index;
    astar_field *sweep;

    /* What the query has found so far. */
    search_counts earlier; /* These are the counts of the searches that are over. */
    size_t leg_number;
    double unsmoothed_cost;
    path leg;
    path found;
    exact_ends ends;
    double climbs[2]; /* They are the ascent and the descent. */
    size_t way_out_steps;
    size_t end_numbers[2];
    astar_outcome failure; /* It becomes the outcome if a flood finds no substitute. */
    astar_outcome outcome;
    bool optimal;
    int64_t nanoseconds;

    /* What it keeps from one query to the next. */
    astar_allocator memory;
    astar_rectangle size;       /* Every grid that it serves has this size. */
    astar_regions *own_regions; /* They are made when they are needed and the caller gave none. */
    grid_texture texture;
    smoothing_space smoothing;
    astar_pose *poses;
    size_t pose_capacity;
    move_table moves;
};

/* The counts of the whole query so far. */
static inline search_counts planner_counts(const astar_planner *planner) {
    const search_counts before = planner->earlier;
    const search_counts now = planner->task.counts;
    return (search_counts){before.expanded + now.expanded, before.generated + now.generated,
                           MAX(before.peak_open, now.peak_open)};
}

/* Whether a sweep should be the fastest way to answer the query that it has taken. */
bool astar_planner_should_sweep(astar_planner *planner);

/* The algorithm that `auto` stands for in the query that it has taken. */
astar_algorithm astar_planner_choose_algorithm(astar_planner *planner);

/* A query is a series of searches: perhaps one for a way out, one for each leg, and others where a
 * goal must be moved. The functions below return false when they are out of memory. */

/* Begins a search from the sources to the targets, with the method that suits these options. */
bool astar_planner_launch(astar_planner *planner, const astar_options *options);

/* Begins the query's first search, or sets the outcome where none is needed. */
bool astar_query_open(astar_planner *planner);

/* Goes on after a search has ended: with another search, or with the outcome and its path. */
bool astar_query_advance(astar_planner *planner, search_stop stop);

/* Makes the path in `leg` the whole answer. */
bool astar_query_adopt_leg(astar_planner *planner);

/* Sets the targets to the cells that the sources can reach and that are nearest to a goal. Cells
 * farther than `reach` from every goal do not count. */
bool astar_query_find_substitutes(astar_planner *planner, const astar_regions *regions,
                                  double reach);

/* Whether the regions join any source to any target. */
bool astar_query_is_joined(const astar_planner *planner, const astar_regions *regions);

#endif
