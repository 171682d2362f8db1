/* A search leaves a chain of short arcs. This replaces runs of them by single curves, and then
 * nudges the poses that are left, in ever smaller steps. Each change is clear and lowers the cost.
 */
#include "search/vehicle/hybrid.h"

enum {
    NUDGE_SIZES = 7,
    MOST_NUDGES = 4
};

/* The gear in which a curve begins (0) or ends (1). */
static int32_t gear_at(const curve *way, size_t end) {
    return way->count > 0 ? gear_of(way->motions[end * (way->count - 1)]) : 0;
}

static astar_pose pose_wanted(const stage *at) {
    return (astar_pose){at->at.x, at->at.y, at->has_any_yaw ? (double)NAN : at->onward.yaw};
}

/* A stretch of the route, between the gears in which it is entered and left. */
typedef struct stretch {
    const vehicle_room *room;
    int32_t gears[2];
} stretch;

static double cost_of_stages(stretch around, const stage *stages, size_t count) {
    double cost = 0;
    int32_t gear = around.gears[0];
    for (size_t i = 0; i <= count; i++) {
        const int32_t next = i < count ? gear_at(&stages[i].onward, 0) : around.gears[1];
        cost += (i < count ? stages[i].cost : 0) +
                around.room->grid->min_cost * change_cost(&around.room->rules, gear, next);
        gear = i < count ? gear_at(&stages[i].onward, 1) : gear;
    }
    return cost;
}

/* Gives some stages new curves, from each to the next. It returns whether those are clear, and cost
 * less than `most` in all. */
static bool connect(stretch around, stage *stages, size_t count, const stage *end, double most) {
    const vehicle_room *const room = around.room;
    double least = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t gears[] = {i == 0 ? around.gears[0] : gear_at(&stages[i - 1].onward, 1),
                                 i + 1 == count ? around.gears[1] : 0};
        least += room->grid->min_cost *
                 astar_curve_between(&room->rules, pose_wanted(&stages[i]),
                                     pose_wanted(i + 1 < count ? &stages[i + 1] : end), gears,
                                     &stages[i].onward);
    }
    astar_point wall;
    bool is_better =
        least < most &&
        (!stages[0].has_any_yaw ||
         astar_room_fits(
             room, stance_of((astar_pose){stages[0].at.x, stages[0].at.y, stages[0].onward.yaw}),
             &wall));
    for (size_t i = 0; is_better && i < count; i++) {
        stages[i].cost = astar_room_drive(room, stages[i].at, &stages[i].onward, most);
        is_better = stages[i].cost < HUGE_VAL;
    }
    return is_better && cost_of_stages(around, stages, count) < most;
}

/* Replaces the way from a stage by one curve to as far a stage as it finds. It returns that one. */
static size_t cut_short(stretch around, stage *stages, size_t from, size_t stop, stage *cut) {
    size_t reached = from + 1;
    *cut = stages[from];
    around.gears[1] = gear_at(&stages[reached].onward, 0);
    if (!(cut->has_any_yaw || stages[reached].has_any_yaw) ||
        !connect(around, cut, 1, &stages[reached], cost_of_stages(around, cut, 1))) {
        *cut = stages[from];
    }
    for (size_t probe = stop, beyond = stop + 1; reached + 1 < beyond;
         probe = MIN(2 * reached - from, (reached + beyond) / 2)) {
        stage trial = stages[from];
        around.gears[1] = gear_at(&stages[probe].onward, 0);
        if (connect(around, &trial, 1, &stages[probe],
                    cost_of_stages(around, stages + from, probe - from) * (1 + 1e-9) + 1e-12)) {
            *cut = trial;
            reached = probe;
        } else {
            beyond = probe;
        }
    }
    return reached;
}

static void cut_all_short(stage_list *route, const vehicle_room *room) {
    stage *const stages = route->stages;
    size_t kept = 0;
    for (size_t from = 0, stop = 0; from + 1 < route->count; kept++) {
        while (stop <= from || !stages[stop].is_stop) {
            stop++;
        }
        stage cut;
        from = cut_short((stretch){room, {kept > 0 ? gear_at(&stages[kept - 1].onward, 1) : 0, 0}},
                         stages, from, stop, &cut);
        stages[kept] = cut;
    }
    stages[kept] = stages[route->count - 1];
    route->count = kept + 1;
}

/* Turns a pose, or moves it ahead or aside, for as long as that helps. A stop can only turn. */
static void nudge(stage *stages, size_t at, const vehicle_room *room, double distance,
                  double angle) {
    const stretch around = {
        room,
        {at > 1 ? gear_at(&stages[at - 2].onward, 1) : 0, gear_at(&stages[at + 1].onward, 0)}};
    const astar_pose nudges[] = {{0, 0, angle}, {0, distance, 0}, {distance, 0, 0}};
    for (size_t i = 0; i < (stages[at].is_stop ? 1 : COUNT_OF(nudges)); i++) {
        double sign = 1;
        for (int32_t tries = 0; tries < MOST_NUDGES; tries++) {
            const stance now = stance_of(pose_wanted(&stages[at]));
            stage trial[] = {stages[at - 1], stages[at]};
            trial[1].at =
                carried_by(&now, (astar_position){sign * nudges[i].x, sign * nudges[i].y});
            trial[1].onward.yaw += sign * nudges[i].yaw;
            if (connect(around, trial, 2, &stages[at + 1],
                        cost_of_stages(around, stages + at - 1, 2) * (1 - 1e-7))) {
                memcpy(stages + at - 1, trial, sizeof trial);
            } else if (tries == 0) {
                sign = -1;
            } else {
                break;
            }
        }
    }
}

void astar_route_polish(stage_list *route, const vehicle_room *room) {
    for (size_t i = 0; i < route->count; i++) {
        stage *const each = &route->stages[i];
        each->cost = astar_room_cost(room, each->at, &each->onward);
    }
    double distance = MAX(MAX(room->rules.radius, room->body.reach), 2);
    double angle = PI / 4;
    for (int32_t round = 0; round < NUDGE_SIZES; round++) {
        cut_all_short(route, room);
        for (size_t at = 1; at + 1 < route->count; at++) {
            nudge(route->stages, at, room, distance, angle);
        }
        distance /= 2;
        angle /= 2.5;
    }
    cut_all_short(route, room);
}
