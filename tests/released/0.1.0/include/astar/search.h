/* Finding paths. A planner holds the scratch memory for one search at a time on one grid. */
#ifndef ASTAR_SEARCH_H
#define ASTAR_SEARCH_H

#include "astar/grid.h"
#include "astar/index.h"
#include "astar/regions.h"

#include <stddef.h>

typedef struct astar_planner astar_planner;

typedef enum astar_algorithm {
    ASTAR_ALGORITHM_BFS,
    ASTAR_ALGORITHM_DIJKSTRA,
    ASTAR_ALGORITHM_GREEDY,
    ASTAR_ALGORITHM_ASTAR,
    ASTAR_ALGORITHM_JPS,
    ASTAR_ALGORITHM_THETA,
    ASTAR_ALGORITHM_INDEX
} astar_algorithm;

typedef enum astar_heuristic {
    ASTAR_HEURISTIC_DEFAULT, /* the tightest that never overestimates */
    ASTAR_HEURISTIC_MANHATTAN,
    ASTAR_HEURISTIC_OCTILE,
    ASTAR_HEURISTIC_EUCLIDEAN,
    ASTAR_HEURISTIC_CHEBYSHEV,
    ASTAR_HEURISTIC_ZERO
} astar_heuristic;

/* What an algorithm promises of its path, when its heuristic never overestimates. */
typedef enum astar_guarantee {
    ASTAR_GUARANTEE_ANY_PATH,
    ASTAR_GUARANTEE_FEWEST_STEPS,
    ASTAR_GUARANTEE_CHEAPEST /* with a weight W: at most W times the cheapest */
} astar_guarantee;

/* What an algorithm can do. */
typedef struct astar_capabilities {
    const char *name;
    const char *summary;
    astar_guarantee guarantee;
    bool takes_heuristic;
    bool takes_weight;
    bool serves_weighted_terrain;
    bool serves_every_move_rule; /* else only 8 neighbours with ASTAR_CUT_NEVER */
    bool any_angle;              /* its path is waypoints, not every cell */
    bool observable;             /* it reports cells to an observer */
} astar_capabilities;

typedef enum astar_event_kind {
    ASTAR_EVENT_OPENED,  /* put on the open list, or put there again by a cheaper route */
    ASTAR_EVENT_EXPANDED /* taken from the open list */
} astar_event_kind;

typedef struct astar_event {
    astar_event_kind kind;
    astar_point cell;
    astar_point parent; /* the start is its own parent */
    double g;           /* the cost from the start */
    double h;           /* the estimate to the goal, before any weight */
    double f;           /* the priority: g + weight * h; h for greedy; the steps for BFS */
} astar_event;

/* Watches a search. It must not edit the grid or call the planner. An observed search generates
 * every legal successor, so its counts, and its choice among equal paths, may differ. */
typedef void (*astar_observer)(void *context, const astar_event *event);

/* How to search. Start from ASTAR_OPTIONS_INIT: later versions append fields. */
typedef struct astar_options {
    size_t size;
    astar_algorithm algorithm;
    astar_neighbours neighbours;
    astar_cut_corners cut_corners;
    astar_heuristic heuristic;
    double weight;           /* at least 1: the cost is at most this times the cheapest */
    double timeout_seconds;  /* of searching, not pauses or smoothing; 0 for no limit */
    uint64_t max_expansions; /* 0 for no limit */
    bool nearest;            /* settle for the reachable cell nearest to the goal */
    bool smooth;             /* straighten the path into waypoints */
    const astar_regions *regions;
    const astar_index *index; /* needed by ASTAR_ALGORITHM_INDEX */
    astar_observer observer;
    void *observer_context;
} astar_options;

#define ASTAR_OPTIONS_INIT                                                                         \
    {                                                                                              \
        sizeof(astar_options), ASTAR_ALGORITHM_ASTAR, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER,         \
            ASTAR_HEURISTIC_DEFAULT, 1.0, 0.0, 0, false, false, NULL, NULL, NULL, NULL             \
    }

typedef enum astar_outcome {
    ASTAR_SEARCHING, /* not over: call astar_step again */
    ASTAR_FOUND,
    ASTAR_NEAREST, /* the path ends at the reachable cell nearest to the goal */
    ASTAR_NO_PATH,
    ASTAR_START_BLOCKED,
    ASTAR_GOAL_BLOCKED,
    ASTAR_LIMIT
} astar_outcome;

/* What a search found. Start from ASTAR_RESULT_INIT: later versions append fields. */
typedef struct astar_result {
    size_t size;
    astar_outcome outcome;
    astar_heuristic heuristic; /* the one in force */
    bool optimal;              /* there is a path, and these options guarantee the cheapest */
    const astar_point *path;   /* start first, or NULL; the planner's, until its next search */
    size_t path_count;         /* the points in `path`: one more than its steps */
    double cost;               /* INFINITY without a path, as is `length` */
    double length;
    uint64_t expanded;  /* cells taken from the open list, the goal included */
    uint64_t generated; /* cells put on it */
    double time_us;     /* searching and building the path */
} astar_result;

#define ASTAR_RESULT_INIT                                                                          \
    {                                                                                              \
        sizeof(astar_result), ASTAR_SEARCHING, ASTAR_HEURISTIC_DEFAULT, false, NULL, 0, 0.0, 0.0,  \
            0, 0, 0.0                                                                              \
    }

/* Makes a planner for a grid. It reserves 16 bytes a cell, and touches them only where it goes. */
ASTAR_API astar_status astar_planner_create(const astar_grid *grid, astar_planner **planner);

/* Frees a planner and its last path. */
ASTAR_API void astar_planner_destroy(astar_planner *planner);

/* Searches to the end; NULL options are the defaults. ASTAR_OK means that the search ran:
 * `result->outcome` says whether there is a path. */
ASTAR_API astar_status astar_find(astar_planner *planner, astar_point start, astar_point goal,
                                  const astar_options *options, astar_result *result);

/* Sets up a search for astar_step, and drops any earlier one. The options are copied. */
ASTAR_API astar_status astar_begin(astar_planner *planner, astar_point start, astar_point goal,
                                   const astar_options *options);

/* Expands at most `budget` more cells. However it is sliced, a search gives the same result.
 * A query of an index ends in its first step, whatever the budget or timeout. After an error,
 * begin again. */
ASTAR_API astar_status astar_step(astar_planner *planner, uint64_t budget, astar_result *result);

/* The least distance, in cells, from any point of the last path to a wall; on an inflated grid, to
 * a wall of its source. INFINITY without a path or without walls. */
ASTAR_API double astar_planner_clearance(const astar_planner *planner);

/* Whether these options can be served on this grid, leaving aside their regions and index. If not,
 * `reason` (may be NULL) gets a static sentence. */
ASTAR_API astar_status astar_options_check(const astar_grid *grid, const astar_options *options,
                                           const char **reason);

/* What an algorithm can do, or NULL past the last one. */
ASTAR_API const astar_capabilities *astar_algorithm_capabilities(astar_algorithm algorithm);

/* The heuristic that a search with these options uses; NULL options are the defaults. */
ASTAR_API astar_heuristic astar_options_heuristic(const astar_options *options);

/* A heuristic's name on the command line, or NULL past the last one. */
ASTAR_API const char *astar_heuristic_name(astar_heuristic heuristic);

/* A corner rule's name on the command line, or NULL past the last one. */
ASTAR_API const char *astar_cut_corners_name(astar_cut_corners cut_corners);

/* An outcome's name in results, or NULL past the last one. */
ASTAR_API const char *astar_outcome_name(astar_outcome outcome);

#endif
