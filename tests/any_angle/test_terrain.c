/* Fields at any angle, and paths where no exact search serves. */
#include "moves/random_world.h"
#include "search/field/field.h"
#include "support/geometry.h"

static astar_field *field_from(const astar_grid *grid, astar_point end, astar_neighbours neighbours,
                               sweep_kernel kernel) {
    astar_field_options options = ASTAR_FIELD_OPTIONS_INIT;
    options.neighbours = neighbours;
    options.step_cost = ASTAR_STEP_MEAN;
    astar_field *field = NULL;
    assert_ok(astar_field_create(grid, &field));
    field->kernel = kernel;
    assert_ok(astar_field_fill(field, (astar_points){&end, 1}, &options));
    return field;
}

TEST(a_field_on_flat_ground_is_round) {
    enum {
        SIDE = 260,
        MIDDLE = 130
    };
    static double yaws[SIDE * SIDE];
    astar_grid *grid = NULL;
    assert_ok(astar_grid_create(SIDE, SIDE, NULL, &grid));
    const sweep_kernel kernels[] = {astar_sweep_portable, cpu_has_avx2() ? astar_sweep_avx2 : NULL,
                                    NULL};
    for (size_t kind = 0; kind < COUNT_OF(kernels); kind++) {
        astar_field *const field =
            field_from(grid, (astar_point){MIDDLE, MIDDLE}, ASTAR_NEIGHBOURS_ANY, kernels[kind]);
        assert_ok(astar_field_layer(field, ASTAR_LAYER_YAW, 1, yaws));
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const astar_point way = {MIDDLE - i % SIDE, MIDDLE - i / SIDE};
            const double distance = hypot(way.x, way.y);
            const double error =
                fabs(astar_field_cost(field, (astar_point){i % SIDE, i / SIDE}) - distance);
            assert_true(distance <= 20 || error < distance * (distance > 100 ? 0.005 : 0.015));
            assert_true(distance <= 20 || cos(yaws[i] - atan2(way.y, way.x)) > cos(0.1));
        }
        astar_field_destroy(field);
    }
    astar_grid_destroy(grid);
}

TEST(a_field_reaches_what_steps_do_and_for_no_more) {
    for (uint64_t round = 0; round < ROUNDS(180); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 47, 40, (terrain_kind)(round % TERRAIN_COUNT));
        for (int32_t i = 0; i < 40 && round % 2 == 0; i++) {
            assert_ok(astar_grid_set_cost(grid, (astar_point){i + 3, i}, ASTAR_WALL));
        }
        const astar_point end = random_free_point(&seed, grid);
        astar_field *const any = field_from(grid, end, ASTAR_NEIGHBOURS_ANY, NULL);
        astar_field *const steps = field_from(grid, end, ASTAR_NEIGHBOURS_8, NULL);
        for (int32_t i = 0; i < 47 * 40; i++) {
            const astar_point cell = {i % 47, i / 47};
            const double cost = astar_field_cost(any, cell);
            size_t count = 0;
            assert_int_equal(isinf(cost), isinf(astar_field_cost(steps, cell)));
            assert_true(cost <= astar_field_cost(steps, cell) * 1.0002);
            assert_true(cost >= hypot(cell.x - end.x, cell.y - end.y) * grid->min_cost * 0.999);
            assert_ok(astar_field_path(any, cell, NULL, 0, &count));
            assert_int_equal(count == 0, isinf(cost) != 0);
        }
        astar_field_destroy(steps);
        astar_field_destroy(any);
        astar_grid_destroy(grid);
    }
}

TEST(a_path_with_any_moves_costs_no_more_than_one_of_steps) {
    for (uint64_t round = 0; round < ROUNDS(400); round++) {
        uint64_t seed = round;
        world *const w = make_world(&seed, 40, true);
        const astar_point ends[] = {random_free_point(&seed, w->grid),
                                    random_free_point(&seed, w->grid)};
        astar_planner *planner = NULL;
        astar_result steps = ASTAR_RESULT_INIT;
        astar_result any = ASTAR_RESULT_INIT;
        assert_ok(astar_planner_create(w->grid, &planner));
        w->rules.neighbours = ASTAR_NEIGHBOURS_8;
        w->rules.step_cost = ASTAR_STEP_MEAN;
        assert_ok(astar_find(planner, ends[0], ends[1], &w->rules, &steps));
        w->rules.neighbours = ASTAR_NEIGHBOURS_ANY;
        assert_int_equal(astar_find(planner, ends[0], ends[1], &w->rules, &any),
                         w->moves.hex != ASTAR_HEX_NONE ? ASTAR_ERROR_UNSUPPORTED : ASTAR_OK);
        assert_true(w->moves.hex != ASTAR_HEX_NONE || any.cost <= steps.cost * (1 + 1e-9));
        astar_planner_destroy(planner);
        astar_grid_destroy(w->grid);
    }
}

