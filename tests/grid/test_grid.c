#include "grid/grid.h"
#include "support/reference.h"

TEST(sizes_past_the_limits_are_refused) {
    astar_grid *grid = NULL;
    assert_int_equal(astar_grid_create(0, 5, NULL, &grid), ASTAR_ERROR_ARGUMENT);
    assert_int_equal(astar_grid_create(32769, 1, NULL, &grid), ASTAR_ERROR_TOO_LARGE);
    assert_int_equal(astar_grid_create(16385, 16384, NULL, &grid), ASTAR_ERROR_TOO_LARGE);
    assert_null(grid);
    assert_ok(astar_grid_check_size(32768, 8192));
}

TEST(points_off_the_grid_are_walls_that_cannot_be_edited) {
    astar_grid *const grid = grid_from(".3\n#.\n");
    assert_int_equal(astar_grid_cost(grid, (astar_point){1, 0}), 3);
    assert_int_equal(astar_grid_cost(grid, (astar_point){-1, 0}), ASTAR_WALL);
    assert_null(astar_grid_row(grid, 2));
    assert_int_equal(astar_grid_set_cost(grid, (astar_point){2, 0}, 1), ASTAR_ERROR_OFF_MAP);
    assert_false(astar_grid_is_uniform(grid));
    assert_ok(astar_grid_set_cost(grid, (astar_point){1, 0}, 1));
    assert_true(astar_grid_is_uniform(grid));
    assert_int_equal(astar_grid_count(grid, 1), 3);
    astar_grid_destroy(grid);
}

TEST(an_edited_grid_equals_a_new_one) {
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        const int32_t width = draw(&seed, 1, 70);
        const int32_t height = draw(&seed, 1, 70);
        astar_grid *const edited = random_grid(&seed, width, height, TERRAIN_PLAIN);
        for (int32_t edit = 0; edit < 100; edit++) {
            const astar_point point = random_point(&seed, edited);
            assert_ok(astar_grid_set_cost(edited, point, (uint8_t)draw(&seed, 0, 2)));
        }
        uint8_t costs[70 * 70];
        for (int32_t y = 0; y < height; y++) {
            memcpy(costs + (ptrdiff_t)y * width, astar_grid_row(edited, y), (size_t)width);
        }
        astar_grid *fresh = NULL;
        assert_ok(astar_grid_create(width, height, costs, &fresh));
        assert_memory_equal(edited->surroundings, fresh->surroundings, grid_padded_cells(fresh));
        assert_memory_equal(edited->scans.bits, fresh->scans.bits,
                            PLANE_COUNT * fresh->scans.plane_bytes);
        assert_int_equal(edited->min_cost, fresh->min_cost);
        assert_int_equal(edited->uniform, fresh->uniform);
        astar_grid_destroy(fresh);
        astar_grid_destroy(edited);
    }
}

TEST(no_free_cell_is_nearer_than_the_nearest) {
    for (uint64_t round = 0; round < 500; round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 19, 13, TERRAIN_PLAIN);
        const astar_point point = random_point(&seed, grid);
        astar_point nearest;
        assert_true(astar_grid_nearest_free(grid, point, &nearest));
        assert_int_not_equal(astar_grid_cost(grid, nearest), ASTAR_WALL);
        for (int32_t i = 0; i < 19 * 13; i++) {
            const astar_point other = {i % 19, i / 19};
            assert_true(astar_grid_cost(grid, other) == ASTAR_WALL ||
                        squared_distance(other, point) >= squared_distance(nearest, point));
        }
        astar_grid_destroy(grid);
    }
}

TEST(regions_join_what_the_reference_reaches) {
    for (uint64_t round = 0; round < 400; round++) {
        uint64_t seed = round;
        const int32_t width = draw(&seed, 1, 130);
        astar_grid *const grid = random_grid(&seed, width, 12, TERRAIN_PLAIN);
        const astar_options rules =
            options_for(ASTAR_ALGORITHM_ASTAR, (int32_t)(round % MOVE_RULE_COUNT));
        const astar_point start = random_point(&seed, grid);
        double *const costs = reference_costs(grid, &rules, start);
        astar_regions *regions = NULL;
        assert_ok(astar_regions_create(grid, rules.neighbours, rules.cut_corners, &regions));
        for (int32_t i = 0; i < width * 12; i++) {
            assert_int_equal(
                astar_regions_connect(regions, start, (astar_point){i % width, i / width}),
                !isinf(costs[i]));
        }
        assert_false(astar_regions_are_stale(regions));
        assert_ok(astar_grid_set_cost(grid, start, astar_grid_cost(grid, start) == ASTAR_WALL));
        assert_true(astar_regions_are_stale(regions));
        astar_regions_destroy(regions);
        free(costs);
        astar_grid_destroy(grid);
    }
}

TEST(a_number_is_a_wall_or_a_cost_or_is_refused) {
    static const struct {
        double number;
        double cost; /* -1 if it is refused */
    } cases[] = {{0, 0},         {-1e300, 0},  {-1e-320, 0}, {NAN, 0},           {HUGE_VAL, 0},
                 {-HUGE_VAL, 0}, {0.25, 0.25}, {256, 256},   {FLT_MIN, FLT_MIN}, {FLT_MAX, FLT_MAX},
                 {1e-40, -1},    {1e-320, -1}, {1e39, -1},   {1e308, -1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double numbers[40] = {1};
        numbers[i + 1] = cases[i].number;
        const astar_array row = packed_array(numbers, ASTAR_TYPE_DOUBLE, COUNT_OF(numbers), 1);
        astar_grid *grid = NULL;
        assert_int_equal(astar_grid_from_array(&row, NULL, &grid),
                         cases[i].cost < 0 ? ASTAR_ERROR_ARGUMENT : ASTAR_OK);
        assert_true(grid == NULL ||
                    astar_grid_real_cost(grid, (astar_point){(int32_t)i + 1, 0}) == cases[i].cost);
        astar_grid_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_is_a_wall_or_a_cost_or_is_refused),
        cmocka_unit_test(sizes_past_the_limits_are_refused),
        cmocka_unit_test(points_off_the_grid_are_walls_that_cannot_be_edited),
        cmocka_unit_test(an_edited_grid_equals_a_new_one),
        cmocka_unit_test(no_free_cell_is_nearer_than_the_nearest),
        cmocka_unit_test(regions_join_what_the_reference_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
