/* Lists of ends, via points, budgets, the fewest turns, tolerance and exact ends. */
#include "support/geometry.h"
#include "support/reference.h"

static double cost_between(const astar_grid *grid, const astar_options *rules, astar_point from,
                           astar_point to) {
    double *const costs = reference_costs(grid, rules, from);
    const double cost = value_at(costs, grid, to);
    free(costs);
    return cost;
}

static double cheapest_route(const astar_grid *grid, const astar_options *rules,
                             astar_points starts, astar_points goals) {
    double least = HUGE_VAL;
    for (size_t pair = 0; pair < starts.count * goals.count; pair++) {
        astar_point here = starts.points[pair % starts.count];
        double cost = 0;
        for (size_t i = 0; i < rules->via.count; here = rules->via.points[i++]) {
            cost += cost_between(grid, rules, here, rules->via.points[i]);
        }
        least =
            fmin(least, cost + cost_between(grid, rules, here, goals.points[pair / starts.count]));
    }
    return least;
}

static void try_budget(astar_planner *planner, astar_options options, astar_points starts,
                       astar_points goals, double least) {
    astar_result result = ASTAR_RESULT_INIT;
    options.max_cost = least;
    assert_ok(astar_find_any(planner, starts, goals, &options, &result));
    assert_int_equal(result.outcome, ASTAR_FOUND);
    options.max_cost = least * 0.999;
    options.partial = true;
    assert_ok(astar_find_any(planner, starts, goals, &options, &result));
    assert_int_equal(result.outcome, ASTAR_LIMIT);
    assert_true(result.path_count > 0 && !result.optimal && result.cost <= least * (1 + 1e-9));
}

TEST(any_start_to_any_goal_by_way_of_each_via_point) {
    for (uint64_t round = 0; round < ROUNDS(450); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 15, 13, (terrain_kind)(round % TERRAIN_COUNT));
        astar_point points[16];
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            points[i] = i % 4 == 3 ? random_point(&seed, grid) : random_free_point(&seed, grid);
        }
        astar_options options =
            options_for(ASTAR_ALGORITHM_BFS, (int32_t)(round % MOVE_RULE_COUNT));
        options.via = (astar_points){points, (size_t)draw(&seed, 0, 2)};
        const astar_points starts = {points + 2, round % 5 == 0 ? 1 : (size_t)draw(&seed, 1, 3)};
        const astar_points goals = {points + 5, round % 5 == 0 ? 1 : (size_t)draw(&seed, 1, 11)};
        const double least = cheapest_route(grid, &options, starts, goals);
        astar_planner *planner = NULL;
        assert_ok(astar_planner_create(grid, &planner));
        const astar_capabilities *can = NULL;
        for (; (can = astar_algorithm_capabilities(options.algorithm)) != NULL;
             options.algorithm++) {
            astar_result result = ASTAR_RESULT_INIT;
            if (can->any_angle || !can->observable) {
                continue;
            }
            assert_ok(astar_find_any(planner, starts, goals, &options, &result));
            assert_int_equal(result.outcome == ASTAR_FOUND, isfinite(least));
            if (isfinite(least)) {
                assert_grid_path(grid, &options, &result, starts.points[result.start_index],
                                 goals.points[result.goal_index]);
            }
            if (result.optimal && least > 0) {
                assert_close(result.cost, least);
                try_budget(planner, options, starts, goals, least);
            }
        }
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

enum {
    SIDE = 12
};

/* Sweeps over cells and directions of arrival, along steps that keep to a cheapest path. */
static int32_t naive_turns(const astar_grid *grid, const astar_options *rules, astar_point start,
                           astar_point goal) {
    double *const costs = reference_costs(grid, rules, start);
    int32_t turns[SIDE * SIDE][9];
    for (int32_t i = 0; i < SIDE * SIDE * 9; i++) {
        turns[i / 9][i % 9] = i / 9 == start.y * SIDE + start.x ? 0 : 1000;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t i = 0; i < SIDE * SIDE * 81; i++) {
            const astar_point from = {i / 81 % SIDE, i / 81 / SIDE};
            const astar_point to = {from.x + i % 3 - 1, from.y + i % 9 / 3 - 1};
            const int32_t offer = turns[i / 81][i / 9 % 9] + (i / 9 % 9 != i % 9);
            const double cost = offer < 1000
                                    ? costs[i / 81] + reference_step_cost(grid, rules, from, to)
                                    : HUGE_VAL;
            if (isfinite(cost) && cost < value_at(costs, grid, to) + 1e-9 &&
                offer < turns[to.y * SIDE + to.x][i % 9]) {
                turns[to.y * SIDE + to.x][i % 9] = offer;
                changed = true;
            }
        }
    }
    int32_t fewest = 1000;
    for (int32_t way = 0; way < 9; way++) {
        fewest = MIN(fewest, turns[goal.y * SIDE + goal.x][way]);
    }
    free(costs);
    return fewest;
}

