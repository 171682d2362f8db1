/* The fast searches on maps that are large enough for long jumps. One planner serves many queries,
 * while the links and the avoided cells change. */
#include "moves/random_world.h"

static void assert_cheapest(const world *w, astar_planner *planner, const astar_point ends[3],
                            size_t goal_count, double least) {
    astar_result result = ASTAR_RESULT_INIT;
    if (astar_options_check(w->grid, &w->rules, NULL) != ASTAR_OK) {
        return;
    }
    assert_ok(astar_find_any(planner, (astar_points){ends, 1}, (astar_points){ends + 1, goal_count},
                             &w->rules, &result));
    assert_int_equal(result.outcome == ASTAR_FOUND, isfinite(least) != 0);
    if (isfinite(least)) {
        assert_true(result.cost > least - 1e-6 && result.cost < least * w->rules.weight + 1e-6);
        astar_options rules = w->rules;
        rules.via = (astar_points){ends + 1, goal_count};
        assert_int_equal(
            astar_path_check(w->grid, (astar_points){result.path, result.path_count}, &rules),
            result.path_count);
    }
}

static void assert_fewest_steps(world *w, astar_planner *planner, const astar_point ends[2]) {
    static double steps[MAX_CELLS];
    astar_result result = ASTAR_RESULT_INIT;
    for (size_t i = 0; i < w->move_count; i++) {
        w->list[i].cost = 1;
    }
    fill_from(w, ends, 1, false, steps);
    w->rules.algorithm = ASTAR_ALGORITHM_BFS;
    assert_ok(astar_find(planner, ends[0], ends[1], &w->rules, &result));
    assert_near(result.path_count > 0 ? (double)result.path_count - 1 : HUGE_VAL,
                steps[number_of(w, ends[1])]);
}

static void change(world *w, uint64_t *seed) {
    if (one_in(seed, 2)) {
        add_link(w, seed);
    }
    if (one_in(seed, 2)) {
        w->avoided[draw(seed, 0, MAX_AVOIDED - 1)] = random_point(seed, w->grid);
        w->rules.avoid_version++;
    }
}

static astar_point random_goal(const world *w, uint64_t *seed) {
    astar_point goal = random_point(seed, w->grid);
    while (w->is_avoided[number_of(w, goal)]) {
        goal = random_point(seed, w->grid);
    }
    return goal;
}

TEST(every_fast_search_finds_the_naive_cost) {
    static const astar_algorithm algorithms[] = {ASTAR_ALGORITHM_JPS, ASTAR_ALGORITHM_ASTAR,
                                                 ASTAR_ALGORITHM_DIJKSTRA, ASTAR_ALGORITHM_SWEEP,
                                                 ASTAR_ALGORITHM_AUTO};
    static double costs[MAX_CELLS];
    for (uint64_t round = 0; round < ROUNDS(150); round++) {
        uint64_t seed = round;
        world *const w = make_world(&seed, MAX_SIDE, true);
        astar_planner *planner = NULL;
        assert_ok(astar_planner_create(w->grid, &planner));
        w->rules.avoid_version = 1;
        for (int32_t turn = 0; turn < 2; turn++, change(w, &seed)) {
            astar_point ends[3] = {turn == 0 ? random_free_point(&seed, w->grid) : w->avoided[0]};
            list_moves_between(w, ends, 1);
            fill_from(w, ends, 1, false, costs);
            for (size_t query = 0; query < 60; query++) {
                ends[1] = random_goal(w, &seed);
                ends[2] = random_goal(w, &seed);
                const size_t goal_count = query % 7 == 0 ? 2 : 1;
                w->rules.algorithm = algorithms[query % COUNT_OF(algorithms)];
                w->rules.weight = query % 11 == 0 ? 1.3 : 1;
                assert_cheapest(
                    w, planner, ends, goal_count,
                    fmin(costs[number_of(w, ends[1])], costs[number_of(w, ends[goal_count])]));
            }
            w->rules.weight = 1;
            assert_fewest_steps(w, planner, ends);
        }
        astar_planner_destroy(planner);
        astar_grid_destroy(w->grid);
    }
}

TEST(a_turn_cost_is_the_same_in_both_searches) {
    for (uint64_t round = 0; round < ROUNDS(200); round++) {
        uint64_t seed = round;
        world *const w = make_world(&seed, 90, true);
        const astar_point ends[] = {random_free_point(&seed, w->grid),
                                    random_free_point(&seed, w->grid)};
        astar_planner *planner = NULL;
        astar_result results[2] = {ASTAR_RESULT_INIT, ASTAR_RESULT_INIT};
        assert_ok(astar_planner_create(w->grid, &planner));
        w->rules.turn_cost = draw(&seed, 1, 40) / 4.0;
        for (size_t i = 0; i < 2; i++) {
            w->rules.ties = i == 0 ? ASTAR_TIES_FASTEST : ASTAR_TIES_GOAL;
            assert_ok(astar_find(planner, ends[0], ends[1], &w->rules, &results[i]));
        }
        assert_near(results[0].cost, results[1].cost);
        astar_planner_destroy(planner);
        astar_grid_destroy(w->grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_fast_search_finds_the_naive_cost),
        cmocka_unit_test(a_turn_cost_is_the_same_in_both_searches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
