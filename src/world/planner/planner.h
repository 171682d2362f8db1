/* The inside of a planner. */
#ifndef PLANNER_PLANNER_H
#define PLANNER_PLANNER_H

#include "search/any_angle/corners.h"
#include "search/fast/search.h"
#include "search/index/query.h"
#include "search/textbook/grid_search.h"
#include "world/planner/algorithms.h"
#include "world/planner/drive.h"
#include "world/route/route.h"

/* What the search that is running is for. */
typedef enum search_purpose {
    FOR_WAY_OUT,
    FOR_LEG,
    FOR_PROOF,      /* After a limit on the cost, it tells whether there is a path at all. */
    FOR_NEAR_GOAL,  /* It tries the usable cells nearest to goals that are blocked. */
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
    bool is_rough;  /* Many of them have a neighbour of another cost. */
    bool is_dotted; /* Many are at the corner of a wall that stands alone. */
    bool is_narrow; /* Most are in corridors. */
} grid_texture;

/* With a turn cost, the best route so far depends on how the next leg leaves. So there is one for
 * each heading at the last via point. */
typedef struct heading_routes {
    bool are_in_use;
    path ending_in[MOVE_COUNT];
    path next[MOVE_COUNT];
    double extra_costs[MOVE_COUNT]; /* What each costs more than the cheapest. */
} heading_routes;

struct astar_planner {
    /* The query, as it was asked, with its distances turned into cells. */
    bool begun;
    astar_options options;
    point_list starts;
    point_list goals;
    point_list via;
    size_t *via_order;
    size_t via_order_capacity;
    frame units;
    feature_set features;
    bool goes_by_corners;   /* The path is the shortest at any angle. */
    bool is_refined;        /* It is at any angle too, but comes from a path of steps. */
    position_list given[2]; /* The positions of the starts and of the goals, if it has those. */
    bool has_given[2];
    position_list via_positions; /* These are on the grid, and only for a vehicle. */
    avoided_cells avoided;
    marked_cells marked;
    double yaws[2];
    uint64_t revision;

    /* The search that is running. A query may take several. */
    search_task task;
    search_purpose purpose;
    astar_options task_options;
    double leg_yaw;
    point_list sources;
    point_list targets;
    const search_method *method;
    void *method_state; /* It is one of those below. */
    corner_search corners;
    fast_state fast;
    textbook_state textbook;
    index_query index;
    astar_field *sweep;
    drive_state *drive; /* It is made for the first vehicle. */

    /* What the query has found so far. */
    search_counts earlier; /* These are the counts of the searches that are over. */
    size_t leg_number;
    double unsmoothed_cost;
    path leg;
    path found;
    bool is_exact[2];
    bool has_moved_end;
    heading_routes *routes; /* It is made when a turn cost first meets a via point. */
    double climbs[2];       /* They are the ascent and the descent. */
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
    position_list positions;
    position_list lines;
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

static inline sight_rules sight_of_query(const astar_planner *planner) {
    return (sight_rules){planner->task.grid, planner->options.cut_corners,
                         planner->options.step_cost, avoided_if_any(&planner->avoided)};
}

static inline bool is_driving(const astar_planner *planner) {
    return (planner->features & HAS_VEHICLE) != 0;
}

/* Whether the path's positions are more than its cells. */
static inline bool has_positions(const astar_planner *planner) {
    return planner->units.is_placed || planner->found.has_positions;
}

static inline bool is_last_leg(const astar_planner *planner) {
    return planner->leg_number == planner->via.count;
}

/* Whether this leg ends at a via point where the heading matters. Other algorithms ignore costs. */
static inline bool needs_every_heading(const astar_planner *planner) {
    return !is_last_leg(planner) && planner->options.turn_cost > 0 &&
           order_of(planner->options.algorithm) == ORDER_A_STAR;
}

/* Where one of the starts (0) or goals (1) lies on the grid. */
astar_position astar_planner_end_at(const astar_planner *planner, size_t end, size_t number);

/* The number of the start or the goal that is nearest to a cell. */
size_t astar_planner_end_near(const astar_planner *planner, size_t end, astar_point cell);

void astar_planner_forget_query(astar_planner *planner);

/* Takes a query in place of the last, and begins no search. */
astar_status astar_planner_take_query(astar_planner *planner, const astar_points ends[2],
                                      const astar_position *const positions[2],
                                      const astar_options *given, const frame *units);

/* As astar_begin_any, in some units. The positions of either list may be NULL. */
astar_status astar_planner_begin(astar_planner *planner, const astar_points ends[2],
                                 const astar_position *const positions[2],
                                 const astar_options *options, const frame *units);

/* Whether a sweep should be the fastest way to answer the query that it has taken. */
bool astar_planner_should_sweep(astar_planner *planner);

/* The algorithm that `auto` stands for in the query that it has taken. */
astar_algorithm astar_planner_choose_algorithm(astar_planner *planner, astar_ties asked);

/* A query is a series of searches: perhaps one for a way out, one for each leg, and others where a
 * goal must be moved. The functions below return false when they are out of memory. */

/* Begins a search from the sources to the targets, with the method that suits these options. */
bool astar_planner_launch(astar_planner *planner, const astar_options *options);

/* Puts the via points into the cheapest order that it finds. At the timeout, it sets the outcome.
 */
bool astar_query_order_via(astar_planner *planner);

/* Whether no other order of the via points is allowed and cheaper. */
bool astar_query_order_is_best(const astar_planner *planner);

/* Begins the query's first search, or sets the outcome where none is needed. */
bool astar_query_open(astar_planner *planner);

/* Goes on after a search has ended: with another search, or with the outcome and its path. */
bool astar_query_advance(astar_planner *planner, search_stop stop);

/* Ends the query at a limit on its time or its work. */
bool astar_query_give_up(astar_planner *planner);

/* Finishes the path in `found`, and sets the outcome. */
bool astar_query_end_with_path(astar_planner *planner, astar_outcome outcome);

/* Adds the path in `leg` to `found`. */
bool astar_query_append_leg(astar_planner *planner);

/* After a search in every heading, this extends the route for each. */
bool astar_query_extend_routes(astar_planner *planner);

/* Lists the usable cells within a distance of some points, or only the nearest of those. For the
 * goals, pass no points. */
bool astar_query_find_usable(astar_planner *planner, point_list *usable, astar_points around,
                             double distance, bool only_nearest);

/* Makes the path in `leg` the whole answer. */
bool astar_query_adopt_leg(astar_planner *planner);

/* Sets the targets to the cells that the sources can reach and that are nearest to a goal. Cells
 * farther than `reach` from every goal do not count. */
bool astar_query_find_substitutes(astar_planner *planner, const astar_regions *regions,
                                  double reach);

/* Whether the regions join any source to any target. */
bool astar_query_is_joined(const astar_planner *planner, const astar_regions *regions);

#endif
