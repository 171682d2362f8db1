/* Searches, in slices. */
#include "query.h"

#include "base/array.h"

#include <stdlib.h>

/* In these two structs every field is a double, so that JavaScript can read them as arrays. */
typedef struct event_record {
    double is_expansion, is_backward, x, y, parent_x, parent_y, g, h, f;
} event_record;

typedef struct slice_report {
    double outcome, algorithm, heuristic, ties, optimal, cost, length, turns, reversals;
    double expanded, generated, time_us, start_index, goal_index, leg;
    double path_count, pose_count, via_count, event_count;
    double path, positions, poses, via_order, events; /* addresses */
} slice_report;

typedef struct search {
    astar_planner *planner;
    query asked;
    event_record *events; /* those since the last slice was reported */
    size_t event_count;
    size_t event_capacity;
    bool has_lost_events;
} search;

static void record_event(void *context, const astar_event *event) {
    search *const self = context;
    if (!ARRAY_RESERVE(&LIBC_MEMORY, self->events, self->event_capacity, self->event_count + 1)) {
        self->has_lost_events = true;
        return;
    }
    self->events[self->event_count++] =
        (event_record){.is_expansion = event->kind == ASTAR_EVENT_EXPANDED,
                       .is_backward = event->backward,
                       .x = event->cell.x,
                       .y = event->cell.y,
                       .parent_x = event->parent.x,
                       .parent_y = event->parent.y,
                       .g = event->g,
                       .h = event->h,
                       .f = event->f};
}

static double address_of(const void *block) {
    return (double)(uintptr_t)block;
}

EXPORT(astar_status, web_search_create, void) {
    reply.made = calloc(1, sizeof(search));
    return reply.made != NULL ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

EXPORT(void, web_search_destroy, search *self) {
    astar_planner_destroy(self->planner);
    query_free(&self->asked);
    free(self->events);
    free(self);
}

/* The search's first events are reported with its first slice. */
EXPORT(astar_status, web_search_begin, search *self, astar_world *world, const double *request) {
    query *const asked = &self->asked;
    const astar_status status = query_read(asked, world, request);
    if (status != ASTAR_OK) {
        return status;
    }
    asked->options.observer = asked->is_traced ? record_event : NULL;
    asked->options.observer_context = self;
    self->event_count = 0;
    self->has_lost_events = false;
    return refused(
        astar_world_begin(world, &self->planner, &asked->starts, &asked->goals, &asked->options),
        world, &asked->options);
}

/* Makes a report, which lasts until the next slice of any search. */
EXPORT(astar_status, web_search_step, search *self, double budget) {
    static slice_report report;
    astar_result result = ASTAR_RESULT_INIT;
    astar_status status =
        astar_step(self->planner, budget < 0x1p64 ? (uint64_t)budget : UINT64_MAX, &result);
    const astar_pose *poses = result.poses;
    size_t pose_count = poses != NULL ? result.path_count : 0;
    if (status == ASTAR_OK && result.path != NULL && !isnan(self->asked.spacing)) {
        status = astar_planner_poses(self->planner, NULL, self->asked.spacing, &poses, &pose_count);
    }
    report = (slice_report){
        .outcome = result.outcome,
        .algorithm = result.algorithm,
        .heuristic = result.heuristic,
        .ties = result.ties,
        .optimal = result.optimal,
        .cost = result.cost,
        .length = result.length,
        .turns = result.path != NULL ? (double)astar_planner_turns(self->planner) : 0,
        .reversals = (double)result.reversals,
        .expanded = (double)result.expanded,
        .generated = (double)result.generated,
        .time_us = result.time_us,
        .start_index = (double)result.start_index,
        .goal_index = (double)result.goal_index,
        .leg = (double)result.leg,
        .path_count = (double)result.path_count,
        .pose_count = (double)pose_count,
        .via_count = result.via_order != NULL ? (double)self->asked.via.count : 0,
        .event_count = (double)self->event_count,
        .path = address_of(result.path),
        .positions = address_of(result.positions),
        .poses = address_of(poses),
        .via_order = address_of(result.via_order),
        .events = address_of(self->events)};
    self->event_count = 0;
    reply.made = &report;
    return self->has_lost_events ? ASTAR_ERROR_MEMORY : status;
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