TEST(the_fewest_turns_equal_a_naive_search) {
    for (uint64_t round = 0; round < ROUNDS(280); round++) {
        uint64_t seed = round;
        astar_grid *const grid =
            random_grid(&seed, SIDE, SIDE, (terrain_kind)(round % TERRAIN_WIDE_PATCHES));
        astar_options options =
            options_for(round % 3 == 0 ? ASTAR_ALGORITHM_DIJKSTRA : ASTAR_ALGORITHM_ASTAR,
                        (int32_t)(round % MOVE_RULE_COUNT));
        options.fewest_turns = true;
        const astar_point start = random_free_point(&seed, grid);
        const astar_point goal = random_free_point(&seed, grid);
        double *const costs = reference_costs(grid, &options, start);
        astar_planner *planner = NULL;
        assert_ok(astar_planner_create(grid, &planner));
        for (int32_t again = 0;
             again < 2 && assert_query(planner, grid, &options, start, goal, costs).optimal;
             again++) {
            assert_int_equal(astar_planner_turns(planner),
                             naive_turns(grid, &options, start, goal));
        }
        free(costs);
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

/* The distance from a position to the nearest wall, by looking at all of them. */
static double room_at(const astar_grid *grid, double x, double y) {
    double least = HUGE_VAL;
    for (int32_t i = 0; i < astar_grid_width(grid) * astar_grid_height(grid); i++) {
        const astar_point cell = {i % astar_grid_width(grid), i / astar_grid_width(grid)};
        if (astar_grid_cost(grid, cell) == ASTAR_WALL) {
            least = fmin(least,
                         hypot(fmax(fabs(x - cell.x) - 0.5, 0), fmax(fabs(y - cell.y) - 0.5, 0)));
        }
    }
    return least;
}

static void assert_poses_keep_the_radius(astar_planner *planner, const astar_grid *terrain,
                                         const astar_result *result, double radius) {
    const astar_pose *poses = NULL;
    size_t count = 0;
    assert_ok(astar_planner_poses(planner, NULL, 0.2, &poses, &count));
    const astar_point out = result->path[result->way_out_steps];
    bool has_left = result->way_out_steps == 0;
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        const double gap =
            i > 0 ? hypot(poses[i].x - poses[i - 1].x, poses[i].y - poses[i - 1].y) : 0;
        const double room = room_at(terrain, poses[i].x, poses[i].y);
        assert_true(gap <= 0.2 + 1e-9 && room >= (has_left ? radius - 1e-6 : 0.4));
        assert_true(room >= astar_planner_clearance(planner) - 1e-6);
        has_left |= hypot(poses[i].x - out.x, poses[i].y - out.y) < 0.11;
        length += gap;
    }
    assert_near(length, result->length);
}

TEST(a_robots_route_keeps_its_radius_under_every_option) {
    size_t ways_out = 0;
    size_t exact_ends = 0;
    for (uint64_t round = 0; round < ROUNDS(720); round++) {
        uint64_t seed = round;
        astar_grid *const terrain =
            random_grid(&seed, 20, 17, (terrain_kind)(round % TERRAIN_COUNT));
        const double radius = draw(&seed, 2, 40) / 20.0;
        astar_map *const map = map_with(terrain);
        astar_world *world = NULL;
        astar_planner *planner = NULL;
        assert_ok(astar_world_create(
            map,
            &(astar_rules){
                .unit = {.radius = radius, .margin = round % 5 == 0 ? 1.5 : 0, .square = 1}},
            &world, NULL));
        const astar_grid *const grid = world->grid;
        assert_ok(astar_planner_create(grid, &planner));
        const astar_point start = random_free_point(&seed, terrain);
        const astar_point goal = random_point(&seed, grid);
        const astar_point via = random_free_point(&seed, grid);
        astar_position exact[2] = {{start.x + 0.3, start.y - 0.5}, {goal.x - 0.45, goal.y + 0.1}};
        astar_options options =
            options_for((astar_algorithm)draw(&seed, 0, ASTAR_ALGORITHM_JPS), 1);
        options.step_cost = (astar_step_cost)draw(&seed, 0, 1);
        options.via = (astar_points){&via, (size_t)draw(&seed, 0, 1)};
        options.tolerance = 2.5;
        astar_result result = ASTAR_RESULT_INIT;
        assert_ok(astar_find(planner, start, goal, &options, &result));
        const double rough = result.cost;
        options.smooth = round % 4 > 0;
        assert_ok(astar_find(planner, start, goal, &options, &result));
        assert_true(result.cost <= rough * (1 + 1e-9));
        options.exact_ends = true;
        astar_point cells[] = {start, goal};
        assert_ok(astar_world_begin(
            world, &planner, &(astar_ends){.count = 1, .cells = cells, .positions = exact},
            &(astar_ends){.count = 1, .cells = cells + 1, .positions = exact + 1}, &options));
        assert_ok(astar_step(planner, UINT64_MAX, &result));
        if (result.path_count > 0) {
            const astar_point end = result.path[result.path_count - 1];
            assert_true(hypot(end.x - goal.x, end.y - goal.y) <=
                        (result.outcome == ASTAR_FOUND ? 0 : 2.5));
            assert_poses_keep_the_radius(planner, terrain, &result, radius);
            ways_out += result.way_out_steps > 0;
            exact_ends += result.exact_start && result.exact_goal;
        }
        astar_planner_destroy(planner);
        astar_world_destroy(world);
        astar_map_destroy(map);
    }
    assert_true(ways_out > ROUNDS(20) && exact_ends > ROUNDS(20));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_start_to_any_goal_by_way_of_each_via_point),
        cmocka_unit_test(the_fewest_turns_equal_a_naive_search),
        cmocka_unit_test(a_robots_route_keeps_its_radius_under_every_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
