/* Finding paths. A planner holds the scratch memory for one search at a time on one grid. Distances
 * are in cells, unless a world began the search. */
#ifndef ASTAR_SEARCH_H
#define ASTAR_SEARCH_H

#include "astar/field.h"
#include "astar/grid.h"
#include "astar/index.h"
#include "astar/regions.h"
#include "astar/robot.h"

#include <stddef.h>

typedef struct astar_planner astar_planner;

typedef enum astar_algorithm {
    ASTAR_ALGORITHM_BFS,
    ASTAR_ALGORITHM_DIJKSTRA,
    ASTAR_ALGORITHM_GREEDY,
    ASTAR_ALGORITHM_ASTAR,
    ASTAR_ALGORITHM_JPS,
    ASTAR_ALGORITHM_THETA,
    ASTAR_ALGORITHM_INDEX,
    ASTAR_ALGORITHM_BIDIRECTIONAL,
    ASTAR_ALGORITHM_DFS,
    ASTAR_ALGORITHM_SWEEP,
    ASTAR_ALGORITHM_AUTO /* the optimal one that should be fastest, without an index */
} astar_algorithm;

/* Which of the open cells with the lowest f is taken. The last three rules run the textbook search.
 * It expands no cell twice, and opens every legal neighbour, in this order: up, down, right, left,
 * up-right, down-left, up-left, down-right. */
typedef enum astar_ties {
    ASTAR_TIES_DEFAULT, /* GOAL with an observer, and FASTEST without; for Theta*, always FASTEST */
    ASTAR_TIES_FASTEST, /* any; an observer changes nothing, but may hear of a few cells early */
    ASTAR_TIES_GOAL,    /* the lowest h, and of those the first opened */
    ASTAR_TIES_FIRST,   /* the first opened */
    ASTAR_TIES_LAST     /* the last opened */
} astar_ties;

typedef enum astar_heuristic {
    ASTAR_HEURISTIC_DEFAULT, /* the tightest that never overestimates */
    ASTAR_HEURISTIC_MANHATTAN,
    ASTAR_HEURISTIC_OCTILE,
    ASTAR_HEURISTIC_EUCLIDEAN,
    ASTAR_HEURISTIC_CHEBYSHEV,
    ASTAR_HEURISTIC_ZERO,
    ASTAR_HEURISTIC_HEXAGONAL /* the default on hexagons, and only for them */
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
    bool any_angle;  /* its path is waypoints, not every cell */
    bool observable; /* it reports cells to an observer */
    bool takes_ties;
    bool takes_fewest_turns;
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
    double f;      /* the priority: g + weight * h; h for greedy; the steps for BFS; 0 for DFS */
    bool backward; /* from the goal's side of a bidirectional search, with the ends swapped */
} astar_event;

/* Watches a search. It must not edit the grid or call the planner. Under ASTAR_TIES_DEFAULT, an
 * observed search is the textbook's, so its counts and its choice among equal paths may differ. */
typedef void (*astar_observer)(void *context, const astar_event *event);

#define ASTAR_MAX_FOOTPRINT 64

/* A vehicle moves along its heading, on straight lines and arcs. Its body never overlaps a wall or
 * an avoided cell, and a footprint stays on the map. A unit's radius is added all round. */
typedef struct astar_vehicle {
    /* NULL, or its outline's corners, in order. X points forward, and y toward a yaw of pi/2. */
    const astar_position *footprint;
    size_t corner_count;
    double turning_radius; /* with 0, it may turn on the spot */
    double reverse;        /* what driving backward multiplies the cost by; 0 forbids it */
} astar_vehicle;

/* How to search. Start from ASTAR_OPTIONS_INIT. */
typedef struct astar_options {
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
    astar_step_cost step_cost;
    astar_ties ties;
    astar_points via;  /* to pass through, in order; limits cover the whole route */
    double max_cost;   /* give up once no path can cost this or less, before smoothing */
    bool partial;      /* at a limit, give the path to the expanded cell nearest to the goal */
    bool fewest_turns; /* among the cheapest paths of each leg */
    /* How far an end or a via point may be moved to a usable cell, and how far a start that is too
     * near a wall may have to go to leave it. */
    double tolerance;
    double within;   /* a goal is reached at any usable cell that is this near to it */
    bool exact_ends; /* in a world: the path ends at the positions, not at their cells' centres */
    astar_points avoid; /* cells that the body keeps out of, unless they are the path's own ends */
    /* Unless it is 0, the same number promises the same cells, so a long list is read once. */
    uint64_t avoid_version;
    /* The cost of turning by a right angle. With one, an observer hears of a cell once for each
     * heading. */
    double turn_cost;
    /* NULL, or the heading at an end, in radians from +x toward +y. Turning from the first and into
     * the second is charged too. */
    const double *start_yaw;
    const double *goal_yaw;
    const astar_vehicle *vehicle; /* may be NULL; its path ends exactly at the poses given */
    /* NULL, or where each via point lies in a world's units. A vehicle passes exactly there. */
    const astar_position *via_positions;
    bool any_order; /* visit the via points in the cheapest order that is found */
} astar_options;

