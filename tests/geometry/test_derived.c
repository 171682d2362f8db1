/* Edits, and what is refreshed after them, against the same made afresh. */
#include "grid/regions.h"
#include "support/geometry.h"

static void assert_same_grid(const astar_grid *grid, const astar_grid *fresh) {
    for (int32_t i = 0; i < grid->width * grid->height; i++) {
        const astar_point cell = {i % grid->width, i / grid->width};
        assert_true(astar_grid_real_cost(grid, cell) == astar_grid_real_cost(fresh, cell));
    }
    assert_memory_equal(grid->surroundings, fresh->surroundings, grid_padded_cells(grid));
    assert_memory_equal(grid->differs, fresh->differs, grid_padded_cells(grid));
    assert_memory_equal(grid->scans.bits, fresh->scans.bits, PLANE_COUNT * grid->scans.plane_bytes);
    assert_memory_equal(grid->cost_counts, fresh->cost_counts, sizeof grid->cost_counts);
    assert_memory_equal(grid->walls.boxes, fresh->walls.boxes,
                        (fresh->walls.levels[fresh->walls.level_count - 1].first + 1) *
                            sizeof(wall_box));
    assert_true(grid->min_cost <= fresh->min_cost ||
                astar_grid_count(grid, ASTAR_WALL) == cells_of(grid_area(grid)));
}

static void edit(uint64_t *seed, astar_grid *grid, terrain_kind terrain, int32_t turn) {
    for (int32_t edits = turn % 50 == 49 ? 700 : draw(seed, 1, 4); edits > 0; edits--) {
        const astar_rectangle area = random_area(seed, grid, turn % 10 == 0 ? 20 : 3);
        assert_ok(
            astar_grid_fill(grid, area, random_cost(seed, turn == 30 ? TERRAIN_REAL : terrain)));
    }
}

TEST(a_refreshed_grid_equals_a_fresh_one) {
    static const astar_cost_change boat[] = {{ASTAR_WALL, 2}, {1, ASTAR_WALL}, {3, 0.5}};
    for (uint64_t round = 0; round < ROUNDS(45); round++) {
        uint64_t seed = round;
        const terrain_kind terrain = (terrain_kind)(round % TERRAIN_COUNT);
        astar_grid *const source = random_grid(&seed, 71, 62, terrain);
        astar_unit unit = ASTAR_UNIT_INIT;
        unit.changes = boat;
        unit.change_count = (size_t)draw(&seed, 0, 3);
        unit.square = round % 4 == 0 ? draw(&seed, 1, 5) : 1;
        unit.radius = round % 4 > 0 ? draw(&seed, 0, 12) / 4.0 : 0;
        unit.margin = round % 4 > 1 ? draw(&seed, 0, 8) / 4.0 : 0;
        astar_grid *derived = NULL;
        assert_ok(astar_grid_derive(source, &unit, &derived));
        for (int32_t turn = 0; turn < 50; turn++) {
            edit(&seed, source, terrain, turn);
            assert_ok(astar_grid_refresh(derived));
            assert_false(astar_grid_is_stale(derived));
            astar_grid *fresh[2] = {NULL, NULL};
            const astar_array costs = astar_grid_costs(source);
            assert_ok(astar_grid_derive(source, &unit, &fresh[0]));
            assert_ok(astar_grid_from_array(&costs, NULL, &fresh[1]));
            assert_same_grid(derived, fresh[0]);
            assert_same_grid(source, fresh[1]);
            astar_grid_destroy(fresh[0]);
            astar_grid_destroy(fresh[1]);
        }
        astar_grid_destroy(derived);
        astar_grid_destroy(source);
    }
}

TEST(a_square_pays_for_the_most_expensive_cell_that_it_covers) {
    for (uint64_t round = 0; round < ROUNDS(90); round++) {
        uint64_t seed = round;
        astar_grid *const source =
            random_grid(&seed, 17, 12, (terrain_kind)(round % TERRAIN_COUNT));
        const astar_unit unit = {.square = draw(&seed, 1, 7)};
        astar_grid *derived = NULL;
        assert_ok(astar_grid_derive(source, &unit, &derived));
        for (int32_t i = 0; i < 17 * 12; i++) {
            double max_cost = 0;
            for (int32_t j = 0; j < unit.square * unit.square; j++) {
                const double cost = astar_grid_real_cost(
                    source, (astar_point){i % 17 + j % unit.square, i / 17 + j / unit.square});
                max_cost = fmax(max_cost, cost > 0 ? cost : HUGE_VAL);
            }
            assert_true(astar_grid_real_cost(derived, (astar_point){i % 17, i / 17}) ==
                        (isinf(max_cost) ? 0 : max_cost));
        }
        astar_grid_destroy(derived);
        astar_grid_destroy(source);
    }
}

