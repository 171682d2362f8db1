/* Searches and a field on one map, in slices. A function that returns text gives the reason why it
 * failed, or NULL. */
#include "binding.h"

#include "astar/moves.h"
#include "base/array.h"

#include <math.h>

enum {
    SLOT_COUNT = 5 /* the four searches of a race, and the one that judges them */
};

/* In these two structs every field is a double, so that the page can read them as arrays. */
typedef struct event_record {
    double is_expansion;
    double is_backward;
    double cell; /* numbered row by row */
    double parent;
    double g;
    double h;
    double f;
} event_record;

typedef struct slice_report {
    double has_failed;
    double outcome;
    double cost;
    double expanded;
    double heuristic;
    double ties;
    double path; /* an address, as is `events` */
    double path_count;
    double events;
    double event_count;
} slice_report;

static astar_map *map;
static astar_world *world;
static astar_options rules = ASTAR_OPTIONS_INIT;
static astar_planner *planners[SLOT_COUNT];
static astar_field *field;

/* The events since the last slice was reported. */
static struct {
    event_record *records;
    size_t count;
    size_t capacity;
    bool is_incomplete;
} events;

static const char *reason_for(astar_status status) {
    return status == ASTAR_OK ? NULL : astar_status_text(status);
}

static double number_of(astar_point cell) {
    return cell.y * astar_grid_width(world->grid) + cell.x;
}

static astar_point point_on_map(int32_t cell) {
    return point_of(cell, astar_grid_width(world->grid));
}

static void record_event(void *context, const astar_event *event) {
    (void)context;
    if (!ARRAY_RESERVE(&LIBC_MEMORY, events.records, events.capacity, events.count + 1)) {
        events.is_incomplete = true;
        return;
    }
    events.records[events.count++] = (event_record){event->kind == ASTAR_EVENT_EXPANDED,
                                                    event->backward,
                                                    number_of(event->cell),
                                                    number_of(event->parent),
                                                    event->g,
                                                    event->h,
                                                    event->f};
}

EXPORT(const char *, web_set_map, const float *costs, int32_t width, int32_t height) {
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        astar_planner_destroy(planners[slot]);
        planners[slot] = NULL;
    }
    astar_field_destroy(field);
    field = NULL;
    astar_world_destroy(world);
    astar_map_destroy(map);
    world = NULL;
    map = NULL;

    const astar_array array = array_of_costs(costs, width, height);
    astar_grid *grid = NULL;
    astar_status status = astar_grid_from_array(&array, NULL, &grid);
    status = status == ASTAR_OK ? astar_map_create(grid, &map) : status;
    return reason_for(status == ASTAR_OK ? astar_world_create(map, NULL, &world, NULL) : status);
}

/* Unlike a new map, an edit lets the planners keep their memory. */
EXPORT(const char *, web_set_rows, const float *costs, int32_t top, int32_t count) {
    const astar_array array = array_of_costs(costs, astar_grid_width(world->grid), count);
    const astar_status status = astar_grid_paste(map->grid, (astar_point){0, top}, &array);
    return reason_for(status == ASTAR_OK ? astar_world_refresh(world) : status);
}

/* Six neighbours mean hexagons. */
EXPORT(const char *, web_set_moves, int32_t neighbours, astar_cut_corners cut_corners) {
    rules.neighbours = neighbours == 4 ? ASTAR_NEIGHBOURS_4 : ASTAR_NEIGHBOURS_8;
    rules.cut_corners = cut_corners;
    astar_moves moves = ASTAR_MOVES_INIT;
    moves.hex = neighbours == 6 ? ASTAR_HEX_ODD_R : ASTAR_HEX_NONE;
    return moves.hex == astar_grid_moves(world->grid)->hex
               ? NULL
               : reason_for(astar_grid_set_moves(map->grid, &moves, NULL));
}

/* NULL past the last algorithm. */
EXPORT(const char *, web_algorithm_name, astar_algorithm algorithm) {
    const astar_capabilities *const can = astar_algorithm_capabilities(algorithm);
    return can != NULL ? can->name : NULL;
}

/* The options that an algorithm takes, as bits: 1 for a heuristic, 2 a weight and 4 a tie rule. */
EXPORT(int32_t, web_algorithm_takes, astar_algorithm algorithm) {
    const astar_capabilities *const can = astar_algorithm_capabilities(algorithm);
    return can->takes_heuristic + 2 * can->takes_weight + 4 * can->takes_ties;
}

/* The search's first events are reported with the next slice, which must be of the same slot. */
EXPORT(const char *, web_begin, size_t slot, int32_t start, int32_t goal, astar_algorithm algorithm,
       astar_heuristic heuristic, double weight, astar_ties ties, bool is_watched) {
    astar_options options = rules;
    options.algorithm = algorithm;
    options.heuristic = heuristic;
    options.weight = weight;
    options.ties = ties;
    options.observer = is_watched ? record_event : NULL;
    const astar_capabilities *const can = astar_algorithm_capabilities(algorithm);
    options.heuristic = can->takes_heuristic ? heuristic : ASTAR_HEURISTIC_DEFAULT;
    options.weight = can->takes_weight ? weight : 1;
    astar_remarks remarks;
    if (astar_world_check(world, &options, &remarks) != ASTAR_OK) {
        return remarks.items[0].sentence;
    }
    astar_point ends[] = {point_on_map(start), point_on_map(goal)};
    events.count = 0;
    return reason_for(astar_world_begin(world, &planners[slot],
                                        &(astar_ends){.count = 1, .cells = ends},
                                        &(astar_ends){.count = 1, .cells = ends + 1}, &options));
}

EXPORT(const slice_report *, web_step, size_t slot, uint32_t budget) {
    static slice_report report;
    astar_result result = ASTAR_RESULT_INIT;
    const astar_status status = astar_step(planners[slot], budget, &result);
    report = (slice_report){status != ASTAR_OK || events.is_incomplete,
                            result.outcome,
                            result.cost,
                            (double)result.expanded,
                            result.heuristic,
                            result.ties,
                            (double)(uintptr_t)result.path,
                            (double)result.path_count,
                            (double)(uintptr_t)events.records,
                            (double)events.count};
    events.count = 0;
    events.is_incomplete = false;
    return &report;
}

EXPORT(const char *, web_field_begin, int32_t goal) {
    astar_point end = point_on_map(goal);
    return reason_for(astar_world_begin_field(
        world, &field, NULL, &(astar_ends){.count = 1, .cells = &end}, true, &rules));
}

EXPORT(const char *, web_field_step, uint32_t budget) {
    return reason_for(astar_field_step(field, budget));
}

EXPORT(bool, web_field_is_complete, void) {
    return isinf(astar_field_horizon(field));
}

EXPORT(const char *, web_field_costs, double *costs) {
    return reason_for(astar_field_layer(field, ASTAR_LAYER_COST, 1, costs));
}

/* The cell that is one step nearer to the goal, or -1. */
EXPORT(double, web_field_next, int32_t cell) {
    astar_point next;
    return astar_field_next(field, point_on_map(cell), &next) ? number_of(next) : -1;
}
