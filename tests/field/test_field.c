/* Fields against the reference planner, and refreshed ones against fresh ones. */
#include "search/field/field.h"
#include "support/reference.h"

typedef struct trial {
    astar_grid *grid;
    astar_options rules;
    astar_field_options options;
    astar_point ends[3];
    double start_costs[3];
    size_t end_count;
} trial;

static trial make_trial(uint64_t *seed, int32_t side, terrain_kind terrain) {
    trial made = {.grid = random_grid(seed, side, side - 3, terrain)};
    made.rules = options_for(ASTAR_ALGORITHM_DIJKSTRA, draw(seed, 0, MOVE_RULE_COUNT - 1));
    made.rules.step_cost = (astar_step_cost)draw(seed, 0, 1);
    made.options = (astar_field_options)ASTAR_FIELD_OPTIONS_INIT;
    made.options.toward = draw(seed, 0, 1) == 1;
    made.options.neighbours = made.rules.neighbours;
    made.options.cut_corners = made.rules.cut_corners;
    made.options.step_cost = made.rules.step_cost;
    made.options.max_cost = draw(seed, 0, 3) == 0 ? 17.123 : HUGE_VAL;
    made.end_count = (size_t)draw(seed, 1, 3);
    for (size_t i = 0; i < made.end_count; i++) {
        made.ends[i] = random_point(seed, made.grid);
        made.start_costs[i] = side > 11 && draw(seed, 0, 2) == 0 ? draw(seed, -40, 40) / 4.0 : 0;
    }
    return made;
}

static void begin(const trial *test, astar_field *field) {
    astar_field_options options = test->options;
    options.start_costs = test->start_costs;
    assert_ok(astar_field_begin(field, (astar_points){test->ends, test->end_count}, &options));
}

/* Without a kernel, the fill is by Dijkstra's algorithm alone. */
static astar_field *filled_by(const trial *test, sweep_kernel kernel) {
    astar_field *field = NULL;
    assert_ok(astar_field_create(test->grid, &field));
    field->kernel = kernel;
    begin(test, field);
    field->credit = INT64_MAX / 2;
    assert_true(kernel != NULL || astar_field_switch_to_dijkstra(field));
    assert_ok(astar_field_step(field, UINT64_MAX));
    return field;
}

static astar_field *filled(const trial *test) {
    astar_field *field = NULL;
    assert_ok(astar_field_create(test->grid, &field));
    begin(test, field);
    assert_ok(astar_field_step(field, UINT64_MAX));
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
        assert_close(astar_field_cost(field, cell) + 10, astar_field_cost(field, next) + step + 10);
        assert_int_equal(astar_field_nearest(field, next), end);
    } else {
        assert_point(cell, test->ends[end].x, test->ends[end].y);
        assert_true(astar_field_cost(field, cell) == test->start_costs[end]);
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
    return least > test->options.max_cost ? HUGE_VAL : least;
}

