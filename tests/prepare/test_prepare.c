#include "prepare/prepared_map.h"
#include "support/reference.h"

static const astar_transform HALF_METRE_CELLS = {{0, 0}, {0.5, 0}, {0, 0.5}};

static astar_map *map_of(astar_grid *grid) {
    astar_map *map = NULL;
    assert_ok(astar_map_create(grid, &map));
    return map;
}

static bool always(void *context) {
    (void)context;
    return true;
}

TEST(distances_become_cells) {
    astar_map *const map = map_of(grid_from("....\n....\n"));
    prepared_map prepared = prepared_map_of(map, &HALF_METRE_CELLS);
    astar_unit body = ASTAR_UNIT_INIT;
    body.radius = 1;
    body.margin = 0.25;
    assert_ok(prepared_map_set_body(&prepared, body));
    assert_true(prepared.grid == prepared.derived && prepared.derived != NULL);
    assert_near(prepared.body.radius, 2);
    assert_near(prepared.body.margin, 0.5);

    astar_options asked = ASTAR_OPTIONS_INIT;
    asked.tolerance = 2;
    assert_true(prepared_map_options(&prepared, asked).max_cost == 0);
    asked.max_cost = 3;
    assert_near(prepared_map_options(&prepared, asked).max_cost, 6);
    assert_near(prepared_map_options(&prepared, asked).tolerance, 4);

    assert_ok(prepared_map_set_body(&prepared, (astar_unit)ASTAR_UNIT_INIT));
    assert_true(prepared.grid == map->grid && prepared.derived == NULL);
    prepared_map_free(&prepared);
    astar_map_destroy(map);
}

TEST(the_body_sees_areas_that_are_kept_out) {
    astar_map *const map = map_of(grid_from("....\n....\n...#\n"));
    astar_map *const small_mask = map_of(grid_from("#.\n"));
    prepared_map prepared = prepared_map_of(map, &HALF_METRE_CELLS);
    astar_unit body = ASTAR_UNIT_INIT;
    body.square = 2;
    assert_ok(prepared_map_set_body(&prepared, body));
    uint32_t closed = 0;
    const keep_out_area last_column = {NULL, {1.6, 0.1}, {1.9, 1.4}};
    assert_ok(prepared_map_keep_out(&prepared, last_column, &closed));
    assert_int_equal(closed, 2);
    assert_string_equal(costs_of(prepared.grid), "1100/1100/0000");
    const keep_out_area misfit = {.mask = small_mask};
    assert_int_equal(prepared_map_keep_out(&prepared, misfit, &closed), ASTAR_ERROR_ARGUMENT);
    prepared_map_free(&prepared);
    astar_map_destroy(small_mask);
    astar_map_destroy(map);
}

TEST(only_what_is_needed_is_built_and_only_once) {
    uint64_t seed = 1;
    astar_map *const map = map_of(random_grid(&seed, 60, 60, TERRAIN_WEIGHTED));
    prepared_map prepared = prepared_map_of(map, NULL);
    astar_options options = ASTAR_OPTIONS_INIT;
    assert_ok(prepared_map_build(&prepared, &options, false, NO_PROGRESS));
    assert_true(options.regions == NULL && options.index == NULL);

    options.algorithm = ASTAR_ALGORITHM_INDEX;
    options.max_cost = 9;
    const build_progress cancelling = {.is_cancelled = always};
    assert_int_equal(prepared_map_build(&prepared, &options, false, cancelling),
                     ASTAR_ERROR_CANCELLED);
    assert_ok(prepared_map_build(&prepared, &options, false, NO_PROGRESS));
    assert_true(options.regions != NULL && options.index != NULL);

    assert_ok(prepared_map_refresh(&prepared));
    const astar_options again = prepared_map_options(&prepared, (astar_options)ASTAR_OPTIONS_INIT);
    assert_true(again.regions == options.regions && again.index == options.index);
    prepared_map_free(&prepared);
    astar_map_destroy(map);
}

TEST(each_move_rule_gets_its_own_index_and_follows_edits) {
    uint64_t seed = 2;
    astar_map *const map = map_of(random_grid(&seed, 14, 11, TERRAIN_WEIGHTED));
    prepared_map prepared = prepared_map_of(map, NULL);
    astar_planner *planner = NULL;
    assert_ok(astar_planner_create(prepared.grid, &planner));
    for (int32_t round = 0; round < 200; round++) {
        if (round % 20 == 0) {
            assert_ok(astar_grid_fill(map->grid, random_area(&seed, map->grid, 3), round % 3));
            assert_ok(prepared_map_refresh(&prepared));
        }
        astar_options options =
            options_for(draw(&seed, 0, 1) ? ASTAR_ALGORITHM_INDEX : ASTAR_ALGORITHM_ASTAR,
                        draw(&seed, 0, MOVE_RULE_COUNT - 1));
        options.step_cost = (astar_step_cost)draw(&seed, 0, 1);
        assert_ok(prepared_map_build(&prepared, &options, true, NO_PROGRESS));
        const astar_point start = random_free_point(&seed, prepared.grid);
        double *const costs = reference_costs(prepared.grid, &options, start);
        assert_query(planner, prepared.grid, &options, start,
                     random_free_point(&seed, prepared.grid), costs);
        free(costs);
    }
    astar_planner_destroy(planner);
    prepared_map_free(&prepared);
    astar_map_destroy(map);
}

TEST(a_field_follows_the_rules_of_a_search) {
    const astar_point avoided = {1, 2};
    astar_options rules = ASTAR_OPTIONS_INIT;
    rules.neighbours = ASTAR_NEIGHBOURS_16;
    rules.cut_corners = ASTAR_CUT_ONE;
    rules.step_cost = ASTAR_STEP_MEAN;
    rules.max_cost = 7;
    rules.avoid = (astar_points){&avoided, 1};
    const astar_field_options options = field_options_of(&rules, true);
    assert_int_equal(options.size, sizeof options);
    assert_true(options.toward && options.start_costs == NULL);
    assert_int_equal(options.neighbours, ASTAR_NEIGHBOURS_16);
    assert_int_equal(options.cut_corners, ASTAR_CUT_ONE);
    assert_int_equal(options.step_cost, ASTAR_STEP_MEAN);
    assert_near(options.max_cost, 7);
    assert_true(options.avoid.points == &avoided && options.avoid.count == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_become_cells),
        cmocka_unit_test(a_field_follows_the_rules_of_a_search),
        cmocka_unit_test(the_body_sees_areas_that_are_kept_out),
        cmocka_unit_test(only_what_is_needed_is_built_and_only_once),
        cmocka_unit_test(each_move_rule_gets_its_own_index_and_follows_edits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
