/* A field's layers agree with what it says of each cell. */
#include "support/reference.h"

enum {
    WIDTH = 17,
    HEIGHT = 11
};

static void assert_layers(const astar_field *field) {
    /* The steps that the layer's numbers stand for. */
    static const astar_point steps[] = {{0, 0},  {1, 0},   {1, 1},  {0, 1}, {-1, 1},
                                        {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    double costs[HEIGHT][WIDTH];
    int32_t next[HEIGHT][WIDTH];
    int32_t nearest[HEIGHT][WIDTH];
    assert_ok(astar_field_layer(field, ASTAR_LAYER_COST, 30, costs));
    assert_ok(astar_field_layer(field, ASTAR_LAYER_NEXT, 30, next));
    assert_ok(astar_field_layer(field, ASTAR_LAYER_NEAREST, 30, nearest));
    assert_int_equal(astar_field_layer(field, ASTAR_LAYER_YAW + 1, 1, costs), ASTAR_ERROR_ARGUMENT);
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            const astar_point cell = {x, y};
            assert_close(costs[y][x], 30 * astar_field_cost(field, cell));
            assert_int_equal(nearest[y][x], astar_field_nearest(field, cell));
            astar_point after = cell;
            if (astar_field_next(field, cell, &after)) {
                assert_in_range(next[y][x], 1, 8);
                assert_point(after, x + steps[next[y][x]].x, y + steps[next[y][x]].y);
            } else {
                assert_int_equal(next[y][x], isinf(costs[y][x]) ? -1 : 0);
            }
        }
    }
}

TEST(layers_hold_each_cells_cost_next_step_and_end) {
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        astar_grid *const grid =
            random_grid(&seed, WIDTH, HEIGHT, (terrain_kind)(round % TERRAIN_COUNT));
        astar_point ends[3];
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            ends[i] = random_free_point(&seed, grid);
        }
        astar_field_options options = ASTAR_FIELD_OPTIONS_INIT;
        options.toward = round % 2 == 0;
        astar_field *field = NULL;
        assert_ok(astar_field_create(grid, &field));
        assert_ok(astar_field_fill(field, (astar_points){ends, round % 4 == 0 ? 1 : 3}, &options));
        assert_layers(field);
        astar_field_destroy(field);
        astar_grid_destroy(grid);
    }
}

TEST(an_edit_stops_a_fill_that_is_under_way) {
    astar_grid *const grid = grid_from("......\n......\n");
    const astar_point end = {0, 0};
    astar_field *field = NULL;
    assert_ok(astar_field_create(grid, &field));
    assert_int_equal(astar_field_step(field, 1), ASTAR_ERROR_ARGUMENT);
    assert_ok(astar_field_begin(field, (astar_points){&end, 1}, NULL));
    assert_ok(astar_field_step(field, 2));
    assert_ok(astar_grid_set_cost(grid, (astar_point){3, 0}, ASTAR_WALL));
    assert_int_equal(astar_field_step(field, 1), ASTAR_ERROR_STALE);
    /* Beginning again drops the cells that were still queued. */
    assert_ok(astar_field_fill(field, (astar_points){&(astar_point){5, 0}, 1}, NULL));
    assert_near(astar_field_cost(field, end), 3 + 2 * sqrt(2));
    astar_field_destroy(field);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_hold_each_cells_cost_next_step_and_end),
        cmocka_unit_test(an_edit_stops_a_fill_that_is_under_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