TEST(every_cell_equals_the_reference_in_both_directions) {
    for (uint64_t round = 0; round < ROUNDS(180); round++) {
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

static void assert_same_layers(const trial *test, const astar_field *field,
                               const astar_field *other) {
    const size_t cells = (size_t)cells_of(grid_area(test->grid));
    double *const numbers = calloc(2 * cells, sizeof *numbers);
    for (astar_layer layer = ASTAR_LAYER_COST; layer <= ASTAR_LAYER_NEAREST; layer++) {
        assert_ok(astar_field_layer(field, layer, 1, numbers));
        assert_ok(astar_field_layer(other, layer, 1, numbers + cells));
        assert_memory_equal(numbers, numbers + cells, cells * sizeof *numbers);
    }
    assert_int_equal(astar_field_reached_count(field), astar_field_reached_count(other));
    free(numbers);
}

static void assert_as_fresh(const trial *test, const astar_field *field) {
    astar_field *const fresh = filled(test);
    assert_same_layers(test, field, fresh);
    astar_field_destroy(fresh);
}

/* The sizes lie on both sides of the edges of tiles and of windows. */
TEST(every_kernel_and_dijkstra_give_the_references_costs_and_the_same_layers) {
    static const int32_t sides[] = {14, 15, 16, 17, 18, 19, 20, 29, 30, 31, 32, 33, 34, 35, 47, 50};
    const sweep_kernel kernels[] = {astar_sweep_portable, cpu_has_avx2() ? astar_sweep_avx2 : NULL,
                                    cpu_has_avx512() ? astar_sweep_avx512 : NULL};
    for (uint64_t round = 0; round < ROUNDS(288); round++) {
        uint64_t seed = round;
        trial test = make_trial(&seed, sides[round % 16], (terrain_kind)(round % TERRAIN_COUNT));
        astar_field *const by_cells = filled_by(&test, NULL);
        for (size_t i = 0; i < COUNT_OF(kernels); i++) {
            astar_field *const swept = filled_by(&test, kernels[i]);
            assert_same_layers(&test, swept, by_cells);
            astar_field_destroy(swept);
        }
        const size_t end_count = test.end_count;
        double *costs[3] = {NULL};
        for (size_t i = 0; i < end_count; i++) {
            costs[i] = reference_costs(test.grid, &test.rules, test.ends[i]);
        }
        uint8_t *const is_listed = calloc((size_t)cells_of(grid_area(test.grid)), 1);
        for (size_t i = 0; i < astar_field_reached_count(by_cells); i++) {
            const astar_point cell = astar_field_reached(by_cells, i);
            assert_int_equal(is_listed[cell.y * test.grid->width + cell.x]++, 0);
            assert_cell_leads_on(&test, by_cells, cell);
        }
        for (int32_t i = 0; !test.options.toward && i < test.grid->width * test.grid->height; i++) {
            const astar_point cell = {i % test.grid->width, i / test.grid->width};
            double least = HUGE_VAL;
            for (size_t end = 0; end < end_count; end++) {
                least = fmin(least, test.start_costs[end] + costs[end][i]);
            }
            least = least > test.options.max_cost ? HUGE_VAL : least;
            assert_close(astar_field_cost(by_cells, cell) + 11, least + 11);
            assert_int_equal(is_listed[i], isfinite(least) != 0);
        }
        free(is_listed);
        for (size_t i = 0; i < end_count; i++) {
            free(costs[i]);
        }
        astar_field_destroy(by_cells);
        astar_grid_destroy(test.grid);
    }
}

TEST(a_fill_that_changes_its_method_gives_the_same_layers) {
    astar_generate_options large = ASTAR_GENERATE_OPTIONS_INIT;
    large.width = large.height = 401;
    trial test = {
        .options = ASTAR_FIELD_OPTIONS_INIT, .ends = {{0, 0}, {400, 400}}, .end_count = 2};
    assert_ok(astar_generate(ASTAR_GENERATOR_MAZE, &large, &test.grid));
    astar_field *const swept = filled_by(&test, astar_sweep_portable);
    astar_field *field = NULL;
    assert_ok(astar_field_create(test.grid, &field));
    begin(&test, field);
    int32_t changes = 0;
    while (astar_field_horizon(field) < HUGE_VAL) {
        const bool used_cells = field->uses_dijkstra;
        assert_ok(astar_field_step(field, 1000));
        changes += field->uses_dijkstra != used_cells;
    }
    assert_true(changes >= 2);
    assert_same_layers(&test, field, swept);
    astar_field_destroy(field);
    astar_field_destroy(swept);
    astar_grid_destroy(test.grid);
}

static void assert_final_below_horizon(const trial *test, const astar_field *sliced) {
    astar_field *const whole = filled(test);
    for (int32_t i = 0; i < test->grid->width * test->grid->height; i++) {
        const astar_point cell = {i % test->grid->width, i / test->grid->width};
        const double cost = astar_field_cost(sliced, cell);
        const double right = astar_field_cost(whole, cell);
        if (fmin(cost, right) < astar_field_horizon(sliced)) {
            assert_true(cost == right);
            assert_int_equal(astar_field_nearest(sliced, cell), astar_field_nearest(whole, cell));
        }
    }
    astar_field_destroy(whole);
}

TEST(a_sliced_refresh_takes_in_edits_at_any_time) {
    for (uint64_t round = 0; round < ROUNDS(90); round++) {
        uint64_t seed = round;
        const terrain_kind terrain = (terrain_kind)(round % TERRAIN_COUNT);
        const trial test = make_trial(&seed, 50, terrain);
        astar_field *const field = round % 2 == 0 ? filled(&test) : filled_by(&test, NULL);
        if (round % 3 == 0) {
            begin(&test, field);
        }
        for (int32_t turn = 0; turn < 25; turn++) {
            const astar_rectangle area = random_area(&seed, test.grid, 3);
            assert_ok(astar_grid_fill(test.grid, area, random_cost(&seed, terrain)));
            assert_ok(astar_field_begin_refresh(field));
            field->credit = draw(&seed, 0, 3) == 0 ? -1 : field->credit;
            assert_ok(astar_field_step(field, (uint64_t)draw(&seed, 0, 2000)));
            assert_final_below_horizon(&test, field);
        }
        assert_ok(astar_field_refresh(field));
        assert_as_fresh(&test, field);
        astar_field_destroy(field);
        astar_grid_destroy(test.grid);
    }
}

TEST(a_pruned_fill_equals_a_swept_one_and_takes_in_edits_halfway) {
    for (uint64_t round = 0; round < ROUNDS(200); round++) {
        uint64_t seed = round;
        trial test = make_trial(&seed, 40, TERRAIN_PLAIN);
        memset(test.start_costs, 0, sizeof test.start_costs);
        astar_field *const field = filled_by(&test, NULL);
        astar_field *const swept = filled_by(&test, astar_sweep_portable);
        assert_true(field->prunes);
        assert_same_layers(&test, field, swept);
        begin(&test, field);
        field->credit = -1;
        assert_ok(astar_field_step(field, (uint64_t)draw(&seed, 1, 600)));
        assert_ok(astar_grid_fill(test.grid, random_area(&seed, test.grid, 3), ASTAR_WALL));
        assert_ok(astar_field_refresh(field));
        assert_as_fresh(&test, field);
        astar_field_destroy(field);
        astar_field_destroy(swept);
        astar_grid_destroy(test.grid);
    }
}

TEST(a_refresh_sweeps_only_the_tiles_that_change) {
    trial test = {.options = ASTAR_FIELD_OPTIONS_INIT, .end_count = 1};
    assert_ok(astar_grid_create(600, 600, NULL, &test.grid));
    astar_field *const field = filled(&test);
    const uint64_t filling = field->counts.expanded;
    for (uint8_t edit = 0; edit < 250; edit++) {
        for (int32_t x = 590; x < 594; x++) {
            assert_ok(astar_grid_set_cost(test.grid, (astar_point){x, 300}, edit));
        }
    }
    assert_ok(astar_field_refresh(field));
    assert_true(field->counts.expanded - filling < filling / 50);
    assert_as_fresh(&test, field);
    astar_field_destroy(field);
    astar_grid_destroy(test.grid);
}

TEST(a_refresh_equals_a_fresh_fill) {
    for (uint64_t round = 0; round < ROUNDS(108); round++) {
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
    for (uint64_t round = 0; round < ROUNDS(90); round++) {
        uint64_t seed = round;
        const trial test = make_trial(&seed, 30, (terrain_kind)(round % TERRAIN_COUNT));
        astar_field *const sliced = filled(&test);
        begin(&test, sliced);
        while (astar_field_horizon(sliced) < HUGE_VAL) {
            assert_ok(astar_field_step(sliced, 137));
            assert_final_below_horizon(&test, sliced);
        }
        assert_as_fresh(&test, sliced);
        assert_ok(astar_field_fill(sliced, (astar_points){NULL, 0}, NULL));
        assert_int_equal(astar_field_reached_count(sliced), 0);
        assert_int_equal(astar_field_fill(sliced, (astar_points){&(astar_point){-1, 0}, 1}, NULL),
                         ASTAR_ERROR_OFF_MAP);
        astar_field_destroy(sliced);
        astar_grid_destroy(test.grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_equals_the_reference_in_both_directions),
        cmocka_unit_test(every_kernel_and_dijkstra_give_the_references_costs_and_the_same_layers),
        cmocka_unit_test(a_fill_that_changes_its_method_gives_the_same_layers),
        cmocka_unit_test(a_sliced_refresh_takes_in_edits_at_any_time),
        cmocka_unit_test(a_pruned_fill_equals_a_swept_one_and_takes_in_edits_halfway),
        cmocka_unit_test(a_refresh_sweeps_only_the_tiles_that_change),
        cmocka_unit_test(a_refresh_equals_a_fresh_fill),
        cmocka_unit_test(a_sliced_fill_is_final_below_its_horizon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
