/* What is particular to jump point search: its scans, and what a planner remembers of them. */
#include "support/reference.h"

/* Scans go 56 or 64 bits at a time, in rows padded by 2; sweeps stop after 56 steps. */
TEST(jumps_are_right_around_every_word_boundary_and_after_edits) {
    static const int32_t sides[] = {1,  2,  5,  6,  7,  8,  9,   53,  54,  55,  56,  57,  58,
                                    61, 62, 63, 64, 65, 66, 111, 112, 113, 126, 127, 128, 129};
    for (uint64_t round = 0; round < COUNT_OF(sides) * 2 * MOVE_RULE_COUNT; round++) {
        uint64_t seed = round;
        const int32_t side = sides[round / 8];
        const int32_t other = sides[draw(&seed, 0, 18)];
        astar_grid *const grid = round % 8 < 4 ? random_grid(&seed, side, other, TERRAIN_PLAIN)
                                               : random_grid(&seed, other, side, TERRAIN_PLAIN);
        const astar_options options =
            options_for(ASTAR_ALGORITHM_JPS, (int32_t)(round % MOVE_RULE_COUNT));
        astar_planner *planner = NULL;
        assert_ok(astar_planner_create(grid, &planner));
        for (int32_t pass = 0; pass < 3; pass++) {
            const astar_point start = random_free_point(&seed, grid);
            double *const costs = reference_costs(grid, &options, start);
            for (int32_t query = 0; query < 20; query++) {
                assert_query(planner, grid, &options, start, random_point(&seed, grid), costs);
            }
            free(costs);
            for (int32_t edit = 0; edit < 40; edit++) {
                const astar_point point = random_point(&seed, grid);
                assert_ok(
                    astar_grid_set_cost(grid, point, astar_grid_cost(grid, point) == ASTAR_WALL));
            }
        }
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

/* On a long map, a search takes short jumps until its path has grown. */
TEST(jumps_are_right_over_open_ground_at_any_distance) {
    for (uint64_t round = 0; round < 24; round++) {
        uint64_t seed = round;
        const astar_point size = round % 8 < 4 ? (astar_point){2400, 9} : (astar_point){170, 170};
        astar_grid *grid = NULL;
        astar_planner *planner = NULL;
        assert_ok(astar_grid_create(size.x, size.y, NULL, &grid));
        for (int32_t wall = draw(&seed, 10, 600); wall > 0; wall--) {
            assert_ok(astar_grid_set_cost(grid, random_point(&seed, grid), ASTAR_WALL));
        }
        assert_ok(astar_planner_create(grid, &planner));
        astar_options options =
            options_for(ASTAR_ALGORITHM_JPS, (int32_t)(round % MOVE_RULE_COUNT));
        const astar_point start = random_free_point(&seed, grid);
        double *const costs = reference_costs(grid, &options, start);
        for (int32_t query = 0; query < 60; query++) {
            astar_point goal = random_point(&seed, grid);
            goal.x = start.x + (goal.x - start.x) / (1 + query % 30);
            options.heuristic = query % 7 == 0 ? ASTAR_HEURISTIC_ZERO : ASTAR_HEURISTIC_DEFAULT;
            assert_query(planner, grid, &options, start, goal, costs);
        }
        astar_planner_destroy(planner);
        free(costs);
        astar_grid_destroy(grid);
    }
}

static void assert_same_search(const astar_result *one, const astar_result *other) {
    assert_int_equal(one->outcome, other->outcome);
    assert_int_equal(one->expanded, other->expanded);
    assert_int_equal(one->generated, other->generated);
    assert_int_equal(one->path_count, other->path_count);
    for (size_t i = 0; i < one->path_count; i++) {
        assert_true(one->path[i].x == other->path[i].x && one->path[i].y == other->path[i].y);
    }
}

TEST(what_a_planner_remembers_of_its_jumps_changes_no_result) {
    for (uint64_t round = 0; round < 12; round++) {
        uint64_t seed = round;
        astar_grid *grids[2] = {NULL, NULL};
        for (size_t i = 0; i < 2; i++) {
            assert_ok(astar_grid_create(150, 130, NULL, &grids[i]));
            for (int32_t wall = 30 << round % 6; wall > 0; wall--) {
                assert_ok(astar_grid_set_cost(grids[i], random_point(&seed, grids[i]), ASTAR_WALL));
            }
        }
        astar_grid *grid = grids[0];
        astar_planner *used = NULL;
        assert_ok(astar_planner_create(grid, &used));
        for (int32_t query = 1; query <= 240; query++) {
            astar_options options = options_for(ASTAR_ALGORITHM_JPS, 1);
            if (query == 40) {
                grid = grids[1];
                assert_ok(astar_planner_set_grid(used, grid));
            } else if (query % 70 == 0) {
                const astar_point corner = random_point(&seed, grid);
                assert_ok(
                    astar_grid_fill(grid, (astar_rectangle){corner.x, 20, 1, 90}, ASTAR_WALL));
            } else if (query % 50 == 0) {
                options = options_for(ASTAR_ALGORITHM_JPS, 3);
            } else if (query % 9 == 0) {
                options.algorithm = ASTAR_ALGORITHM_ASTAR;
            }
            options.weight = query % 11 == 0 ? 1.2 : 1;
            const astar_point start = random_free_point(&seed, grid);
            const astar_point goal = random_free_point(&seed, grid);
            astar_planner *fresh = NULL;
            astar_result results[2] = {ASTAR_RESULT_INIT, ASTAR_RESULT_INIT};
            assert_ok(astar_planner_create(grid, &fresh));
            assert_ok(astar_find(fresh, start, goal, &options, &results[0]));
            assert_ok(astar_find(used, start, goal, &options, &results[1]));
            assert_same_search(&results[0], &results[1]);
            astar_planner_destroy(fresh);
        }
        astar_planner_destroy(used);
        astar_grid_destroy(grids[0]);
        astar_grid_destroy(grids[1]);
    }
}

TEST(a_planner_that_meets_too_many_jump_points_to_remember_stays_right) {
    astar_generate_options shape = ASTAR_GENERATE_OPTIONS_INIT;
    shape.width = shape.height = 560;
    shape.density = 0.2;
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    astar_result results[3] = {ASTAR_RESULT_INIT, ASTAR_RESULT_INIT, ASTAR_RESULT_INIT};
    assert_ok(astar_generate(ASTAR_GENERATOR_RANDOM, &shape, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        astar_options options =
            options_for(i == 0 ? ASTAR_ALGORITHM_ASTAR : ASTAR_ALGORITHM_JPS, 1);
        options.heuristic = ASTAR_HEURISTIC_ZERO;
        assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){559, 559}, &options,
                             &results[i]));
        assert_near(results[i].cost, results[0].cost);
    }
    assert_true(results[1].expanded > 1 << 16);
    assert_int_equal(results[2].expanded, results[1].expanded);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

TEST(weighted_jps_does_not_thrash_behind_a_long_wall) {
    const astar_generate_options shape = {200, 200, 1, 0.2, NULL};
    const astar_point start = {0, 0};
    const astar_point goal = {199, 199};
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_generate(ASTAR_GENERATOR_RANDOM, &shape, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    for (int32_t x = 8; x < 200; x++) {
        assert_ok(astar_grid_set_cost(grid, (astar_point){x, 185}, ASTAR_WALL));
    }
    astar_options options = options_for(ASTAR_ALGORITHM_JPS, 1);
    double *const costs = reference_costs(grid, &options, start);
    const uint64_t exact = assert_query(planner, grid, &options, start, goal, costs).expanded;
    options.weight = 2;
    assert_in_range(assert_query(planner, grid, &options, start, goal, costs).expanded, 1,
                    4 * exact);
    free(costs);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_are_right_around_every_word_boundary_and_after_edits),
        cmocka_unit_test(jumps_are_right_over_open_ground_at_any_distance),
        cmocka_unit_test(what_a_planner_remembers_of_its_jumps_changes_no_result),
        cmocka_unit_test(a_planner_that_meets_too_many_jump_points_to_remember_stays_right),
        cmocka_unit_test(weighted_jps_does_not_thrash_behind_a_long_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
