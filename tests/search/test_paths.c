/* Every grid algorithm against the reference planner. */
#include "support/reference.h"

static void ignore_event(void *context, const astar_event *event) {
    (void)context;
    (void)event;
}

static astar_index *index_for(const astar_grid *grid, const astar_options *rules) {
    const astar_index_options options = {.neighbours = rules->neighbours,
                                         .cut_corners = rules->cut_corners,
                                         .step_cost = rules->step_cost};
    astar_index *index = NULL;
    assert_ok(astar_index_create(grid, &options, &index));
    return index;
}

static void try_heuristics(astar_planner *planner, const astar_grid *grid, astar_options options,
                           astar_point start, astar_point goal, const double *costs) {
    static const double weights[] = {1, 1.01, 1.5, 7, 1e30};
    const astar_capabilities *const can = astar_algorithm_capabilities(options.algorithm);
    const astar_heuristic last =
        can->takes_heuristic ? ASTAR_HEURISTIC_ZERO : ASTAR_HEURISTIC_DEFAULT;
    for (options.heuristic = ASTAR_HEURISTIC_DEFAULT; options.heuristic <= last;
         options.heuristic++) {
        for (size_t i = 0; i < (can->takes_weight ? COUNT_OF(weights) : 1); i++) {
            options.weight = weights[i];
            assert_query(planner, grid, &options, start, goal, costs);
        }
    }
}

TEST(every_algorithm_rule_heuristic_and_terrain_keeps_its_promise) {
    for (uint64_t round = 0; round < ROUNDS(720); round++) {
        uint64_t seed = round;
        const int32_t width = draw(&seed, 1, 28);
        astar_grid *const grid =
            random_grid(&seed, width, draw(&seed, 1, 28), (terrain_kind)(round % TERRAIN_COUNT));
        astar_options options =
            options_for(ASTAR_ALGORITHM_BFS, (int32_t)(round % MOVE_RULE_COUNT));
        options.step_cost = (astar_step_cost)draw(&seed, 0, 1);
        astar_index *const index = index_for(grid, &options);
        options.index = index;
        const astar_point start =
            round % 10 == 0 ? random_point(&seed, grid) : random_free_point(&seed, grid);
        double *const costs = reference_costs(grid, &options, start);
        astar_planner *planner = NULL;
        assert_ok(astar_planner_create(grid, &planner));
        for (int32_t query = 0; query < 4; query++) {
            const astar_point goal = random_point(&seed, grid);
            options.observer = query == 0 ? ignore_event : NULL;
            options.ties =
                query == 1 ? (astar_ties)draw(&seed, 1, ASTAR_TIES_LAST) : ASTAR_TIES_DEFAULT;
            const astar_capabilities *can = NULL;
            for (options.algorithm = 0;
                 (can = astar_algorithm_capabilities(options.algorithm)) != NULL;
                 options.algorithm++) {
                if (!can->any_angle) {
                    try_heuristics(planner, grid, options, start, goal, costs);
                }
            }
        }
        astar_index_destroy(index);
        astar_planner_destroy(planner);
        free(costs);
        astar_grid_destroy(grid);
    }
}

TEST(optimal_searches_are_exact_at_the_borders_of_patches) {
    for (uint64_t round = 0; round < ROUNDS(400); round++) {
        uint64_t seed = round;
        astar_grid *const grid =
            random_grid(&seed, 45, 41, (terrain_kind)(TERRAIN_PATCHES + round % 5));
        astar_options options =
            options_for(ASTAR_ALGORITHM_BFS, (int32_t)(round % MOVE_RULE_COUNT));
        options.step_cost = (astar_step_cost)draw(&seed, 0, 1);
        astar_index *const index = index_for(grid, &options);
        const astar_point start = random_free_point(&seed, grid);
        double *const costs = reference_costs(grid, &options, start);
        astar_planner *planner = NULL;
        assert_ok(astar_planner_create(grid, &planner));
        options.index = index;
        const astar_capabilities *can = NULL;
        for (; (can = astar_algorithm_capabilities(options.algorithm)) != NULL;
             options.algorithm++) {
            for (int32_t query = 0; query < 25 && can->guarantee == ASTAR_GUARANTEE_CHEAPEST;
                 query++) {
                assert_query(planner, grid, &options, start, random_point(&seed, grid), costs);
            }
        }
        astar_planner_destroy(planner);
        astar_index_destroy(index);
        free(costs);
        astar_grid_destroy(grid);
    }
}

TEST(runs_ahead_of_the_order_are_exact_and_waste_little) {
    uint64_t expanded[2] = {0, 0};
    for (uint64_t round = 0; round < ROUNDS(64); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 90, 70, (terrain_kind)draw(&seed, 0, 1));
        astar_planner *planner = NULL;
        assert_ok(astar_planner_create(grid, &planner));
        astar_options options = options_for(round / MOVE_RULE_COUNT % 2 ? ASTAR_ALGORITHM_DIJKSTRA
                                                                        : ASTAR_ALGORITHM_ASTAR,
                                            (int32_t)(round % MOVE_RULE_COUNT));
        const astar_point start = random_free_point(&seed, grid);
        double *const costs = reference_costs(grid, &options, start);
        for (int32_t query = 0; query < 10; query++) {
            const astar_point goal = random_free_point(&seed, grid);
            for (size_t watched = 0; watched < 2; watched++) {
                options.observer = watched ? ignore_event : NULL;
                expanded[watched] +=
                    assert_query(planner, grid, &options, start, goal, costs).expanded;
            }
        }
        free(costs);
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
    assert_true(expanded[0] < expanded[1] + expanded[1] / 4);
}

