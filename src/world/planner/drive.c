#include "grid/geometry/yaw.h"
#include "world/planner/planner.h"

enum {
    MOST_FAILURES = 20, /* of the headings at one via point */
    YAWS_TRIED = 96
};

/* Between two poses, it turns by less than 10 degrees, also when the yaws are rounded. */
#define MOST_TURN 0.1745

/* Of two routes that cost the same, the one that turns less is taken. */
#define SLIGHT_COST_OF_TURNING 0.02

/* The query's own ends are not among them. */
static bool list_avoided(astar_planner *planner, point_list *list) {
    const avoided_cells *const avoided = &planner->avoided;
    bool has_memory = true;
    list->count = 0;
    for (size_t i = 0; has_memory && i < avoided->count; i++) {
        const uint8_t mark = avoided->marks[grid_cell(planner->task.grid, avoided->cells[i])];
        has_memory = (mark & MARK_AVOIDED) == 0 ||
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

/* Walks along a route, and joins the motions that go on alike. */
typedef struct route_reader {
    const stage *at;
    const stage *last;
    size_t next; /* among the stage's motions */
} route_reader;

static bool read_motion(route_reader *reader, stance *from, motion *whole) {
    bool has_any = false;
    while (reader->at < reader->last) {
        const curve *const way = &reader->at->onward;
        if (reader->next == way->count) {
            reader->next = 0;
            if ((++reader->at)->is_stop && has_any) {
                return true;
            }
            continue;
        }
        const motion move = way->motions[reader->next];
        if (has_any && (gear_of(move) != gear_of(*whole) || (move.turn > 0) != (whole->turn > 0) ||
                        (move.turn < 0) != (whole->turn < 0))) {
            return true;
        }
        if (!has_any) {
            *from = stance_of((astar_pose){reader->at->at.x, reader->at->at.y, way->yaw});
            for (size_t i = 0; i < reader->next; i++) {
                *from = stance_after(*from, way->motions[i]);
            }
        }
        *whole = has_any ? (motion){whole->length + move.length, whole->turn + move.turn} : move;
        has_any = true;
        reader->next++;
    }
    return has_any;
}

static route_reader reader_of(const stage_list *route) {
    return (route_reader){route->stages, route->stages + route->count - 1, 0};
}

/* Such a motion would be lost in the rounding of the poses. */
static bool is_negligible(motion move) {
    return fabs(move.length) < 1e-5 && fabs(move.turn) < 1e-6;
}

double astar_drive_poses(const drive_state *drive, double spacing, astar_pose *poses) {
    route_reader reader = reader_of(&drive->route);
    stance from = stance_of((astar_pose){0, 0, reader.at->onward.yaw});
    motion move = {0, 0};
    double count = 1;
    while (read_motion(&reader, &from, &move)) {
        const double pieces =
            is_negligible(move) ? 0
                                : ceil(fmax(fabs(move.length) / spacing * (1 - DISTANCE_TOLERANCE),
                                            fabs(move.turn) / MOST_TURN));
        for (size_t i = 0; poses != NULL && i < (size_t)pieces; i++) {
            *poses++ = pose_of(stance_after(from, part_of(move, (double)i / pieces)));
        }
        count += pieces;
    }
    if (poses != NULL) {
        *poses = (astar_pose){reader.last->at.x, reader.last->at.y, from.yaw + move.turn};
    }
    return count;
}

void astar_drive_place(const astar_planner *planner, const astar_transform *transform,
                       astar_pose *poses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const astar_position at = astar_transform_to_world(transform, position_of_pose(poses[i]));
        poses[i] = (astar_pose){at.x, at.y, yaw_of_way(transform, stance_of(poses[i]).ahead)};
    }
    /* The ends are the very numbers that were given. */
    const double *const yaws[] = {planner->options.start_yaw, planner->options.goal_yaw};
    for (size_t end = 0; end < 2 && planner->is_exact[end]; end++) {
        astar_pose *const pose = &poses[end * (count - 1)];
        const astar_position at = planner->has_given[end]
                                      ? planner->given[end].positions[planner->end_numbers[end]]
                                      : position_of_pose(*pose);
        *pose = (astar_pose){at.x, at.y,
                             yaws[end] != NULL ? yaw_to_world(transform, *yaws[end]) : pose->yaw};
    }
}

static void measure(astar_planner *planner) {
    drive_state *const drive = planner->drive;
    vehicle_room *const room = &drive->room;
    route_reader reader = reader_of(&drive->route);
    stance from = {0};
    motion move = {0, 0};
    room->rules.per_radian = planner->options.turn_cost / (PI / 2) / room->grid->min_cost;
    drive->arcs = drive->reversals = 0;
    planner->found.cost = planner->found.length = 0;
    for (int32_t gear = 0; read_motion(&reader, &from, &move);) {
        const bool counts = !is_negligible(move);
        drive->arcs += counts && move.turn != 0;
        drive->reversals += counts && gear * gear_of(move) < 0;
        gear = counts && move.length != 0 ? gear_of(move) : gear;
        planner->found.cost += astar_room_price(room, from, move, FINE_PRICE);
        planner->found.length += fabs(move.length);
    }
    planner->found.cost += (double)drive->reversals * room->rules.radius;
}

static size_t nearest_end(const astar_planner *planner, size_t end, astar_position at) {
    size_t nearest = 0;
    for (size_t i = 1; i < (end == 0 ? planner->starts : planner->goals).count; i++) {
        const double distance = distance_between(astar_planner_end_at(planner, end, i), at);
        nearest = distance < distance_between(astar_planner_end_at(planner, end, nearest), at)
                      ? i
                      : nearest;
    }
    return nearest;
}

static bool write_path(astar_planner *planner) {
    drive_state *const drive = planner->drive;
    const astar_grid *const grid = planner->task.grid;
    const size_t count = (size_t)astar_drive_poses(drive, 1, NULL);
    path *const found = &planner->found;
    found->has_positions = true;
    if (!ARRAY_RESERVE(&planner->memory, drive->poses.poses, drive->poses.capacity, count) ||
        !ARRAY_RESERVE(&planner->memory, planner->positions.positions, planner->positions.capacity,
                       count) ||
        !astar_path_reserve(found, &planner->memory, count)) {
        return false;
    }
    astar_pose *const poses = drive->poses.poses;
    astar_drive_poses(drive, 1, poses);
    for (found->count = 0; found->count < count; found->count++) {
        const astar_point cell =
            cell_under(found->positions[found->count] = position_of_pose(poses[found->count]));
        found->points[found->count] = (astar_point){MIN(MAX(cell.x, 0), grid->width - 1),
                                                    MIN(MAX(cell.y, 0), grid->height - 1)};
    }
    for (size_t end = 0; end < 2; end++) {
        planner->end_numbers[end] = nearest_end(planner, end, found->positions[end * (count - 1)]);
    }
    astar_drive_place(planner, transform_of_frame(&planner->units), poses, count);
    for (size_t i = 0; i < count; i++) {
        planner->positions.positions[i] = position_of_pose(poses[i]);
    }
    return true;
}

/* Takes a piece off the route's end. It keeps two stages, however little lies between them. */
static void shorten(stage_list *route) {
    route->count -= route->count > 2 && route->stages[route->count - 2].onward.count == 0;
    stage *const last = &route->stages[route->count - 2];
    curve *const way = &last->onward;
    if (way->count > 0) {
        motion *const move = &way->motions[way->count - 1];
        way->count -= fabs(move->length) < 0.5;
        *move = part_of(*move, 0.8);
    }
    stance end = stance_of((astar_pose){last->at.x, last->at.y, way->yaw});
    for (size_t i = 0; i < way->count; i++) {
        end = stance_after(end, way->motions[i]);
    }
    last[1] = (stage){.at = end.at, .onward.yaw = end.yaw, .is_stop = true};
}

static bool finish(astar_planner *planner, bool has_arrived) {
    stage_list *const route = &planner->drive->route;
    route->stages[0].has_any_yaw = planner->options.start_yaw == NULL;
    route->stages[route->count - 1].has_any_yaw = planner->options.goal_yaw == NULL || !has_arrived;
    astar_route_polish(route, &planner->drive->room);
    measure(planner);
    while (planner->options.partial &&
           planner->found.cost > planner->options.max_cost * (1 + 1e-9)) {
        has_arrived = false;
        shorten(route);
        measure(planner);
    }
    const bool is_affordable = planner->found.cost <= planner->options.max_cost * (1 + 1e-9);
    planner->outcome = has_arrived && is_affordable ? ASTAR_FOUND : ASTAR_LIMIT;
    planner->is_exact[0] = is_affordable;
    planner->is_exact[1] = is_affordable && has_arrived;
    return !is_affordable || write_path(planner);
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
        return finish(planner, true);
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
           finish(planner, false);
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

/* It is 0 for a turn on the spot, in which rounding may still move the pose a little. */
static int32_t gear_between(astar_pose from, astar_pose to) {
    const stance first = stance_of(from);
    const double ahead = seen_from(&first, position_of_pose(to)).x;
    return fabs(ahead) > 1e-8 + 1e-15 * (fabs(to.x) + fabs(to.y)) ? (int32_t)copysign(1, ahead) : 0;
}

int32_t astar_pose_gear(const astar_pose *poses, size_t count, size_t at) {
    int32_t gear = 0;
    for (size_t next = at + 1; gear == 0 && next < count; next++) {
        gear = gear_between(poses[next - 1], poses[next]);
    }
    /* At the end, it is the gear of the last move. */
    for (size_t last = at; gear == 0 && last > 0; last--) {
        gear = gear_between(poses[last - 1], poses[last]);
    }
    return gear != 0 ? gear : 1;
}
