/* Watching, slicing and limits change nothing about a search, and its restarts keep every promise.
 */
#include "search/field/sweep_search.h"
#include "support/reference.h"
#include "world/planner/planner.h"

static void count_event(void *context, const astar_event *event) {
    *(uint64_t *)context += event->kind == ASTAR_EVENT_EXPANDED;
}

TEST(an_observer_changes_nothing_under_the_fastest_rule) {
    for (uint64_t round = 0; round < ROUNDS(900); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 45, 45, (terrain_kind)(round % TERRAIN_COUNT));
        astar_options options = options_for((astar_algorithm)draw(&seed, 0, ASTAR_ALGORITHM_JPS),
                                            (int32_t)(round % MOVE_RULE_COUNT));
        const astar_point start = random_free_point(&seed, grid);
        const astar_point goal = random_free_point(&seed, grid);
        astar_planner *planner = NULL;
        astar_result result = ASTAR_RESULT_INIT;
        assert_ok(astar_planner_create(grid, &planner));
        assert_ok(astar_find(planner, start, goal, &options, &result));
        const uint64_t unwatched = result.expanded;
        uint64_t heard = 0;
        options.ties = ASTAR_TIES_FASTEST;
        options.observer = count_event;
        options.observer_context = &heard;
        assert_ok(astar_find(planner, start, goal, &options, &result));
        assert_int_equal(heard, unwatched);
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

static astar_result find_in_slices(astar_planner *planner, astar_point start, astar_point goal,
                                   const astar_options *options, uint64_t *seed) {
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_begin(planner, start, goal, options));
    while (result.outcome == ASTAR_SEARCHING) {
        assert_ok(astar_step(planner, (uint64_t)draw(seed, 1, 40), &result));
    }
    return result;
}

/* Returns whether the whole search had to start over. */
static bool assert_same_however_run(const astar_grid *grid, astar_options options,
                                    astar_point start, astar_point goal, uint64_t *seed) {
    astar_planner *planner = NULL;
    assert_ok(astar_planner_create(grid, &planner));
    double *const costs = reference_costs(grid, &options, start);
    const astar_result whole = assert_query(planner, grid, &options, start, goal, costs);
    const bool has_restarted = planner->earlier.expanded > 0;
    options.max_expansions = whole.expanded;
    const astar_result sliced = find_in_slices(planner, start, goal, &options, seed);
    assert_int_equal(sliced.outcome, whole.outcome);
    assert_int_equal(sliced.expanded, whole.expanded);
    assert_int_equal(sliced.generated, whole.generated);
    assert_true(sliced.cost == whole.cost);
    if (whole.expanded > 1) {
        options.max_expansions--;
        assert_int_equal(find_in_slices(planner, start, goal, &options, seed).outcome, ASTAR_LIMIT);
    }
    free(costs);
    astar_planner_destroy(planner);
    return has_restarted;
}

TEST(a_search_needs_exactly_the_expansions_that_it_counts) {
    static const astar_algorithm algorithms[] = {
        ASTAR_ALGORITHM_BFS,          ASTAR_ALGORITHM_DFS,   ASTAR_ALGORITHM_DIJKSTRA,
        ASTAR_ALGORITHM_GREEDY,       ASTAR_ALGORITHM_ASTAR, ASTAR_ALGORITHM_JPS,
        ASTAR_ALGORITHM_BIDIRECTIONAL};
    for (uint64_t round = 0; round < ROUNDS(1000); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 30, 30, (terrain_kind)(round % TERRAIN_COUNT));
        astar_options options =
            options_for(algorithms[round % COUNT_OF(algorithms)], draw(&seed, 0, 3));
        const astar_capabilities *const can = astar_algorithm_capabilities(options.algorithm);
        options.ties = (astar_ties)draw(&seed, ASTAR_TIES_FASTEST, ASTAR_TIES_GOAL);
        options.fewest_turns = can->takes_fewest_turns && draw(&seed, 0, 2) == 0;
        options.weight = can->takes_weight && !options.fewest_turns ? draw(&seed, 1, 2) : 1;
        const astar_point start = random_free_point(&seed, grid);
        assert_same_however_run(grid, options, start, random_free_point(&seed, grid), &seed);
        astar_grid_destroy(grid);
    }
}

