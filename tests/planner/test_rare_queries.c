/* Queries that random ones seldom are. */
#include "support/geometry.h"
#include "support/reference.h"

TEST(a_sliced_search_between_lists_finds_the_cheapest_pair) {
    astar_grid *const grid = grid_from("........\n.######.\n........\n");
    const astar_point starts[] = {{1, 1}, {0, 0}, {3, 2}};
    const astar_point goals[] = {{4, 0}, {6, 2}};
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_planner_create(grid, &planner));
    assert_ok(astar_begin_any(planner, (astar_points){starts, 3}, (astar_points){goals, 2}, NULL));
    do {
        assert_ok(astar_step(planner, 1, &result));
    } while (result.outcome == ASTAR_SEARCHING);
    assert_true(result.start_index == 2 && result.goal_index == 1);
    assert_near(result.cost, 3);

    /* A search that is dropped half way leaves none of its goals behind. */
    assert_ok(astar_begin_any(planner, (astar_points){starts, 2}, (astar_points){goals, 2}, NULL));
    assert_ok(astar_step(planner, 1, &result));
    assert_ok(astar_find_any(planner, (astar_points){starts, 2},
                             (astar_points){(astar_point[]){{7, 0}, {7, 1}}, 2}, NULL, &result));
    assert_near(result.cost, 7);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

/* The cells beside the walls are unusable, so all the usable ones cost the same. */
TEST(theta_keeps_the_radius_where_unusable_cells_cost_more) {
    astar_grid *const source = grid_from("............\n"
                                         "............\n"
                                         ".....9......\n"
                                         "....9#9.....\n"
                                         "....9#9.....\n"
                                         ".....9......\n"
                                         "............\n");
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    assert_ok(inflate(source, 0.6, 0, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    astar_options options = options_for(ASTAR_ALGORITHM_THETA, 1);
    astar_result result = ASTAR_RESULT_INIT;
    for (int32_t i = 0; i < 2 * 7 * 7; i++) {
        options.ties = i % 2 == 0 ? ASTAR_TIES_DEFAULT : ASTAR_TIES_GOAL;
        assert_ok(astar_find(planner, (astar_point){0, i / 2 % 7}, (astar_point){11, i / 2 / 7},
                             &options, &result));
        assert_int_equal(result.outcome, ASTAR_FOUND);
        double cost = 0;
        for (size_t j = 1; j < result.path_count; j++) {
            const astar_point from = result.path[j - 1];
            assert_true(distance_to_walls(source, from, result.path[j]) >= 0.6);
            cost += reference_segment_cost(source, ASTAR_CUT_NEVER, from, result.path[j]);
        }
        assert_near(result.cost, cost);
        assert_near(result.cost, result.length);
    }
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
    astar_grid_destroy(source);
}

/* A maze has shortcuts of hundreds of turns, which the index stores as pairs of shorter ones. */
TEST(an_index_unpacks_the_long_shortcuts_of_a_maze) {
    astar_generate_options shape = ASTAR_GENERATE_OPTIONS_INIT;
    shape.width = shape.height = 71;
    astar_grid *grid = NULL;
    astar_index *index = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_generate(ASTAR_GENERATOR_MAZE, &shape, &grid));
    assert_ok(astar_index_create(grid, NULL, &index));
    assert_ok(astar_planner_create(grid, &planner));
    astar_options options = options_for(ASTAR_ALGORITHM_INDEX, 1);
    options.index = index;
    uint64_t seed = 1;
    const astar_point start = {0, 0};
    double *const costs = reference_costs(grid, &options, start);
    for (int32_t query = 0; query < 40; query++) {
        assert_query(planner, grid, &options, start, random_free_point(&seed, grid), costs);
    }
    free(costs);
    astar_planner_destroy(planner);
    astar_index_destroy(index);
    astar_grid_destroy(grid);
}

TEST(the_fewest_turns_give_a_partial_path_at_a_limit) {
    astar_grid *const grid = grid_from("..........\n..........\n");
    astar_planner *planner = NULL;
    astar_options options = ASTAR_OPTIONS_INIT;
    astar_result result = ASTAR_RESULT_INIT;
    options.fewest_turns = options.partial = true;
    options.max_expansions = 4;
    assert_ok(astar_planner_create(grid, &planner));
    assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){9, 0}, &options, &result));
    assert_int_equal(result.outcome, ASTAR_LIMIT);
    assert_grid_path(grid, &options, &result, (astar_point){0, 0}, (astar_point){3, 0});
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

