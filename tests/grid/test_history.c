/* After any history of edits, a grid must behave exactly as a new one with the same costs. */
#include "grid/grid.h"
#include "support/samples.h"

enum {
    WIDTH = 53,
    HEIGHT = 37,
    CELLS = WIDTH * HEIGHT
};

static astar_grid *fresh_copy(const astar_grid *grid) {
    double costs[CELLS];
    for (int32_t i = 0; i < CELLS; i++) {
        costs[i] = astar_grid_real_cost(grid, (astar_point){i % WIDTH, i / WIDTH});
    }
    const astar_array array = packed_array(costs, ASTAR_TYPE_DOUBLE, WIDTH, HEIGHT);
    astar_grid *copy = NULL;
    assert_ok(astar_grid_from_array(&array, NULL, &copy));
    return copy;
}

static void assert_same_grid(const astar_grid *grid, const astar_grid *fresh) {
    double lowest = HUGE_VAL;
    double highest = 0;
    for (int32_t i = 0; i < CELLS; i++) {
        const astar_point cell = {i % WIDTH, i / WIDTH};
        const double cost = astar_grid_real_cost(grid, cell);
        assert_true(cost == astar_grid_real_cost(fresh, cell));
        lowest = cost > 0 ? fmin(lowest, cost) : lowest;
        highest = fmax(highest, cost);
    }
    assert_true(highest == 0 || (grid->min_cost == lowest && grid->max_cost == highest));
    assert_true(grid->min_cost == fresh->min_cost && grid->max_cost == fresh->max_cost);
    assert_true(astar_grid_typical_cost(grid) == astar_grid_typical_cost(fresh));
    assert_int_equal(astar_grid_costs(grid).type, astar_grid_costs(fresh).type);
    assert_int_equal(astar_grid_is_uniform(grid), astar_grid_is_uniform(fresh));
    assert_memory_equal(grid->walls.boxes, fresh->walls.boxes,
                        (fresh->walls.levels[fresh->walls.level_count - 1].first + 1) *
                            sizeof(wall_box));
    assert_memory_equal(grid->cost_counts, fresh->cost_counts, sizeof grid->cost_counts);
    assert_memory_equal(grid->surroundings, fresh->surroundings, grid_padded_cells(grid));
    assert_memory_equal(grid->differs, fresh->differs, grid_padded_cells(grid));
    assert_memory_equal(grid->scans.bits, fresh->scans.bits, PLANE_COUNT * grid->scans.plane_bytes);
}

/* The planner has searched the edited grid before, so whatever it remembers is tested too. */
static void assert_same_paths(uint64_t *seed, astar_planner *planner, const astar_grid *fresh) {
    astar_planner *other = NULL;
    assert_ok(astar_planner_create(fresh, &other));
    const astar_point start = random_free_point(seed, fresh);
    const astar_point goal = random_free_point(seed, fresh);
    const int32_t rule = draw(seed, 0, MOVE_RULE_COUNT - 1);
    for (astar_algorithm algorithm = 0; astar_algorithm_capabilities(algorithm) != NULL;
         algorithm++) {
        const astar_options options = options_for(algorithm, rule);
        astar_result got = ASTAR_RESULT_INIT;
        astar_result wanted = ASTAR_RESULT_INIT;
        const astar_status status = astar_find(other, start, goal, &options, &wanted);
        assert_int_equal(astar_find(planner, start, goal, &options, &got), status);
        assert_true(got.outcome == wanted.outcome && got.cost == wanted.cost);
        assert_int_equal(got.expanded, wanted.expanded);
        assert_int_equal(got.path_count, wanted.path_count);
        if (got.path_count > 0) {
            assert_memory_equal(got.path, wanted.path, got.path_count * sizeof *got.path);
        }
    }
    astar_planner_destroy(other);
}

static void restore(astar_grid *grid, const astar_grid *original, astar_rectangle area) {
    astar_array costs = astar_grid_costs(original);
    costs.data = array_address(&costs, area.x, area.y);
    costs.width = area.width;
    costs.height = area.height;
    assert_ok(astar_grid_paste(grid, (astar_point){area.x, area.y}, &costs));
}

static astar_unit random_unit(uint64_t *seed) {
    static const astar_cost_change boat[] = {{1, 2}, {3, 0.5}};
    astar_unit unit = ASTAR_UNIT_INIT;
    unit.changes = boat;
    unit.change_count = (size_t)draw(seed, 0, 2);
    unit.square = draw(seed, 0, 3) == 0 ? 2 : 1;
    unit.radius = unit.square == 1 ? draw(seed, 0, 2) / 2.0 : 0;
    unit.margin = unit.square == 1 ? draw(seed, 0, 2) : 0;
    return unit;
}