TEST(one_cheap_cell_costs_little_work) {
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_grid_create(200, 200, NULL, &grid));
    assert_ok(astar_grid_fill(grid, (astar_rectangle){0, 0, 200, 200}, 3));
    assert_ok(astar_grid_set_cost(grid, (astar_point){100, 101}, 1));
    assert_ok(astar_planner_create(grid, &planner));
    assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){199, 199}, NULL, &result));
    assert_near(result.cost, 197 * 3 * sqrt(2) + 3 + sqrt(2) + 3);
    assert_in_range(result.expanded, 200, 2000);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

/* Each crossing is a little more costly than the one before, and all lead to the same long way. */
TEST(nearly_equal_ways_into_a_corridor_do_not_each_walk_it) {
    enum {
        LENGTH = 600
    };
    for (int32_t slope = -1; slope <= 1; slope += 2) {
        float costs[3][LENGTH];
        for (int32_t x = 0; x < LENGTH; x++) {
            costs[0][x] = costs[2][x] = 1;
            costs[1][x] = 3 + 0.01F * (float)(slope * x) / LENGTH;
        }
        costs[0][LENGTH - 1] = 10;
        const astar_array array = {costs, ASTAR_TYPE_FLOAT, LENGTH,
                                   3,     sizeof(float),    sizeof costs[0]};
        astar_grid *grid = NULL;
        astar_planner *planner = NULL;
        assert_ok(astar_grid_from_array(&array, NULL, &grid));
        assert_ok(astar_planner_create(grid, &planner));
        for (astar_algorithm each = ASTAR_ALGORITHM_ASTAR; each <= ASTAR_ALGORITHM_JPS; each++) {
            const astar_options options = options_for(each, 1);
            astar_result result = ASTAR_RESULT_INIT;
            assert_ok(astar_find(planner, (astar_point){0, 2}, (astar_point){LENGTH - 1, 0},
                                 &options, &result));
            assert_in_range(result.expanded, LENGTH, 2 * 3 * LENGTH);
        }
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

TEST(bfs_takes_the_fewest_steps) {
    for (uint64_t round = 0; round < ROUNDS(300); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 31, 17, TERRAIN_WEIGHTED);
        const astar_options options =
            options_for(ASTAR_ALGORITHM_BFS, (int32_t)(round % MOVE_RULE_COUNT));
        const astar_point start = random_free_point(&seed, grid);
        const astar_point goal = random_free_point(&seed, grid);
        double *const steps = reference_steps(grid, &options, start);
        astar_planner *planner = NULL;
        astar_result result = ASTAR_RESULT_INIT;
        assert_ok(astar_planner_create(grid, &planner));
        assert_ok(astar_find(planner, start, goal, &options, &result));
        assert_near(result.path_count > 0 ? (double)result.path_count - 1 : HUGE_VAL,
                    value_at(steps, grid, goal));
        astar_planner_destroy(planner);
        free(steps);
        astar_grid_destroy(grid);
    }
}

TEST(long_searches_outgrow_the_first_heap_and_table) {
    astar_generate_options shape = ASTAR_GENERATE_OPTIONS_INIT;
    shape.width = shape.height = 220;
    shape.density = 0.15;
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_generate(ASTAR_GENERATOR_RANDOM, &shape, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    for (int32_t rule = 0; rule < MOVE_RULE_COUNT; rule++) {
        astar_options options = options_for(ASTAR_ALGORITHM_BFS, rule);
        double *const costs = reference_costs(grid, &options, (astar_point){0, 0});
        for (; options.algorithm <= ASTAR_ALGORITHM_JPS; options.algorithm++) {
            options.heuristic = options.algorithm == ASTAR_ALGORITHM_JPS ? ASTAR_HEURISTIC_ZERO
                                                                         : ASTAR_HEURISTIC_DEFAULT;
            assert_query(planner, grid, &options, (astar_point){0, 0}, (astar_point){219, 219},
                         costs);
        }
        free(costs);
    }
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

TEST(on_an_empty_map_astar_expands_only_its_path) {
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_grid_create(60, 60, NULL, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    uint64_t seed = 1;
    for (int32_t query = 0; query < 200; query++) {
        astar_options options = options_for(ASTAR_ALGORITHM_ASTAR, query % MOVE_RULE_COUNT);
        options.observer = query < 100 ? ignore_event : NULL;
        astar_result result = ASTAR_RESULT_INIT;
        const astar_point start = random_point(&seed, grid);
        assert_ok(astar_find(planner, start, random_point(&seed, grid), &options, &result));
        assert_int_equal(result.expanded, result.path_count);
    }
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_rule_heuristic_and_terrain_keeps_its_promise),
        cmocka_unit_test(optimal_searches_are_exact_at_the_borders_of_patches),
        cmocka_unit_test(runs_ahead_of_the_order_are_exact_and_waste_little),
        cmocka_unit_test(one_cheap_cell_costs_little_work),
        cmocka_unit_test(nearly_equal_ways_into_a_corridor_do_not_each_walk_it),
        cmocka_unit_test(bfs_takes_the_fewest_steps),
        cmocka_unit_test(long_searches_outgrow_the_first_heap_and_table),
        cmocka_unit_test(on_an_empty_map_astar_expands_only_its_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