/* The labels of the two must map one to one. */
static void assert_same_regions(const astar_regions *regions, const astar_regions *fresh) {
    const astar_regions *const both[2] = {regions, fresh};
    for (size_t side = 0; side < 2; side++) {
        uint32_t *const twins = calloc(both[side]->label_count + 1, sizeof *twins);
        for (int32_t i = 0; i < fresh->grid->width * fresh->grid->height; i++) {
            const astar_point cell = {i % fresh->grid->width, i / fresh->grid->width};
            const uint32_t label = astar_region_at(both[side], cell) + 1;
            const uint32_t other = astar_region_at(both[1 - side], cell) + 1;
            twins[label] = twins[label] == 0 && label > 0 ? other : twins[label];
            assert_int_equal(twins[label], other);
        }
        free(twins);
    }
}

TEST(refreshed_regions_follow_splits_and_joins) {
    for (uint64_t round = 0; round < ROUNDS(40); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 60, 50, TERRAIN_PLAIN);
        const astar_cut_corners rule = round % 2 == 0 ? ASTAR_CUT_NEVER : ASTAR_CUT_ALWAYS;
        astar_regions *regions = NULL;
        assert_ok(astar_regions_create(grid, ASTAR_NEIGHBOURS_8, rule, &regions));
        for (int32_t turn = 0; turn < 200; turn++) {
            astar_regions *fresh = NULL;
            edit(&seed, grid, TERRAIN_PLAIN, turn);
            assert_ok(astar_regions_refresh(regions));
            assert_ok(astar_regions_create(grid, ASTAR_NEIGHBOURS_8, rule, &fresh));
            assert_same_regions(regions, fresh);
            astar_regions_destroy(fresh);
        }
        assert_ok(astar_grid_set_cost(grid, random_free_point(&seed, grid), 7));
        assert_false(astar_regions_are_stale(regions));
        astar_regions_destroy(regions);
        astar_grid_destroy(grid);
    }
}

TEST(misuse_gets_a_status_and_changes_nothing) {
    astar_grid *const grid = grid_from("....\n....\n");
    astar_grid *const other = grid_from("...\n...\n");
    astar_grid *derived = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_grid_derive(grid, NULL, &derived));
    assert_ok(astar_planner_create(grid, &planner));
    assert_int_equal(astar_grid_fill(grid, (astar_rectangle){2, 0, 3, 1}, 2), ASTAR_ERROR_OFF_MAP);
    assert_int_equal(astar_grid_fill(grid, (astar_rectangle){0, 0, 1, 1}, 1e39),
                     ASTAR_ERROR_ARGUMENT);
    assert_int_equal(astar_grid_fill(derived, (astar_rectangle){0, 0, 1, 1}, 2),
                     ASTAR_ERROR_UNSUPPORTED);
    assert_int_equal(astar_planner_set_grid(planner, other), ASTAR_ERROR_ARGUMENT);
    assert_false(astar_grid_is_stale(derived));

    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_planner_set_grid(planner, derived));
    assert_ok(astar_begin(planner, (astar_point){0, 0}, (astar_point){3, 0}, NULL));
    assert_ok(astar_grid_fill(grid, (astar_rectangle){2, 0, 1, 2}, NAN));
    assert_ok(astar_step(planner, 100, &result));
    assert_int_equal(
        astar_path_check(derived, (astar_points){result.path, result.path_count}, NULL), 4);
    assert_int_equal(astar_path_check(grid, (astar_points){result.path, result.path_count}, NULL),
                     2);
    assert_int_equal(astar_find(planner, (astar_point){0, 0}, (astar_point){4, 0}, NULL, &result),
                     ASTAR_ERROR_OFF_MAP);
    assert_int_equal(result.outcome, ASTAR_NO_PATH);
    assert_null(result.path);
    astar_planner_destroy(planner);
    astar_grid_destroy(derived);
    astar_grid_destroy(other);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refreshed_grid_equals_a_fresh_one),
        cmocka_unit_test(a_square_pays_for_the_most_expensive_cell_that_it_covers),
        cmocka_unit_test(refreshed_regions_follow_splits_and_joins),
        cmocka_unit_test(misuse_gets_a_status_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