#define ASTAR_OPTIONS_INIT                                                                         \
    {                                                                                              \
        ASTAR_ALGORITHM_ASTAR, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER, ASTAR_HEURISTIC_DEFAULT, 1.0,  \
            0.0, 0, false, false, NULL, NULL, NULL, NULL, ASTAR_STEP_ENTER, ASTAR_TIES_DEFAULT,    \
            {NULL, 0}, INFINITY, false, false, 0.0, 0.0, false, {NULL, 0}, 0, 0.0, NULL, NULL,     \
            NULL, NULL, false                                                                      \
    }

typedef enum astar_outcome {
    ASTAR_SEARCHING, /* not over: call astar_step again */
    ASTAR_FOUND,
    ASTAR_NEAREST, /* an end or a via point was out of reach, and was moved */
    ASTAR_NO_PATH,
    ASTAR_START_BLOCKED,
    ASTAR_GOAL_BLOCKED,
    ASTAR_LIMIT
} astar_outcome;

/* How a path comes to one of its points. Two cells alone do not tell. */
typedef struct astar_arrival {
    /* From the point before, as if the map went on beyond its edges. It is 0,0 for a link between
     * cells that are not neighbours. */
    astar_point offset;
    double cost; /* without any turn */
    bool is_link;
    bool is_via;
} astar_arrival;

/* What a search found. Start from ASTAR_RESULT_INIT. */
typedef struct astar_result {
    astar_outcome outcome;
    astar_heuristic heuristic; /* the one in force */
    bool optimal;              /* there is a path, and these options guarantee the cheapest */
    const astar_point *path;   /* start first, or NULL; the planner's, until its next search */
    size_t path_count;         /* the points in `path`: one more than its steps */
    double cost;               /* INFINITY without a path, as is `length` */
    double length;
    uint64_t expanded;  /* cells whose turn came, the goal included */
    uint64_t generated; /* distinct cells reached on the way */
    double time_us;     /* searching and building the path */
    size_t start_index; /* which of the starts and goals the path joins; else 0 */
    size_t goal_index;
    size_t leg;           /* the via points passed: the leg that failed, if one did */
    size_t way_out_steps; /* the first steps, which leave a wall under `tolerance` */
    bool exact_start;     /* the path's first cell stands for the exact position */
    bool exact_goal;
    uint64_t peak_open;        /* the most cells open at once; 0 unless the textbook search ran */
    astar_ties ties;           /* the rule in force; ASTAR_TIES_DEFAULT where there is none */
    astar_algorithm algorithm; /* the one that ran */
    double ascent;             /* the path's rises and falls, where the grid has an elevation */
    double descent;
    /* Of the path's points, in a world's units. NULL where they would only repeat `path`. */
    const astar_position *positions;
    /* One for each point, where the first means nothing. NULL on plain squares, where a straight
     * line joins each point to the next. */
    const astar_arrival *arrivals;
    const astar_pose *poses; /* a vehicle's, one for each point; else NULL */
    size_t reversals;        /* its changes between forward and backward */
    astar_point wall;        /* one that it meets at a blocked end, or -1,-1 for the map's edge */
    const size_t *via_order; /* under `any_order`, the via points as they are visited; else NULL */
} astar_result;

#define ASTAR_RESULT_INIT                                                                          \
    {                                                                                              \
        ASTAR_SEARCHING, ASTAR_HEURISTIC_DEFAULT, false, NULL, 0, 0.0, 0.0, 0, 0, 0.0, 0, 0, 0, 0, \
            false, false, 0, ASTAR_TIES_DEFAULT, ASTAR_ALGORITHM_ASTAR, 0.0, 0.0, NULL, NULL,      \
            NULL, 0, {0, 0}, NULL                                                                  \
    }

static inline astar_position astar_result_position(const astar_result *result, size_t point) {
    const astar_position centre = {(double)result->path[point].x, (double)result->path[point].y};
    return result->positions != NULL ? result->positions[point] : centre;
}

/* Makes a planner for a grid. It reserves 16 bytes a cell, and touches them only where it goes. Its
 * first textbook search reserves as much again. Over many queries, JPS caches up to 8 MiB more. */
ASTAR_API astar_status astar_planner_create(const astar_grid *grid, astar_planner **planner);

/* Frees a planner and its last path. */
ASTAR_API void astar_planner_destroy(astar_planner *planner);

/* Moves a planner to another grid of the same size, and drops its search. */
ASTAR_API astar_status astar_planner_set_grid(astar_planner *planner, const astar_grid *grid);

/* Searches to the end; NULL options are the defaults. ASTAR_OK means that the search ran:
 * `result->outcome` says whether there is a path. After an error, it is ASTAR_NO_PATH. */
ASTAR_API astar_status astar_find(astar_planner *planner, astar_point start, astar_point goal,
                                  const astar_options *options, astar_result *result);

/* Sets up a search for astar_step, and drops any earlier one. The options are copied. */
ASTAR_API astar_status astar_begin(astar_planner *planner, astar_point start, astar_point goal,
                                   const astar_options *options);

