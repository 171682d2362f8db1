/* The checker here shares no code with the planner. It clips the body against each wall's square.
 */
#include "support/samples.h"
#include "support/testing.h"

#define FULL_TURN 6.283185307179586

typedef struct trial {
    astar_map *map;
    astar_world *world;
    astar_planner *planner;
    astar_vehicle vehicle;
    double radius;
    astar_options options;
    astar_result result;
} trial;

static const astar_position CAR[] = {{3, 1}, {-1, 1}, {-1, -1}, {3, -1}};
static const astar_position FORK[] = {{3, 2},    {-2, 2},   {-2, -2}, {3, -2},
                                      {3, -1.2}, {0, -1.2}, {0, 1.2}, {3, 1.2}};
static const astar_position FAR_OUT[] = {{5, 0.5}, {3, 2}, {3, -1}};
static const astar_position LARGE[] = {{4, 3}, {-4, 3}, {-4, -3}, {4, -3}};

static size_t clip(astar_position *points, size_t count, double nx, double ny, double limit) {
    astar_position kept[64];
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        const astar_position a = points[i];
        const astar_position b = points[(i + 1) % count];
        const double da = a.x * nx + a.y * ny - limit;
        const double db = b.x * nx + b.y * ny - limit;
        kept[made] = a;
        made += da <= 0;
        if (da * db < 0) {
            kept[made++] = (astar_position){a.x + (b.x - a.x) * da / (da - db),
                                            a.y + (b.y - a.y) * da / (da - db)};
        }
    }
    memcpy(points, kept, made * sizeof *kept);
    return made;
}

static void assert_clear_of(const trial *t, const astar_position *corners, size_t count, int32_t x,
                            int32_t y) {
    astar_position part[64];
    memcpy(part, corners, count * sizeof *part);
    for (size_t i = 0; i < count; i++) {
        const double gap =
            hypot(fmax(fabs(part[i].x - x) - 0.5, 0), fmax(fabs(part[i].y - y) - 0.5, 0));
        assert_true(gap >= t->radius - 1e-5);
        assert_true(fabs(part[i].x - x) > 0.49999 || fabs(part[i].y - y) > 0.49999);
    }
    count = clip(part, clip(part, count, 1, 0, x + 0.5), -1, 0, 0.5 - x);
    count = clip(part, clip(part, count, 0, 1, y + 0.5), 0, -1, 0.5 - y);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        area += part[i].x * part[(i + 1) % count].y - part[i].y * part[(i + 1) % count].x;
    }
    assert_true(fabs(area) < 1e-5);
}

static void assert_clear(const trial *t, astar_pose pose) {
    const astar_grid *const grid = t->map->grid;
    astar_position corners[8] = {{pose.x, pose.y}};
    for (size_t i = 0; i < t->vehicle.corner_count; i++) {
        const astar_position at = t->vehicle.footprint[i];
        corners[i] = (astar_position){pose.x + at.x * cos(pose.yaw) - at.y * sin(pose.yaw),
                                      pose.y + at.x * sin(pose.yaw) + at.y * cos(pose.yaw)};
        assert_true(corners[i].x > -0.50001 && corners[i].x < astar_grid_width(grid) - 0.49999);
        assert_true(corners[i].y > -0.50001 && corners[i].y < astar_grid_height(grid) - 0.49999);
    }
    for (int32_t y = (int32_t)pose.y - 7; y <= pose.y + 7; y++) {
        for (int32_t x = (int32_t)pose.x - 7; x <= pose.x + 7; x++) {
            if (astar_grid_contains(grid, (astar_point){x, y}) &&
                astar_grid_cost(grid, (astar_point){x, y}) == ASTAR_WALL) {
                assert_clear_of(t, corners, MAX(t->vehicle.corner_count, 1), x, y);
            }
        }
    }
}

/* Between two poses, the vehicle drives the one arc that joins them. */
static double assert_arc(const trial *t, astar_pose from, astar_pose to, int32_t gear) {
    const double turn = remainder(to.yaw - from.yaw, FULL_TURN);
    const double ahead =
        (to.x - from.x) * cos(from.yaw + turn / 2) + (to.y - from.y) * sin(from.yaw + turn / 2);
    const double aside =
        (to.y - from.y) * cos(from.yaw + turn / 2) - (to.x - from.x) * sin(from.yaw + turn / 2);
    const double length = fabs(turn) > 1e-9 ? ahead * turn / 2 / sin(turn / 2) : ahead;
    assert_true(fabs(aside) < 1e-4 && fabs(turn) < FULL_TURN / 36 && fabs(length) < 1.0001);
    assert_true(fabs(turn) * t->vehicle.turning_radius <= fabs(length) + 1e-4);
    assert_true(length * gear > -1e-6 && (gear > 0 || t->vehicle.reverse > 0));
    for (int32_t i = 0; i <= 8; i++) {
        const double half = turn * i / 16;
        const double chord = length * i / 8 * (half != 0 ? sin(half) / half : 1);
        assert_clear(t, (astar_pose){from.x + chord * cos(from.yaw + half),
                                     from.y + chord * sin(from.yaw + half), from.yaw + 2 * half});
    }
    return fabs(length);
}