/* Noise, with a wall that has one gap at the far side from both ends. */
static astar_grid *noise_with_detour(uint64_t *seed, int32_t side) {
    astar_grid *grid = NULL;
    assert_ok(astar_grid_create(side, side, NULL, &grid));
    for (astar_point cell = {0, 0}; cell.y < side; cell.y++) {
        for (cell.x = 0; cell.x < side; cell.x++) {
            assert_ok(astar_grid_set_cost(grid, cell, (uint8_t)draw(seed, 1, 4)));
        }
    }
    assert_ok(astar_grid_fill(grid, (astar_rectangle){side - 9, 0, 1, side - 1}, ASTAR_WALL));
    return grid;
}

TEST(weighted_jps_that_thrashes_starts_over_at_the_same_point_however_it_is_sliced) {
    uint64_t restarts = 0;
    for (uint64_t round = 0; round < 6; round++) {
        uint64_t seed = round;
        astar_grid *const grid = noise_with_detour(&seed, 70);
        astar_options options = options_for(ASTAR_ALGORITHM_JPS, (int32_t)round % MOVE_RULE_COUNT);
        options.weight = 8;
        restarts += assert_same_however_run(grid, options, (astar_point){0, 0},
                                            (astar_point){69, 0}, &seed);
        astar_grid_destroy(grid);
    }
    assert_true(restarts > 0);
}

/* Beside one huge cost, floats cannot tell the landmarks' other costs apart. */
TEST(no_search_expands_cells_without_bound_on_costs_of_wide_range) {
    enum {
        SIDE = 200
    };
    for (uint64_t round = 0; round < 4; round++) {
        uint64_t seed = round;
        astar_grid *const grid = round < 2 ? noise_with_detour(&seed, SIDE)
                                           : random_grid(&seed, SIDE, SIDE, TERRAIN_WIDE_PATCHES);
        assert_ok(
            astar_grid_fill(grid, (astar_rectangle){SIDE / 2, 0, 1, SIDE}, round % 2 ? 1e20 : 1e9));
        astar_index *index = NULL;
        astar_planner *planner = NULL;
        assert_ok(astar_index_create(grid, NULL, &index));
        assert_ok(astar_planner_create(grid, &planner));
        for (int32_t query = 0; query < 3; query++) {
            const astar_point start = random_free_point(&seed, grid);
            const astar_point goal = random_free_point(&seed, grid);
            astar_options options = options_for(ASTAR_ALGORITHM_BFS, 1);
            double *const costs = reference_costs(grid, &options, start);
            for (options.index = index; astar_algorithm_capabilities(options.algorithm) != NULL;
                 options.algorithm++) {
                if (astar_options_check(grid, &options, NULL) == ASTAR_OK) {
                    assert_true(assert_query(planner, grid, &options, start, goal, costs).expanded <
                                (uint64_t)5 * SIDE * SIDE);
                }
            }
            free(costs);
        }
        astar_planner_destroy(planner);
        astar_index_destroy(index);
        astar_grid_destroy(grid);
    }
}

TEST(landmarks_shorten_a_sweep_and_are_left_out_where_their_rounding_would_mislead_it) {
    enum {
        SIDE = 200
    };
    const double column_costs[] = {10, 1e20};
    for (size_t i = 0; i < COUNT_OF(column_costs); i++) {
        uint64_t seed = 1;
        astar_grid *const grid = noise_with_detour(&seed, SIDE);
        assert_ok(astar_grid_fill(grid, (astar_rectangle){SIDE / 2, 0, 1, SIDE}, column_costs[i]));
        astar_index *index = NULL;
        astar_planner *planner = NULL;
        assert_ok(astar_index_create(grid, NULL, &index));
        assert_ok(astar_planner_create(grid, &planner));
        const astar_algorithm algorithms[] = {ASTAR_ALGORITHM_SWEEP, ASTAR_ALGORITHM_INDEX};
        astar_result results[] = {ASTAR_RESULT_INIT, ASTAR_RESULT_INIT};
        for (size_t k = 0; k < COUNT_OF(algorithms); k++) {
            astar_options options = options_for(algorithms[k], 1);
            options.index = index;
            assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){SIDE - 1, 0}, &options,
                                 &results[k]));
            assert_true(planner->method == &astar_sweep_method);
        }
        assert_close(results[1].cost, results[0].cost);
        assert_true(results[1].expanded <= results[0].expanded / (i == 0 ? 2 : 1));
        astar_planner_destroy(planner);
        astar_index_destroy(index);
        astar_grid_destroy(grid);
    }
}