TEST(edits_and_their_undoing_leave_no_trace) {
    for (uint64_t round = 0; round < (uint64_t)TERRAIN_COUNT * 4; round++) {
        uint64_t seed = round;
        astar_grid *const grid =
            random_grid(&seed, WIDTH, HEIGHT, (terrain_kind)(round % TERRAIN_COUNT));
        astar_grid *const original = fresh_copy(grid);
        const astar_unit unit = random_unit(&seed);
        astar_grid *derived = NULL;
        astar_planner *planners[2] = {NULL, NULL};
        assert_ok(astar_grid_derive(grid, &unit, &derived));
        assert_ok(astar_planner_create(grid, &planners[0]));
        assert_ok(astar_planner_create(derived, &planners[1]));
        astar_rectangle areas[3];
        for (int32_t turn = 0; turn < 18; turn++) {
            astar_rectangle *const area = &areas[turn % 3];
            if (turn % 6 < 3) {
                const terrain_kind terrain = (terrain_kind)draw(&seed, 0, TERRAIN_COUNT - 1);
                *area = turn == 14 ? grid_area(grid) : random_area(&seed, grid, 4);
                assert_ok(astar_grid_fill(grid, *area, random_cost(&seed, terrain)));
            } else {
                restore(grid, original, *area);
            }
            astar_grid *fresh[2] = {fresh_copy(grid), NULL};
            assert_ok(astar_grid_derive(fresh[0], &unit, &fresh[1]));
            assert_ok(astar_grid_refresh(derived));
            for (size_t i = 0; i < 2; i++) {
                assert_same_grid(i == 0 ? grid : derived, fresh[i]);
                assert_same_paths(&seed, planners[i], fresh[i]);
            }
            astar_grid_destroy(fresh[1]);
            astar_grid_destroy(fresh[0]);
        }
        astar_planner_destroy(planners[0]);
        astar_planner_destroy(planners[1]);
        astar_grid_destroy(derived);
        astar_grid_destroy(original);
        astar_grid_destroy(grid);
    }
}

TEST(a_margin_is_rounded_again_when_the_last_fraction_is_gone) {
    const uint8_t costs[] = {100, 100, 100, 100, ASTAR_WALL, 100, 100, 100, 100};
    const astar_unit unit = {.margin = 2, .square = 1};
    const astar_rectangle corner = {2, 2, 1, 1};
    const astar_point top = {1, 0};
    astar_grid *grid = NULL;
    astar_grid *derived = NULL;
    assert_ok(astar_grid_create(3, 3, costs, &grid));
    assert_ok(astar_grid_derive(grid, &unit, &derived));
    assert_ok(astar_grid_fill(grid, corner, 100.5));
    assert_ok(astar_grid_refresh(derived));
    assert_true(astar_grid_real_cost(derived, top) == 400);
    assert_ok(astar_grid_fill(grid, corner, 100));
    assert_ok(astar_grid_refresh(derived));
    assert_true(astar_grid_real_cost(derived, top) == 255);
    assert_true(astar_grid_is_uniform(grid));
    assert_int_equal(astar_grid_costs(grid).type, ASTAR_TYPE_UINT8);
    astar_grid_destroy(derived);
    astar_grid_destroy(grid);
}

static bool count_visits(void *context, astar_rectangle area) {
    uint8_t *const visits = context;
    assert_true(area.x >= 0 && area.x + area.width <= WIDTH && area.y >= 0 &&
                area.y + area.height <= HEIGHT);
    for (int32_t i = 0; i < area.width * area.height; i++) {
        visits[(area.y + i / area.width) * WIDTH + area.x + i % area.width]++;
    }
    return true;
}

TEST(the_log_covers_each_edit_since_any_revision_once) {
    uint64_t seed = 1;
    uint64_t last_edits[CELLS] = {0};
    astar_grid *grid = NULL;
    assert_ok(astar_grid_create(WIDTH, HEIGHT, NULL, &grid));
    for (int32_t turn = 0; turn < 1000; turn++) {
        const astar_rectangle area = random_area(&seed, grid, turn % 10 == 0 ? 30 : 2);
        assert_ok(astar_grid_fill(grid, area, turn + 2));
        for (int32_t i = 0; i < area.width * area.height; i++) {
            last_edits[(area.y + i / area.width) * WIDTH + area.x + i % area.width] =
                grid->edits.revision;
        }
        const uint64_t since = grid->edits.revision - (uint64_t)draw(&seed, 0, MIN(turn, 20));
        uint8_t visits[CELLS] = {0};
        assert_true(astar_edits_visit(grid, &grid->edits, since, count_visits, visits));
        for (int32_t i = 0; i < CELLS; i++) {
            assert_true(visits[i] == 1 || (visits[i] == 0 && last_edits[i] <= since));
        }
    }
    astar_grid_destroy(grid);
}

static bool add_cells(void *context, astar_rectangle area) {
    *(uint64_t *)context += cells_of(area);
    return true;
}

TEST(many_edits_of_a_few_cells_are_logged_as_those_cells) {
    astar_grid *grid = NULL;
    assert_ok(astar_grid_create(500, 500, NULL, &grid));
    const uint64_t since = grid->edits.revision;
    for (int32_t i = 0; i < 5000; i++) {
        assert_ok(astar_grid_set_cost(grid, (astar_point){i % 5 * 100, 77}, (uint8_t)(i % 2)));
    }
    uint64_t cells = 0;
    assert_true(astar_edits_visit(grid, &grid->edits, since, add_cells, &cells));
    assert_int_equal(cells, 5);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_and_their_undoing_leave_no_trace),
        cmocka_unit_test(a_margin_is_rounded_again_when_the_last_fraction_is_gone),
        cmocka_unit_test(the_log_covers_each_edit_since_any_revision_once),
        cmocka_unit_test(many_edits_of_a_few_cells_are_logged_as_those_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