/* The same two, from any start to any goal. Walls among them are skipped. */
ASTAR_API astar_status astar_find_any(astar_planner *planner, astar_points starts,
                                      astar_points goals, const astar_options *options,
                                      astar_result *result);
ASTAR_API astar_status astar_begin_any(astar_planner *planner, astar_points starts,
                                       astar_points goals, const astar_options *options);

/* Takes the path between a cell and its nearest end from a field of the planner's grid, in place
 * of a search. Of the options, it uses `smooth`. */
ASTAR_API astar_status astar_follow(astar_planner *planner, const astar_field *field,
                                    astar_point cell, const astar_options *options,
                                    astar_result *result);

/* Expands at most `budget` more cells. However it is sliced, a search gives the same result.
 * A query of an index ends in its first step, whatever the budget or timeout. After an error,
 * begin again. */
ASTAR_API astar_status astar_step(astar_planner *planner, uint64_t budget, astar_result *result);

/* The least distance from any point of the last path to a wall, thin ones too. Under a radius,
 * avoided cells count as well. INFINITY without a path or walls, and NaN if cells are no squares.
 */
ASTAR_API double astar_planner_clearance(const astar_planner *planner);

/* How often the last path changes direction. */
ASTAR_API size_t astar_planner_turns(const astar_planner *planner);

#define ASTAR_MAX_POSES 10000000

/* Gives the last path as poses. `transform` may be NULL, and a world has its own. Each yaw points
 * to the next pose. They are its corners, and between those the fewest evenly spaced points that
 * are at most `spacing` apart. With a spacing of 0, they are the path's own points. A vehicle's
 * yaws are where it faces. The planner owns them, until the next call. More than ASTAR_MAX_POSES is
 * ASTAR_ERROR_TOO_LARGE. */
ASTAR_API astar_status astar_planner_poses(astar_planner *planner, const astar_transform *transform,
                                           double spacing, const astar_pose **poses, size_t *count);

/* 1 if a vehicle leaves one of its poses forward, and -1 if backward. */
ASTAR_API int32_t astar_pose_gear(const astar_pose *poses, size_t count, size_t at);

/* Gives the last path as lines for a drawing. A position of NaNs stands between two parts, where it
 * takes a link or goes over an edge. Each part has two points or more. The planner owns them. */
ASTAR_API astar_status astar_planner_lines(astar_planner *planner, const astar_position **lines,
                                           size_t *count);

/* Cuts such lines of longitudes at the date line, as GeoJSON asks, and returns the new count. `cut`
 * needs room for four times as many positions. */
ASTAR_API size_t astar_lines_cut(const astar_position *lines, size_t count, double full_turn,
                                 astar_position *cut);

/* Checks a path against the grid as it is now, and returns how many of its points can still be
 * followed. NULL options are the defaults.
 *
 * Consecutive points need not be neighbours. The whole straight segment between them is checked,
 * against walls, the corner rule and the radius. With 4 neighbours it must be horizontal or
 * vertical, unless the options smooth the path or choose Theta*.
 *
 * With the moves of astar/moves.h, 16 neighbours, avoided cells or a turn cost, each point must be
 * one move from the last, unless the options smooth the path. Under ASTAR_NEIGHBOURS_ANY, cells do
 * not tell where the path runs, so it returns 0. */
ASTAR_API size_t astar_path_check(const astar_grid *grid, astar_points path,
                                  const astar_options *options);

/* Whether these options can be served on this grid, leaving aside their regions and index. If not,
 * `reason` (may be NULL) gets a static sentence. astar_world_check tells more. */
ASTAR_API astar_status astar_options_check(const astar_grid *grid, const astar_options *options,
                                           const char **reason);

/* What an algorithm can do, or NULL past the last one. */
ASTAR_API const astar_capabilities *astar_algorithm_capabilities(astar_algorithm algorithm);

/* The heuristic that a search with these options uses on squares; NULL options are the defaults. */
ASTAR_API astar_heuristic astar_options_heuristic(const astar_options *options);

/* The tie rule that such a search uses, as in astar_result. Where only the textbook search can run,
 * ASTAR_TIES_FASTEST becomes ASTAR_TIES_GOAL. A NULL grid stands for flat squares. */
ASTAR_API astar_ties astar_options_ties(const astar_grid *grid, const astar_options *options);

/* A heuristic's name on the command line, or NULL past the last one. */
ASTAR_API const char *astar_heuristic_name(astar_heuristic heuristic);

/* A corner rule's name on the command line, or NULL past the last one. */
ASTAR_API const char *astar_cut_corners_name(astar_cut_corners cut_corners);

/* A step cost's name, and a tie rule's, or NULL past the last one. */
ASTAR_API const char *astar_step_cost_name(astar_step_cost step_cost);
ASTAR_API const char *astar_ties_name(astar_ties ties);

/* An outcome's name in results, or NULL past the last one. */
ASTAR_API const char *astar_outcome_name(astar_outcome outcome);

#endif
