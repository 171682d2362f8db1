/* Turns a vehicle's route into a result: its cost, its poses and their gears. */
#include "grid/geometry/yaw.h"
#include "world/planner/planner.h"

/* Between two poses, it turns by less than 10 degrees, also when the yaws are rounded. */
#define MOST_TURN 0.1745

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
        found->positions[found->count] = position_of_pose(poses[found->count]);
        found->points[found->count] = cell_on_map(grid, found->positions[found->count]);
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

bool astar_drive_finish(astar_planner *planner, bool has_arrived) {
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