static trial trial_on(astar_grid *grid, astar_vehicle vehicle, double radius) {
    trial t = {
        .map = map_with(grid), .vehicle = vehicle, .radius = radius, .options = ASTAR_OPTIONS_INIT};
    astar_rules rules = ASTAR_RULES_INIT;
    rules.unit.radius = radius;
    assert_ok(astar_world_create(t.map, &rules, &t.world, NULL));
    return t;
}

static void end_trial(trial *t) {
    astar_planner_destroy(t->planner);
    astar_world_destroy(t->world);
    astar_map_destroy(t->map);
}

static astar_outcome drive(trial *t, astar_pose from, astar_pose to, uint64_t slice) {
    astar_position ends[] = {{from.x, from.y}, {to.x, to.y}};
    astar_point cells[2];
    astar_options options = t->options;
    options.vehicle = &t->vehicle;
    options.start_yaw = isnan(from.yaw) ? NULL : &from.yaw;
    options.goal_yaw = isnan(to.yaw) ? NULL : &to.yaw;
    assert_true(astar_world_cell(t->world, ends[0], cells) &&
                astar_world_cell(t->world, ends[1], cells + 1));
    assert_ok(astar_world_begin(
        t->world, &t->planner, &(astar_ends){.count = 1, .cells = cells, .positions = ends},
        &(astar_ends){.count = 1, .cells = cells + 1, .positions = ends + 1}, &options));
    do {
        assert_ok(astar_step(t->planner, slice, &t->result));
    } while (t->result.outcome == ASTAR_SEARCHING);
    const astar_pose *const poses = t->result.poses;
    const size_t count = t->result.path_count;
    double length = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        length += assert_arc(t, poses[i], poses[i + 1], astar_pose_gear(poses, count, i));
    }
    if (t->result.outcome == ASTAR_FOUND) {
        assert_true(fabs(length - t->result.length) < 1e-3 && t->result.cost >= length - 1e-3);
        assert_true(poses->x == from.x && poses->y == from.y && !(fabs(poses->yaw - from.yaw) > 0));
        assert_true(poses[count - 1].x == to.x && poses[count - 1].y == to.y &&
                    !(fabs(poses[count - 1].yaw - to.yaw) > 0));
    }
    return t->result.outcome;
}

static astar_grid *floor_with(int32_t width, int32_t height, const astar_rectangle *walls,
                              size_t count) {
    astar_grid *grid = NULL;
    assert_ok(astar_grid_create(width, height, NULL, &grid));
    for (size_t i = 0; i < count; i++) {
        assert_ok(astar_grid_fill(grid, walls[i], ASTAR_WALL));
    }
    return grid;
}

static astar_pose random_pose(uint64_t *seed) {
    const astar_pose pose = {draw(seed, 40, 400) / 10.0, draw(seed, 40, 320) / 10.0,
                             draw(seed, -300, 300) / 100.0};
    return draw(seed, 0, 3) > 0 ? pose : (astar_pose){pose.x, pose.y, NAN};
}

TEST(the_promise_holds_between_the_poses) {
    const astar_vehicle shapes[] = {
        {CAR, 4, 0, 0}, {FORK, 8, 0, 0}, {FAR_OUT, 3, 0, 0}, {LARGE, 4, 0, 0}, {NULL, 0, 0, 0}};
    size_t found = 0;
    for (uint64_t round = 0; round < ROUNDS(60); round++) {
        uint64_t seed = round;
        astar_vehicle vehicle = shapes[round % COUNT_OF(shapes)];
        vehicle.turning_radius = 2.0 * draw(&seed, 0, 2);
        vehicle.reverse = draw(&seed, 0, 2);
        trial t = trial_on(floor_with(44, 36, NULL, 0), vehicle, 0.7 * draw(&seed, 0, 1));
        t.options.max_expansions = 5000;
        t.options.partial = true;
        for (int32_t query = 0; query < 8; query++) {
            astar_grid *const grid = t.map->grid;
            assert_ok(astar_grid_set_cost(grid, random_point(&seed, grid), ASTAR_WALL));
            assert_ok(astar_grid_fill(grid, random_area(&seed, grid, 5),
                                      round % 3 == 0 ? 4 : ASTAR_WALL));
            const astar_point via = random_point(&seed, grid);
            t.options.via = (astar_points){&via, query % 4 == 1};
            const astar_pose from = random_pose(&seed);
            const astar_pose to = random_pose(&seed);
            found += drive(&t, from, to, UINT64_MAX) == ASTAR_FOUND;
            /* A new planner, which has followed no edits, agrees even in slices. */
            const double cost = t.result.cost;
            astar_planner *const first = t.planner;
            t.planner = NULL;
            drive(&t, from, to, 7);
            assert_near(t.result.cost, cost);
            astar_planner_destroy(t.planner);
            t.planner = first;
        }
        end_trial(&t);
    }
    assert_true(found / 2 > ROUNDS(60));
}

