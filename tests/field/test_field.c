/* Fields against the reference planner, and refreshed ones against fresh ones. */
#include "support/reference.h"

typedef struct trial {
    astar_grid *grid;
    astar_options rules;
    astar_field_options options;
    astar_point ends[3];
    size_t end_count;
} trial;

static trial make_trial(uint64_t *seed, int32_t side, terrain_kind terrain) {
    trial made = {.grid = random_grid(seed, side, side - 3, terrain)};
    made.rules = options_for(ASTAR_ALGORITHM_DIJKSTRA, draw(seed, 0, MOVE_RULE_COUNT - 1));
    made.rules.step_cost = (astar_step_cost)draw(seed, 0, 1);
    made.options =
        (astar_field_options){sizeof made.options,    draw(seed, 0, 1) == 1, made.rules.neighbours,
                              made.rules.cut_corners, made.rules.step_cost,  0};
    made.options.max_cost = draw(seed, 0, 3) == 0 ? 17.123 : 0;
    made.end_count = (size_t)draw(seed, 1, 3);
    for (size_t i = 0; i < made.end_count; i++) {
        made.ends[i] = random_point(seed, made.grid);
    }
    return made;
}

static astar_field *filled(const trial *test) {
    astar_field *field = NULL;
    assert_ok(astar_field_create(test->grid, &field));
    assert_ok(astar_field_fill(field, (astar_points){test->ends, test->end_count}, &test->options));
    return field;
}

/* Each step is legal and adds its cost, so following them arrives at the field's cost. */
static void assert_cell_leads_on(const trial *test, const astar_field *field, astar_point cell) {
    const int32_t end = astar_field_nearest(field, cell);
    astar_point next;
    if (astar_field_next(field, cell, &next)) {
        const double step = test->options.toward
                                ? reference_step_cost(test->grid, &test->rules, cell, next)
                                : reference_step_cost(test->grid, &test->rules, next, cell);
        assert_close(astar_field_cost(field, cell), astar_field_cost(field, next) + step);
        assert_int_equal(astar_field_nearest(field, next), end);
    } else {
        assert_point(cell, test->ends[end].x, test->ends[end].y);
        assert_true(astar_field_cost(field, cell) == 0);
    }
}

static double reference_cost(const trial *test, astar_point cell) {
    double least = HUGE_VAL;
    for (size_t i = 0; i < test->end_count; i++) {
        double *const costs =
            reference_costs(test->grid, &test->rules, test->options.toward ? cell : test->ends[i]);
        least =
            fmin(least, value_at(costs, test->grid, test->options.toward ? test->ends[i] : cell));
        free(costs);
    }
    return test->options.max_cost > 0 && least > test->options.max_cost ? HUGE_VAL : least;
}

TEST(every_cell_equals_the_reference_in_both_directions) {
    for (uint64_t round = 0; round < 180; round++) {
        uint64_t seed = round;
        const trial test = make_trial(&seed, 11, (terrain_kind)(round % TERRAIN_COUNT));
        astar_field *const field = filled(&test);
        astar_planner *planner = NULL;
        assert_ok(astar_planner_create(test.grid, &planner));
        size_t reached = 0;
        for (int32_t i = 0; i < 11 * 8; i++) {
            const astar_point cell = {i % 11, i / 11};
            const double wanted = reference_cost(&test, cell);
            astar_result result = ASTAR_RESULT_INIT;
            assert_close(astar_field_cost(field, cell), wanted);
            assert_ok(astar_follow(planner, field, cell, NULL, &result));
            assert_close(result.cost, wanted);
            if (isfinite(wanted)) {
                const astar_point end = test.ends[astar_field_nearest(field, cell)];
                assert_cell_leads_on(&test, field, cell);
                assert_grid_path(test.grid, &test.rules, &result, test.options.toward ? cell : end,
                                 test.options.toward ? end : cell);
                reached++;
            }
        }
        assert_int_equal(astar_field_reached_count(field), reached);
        astar_planner_destroy(planner);
        astar_field_destroy(field);
        astar_grid_destroy(test.grid);
    }
}

static void assert_as_fresh(const trial *test, const astar_field *field) {
    astar_field *const fresh = filled(test);
    assert_int_equal(astar_field_reached_count(field), astar_field_reached_count(fresh));
    for (size_t i = 0; i < astar_field_reached_count(field); i++) {
        const astar_point cell = astar_field_reached(field, i);
        const astar_point other = astar_field_reached(fresh, i);
        assert_true(astar_field_cost(field, cell) == astar_field_cost(fresh, cell));
        assert_true(astar_field_cost(field, other) == astar_field_cost(fresh, other));
        assert_cell_leads_on(test, field, cell);
    }
    astar_field_destroy(fresh);
}

TEST(a_refresh_equals_a_fresh_fill) {
    for (uint64_t round = 0; round < 108; round++) {
        uint64_t seed = round;
        const terrain_kind terrain = (terrain_kind)(round % TERRAIN_COUNT);
        const trial test = make_trial(&seed, 44, terrain);
        astar_field *const field = filled(&test);
        for (int32_t turn = 0; turn < 40; turn++) {
            for (int32_t edits = turn == 39 ? 600 : draw(&seed, 1, 3); edits > 0; edits--) {
                const astar_rectangle area = random_area(&seed, test.grid, 3);
                assert_ok(astar_grid_fill(test.grid, area, random_cost(&seed, terrain)));
            }
            size_t count = 0;
            assert_int_equal(astar_field_path(field, test.ends[0], NULL, 0, &count),
                             astar_field_is_stale(field) ? ASTAR_ERROR_STALE : ASTAR_OK);
            assert_ok(astar_field_refresh(field));
            assert_as_fresh(&test, field);
        }
        astar_field_destroy(field);
        astar_grid_destroy(test.grid);
    }
}

TEST(a_sliced_fill_is_final_below_its_horizon) {
    for (uint64_t round = 0; round < 90; round++) {
        uint64_t seed = round;
        const trial test = make_trial(&seed, 30, (terrain_kind)(round % TERRAIN_COUNT));
        astar_field *const whole = filled(&test);
        astar_field *const sliced = filled(&test);
        assert_ok(
            astar_field_begin(sliced, (astar_points){test.ends, test.end_count}, &test.options));
        while (astar_field_horizon(sliced) < HUGE_VAL) {
            assert_ok(astar_field_step(sliced, 37));
            for (size_t i = 0; i < astar_field_reached_count(whole); i++) {
                const astar_point cell = astar_field_reached(whole, i);
                const double cost = astar_field_cost(whole, cell);
                assert_true(cost >= astar_field_horizon(sliced) ||
                            astar_field_cost(sliced, cell) == cost);
            }
        }
        assert_as_fresh(&test, sliced);
        assert_int_equal(astar_field_fill(sliced, (astar_points){test.ends, 0}, NULL),
                         ASTAR_ERROR_ARGUMENT);
        assert_int_equal(astar_field_fill(sliced, (astar_points){&(astar_point){-1, 0}, 1}, NULL),
                         ASTAR_ERROR_OFF_MAP);
        astar_field_destroy(whole);
        astar_field_destroy(sliced);
        astar_grid_destroy(test.grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_equals_the_reference_in_both_directions),
        cmocka_unit_test(a_refresh_equals_a_fresh_fill),
        cmocka_unit_test(a_sliced_fill_is_final_below_its_horizon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
