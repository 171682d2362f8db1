/* Plans a vehicle's route leg by leg, and chooses its heading at each via point. */
#include "world/planner/planner.h"

enum {
    MOST_FAILURES = 20, /* of the headings at one via point */
    YAWS_TRIED = 96
};

/* Of two routes that cost the same, the one that turns less is taken. */
#define SLIGHT_COST_OF_TURNING 0.02

/* The query's own ends are not among them. */
static bool list_avoided(astar_planner *planner, point_list *list) {
    const avoided_cells *const avoided = &planner->avoided;
    bool has_memory = true;
    list->count = 0;
    for (size_t i = 0; has_memory && i < avoided->count; i++) {
        has_memory = !is_avoided(avoided, planner->task.grid, avoided->cells[i]) ||
                     astar_points_add(list, &planner->memory, avoided->cells[i]);
    }
    return has_memory;
}

static bool adopt_vehicle(astar_planner *planner) {
    const astar_vehicle *const vehicle = planner->options.vehicle;
    const astar_grid *const grid = planner->task.grid;
    const astar_transform *const at = transform_of_frame(&planner->units);
    const double scale = 1 / planner->units.cell_length;
    const bool is_mirrored = at != NULL && at->right.x * at->down.y < at->right.y * at->down.x;
    vehicle_room *const room = &planner->drive->room;
    hybrid_search *const search = &planner->drive->search;
    room->grid = grid;
    room->memory = &planner->memory;
    astar_body_make(&room->body, vehicle, (astar_position){scale, is_mirrored ? -scale : scale},
                    grid->radius);
    room->rules = (steering){vehicle->turning_radius * scale, vehicle->reverse,
                             vehicle->turning_radius * scale / grid->min_cost,
                             planner->options.turn_cost / (PI / 2) / grid->min_cost +
                                 SLIGHT_COST_OF_TURNING * (room->body.reach + 1)};
    search->task = &planner->task;
    search->room = room;
    planner->task.options = &planner->options;
    planner->task.cell_length = planner->units.cell_length;
    planner->task.budget = planner->options.max_cost;
    const uint64_t builds = room->builds;
    const bool has_memory = list_avoided(planner, &planner->targets) &&
                            astar_room_refresh(room, points_of(&planner->targets));
    for (size_t side = 0; room->builds != builds && side < 2; side++) {
        astar_field_destroy(search->trees[side].field);
        search->trees[side].field = NULL;
    }
    return has_memory;
}

/* Adds an end to a list, if the body fits there. */
static bool add_if_fitting(drive_state *drive, pose_list *ends, astar_position at, double yaw) {
    bool fits = false;
    for (int32_t i = 0; !fits && i < (isnan(yaw) ? YAWS_TRIED : 1); i++) {
        const astar_pose pose = {at.x, at.y, isnan(yaw) ? 2 * PI * i / YAWS_TRIED : yaw};
        fits = astar_room_fits(&drive->room, stance_of(pose), &drive->wall);
    }
    if (!ARRAY_RESERVE(drive->room.memory, ends->poses, ends->capacity, ends->count + 1)) {
        return false;
    }
    ends->poses[ends->count] = (astar_pose){at.x, at.y, yaw};
    ends->count += fits;
    return true;
}

/* Lists the poses at which this leg may start (0) or end (1). */
static bool list_ends(astar_planner *planner, size_t end) {
    drive_state *const drive = planner->drive;
    pose_list *const ends = &drive->search.trees[end].ends;
    const size_t stop = planner->leg_number + end;
    ends->count = 0;
    if (stop > 0 && stop <= planner->via.count) {
        const astar_position *const given = planner->via_positions.positions;
        return add_if_fitting(drive, ends, given[stop - 1], drive->via[stop - 1].yaw);
    }
    const double *const yaw = end == 0 ? planner->options.start_yaw : planner->options.goal_yaw;
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < (end == 0 ? planner->starts : planner->goals).count; i++) {
        has_memory = add_if_fitting(drive, ends, astar_planner_end_at(planner, end, i),
                                    yaw != NULL ? *yaw : (double)NAN);
    }
    return has_memory;
}

static bool open_leg(astar_planner *planner) {
    drive_state *const drive = planner->drive;
    for (size_t end = 0; end < 2 && planner->outcome == ASTAR_SEARCHING; end++) {
        if (!list_ends(planner, end)) {
            return false;
        }
        if (drive->search.trees[end].ends.count == 0) {
            planner->outcome = end == 0 ? ASTAR_START_BLOCKED : ASTAR_GOAL_BLOCKED;
        }
    }
    astar_hybrid_begin(&drive->search);
    return true;
}

static search_stop run(void *search, uint64_t pause_at) {
    return astar_hybrid_run(search, pause_at);
}

bool astar_drive_open(astar_planner *planner) {
    static const search_method method = {.run = run};
    if (planner->drive == NULL) {
        planner->drive = memory_zeroed(&planner->memory, 1, sizeof *planner->drive);
    }
    drive_state *const drive = planner->drive;
    if (drive == NULL || !adopt_vehicle(planner) ||
        !ARRAY_RESERVE(&planner->memory, drive->via, drive->via_capacity, planner->via.count)) {
        return false;
    }
    for (size_t i = 0; i < planner->via.count; i++) {
        drive->via[i] = (via_state){.yaw = NAN};
    }
    drive->route.count = 0;
    planner->method = &method;
    planner->method_state = &drive->search;
    return open_leg(planner);
}

