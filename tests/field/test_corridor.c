/* A corridor agrees with the naive planner's two halves. */
#include "support/reference.h"

enum {
    WIDTH = 19,
    HEIGHT = 7
};

static astar_field *filled(const astar_grid *grid, astar_point end, const astar_options *rules,
                           bool toward) {
    astar_field_options options = ASTAR_FIELD_OPTIONS_INIT;
    options.toward = toward;
    options.neighbours = rules->neighbours;
    options.cut_corners = rules->cut_corners;
    options.step_cost = rules->step_cost;
    astar_field *field = NULL;
    assert_ok(astar_field_create(grid, &field));
    assert_ok(astar_field_fill(field, (astar_points){&end, 1}, &options));
    return field;
}

TEST(each_cell_holds_the_cheapest_path_through_it) {
    for (uint64_t round = 0; round < 36; round++) {
        uint64_t seed = round;
        astar_grid *const grid =
            random_grid(&seed, WIDTH, HEIGHT, (terrain_kind)(round % TERRAIN_COUNT));
        astar_options rules = options_for(ASTAR_ALGORITHM_DIJKSTRA, (int32_t)(round % 4));
        rules.step_cost = round < 18 ? ASTAR_STEP_ENTER : ASTAR_STEP_MEAN;
        const astar_point start = random_free_point(&seed, grid);
        const astar_point goal = random_free_point(&seed, grid);
        astar_field *const from = filled(grid, start, &rules, false);
        astar_field *const toward = filled(grid, goal, &rules, true);
        double *const before = reference_costs(grid, &rules, start);
        const double limit = round % 5 < 2 ? 1.2345 * value_at(before, grid, goal) : HUGE_VAL;
        double costs[HEIGHT * WIDTH];
        assert_ok(astar_field_corridor(from, toward, limit, 30, costs));
        for (int32_t i = 0; i < HEIGHT * WIDTH; i++) {
            double *const after =
                reference_costs(grid, &rules, (astar_point){i % WIDTH, i / WIDTH});
            const double sum = before[i] + value_at(after, grid, goal);
            assert_close(costs[i], sum <= limit ? 30 * sum : HUGE_VAL);
            free(after);
        }
        free(before);
        astar_field_destroy(from);
        astar_field_destroy(toward);
        astar_grid_destroy(grid);
    }
}

TEST(fields_that_do_not_make_a_corridor_are_refused) {
    astar_grid *const grid = grid_from("...\n");
    astar_grid *const other = grid_from("....\n");
    const astar_options rules = ASTAR_OPTIONS_INIT;
    const astar_point end = {0, 0};
    astar_field *const from = filled(grid, end, &rules, false);
    astar_field *const toward = filled(grid, end, &rules, true);
    astar_field *const elsewhere = filled(other, end, &rules, true);
    double costs[3];
    assert_int_equal(astar_field_corridor(from, from, 0, 1, costs), ASTAR_ERROR_ARGUMENT);
    assert_int_equal(astar_field_corridor(toward, toward, 0, 1, costs), ASTAR_ERROR_ARGUMENT);
    assert_int_equal(astar_field_corridor(from, elsewhere, 0, 1, costs), ASTAR_ERROR_ARGUMENT);
    assert_int_equal(astar_field_corridor(from, toward, NAN, 1, costs), ASTAR_ERROR_ARGUMENT);
    assert_ok(astar_field_begin(from, (astar_points){&end, 1}, NULL));
    assert_int_equal(astar_field_corridor(from, toward, 0, 1, costs), ASTAR_ERROR_ARGUMENT);
    assert_ok(astar_grid_set_cost(grid, (astar_point){2, 0}, ASTAR_WALL));
    assert_int_equal(astar_field_corridor(from, toward, 0, 1, costs), ASTAR_ERROR_STALE);
    astar_field_destroy(from);
    astar_field_destroy(toward);
    astar_field_destroy(elsewhere);
    astar_grid_destroy(grid);
    astar_grid_destroy(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cell_holds_the_cheapest_path_through_it),
        cmocka_unit_test(fields_that_do_not_make_a_corridor_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
