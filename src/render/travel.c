#include "render/travel.h"

#include "base/compiler.h"

enum {
    DISC_CORNERS = 32
};

const colour AGENT_COLOURS[AGENT_COLOUR_COUNT] = {{0, 114, 178},   {213, 94, 0},  {0, 158, 115},
                                                  {204, 121, 167}, {230, 159, 0}, {86, 180, 233},
                                                  {110, 60, 160},  {120, 120, 30}};

static size_t agent_count(const scene *shown) {
    return shown->fleet != NULL ? astar_fleet_positions(shown->fleet).count : 0;
}

double travel_duration(const scene *shown) {
    size_t longest = shown->poses != NULL ? shown->path_count : 0;
    for (size_t agent = 0; agent < agent_count(shown); agent++) {
        longest = MAX(longest, astar_fleet_path(shown->fleet, agent).count);
    }
    return (double)(MAX(longest, 1) - 1);
}

/* A point of the body, which is given in the map's units. */
static pixel_point body_pixel(const scene *shown, placement map, astar_pose pose,
                              astar_position point) {
    const astar_position at = astar_transform_to_grid(
        shown->transform,
        (astar_position){pose.x + point.x * cos(pose.yaw) - point.y * sin(pose.yaw),
                         pose.y + point.x * sin(pose.yaw) + point.y * cos(pose.yaw)});
    return (pixel_point){map.area.x + (at.x + 0.5) * map.pitch,
                         map.area.y + (at.y + 0.5) * map.pitch};
}

/* The outline, and a line from the pose to the front. It returns the body's length in pixels. */
static double paint_body(painter *brush, const scene *shown, placement map, astar_pose pose,
                         double width, colour ink) {
    const astar_vehicle *const vehicle = shown->vehicle;
    const double radius = fmax(shown->radius, 0.5) *
                          (shown->transform != NULL ? astar_transform_scale(shown->transform) : 1);
    const size_t count = vehicle->corner_count > 0 ? vehicle->corner_count : DISC_CORNERS;
    pixel_point outline[ASTAR_MAX_FOOTPRINT + 1];
    double front = 0;
    double size = 0;
    for (size_t i = 0; i <= count; i++) {
        const double angle = 2 * acos(-1) * (double)i / DISC_CORNERS;
        const astar_position corner =
            vehicle->corner_count > 0 ? vehicle->footprint[i % count]
                                      : (astar_position){radius * cos(angle), radius * sin(angle)};
        outline[i] = body_pixel(shown, map, pose, corner);
        front = fmax(front, corner.x);
        size = fmax(size, hypot(outline[i].x - outline[0].x, outline[i].y - outline[0].y));
    }
    brush->line(brush, outline, count + 1, width, ink);
    brush->line(brush,
                (pixel_point[]){body_pixel(shown, map, pose, (astar_position){0, 0}),
                                body_pixel(shown, map, pose, (astar_position){front, 0})},
                2, width, ink);
    return size;
}

static void paint_vehicle(painter *brush, const scene *shown, placement map) {
    const astar_pose *const poses = shown->poses;
    const size_t count = shown->path_count;
    double until_next = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t gear = astar_pose_gear(poses, count, i);
        const colour ink = gear > 0 ? COLOUR_PATH : COLOUR_GOAL;
        const pixel_point piece[] = {
            body_pixel(shown, map, poses[i], (astar_position){0, 0}),
            body_pixel(shown, map, poses[MIN(i + 1, count - 1)], (astar_position){0, 0})};
        brush->line(brush, piece, 2, 2.5, ink);
        if (!shown->is_moving &&
            (until_next <= 0 || i + 1 == count || gear != astar_pose_gear(poses, count, i - 1))) {
            until_next = fmax(0.6 * paint_body(brush, shown, map, poses[i], 1.2, ink), 12);
        }
        until_next -= hypot(piece[1].x - piece[0].x, piece[1].y - piece[0].y);
    }
    if (shown->is_moving) {
        paint_body(brush, shown, map, poses[MIN((size_t)shown->moment, count - 1)], 2.5,
                   COLOUR_INK);
    }
}

/* A link or a step over an edge is a jump, and no line. */
static bool is_slide(astar_point from, astar_point to) {
    return abs(from.x - to.x) <= 1 && abs(from.y - to.y) <= 1;
}

/* Each colour runs a little off the centres, so that routes through one cell all show. */
static void paint_route(painter *brush, placement map, astar_points path, size_t agent) {
    const double aside =
        ((double)(agent % AGENT_COLOUR_COUNT) / (AGENT_COLOUR_COUNT - 1) - 0.5) * 0.5 * map.pitch;
    for (size_t i = 1; i < path.count; i++) {
        const pixel_point from = centre_of(map, path.points[i - 1]);
        const pixel_point to = centre_of(map, path.points[i]);
        if (is_slide(path.points[i - 1], path.points[i])) {
            brush->line(
                brush,
                (pixel_point[]){{from.x + aside, from.y + aside}, {to.x + aside, to.y + aside}}, 2,
                fmax(0.07 * map.pitch, 1), AGENT_COLOURS[agent % AGENT_COLOUR_COUNT]);
        }
    }
}

static pixel_point agent_pixel(placement map, astar_points path, double moment) {
    const astar_point from = path.points[MIN((size_t)moment, path.count - 1)];
    const astar_point to = path.points[MIN((size_t)moment + 1, path.count - 1)];
    return point_between(centre_of(map, from), centre_of(map, to),
                         is_slide(from, to) ? fmod(moment, 1) : 0);
}

/* The routes lie under the goals, which are rings, and those lie under the agents. */
static void paint_fleet(painter *brush, const scene *shown, placement map) {
    const size_t count = agent_count(shown);
    for (size_t i = shown->is_moving ? count : 0; i < 3 * count; i++) {
        const astar_points path = astar_fleet_path(shown->fleet, i % count);
        const colour ink = AGENT_COLOURS[i % count % AGENT_COLOUR_COUNT];
        if (i < count) {
            paint_route(brush, map, path, i);
        } else if (path.count > 0) {
            const bool is_goal = i < 2 * count;
            const pixel_point at =
                agent_pixel(map, path, is_goal ? (double)path.count : shown->moment);
            brush->line(brush, &at, 1, fmax((is_goal ? 0.5 : 0.7) * map.pitch, 2), ink);
            if (is_goal) {
                brush->line(brush, &at, 1, 0.34 * map.pitch, COLOUR_PAPER);
            }
        }
    }
}

void travel_paint(painter *brush, const scene *shown, placement map) {
    if (shown->poses != NULL && shown->vehicle != NULL) {
        paint_vehicle(brush, shown, map);
    }
    paint_fleet(brush, shown, map);
}