/* Plans the leg before again, now that the heading at its end is chosen. */
static bool go_back(astar_planner *planner, double yaw) {
    drive_state *const drive = planner->drive;
    const size_t leg = planner->leg_number--;
    drive->via[leg - 1].yaw = yaw;
    drive->route.count = leg > 1 ? drive->via[leg - 2].stage + 1 : 0;
    return open_leg(planner);
}

/* Whether there is room to drive on from a pose (1), or to have come to it (-1). */
static bool has_room(const vehicle_room *room, stance at, double sign) {
    const double arc = sign * room->rules.radius * PI / 2;
    return astar_room_allows(room, at, (motion){arc, PI / 2}) ||
           astar_room_allows(room, at, (motion){arc, -PI / 2}) ||
           astar_room_allows(room, at, (motion){2 * arc + sign * room->body.reach, 0});
}

/* The heading nearest to a pose's in which the vehicle can drive through there, or NaN. */
static double passable_yaw(const vehicle_room *room, astar_pose pose) {
    for (int32_t i = 2; i < YAWS_TRIED; i++) {
        const int32_t turn = i % 2 == 0 ? i / 2 : -(i / 2);
        const stance at =
            stance_of((astar_pose){pose.x, pose.y, pose.yaw + 2 * PI * turn / YAWS_TRIED});
        astar_point wall;
        if (astar_room_fits(room, at, &wall) && has_room(room, at, 1) && has_room(room, at, -1)) {
            return at.yaw;
        }
    }
    return NAN;
}

static bool arrive(astar_planner *planner) {
    drive_state *const drive = planner->drive;
    stage_list *const route = &drive->route;
    const size_t leg = planner->leg_number;
    if (!astar_hybrid_trace(&drive->search, route)) {
        return false;
    }
    if (leg > 0 && isnan(drive->via[leg - 1].yaw)) {
        return go_back(planner, route->stages[drive->via[leg - 1].stage].onward.yaw);
    }
    if (is_last_leg(planner)) {
        return astar_drive_finish(planner, true);
    }
    drive->via[leg].stage = route->count - 1;
    drive->via[leg].yaw = route->stages[route->count - 1].onward.yaw;
    planner->leg_number++;
    return open_leg(planner);
}

/* Gives a via point another heading, unless it has had enough. The golden angle spreads them. */
static bool turn_via(astar_planner *planner, size_t number) {
    via_state *const via = &planner->drive->via[number];
    const astar_position at = planner->via_positions.positions[number];
    while (!isnan(via->yaw) && via->failures++ < MOST_FAILURES) {
        const astar_pose pose = {at.x, at.y, via->failures * PI * (3 - sqrt(5))};
        astar_point wall;
        if (astar_room_fits(&planner->drive->room, stance_of(pose), &wall)) {
            via->yaw = pose.yaw;
            return true;
        }
    }
    return false;
}

bool astar_drive_advance(astar_planner *planner, search_stop stop) {
    drive_state *const drive = planner->drive;
    via_state *const via = planner->leg_number > 0 ? &drive->via[planner->leg_number - 1] : NULL;
    const bool was_improving =
        stop == STOP_PAUSED && is_last_leg(planner) && drive->search.enough < UINT64_MAX;
    if (stop == STOP_AT_GOAL || was_improving) {
        return arrive(planner);
    }
    if (stop == STOP_EXHAUSTED && via != NULL && via->failures < 2 && !isnan(via->yaw)) {
        const double yaw = via->failures++ == 0
                               ? passable_yaw(&drive->room, drive->search.trees[0].ends.poses[0])
                               : (double)NAN;
        via->yaw = NAN;
        return isnan(yaw) ? open_leg(planner) : go_back(planner, yaw);
    }
    if (stop == STOP_EXHAUSTED && !is_last_leg(planner) && turn_via(planner, planner->leg_number)) {
        return open_leg(planner);
    }
    if (stop == STOP_EXHAUSTED && via != NULL && turn_via(planner, planner->leg_number - 1)) {
        return go_back(planner, via->yaw);
    }
    planner->outcome = stop == STOP_EXHAUSTED ? ASTAR_NO_PATH : ASTAR_LIMIT;
    if (stop == STOP_EXHAUSTED || stop == STOP_NO_MEMORY || !planner->options.partial) {
        return stop != STOP_NO_MEMORY;
    }
    drive->search.best.cost = HUGE_VAL;
    return ((via != NULL && isnan(via->yaw)) ||
            astar_hybrid_trace(&drive->search, &drive->route)) &&
           astar_drive_finish(planner, false);
}

void astar_drive_destroy(drive_state *drive, const astar_allocator *memory) {
    if (drive != NULL) {
        astar_hybrid_free(&drive->search, memory);
        astar_room_free(&drive->room);
        memory_free(memory, drive->via);
        memory_free(memory, drive->route.stages);
        memory_free(memory, drive->poses.poses);
        memory_free(memory, drive);
    }
}