TEST(rounding_in_a_turn_on_the_spot_is_no_reversing) {
    const astar_pose poses[] = {{1, 1, 0}, {1 - 1e-15, 1, 0.1}, {2, 1.1, 0.1}};
    assert_int_equal(astar_pose_gear(poses, 3, 0), 1);
}

TEST(it_parks_between_two_cars) {
    const astar_rectangle cars[] = {{0, 0, 10, 2}, {17, 0, 13, 2}};
    trial t = trial_on(floor_with(30, 8, cars, 2), (astar_vehicle){CAR, 4, 4, 1}, 0);
    assert_int_equal(drive(&t, (astar_pose){3, 4, 0}, (astar_pose){12, 0.7, 0}, UINT64_MAX),
                     ASTAR_FOUND);
    assert_in_range(t.result.reversals, 1, 3);
    end_trial(&t);
}

TEST(it_turns_in_an_aisle_only_with_reverse) {
    trial t = trial_on(floor_with(40, 8, NULL, 0), (astar_vehicle){CAR, 4, 4, 2}, 0);
    const astar_pose ends[] = {{10, 2, 0}, {8, 5, FULL_TURN / 2}};
    assert_int_equal(drive(&t, ends[0], ends[1], UINT64_MAX), ASTAR_FOUND);
    assert_in_range(t.result.reversals, 2, 2);
    t.vehicle.reverse = 0;
    assert_int_equal(drive(&t, ends[0], ends[1], UINT64_MAX), ASTAR_NO_PATH);
    end_trial(&t);
}

TEST(it_backs_from_dock_to_dock_and_touches_the_wall) {
    const astar_rectangle walls[] = {{0, 0, 40, 1}, {0, 1, 5, 6}, {8, 1, 22, 6}, {33, 1, 7, 6}};
    trial t = trial_on(floor_with(40, 22, walls, 4), (astar_vehicle){CAR, 4, 4, 2}, 0);
    const astar_pose dock = {6, 1.5, FULL_TURN / 4};
    assert_int_equal(drive(&t, dock, (astar_pose){31, 1.5, FULL_TURN / 4}, UINT64_MAX),
                     ASTAR_FOUND);
    assert_int_equal(t.result.reversals, 1);
    assert_int_equal(drive(&t, dock, (astar_pose){31, 1.4, FULL_TURN / 4}, UINT64_MAX),
                     ASTAR_GOAL_BLOCKED);
    assert_point(t.result.wall, 30, 0);
    assert_ok(astar_grid_fill(t.map->grid, (astar_rectangle){20, 0, 1, 21}, ASTAR_WALL));
    assert_ok(astar_grid_set_cost(t.map->grid, (astar_point){20, 21}, ASTAR_WALL));
    assert_int_equal(drive(&t, dock, (astar_pose){31, 12, 0}, UINT64_MAX), ASTAR_NO_PATH);
    assert_int_equal(t.result.expanded, 0);
    end_trial(&t);
}

TEST(a_thin_wall_at_any_slope_needs_no_search) {
    uint64_t seed = 2;
    for (int32_t round = 0; round < 200; round++) {
        astar_grid *const grid = floor_with(90, 60, NULL, 0);
        const double slope = draw(&seed, -100, 100) / 100.0;
        const double middle = 45 + draw(&seed, -30, 30) / 10.0;
        for (int32_t y = 0; y < 60; y++) {
            const astar_point wall = {(int32_t)(middle + slope * (y - 30)), y};
            assert_ok(astar_grid_set_cost(grid, wall, ASTAR_WALL));
        }
        trial t = trial_on(grid, (astar_vehicle){NULL, 0, 3, 0}, draw(&seed, 10, 100) / 10.0);
        assert_int_equal(drive(&t, (astar_pose){12, 30, 0}, (astar_pose){78, 30, 0}, UINT64_MAX),
                         ASTAR_NO_PATH);
        assert_int_equal(t.result.expanded, 0);
        end_trial(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_promise_holds_between_the_poses),
        cmocka_unit_test(rounding_in_a_turn_on_the_spot_is_no_reversing),
        cmocka_unit_test(it_parks_between_two_cars),
        cmocka_unit_test(a_thin_wall_at_any_slope_needs_no_search),
        cmocka_unit_test(it_turns_in_an_aisle_only_with_reverse),
        cmocka_unit_test(it_backs_from_dock_to_dock_and_touches_the_wall)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
