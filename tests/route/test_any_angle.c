/* Smoothing, Theta* and the radius, against independent geometry. */
#include "support/geometry.h"
#include "support/reference.h"

typedef struct trial {
    const astar_grid *terrain;
    const astar_grid *grid;
    double radius;
    astar_point start;
    astar_point goal;
    astar_planner *planner;
} trial;

static double assert_drivable(const trial *test, const astar_options *options) {
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_find(test->planner, test->start, test->goal, options, &result));
    if (result.outcome != ASTAR_FOUND) {
        return HUGE_VAL;
    }
    assert_point(result.path[0], test->start.x, test->start.y);
    assert_point(result.path[result.path_count - 1], test->goal.x, test->goal.y);
    assert_false(result.optimal &&
                 (options->smooth || options->algorithm == ASTAR_ALGORITHM_THETA));
    double clearance = distance_to_walls(test->terrain, test->start, test->start);
    double cost = 0;
    for (size_t i = 1; i < result.path_count; i++) {
        clearance =
            fmin(clearance, distance_to_walls(test->terrain, result.path[i - 1], result.path[i]));
        cost += reference_segment_cost(test->terrain, options->cut_corners, result.path[i - 1],
                                       result.path[i]);
    }
    assert_near(result.cost, cost);
    assert_true(clearance >= test->radius - 1e-8);
    assert_near(astar_planner_clearance(test->planner), clearance);
    return cost;
}

static void try_algorithms(trial *test, astar_options options) {
    double *const costs = reference_costs(test->grid, &options, test->start);
    const double optimum = value_at(costs, test->grid, test->goal);
    free(costs);
    assert_ok(astar_planner_create(test->grid, &test->planner));
    for (; options.algorithm <= ASTAR_ALGORITHM_THETA; options.algorithm++) {
        options.smooth = false;
        if (astar_options_check(test->grid, &options, NULL) == ASTAR_OK) {
            const double rough = assert_drivable(test, &options);
            options.smooth = true;
            assert_true(assert_drivable(test, &options) <= rough + 1e-6);
            assert_true(isinf(rough) == isinf(optimum));
            assert_true(options.algorithm < ASTAR_ALGORITHM_ASTAR || rough <= optimum + 1e-6);
        }
    }
    astar_planner_destroy(test->planner);
}

TEST(straight_segments_obey_the_corner_rule_and_never_cost_more) {
    for (uint64_t round = 0; round < ROUNDS(600); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 22, 18, (terrain_kind)(round % 3));
        trial test = {.terrain = grid, .grid = grid, .start = random_free_point(&seed, grid)};
        test.goal = random_free_point(&seed, grid);
        try_algorithms(&test, options_for(ASTAR_ALGORITHM_BFS, (int32_t)(round % MOVE_RULE_COUNT)));
        astar_grid_destroy(grid);
    }
}

TEST(every_point_of_every_path_keeps_the_radius) {
    for (uint64_t round = 0; round < ROUNDS(900); round++) {
        uint64_t seed = round;
        astar_grid *const terrain = random_grid(&seed, 26, 22, (terrain_kind)(round % 3));
        astar_grid *grid = NULL;
        const double radius = draw(&seed, 1, 70) / 20.0;
        assert_ok(inflate(terrain, radius, 0, &grid));
        trial test = {.terrain = terrain,
                      .grid = grid,
                      .radius = radius,
                      .start = random_free_point(&seed, grid)};
        test.goal = random_free_point(&seed, grid);
        try_algorithms(&test, options_for(ASTAR_ALGORITHM_BFS, (int32_t)(round % 2)));
        astar_grid_destroy(grid);
        astar_grid_destroy(terrain);
    }
}

TEST(the_clearance_of_a_winding_path_far_from_walls_is_exact) {
    enum {
        SIDE = 120
    };
    static uint8_t costs[SIDE * SIDE];
    for (uint64_t round = 0; round < ROUNDS(60); round++) {
        uint64_t seed = round;
        for (size_t i = 0; i < COUNT_OF(costs); i++) {
            costs[i] = (uint8_t)draw(&seed, 1, 9);
        }
        for (uint64_t wall = 0; wall <= round % 3; wall++) {
            costs[draw(&seed, 0, SIDE * SIDE - 1)] = ASTAR_WALL;
        }
        astar_grid *grid = NULL;
        assert_ok(astar_grid_create(SIDE, SIDE, costs, &grid));
        trial test = {.terrain = grid, .grid = grid, .start = random_free_point(&seed, grid)};
        test.goal = random_free_point(&seed, grid);
        astar_options options =
            options_for(ASTAR_ALGORITHM_ASTAR, (int32_t)(round % MOVE_RULE_COUNT));
        options.smooth = round % 5 == 0;
        assert_ok(astar_planner_create(grid, &test.planner));
        assert_true(assert_drivable(&test, &options) < HUGE_VAL);
        astar_planner_destroy(test.planner);
        astar_grid_destroy(grid);
    }
}

TEST(long_lines_past_a_few_walls_are_clear) {
    for (uint64_t round = 0; round < ROUNDS(200); round++) {
        uint64_t seed = round;
        astar_grid *terrain = NULL;
        astar_grid *grid = NULL;
        assert_ok(astar_grid_create(130, 90, NULL, &terrain));
        for (int32_t wall = 0; wall < 30; wall++) {
            assert_ok(astar_grid_fill(terrain, random_area(&seed, terrain, wall < 4 ? 30 : 1),
                                      ASTAR_WALL));
        }
        trial test = {.terrain = terrain, .radius = round % 8 == 1 ? 1.3 : 0};
        assert_ok(inflate(terrain, test.radius, 0, &grid));
        test.grid = grid;
        test.start = random_free_point(&seed, grid);
        test.goal = random_free_point(&seed, grid);
        astar_options options =
            options_for(ASTAR_ALGORITHM_THETA, (int32_t)(round % MOVE_RULE_COUNT));
        options.ties = round % 3 == 0 ? ASTAR_TIES_GOAL : ASTAR_TIES_DEFAULT;
        try_algorithms(&test, options);
        astar_grid_destroy(grid);
        astar_grid_destroy(terrain);
    }
}

