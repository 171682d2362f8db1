#include "support/geometry.h"

static uint8_t inflated_cost(const astar_grid *grid, astar_point cell, double radius,
                             double margin) {
    const double beyond = distance_to_walls(grid, cell, cell) - radius;
    if (astar_grid_cost(grid, cell) == ASTAR_WALL || beyond < -1e-9) {
        return ASTAR_WALL;
    }
    const double factor = margin > 0 && beyond < margin ? 5 - 4 * beyond / margin : 1;
    return (uint8_t)fmin(255, round(astar_grid_cost(grid, cell) * factor));
}

TEST(inflation_equals_brute_force) {
    for (uint64_t round = 0; round < ROUNDS(400); round++) {
        uint64_t seed = round;
        const int32_t width = draw(&seed, 1, 30);
        const int32_t height = draw(&seed, 1, 20);
        astar_grid *const grid = random_grid(&seed, width, height, (terrain_kind)(round % 3));
        const double radius = draw(&seed, 0, 24) / (round % 2 == 0 ? 4.0 : 7.0);
        const double margin = draw(&seed, 0, 1) == 0 ? 0 : draw(&seed, 1, 40) / 9.01;
        astar_grid *inflated = NULL;
        assert_ok(inflate(grid, radius, margin, &inflated));
        for (int32_t i = 0; i < width * height; i++) {
            const astar_point cell = {i % width, i / width};
            assert_int_equal(astar_grid_cost(inflated, cell),
                             inflated_cost(grid, cell, radius, margin));
        }
        astar_grid_destroy(inflated);
        astar_grid_destroy(grid);
    }
}

TEST(the_edge_is_no_wall_and_bad_distances_are_refused) {
    astar_grid *const grid = grid_from("...\n...\n");
    astar_grid *inflated = NULL;
    assert_int_equal(inflate(grid, -1, 0, &inflated), ASTAR_ERROR_ARGUMENT);
    assert_int_equal(inflate(grid, 1, NAN, &inflated), ASTAR_ERROR_ARGUMENT);
    assert_ok(inflate(grid, 1e12, 1e12, &inflated));
    assert_string_equal(costs_of(inflated), "111/111");
    assert_int_equal(astar_grid_set_cost(inflated, (astar_point){0, 0}, 0),
                     ASTAR_ERROR_UNSUPPORTED);
    astar_grid_destroy(inflated);
    astar_grid_destroy(grid);
}

TEST(line_of_sight_equals_geometry) {
    for (uint64_t round = 0; round < ROUNDS(300); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 12, 12, TERRAIN_WEIGHTED);
        const astar_cut_corners rule = (astar_cut_corners)(round % 3);
        for (int32_t i = 0; i < 100; i++) {
            const astar_point from = random_point(&seed, grid);
            const astar_point to = random_point(&seed, grid);
            assert_near(astar_segment_cost(grid, rule, from, to),
                        reference_segment_cost(grid, rule, from, to));
        }
        astar_grid_destroy(grid);
    }
}

TEST(a_segment_is_allowed_exactly_where_it_keeps_the_radius) {
    for (uint64_t round = 0; round < ROUNDS(400); round++) {
        uint64_t seed = round;
        const double radius = draw(&seed, 1, 100) / 20.0;
        astar_grid *terrain = NULL;
        astar_grid *grid = NULL;
        assert_ok(astar_grid_create(24, 24, NULL, &terrain));
        for (uint64_t wall = 0; wall <= round % 4; wall++) {
            assert_ok(astar_grid_set_cost(terrain, random_point(&seed, terrain), ASTAR_WALL));
        }
        assert_ok(inflate(terrain, radius, 0, &grid));
        for (int32_t i = 0; i < 100; i++) {
            const astar_point from = random_point(&seed, grid);
            const astar_point to = random_point(&seed, grid);
            assert_int_equal(astar_segment_cost(grid, ASTAR_CUT_NEVER, from, to) < HUGE_VAL,
                             distance_to_walls(terrain, from, to) >= radius - 1e-9);
        }
        astar_grid_destroy(grid);
        astar_grid_destroy(terrain);
    }
}

TEST(a_frame_has_y_up_and_turns_about_its_origin) {
    astar_grid *const grid = grid_from("....\n....\n");
    astar_point cell;
    const astar_transform plain = astar_transform_from_origin((astar_pose){0, 0, 0}, 0.05, 2);
    assert_true(astar_transform_cell(&plain, grid, (astar_position){0.15, 0.01}, &cell));
    assert_point(cell, 3, 1);
    assert_false(astar_transform_cell(&plain, grid, (astar_position){-0.001, 0.01}, &cell));
    assert_false(astar_transform_cell(&plain, grid, (astar_position){1e300, NAN}, &cell));
    const astar_transform turned = astar_transform_from_origin((astar_pose){10, 20, acos(0)}, 2, 2);
    const astar_position centre = astar_transform_to_world(&turned, (astar_position){2, 0});
    assert_near(centre.x, 7);
    assert_near(centre.y, 25);
    assert_true(astar_transform_cell(&turned, grid, centre, &cell));
    assert_point(cell, 2, 0);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inflation_equals_brute_force),
        cmocka_unit_test(the_edge_is_no_wall_and_bad_distances_are_refused),
        cmocka_unit_test(line_of_sight_equals_geometry),
        cmocka_unit_test(a_segment_is_allowed_exactly_where_it_keeps_the_radius),
        cmocka_unit_test(a_frame_has_y_up_and_turns_about_its_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