/* Samples each segment finely, to see what it costs and how near it comes to a wall. */
TEST(a_refined_path_keeps_its_radius_and_costs_what_its_line_does) {
    for (uint64_t round = 0; round < ROUNDS(120); round++) {
        uint64_t seed = round;
        astar_map *const map = map_with(random_grid(&seed, 24, 20, TERRAIN_PATCHES));
        const double radius = round % 2 == 0 ? draw(&seed, 2, 25) / 20.0 : 0;
        astar_world *seen = NULL;
        assert_ok(astar_world_create(map, &(astar_rules){.unit = {.radius = radius, .square = 1}},
                                     &seen, NULL));
        astar_options options = ASTAR_OPTIONS_INIT;
        options.neighbours = ASTAR_NEIGHBOURS_ANY;
        astar_result result = ASTAR_RESULT_INIT;
        const astar_position start = centre_of(random_free_point(&seed, seen->grid));
        assert_ok(astar_world_find(seen, start, centre_of(random_free_point(&seed, seen->grid)),
                                   &options, &result));
        double cost = 0;
        for (size_t i = 2000; i < 2000 * result.path_count && !result.optimal; i++) {
            const astar_position from = astar_result_position(&result, i / 2000 - 1);
            const astar_position to = astar_result_position(&result, i / 2000);
            const astar_position at = position_between(from, to, ((double)(i % 2000) + 0.5) / 2000);
            const astar_point cell = {(int32_t)lround(at.x), (int32_t)lround(at.y)};
            cost += astar_grid_real_cost(map->grid, cell) * distance_between(from, to) / 2000;
            for (int32_t j = 0; j < 25; j++) {
                const astar_point near = {cell.x + j % 5 - 2, cell.y + j / 5 - 2};
                const bool is_wall =
                    astar_grid_contains(map->grid, near) && !grid_is_free(map->grid, near);
                assert_true(!is_wall || hypot(fmax(fabs(at.x - near.x) - 0.5, 0),
                                              fmax(fabs(at.y - near.y) - 0.5, 0)) >
                                            radius - (radius > 0) * 1e-6);
            }
        }
        assert_true(result.path_count == 0 || result.optimal ||
                    fabs(cost - result.cost) <= 0.002 * cost);
        astar_world_destroy(seen);
        astar_map_destroy(map);
    }
}

TEST(a_path_refracts_as_light_does) {
    for (int32_t slow = 2; slow < 7; slow++) {
        astar_grid *grid = NULL;
        astar_planner *planner = NULL;
        assert_ok(astar_grid_create(60, 13 * slow, NULL, &grid));
        assert_ok(astar_grid_fill(grid, (astar_rectangle){25, 0, 35, 13 * slow}, slow));
        assert_ok(astar_planner_create(grid, &planner));
        double least = HUGE_VAL;
        for (int32_t i = 0; i < 1300 * slow; i++) {
            least =
                fmin(least, hypot(24.5, i / 100.0) + slow * hypot(34.5, 13 * slow - 1 - i / 100.0));
        }
        astar_options options = ASTAR_OPTIONS_INIT;
        options.neighbours = ASTAR_NEIGHBOURS_ANY;
        astar_result result = ASTAR_RESULT_INIT;
        assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){59, 13 * slow - 1},
                             &options, &result));
        assert_true(result.cost > least - 1e-4 && result.cost < 1.003 * least && !result.optimal);
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_on_flat_ground_is_round),
        cmocka_unit_test(a_field_reaches_what_steps_do_and_for_no_more),
        cmocka_unit_test(a_path_with_any_moves_costs_no_more_than_one_of_steps),
        cmocka_unit_test(a_refined_path_keeps_its_radius_and_costs_what_its_line_does),
        cmocka_unit_test(a_path_refracts_as_light_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
