/* What `auto` chooses, and sweeps toward goals. */
#include "support/reference.h"

enum {
    SIDE = 120
};

static astar_algorithm taken(astar_planner *planner, astar_point goal, astar_options options) {
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_find(planner, (astar_point){0, 0}, goal, &options, &result));
    assert_true(result.optimal);
    return result.algorithm;
}

static void ignore_event(void *context, const astar_event *event) {
    (void)context, (void)event;
}

TEST(auto_follows_the_map_and_the_options) {
    const astar_point far = {SIDE - 1, SIDE - 1};
    const astar_options plain = options_for(ASTAR_ALGORITHM_AUTO, 1);
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_grid_create(SIDE, SIDE, NULL, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    assert_int_equal(taken(planner, far, plain), ASTAR_ALGORITHM_JPS);
    for (int32_t i = 0; i < 30 * 30; i++) {
        assert_ok(astar_grid_set_cost(grid, (astar_point){i % 30 * 4 + 1, i / 30 * 4 + 1}, 0));
    }
    assert_int_equal(taken(planner, far, plain), ASTAR_ALGORITHM_ASTAR);
    for (int32_t y = 0; y < SIDE; y++) {
        assert_ok(astar_grid_fill(grid, (astar_rectangle){0, y, SIDE, 1}, 1 + y % 3));
    }
    assert_int_equal(taken(planner, far, plain), ASTAR_ALGORITHM_SWEEP);
    assert_int_equal(taken(planner, (astar_point){3, 3}, plain), ASTAR_ALGORITHM_ASTAR);
    astar_options watched = plain;
    watched.observer = ignore_event;
    watched.ties = ASTAR_TIES_FASTEST;
    assert_int_equal(taken(planner, far, watched), ASTAR_ALGORITHM_ASTAR);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

TEST(a_sweep_finds_the_cheapest_of_many_goals_within_its_limit) {
    for (uint64_t round = 0; round < 90; round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 47, 61, (terrain_kind)(round % TERRAIN_COUNT));
        astar_options options = options_for(ASTAR_ALGORITHM_SWEEP, draw(&seed, 0, 3));
        options.step_cost = (astar_step_cost)draw(&seed, 0, 1);
        const astar_point start = random_free_point(&seed, grid);
        double *const costs = reference_costs(grid, &options, start);
        astar_point goals[12];
        const size_t count = (size_t)draw(&seed, 1, 12);
        double least = HUGE_VAL;
        for (size_t i = 0; i < count; i++) {
            goals[i] = random_free_point(&seed, grid);
            least = fmin(least, value_at(costs, grid, goals[i]));
        }
        astar_planner *planner = NULL;
        assert_ok(astar_planner_create(grid, &planner));
        for (int32_t attempt = 0; attempt < 3 && least > 0 && isfinite(least); attempt++) {
            astar_result result = ASTAR_RESULT_INIT;
            options.max_cost = attempt > 0 ? least * attempt * 0.9 : HUGE_VAL;
            assert_ok(astar_find_any(planner, (astar_points){&start, 1},
                                     (astar_points){goals, count}, &options, &result));
            assert_int_equal(result.outcome, attempt == 1 ? ASTAR_LIMIT : ASTAR_FOUND);
            if (attempt != 1) {
                assert_close(result.cost, least);
                assert_grid_path(grid, &options, &result, start, goals[result.goal_index]);
            }
        }
        free(costs);
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

TEST(a_sweep_through_a_maze_gives_way_to_a_star) {
    astar_generate_options large = ASTAR_GENERATE_OPTIONS_INIT;
    large.width = large.height = 201;
    const astar_options options = options_for(ASTAR_ALGORITHM_SWEEP, 1);
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_generate(ASTAR_GENERATOR_MAZE, &large, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    double *const costs = reference_costs(grid, &options, (astar_point){0, 0});
    const astar_result result =
        assert_query(planner, grid, &options, (astar_point){0, 0}, (astar_point){200, 200}, costs);
    assert_true(result.expanded % 256 != 0);
    free(costs);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_follows_the_map_and_the_options),
        cmocka_unit_test(a_sweep_finds_the_cheapest_of_many_goals_within_its_limit),
        cmocka_unit_test(a_sweep_through_a_maze_gives_way_to_a_star),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