TEST(a_limit_on_the_way_out_of_a_wall_leaves_the_path_at_its_start) {
    astar_grid *const source = grid_from("#.........\n");
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    astar_options options = ASTAR_OPTIONS_INIT;
    astar_result result = ASTAR_RESULT_INIT;
    options.partial = true;
    options.tolerance = 5;
    options.max_expansions = 2;
    assert_ok(inflate(source, 4, 0, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    assert_ok(astar_find(planner, (astar_point){1, 0}, (astar_point){9, 0}, &options, &result));
    assert_true(result.outcome == ASTAR_LIMIT && result.path_count == 1);
    assert_point(result.path[0], 1, 0);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
    astar_grid_destroy(source);
}

TEST(regions_answer_for_lists_of_ends) {
    astar_grid *const grid = grid_from("...#...\n");
    const astar_point starts[] = {{0, 0}, {1, 0}, {6, 0}};
    const astar_point goals[] = {{4, 0}, {5, 0}};
    astar_regions *regions = NULL;
    astar_planner *planner = NULL;
    astar_options options = ASTAR_OPTIONS_INIT;
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_regions_create(grid, options.neighbours, options.cut_corners, &regions));
    assert_ok(astar_planner_create(grid, &planner));
    options.regions = regions;
    const astar_points to = {goals, 2};
    assert_ok(astar_find_any(planner, (astar_points){starts, 2}, to, &options, &result));
    assert_true(result.outcome == ASTAR_NO_PATH && result.expanded == 0);
    assert_ok(astar_find_any(planner, (astar_points){starts, 3}, to, &options, &result));
    assert_true(result.outcome == ASTAR_FOUND && result.start_index == 2 && result.goal_index == 1);
    assert_false(astar_regions_connect(regions, starts[0], (astar_point){-1, 0}));
    astar_planner_destroy(planner);
    astar_regions_destroy(regions);
    astar_grid_destroy(grid);
}

TEST(regions_follow_an_edit_that_cuts_a_row_into_hundreds_of_pieces) {
    enum {
        WIDTH = 1200
    };
    uint8_t row[WIDTH];
    for (size_t x = 0; x < WIDTH; x++) {
        row[x] = x % 2 == 0 ? ASTAR_FREE : ASTAR_WALL;
    }
    astar_grid *grid = NULL;
    astar_regions *regions = NULL;
    assert_ok(astar_grid_create(WIDTH, 100, NULL, &grid));
    assert_ok(astar_grid_fill(grid, (astar_rectangle){0, 1, WIDTH, 1}, ASTAR_WALL));
    assert_ok(astar_regions_create(grid, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER, &regions));
    assert_ok(astar_grid_paste(grid, (astar_point){0, 0},
                               &(astar_array){row, ASTAR_TYPE_UINT8, WIDTH, 1, 1, 0}));
    assert_ok(astar_regions_refresh(regions));
    for (int32_t x = 0; x + 2 < WIDTH; x += 2) {
        assert_true(astar_regions_connect(regions, (astar_point){x, 0}, (astar_point){x, 0}));
        assert_false(astar_regions_connect(regions, (astar_point){x, 0}, (astar_point){x + 2, 0}));
    }
    astar_regions_destroy(regions);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sliced_search_between_lists_finds_the_cheapest_pair),
        cmocka_unit_test(theta_keeps_the_radius_where_unusable_cells_cost_more),
        cmocka_unit_test(an_index_unpacks_the_long_shortcuts_of_a_maze),
        cmocka_unit_test(the_fewest_turns_give_a_partial_path_at_a_limit),
        cmocka_unit_test(a_limit_on_the_way_out_of_a_wall_leaves_the_path_at_its_start),
        cmocka_unit_test(regions_answer_for_lists_of_ends),
        cmocka_unit_test(regions_follow_an_edit_that_cuts_a_row_into_hundreds_of_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