static void count_event(void *context, const astar_event *event) {
    *(uint64_t *)context += event->kind == ASTAR_EVENT_EXPANDED;
}

TEST(watching_theta_star_does_not_change_its_path) {
    for (uint64_t round = 0; round < ROUNDS(400); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 50, 40, TERRAIN_PLAIN);
        trial test = {.terrain = grid, .grid = grid, .start = random_free_point(&seed, grid)};
        test.goal = random_free_point(&seed, grid);
        assert_ok(astar_planner_create(grid, &test.planner));
        astar_options options =
            options_for(ASTAR_ALGORITHM_THETA, (int32_t)(round % MOVE_RULE_COUNT));
        const double cost = assert_drivable(&test, &options);
        uint64_t expanded = 0;
        options.observer = count_event;
        options.observer_context = &expanded;
        assert_true(assert_drivable(&test, &options) == cost);
        assert_true(expanded > 0);
        astar_planner_destroy(test.planner);
        astar_grid_destroy(grid);
    }
}

TEST(theta_star_passes_a_wall_without_flooding_the_floor) {
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_grid_create(601, 601, NULL, &grid));
    assert_ok(astar_grid_fill(grid, (astar_rectangle){300, 0, 1, 590}, ASTAR_WALL));
    assert_ok(astar_planner_create(grid, &planner));
    astar_options options = ASTAR_OPTIONS_INIT;
    options.algorithm = ASTAR_ALGORITHM_THETA;
    assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){600, 0}, &options, &result));
    assert_int_equal(result.path_count, 4);
    assert_near(result.cost, 2 * hypot(299, 590) + 2);
    assert_true(result.expanded < 601);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

TEST(theta_star_keeps_to_the_corners_of_scattered_walls) {
    enum {
        SIDE = 160,
        WALLS = 128
    };
    uint64_t seed = 1;
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_grid_create(SIDE, SIDE, NULL, &grid));
    for (int32_t wall = 0; wall < WALLS; wall++) {
        const astar_rectangle cell = {draw(&seed, 1, SIDE - 2), draw(&seed, 1, SIDE - 2), 1, 1};
        assert_ok(astar_grid_fill(grid, cell, ASTAR_WALL));
    }
    assert_ok(astar_grid_fill(grid, (astar_rectangle){8, 144, SIDE - 8, 1}, ASTAR_WALL));
    assert_ok(astar_planner_create(grid, &planner));
    for (int32_t rule = 0; rule < MOVE_RULE_COUNT; rule++) {
        const astar_options options = options_for(ASTAR_ALGORITHM_THETA, rule);
        assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){SIDE - 1, SIDE - 1},
                             &options, &result));
        assert_int_equal(result.outcome, ASTAR_FOUND);
        assert_true(result.expanded < SIDE * SIDE / 10);
    }
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

TEST(theta_star_keeps_its_progress_toward_a_goal_that_is_cut_off) {
    astar_grid *const grid = grid_from("...#...\n...#...\n.#.#...\n...#...\n");
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_planner_create(grid, &planner));
    astar_options options = ASTAR_OPTIONS_INIT;
    options.algorithm = ASTAR_ALGORITHM_THETA;
    options.partial = true;
    for (options.max_expansions = 3; options.max_expansions < 10; options.max_expansions++) {
        assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){6, 2}, &options, &result));
        assert_true(result.outcome == ASTAR_NO_PATH || result.path[result.path_count - 1].x == 2);
    }
    assert_int_equal(result.outcome, ASTAR_NO_PATH);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

TEST(theta_star_leaves_a_wall_by_the_neighbours_that_were_asked_for) {
    astar_grid *terrain = NULL;
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_grid_create(12, 12, NULL, &terrain));
    assert_ok(astar_grid_fill(terrain, (astar_rectangle){0, 0, 12, 1}, ASTAR_WALL));
    assert_ok(astar_grid_fill(terrain, (astar_rectangle){0, 0, 1, 12}, ASTAR_WALL));
    assert_ok(inflate(terrain, 2, 0, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    astar_options options = ASTAR_OPTIONS_INIT;
    options.algorithm = ASTAR_ALGORITHM_THETA;
    options.neighbours = ASTAR_NEIGHBOURS_4;
    options.tolerance = 4;
    assert_ok(astar_find(planner, (astar_point){1, 1}, (astar_point){7, 7}, &options, &result));
    assert_int_equal(result.way_out_steps, 4);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
    astar_grid_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_segments_obey_the_corner_rule_and_never_cost_more),
        cmocka_unit_test(every_point_of_every_path_keeps_the_radius),
        cmocka_unit_test(the_clearance_of_a_winding_path_far_from_walls_is_exact),
        cmocka_unit_test(long_lines_past_a_few_walls_are_clear),
        cmocka_unit_test(watching_theta_star_does_not_change_its_path),
        cmocka_unit_test(theta_star_passes_a_wall_without_flooding_the_floor),
        cmocka_unit_test(theta_star_keeps_to_the_corners_of_scattered_walls),
        cmocka_unit_test(theta_star_keeps_its_progress_toward_a_goal_that_is_cut_off),
        cmocka_unit_test(theta_star_leaves_a_wall_by_the_neighbours_that_were_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