TEST(jumps_give_way_to_steps_on_a_long_detour_over_dotted_ground) {
    enum {
        SIDE = 1000
    };
    uint64_t seed = 1;
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_grid_create(SIDE, SIDE, NULL, &grid));
    for (int32_t i = 0; i < SIDE * SIDE / 2000; i++) {
        assert_ok(astar_grid_set_cost(grid, random_point(&seed, grid), ASTAR_WALL));
    }
    assert_ok(astar_grid_fill(grid, (astar_rectangle){SIDE * 3 / 4, 0, 1, SIDE - 5}, ASTAR_WALL));
    assert_ok(astar_planner_create(grid, &planner));
    astar_result results[3];
    for (astar_algorithm i = 0; i < 3; i++) {
        const astar_options options = options_for(ASTAR_ALGORITHM_ASTAR + i, 1);
        results[i] = (astar_result)ASTAR_RESULT_INIT;
        assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){SIDE - 1, 0}, &options,
                             &results[i]));
        assert_true(planner->method == &astar_fast_astar_method);
        assert_int_equal(astar_path_check(grid,
                                          (astar_points){results[i].path, results[i].path_count},
                                          &options),
                         results[i].path_count);
    }
    assert_close(results[1].cost, results[0].cost);
    assert_true(results[2].cost < results[0].cost * 0.96);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

/* No input is known on which these two stops happen, so the test reports them itself. */
TEST(a_search_that_gives_up_is_replaced_by_one_that_is_sure) {
    static const struct {
        astar_algorithm algorithm;
        search_stop stop;
    } cases[] = {{ASTAR_ALGORITHM_THETA, STOP_IN_DOUBT},
                 {ASTAR_ALGORITHM_THETA, STOP_THRASHING},
                 {ASTAR_ALGORITHM_DIJKSTRA, STOP_THRASHING},
                 {ASTAR_ALGORITHM_JPS, STOP_THRASHING}};
    astar_grid *const grid = grid_from(".#.\n.#.\n...\n");
    astar_planner *planner = NULL;
    assert_ok(astar_planner_create(grid, &planner));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const astar_options options = options_for(cases[i].algorithm, 1);
        astar_result result = ASTAR_RESULT_INIT;
        assert_ok(astar_begin(planner, (astar_point){0, 0}, (astar_point){2, 0}, &options));
        const search_method *const first = planner->method;
        assert_true(astar_query_advance(planner, cases[i].stop));
        assert_true(planner->method != first);
        assert_ok(astar_step(planner, UINT64_MAX, &result));
        assert_int_equal(result.outcome, ASTAR_FOUND);
        assert_near(result.cost, 6);
    }
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_observer_changes_nothing_under_the_fastest_rule),
        cmocka_unit_test(a_search_needs_exactly_the_expansions_that_it_counts),
        cmocka_unit_test(
            weighted_jps_that_thrashes_starts_over_at_the_same_point_however_it_is_sliced),
        cmocka_unit_test(no_search_expands_cells_without_bound_on_costs_of_wide_range),
        cmocka_unit_test(
            landmarks_shorten_a_sweep_and_are_left_out_where_their_rounding_would_mislead_it),
        cmocka_unit_test(jumps_give_way_to_steps_on_a_long_detour_over_dotted_ground),
        cmocka_unit_test(a_search_that_gives_up_is_replaced_by_one_that_is_sure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
