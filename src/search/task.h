/* What a planner asks of one search, and what the search tells it. */
#ifndef CORE_TASK_H
#define CORE_TASK_H

#include "grid/geometry/sight.h"
#include "search/features.h"
#include "search/marked.h"

enum {
    MAX_BOXES = 8,
    GOAL_GROUPS = 128
};

typedef struct goal_box {
    astar_point low;
    astar_point high;
} goal_box;

typedef struct search_counts {
    uint64_t expanded;
    uint64_t generated;
    uint64_t peak_open;
} search_counts;

typedef struct search_task {
    const astar_grid *grid;
    const astar_allocator *memory;
    const astar_options *options;
    const move_table *moves;
    astar_points starts; /* None of these, and none of the goals, is a wall. */
    astar_points goals;
    astar_heuristic heuristic;
    double weight;
    bool is_consistent; /* With this heuristic and weight, f never falls along a path. */
    double budget;      /* No path that costs more is wanted. */
    feature_set features;
    const avoided_cells *avoided; /* NULL if there are none. */
    const marked_cells *marked; /* NULL if there are none, or if the method takes no short cuts. */
    const double *yaws[2];      /* The headings at the start and at the goal. Either may be NULL. */
    const double *start_costs;  /* NULL, or the search starts in every heading, at these. */
    /* Where a start (0) or a goal (1) lies in its cell. It gets `owner`. */
    astar_position (*place_of)(const void *owner, size_t end, astar_point cell);
    const void *owner;
    double cell_length;                /* An observer hears costs multiplied by this. */
    const struct landmarks *landmarks; /* An index may offer these, for a better estimate. */

    /* The heuristic measures the distance to the nearest box. Up to MAX_BOXES goals get a box each.
     * More goals share a single box. */
    goal_box boxes[MAX_BOXES];
    size_t box_count;
    goal_box groups[GOAL_GROUPS]; /* For a partial path, each holds as many of the goals in turn. */
    uint32_t first_goal; /* A single goal is known by its cell, and several by their marks. */
    bool has_marked_goals;
    uint8_t *marks; /* A byte for each cell. Between searches they are all 0. */

    search_counts counts;
    astar_point reached;    /* The goal that the search came to. */
    astar_point closest;    /* The expanded cell nearest to a goal, for a partial path. */
    double closest_gap;     /* Its squared distance from that goal. */
    uint32_t first_heading; /* The path that was traced last starts in this one. */
    bool is_cut_short;      /* A limit has ended the search, so only a partial path is wanted. */
} search_task;

/* Why a search returned. */
typedef enum search_stop {
    STOP_PAUSED,
    STOP_AT_GOAL,
    STOP_EXHAUSTED, /* There is no path. */
    STOP_OVER_BUDGET,
    STOP_NO_MEMORY,
    /* After these three, the planner starts again with another method. */
    STOP_THRASHING,        /* It expands the same cells again and again. */
    STOP_JUMPS_DO_NOT_PAY, /* It finds the same jump points again and again. */
    STOP_IN_DOUBT          /* It found no path, but cannot prove that there is none. */
} search_stop;

struct path;

/* A way to search, with a state of its own. `begin` and `trace` return false when out of memory. */
typedef struct search_method {
    bool (*begin)(void *state, search_task *task);
    /* Goes on until it has expanded `pause_at` cells in all, or has another reason to stop. */
    search_stop (*run)(void *state, uint64_t pause_at);
    /* Writes the path to a cell that it expanded. */
    bool (*trace)(void *state, astar_point end, struct path *found);
} search_method;

/* Covers some points with boxes, and returns the number of those. */
size_t astar_box_points(astar_points points, goal_box boxes[MAX_BOXES]);

/* Sets up all that follows from the starts and goals. False when out of memory. */
bool astar_task_set_ends(search_task *task, astar_points starts, astar_points goals);

/* Takes the goals' marks off again. */
void astar_task_unmark(search_task *task);

/* Passes an event to the caller's observer, and keeps track of the closest cell. */
void astar_task_observe(search_task *task, const astar_event *event);

static inline sight_rules sight_of(const search_task *task) {
    return (sight_rules){task->grid, task->options->cut_corners, task->options->step_cost,
                         task->avoided};
}

static inline bool task_is_observed(const search_task *task) {
    return task->options->observer != NULL || task->options->partial;
}

static inline bool task_is_goal(const search_task *task, uint32_t cell) {
    return task->has_marked_goals ? task->marks[cell] != 0 : cell == task->first_goal;
}

static inline goal_box box_with(goal_box box, astar_point cell) {
    return (goal_box){{MIN(box.low.x, cell.x), MIN(box.low.y, cell.y)},
                      {MAX(box.high.x, cell.x), MAX(box.high.y, cell.y)}};
}

FORCE_INLINE astar_point nearest_in_box(goal_box box, astar_point cell) {
    return (astar_point){MIN(MAX(cell.x, box.low.x), box.high.x),
                         MIN(MAX(cell.y, box.low.y), box.high.y)};
}

FORCE_INLINE int32_t gap_to_range(int32_t at, int32_t low, int32_t high, int32_t side, bool wraps) {
    const int32_t direct = MAX(MAX(low - at, at - high), 0);
    return wraps ? MAX(MIN(direct, side - (high - low) - direct), 0) : direct;
}

/* The columns and rows between a cell and a box, by the shorter way round. */
FORCE_INLINE astar_point gap_to_box(const astar_grid *grid, astar_point cell, goal_box box) {
    return (astar_point){
        gap_to_range(cell.x, box.low.x, box.high.x, grid->width, grid_wraps(grid, ASTAR_WRAP_X)),
        gap_to_range(cell.y, box.low.y, box.high.y, grid->height, grid_wraps(grid, ASTAR_WRAP_Y))};
}

static inline bool task_has_mark_at(const search_task *task, uint32_t cell) {
    return task->marked != NULL && board_bit(task->marked->bits, cell);
}

#endif
