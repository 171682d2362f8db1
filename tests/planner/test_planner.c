/* Slices, limits, the observer, and misuse. */
#include "support/reference.h"
#include "world/planner/planner.h"

static const astar_point CORNER = {0, 0};
static const astar_point FAR_CORNER = {19, 19};

typedef struct fixture {
    astar_grid *grid;
    astar_planner *planner;
    astar_options options;
    astar_result result;
} fixture;

static fixture in_rooms(void) {
    fixture made = {.options = ASTAR_OPTIONS_INIT, .result = ASTAR_RESULT_INIT};
    assert_ok(astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &made.grid));
    assert_ok(astar_planner_create(made.grid, &made.planner));
    return made;
}

static astar_status cross(fixture *rooms) {
    return astar_find(rooms->planner, CORNER, FAR_CORNER, &rooms->options, &rooms->result);
}

static void finish(const fixture *rooms) {
    astar_planner_destroy(rooms->planner);
    astar_grid_destroy(rooms->grid);
}

TEST(a_sliced_search_equals_a_whole_one) {
    for (uint64_t round = 0; round < 1200; round++) {
        uint64_t seed = round;
        const astar_algorithm algorithm = (astar_algorithm)(round % 6);
        const int32_t side = round % 5 == 0 ? 70 : 26; /* large enough for runs */
        astar_grid *const grid =
            random_grid(&seed, side + 4, side,
                        (terrain_kind)draw(&seed, 0, algorithm < ASTAR_ALGORITHM_JPS ? 2 : 1));
        astar_options options = options_for(algorithm, draw(&seed, 0, 3));
        options.nearest = draw(&seed, 0, 1) == 1;
        options.max_expansions = round % 7 == 0 ? (uint64_t)draw(&seed, 1, 2000) : 0;
        const astar_point start = random_free_point(&seed, grid);
        const astar_point goal = random_point(&seed, grid);
        astar_planner *planners[2];
        astar_result whole = ASTAR_RESULT_INIT;
        astar_result sliced = ASTAR_RESULT_INIT;
        assert_ok(astar_planner_create(grid, &planners[0]));
        assert_ok(astar_planner_create(grid, &planners[1]));
        assert_ok(astar_find(planners[0], start, goal, &options, &whole));
        assert_ok(astar_begin(planners[1], start, goal, &options));
        while (sliced.outcome == ASTAR_SEARCHING) {
            const uint64_t budget = (uint64_t)draw(&seed, 0, 5);
            const uint64_t before = sliced.expanded;
            assert_ok(astar_step(planners[1], budget, &sliced));
            assert_true(sliced.expanded <= before + budget);
        }
        assert_int_equal(sliced.outcome, whole.outcome);
        assert_int_equal(sliced.expanded, whole.expanded);
        assert_int_equal(sliced.generated, whole.generated);
        assert_int_equal(sliced.path_count, whole.path_count);
        assert_memory_equal(sliced.path, whole.path, whole.path_count * sizeof(astar_point));
        astar_planner_destroy(planners[0]);
        astar_planner_destroy(planners[1]);
        astar_grid_destroy(grid);
    }
}

TEST(the_expansion_limit_is_exact) {
    fixture rooms = in_rooms();
    for (rooms.options.algorithm = 0; rooms.options.algorithm <= ASTAR_ALGORITHM_THETA;
         rooms.options.algorithm++) {
        rooms.options.max_expansions = 0;
        assert_ok(cross(&rooms));
        rooms.options.max_expansions = rooms.result.expanded;
        assert_ok(cross(&rooms));
        assert_int_equal(rooms.result.outcome, ASTAR_FOUND);
        rooms.options.max_expansions--;
        assert_ok(cross(&rooms));
        assert_int_equal(rooms.result.outcome, ASTAR_LIMIT);
        assert_int_equal(rooms.result.expanded, rooms.options.max_expansions);
        assert_null(rooms.result.path);
    }
    finish(&rooms);
}

TEST(a_time_limit_holds_on_open_ground_even_while_jumping) {
    fixture open = {.options = ASTAR_OPTIONS_INIT, .result = ASTAR_RESULT_INIT};
    assert_ok(astar_grid_create(1500, 1500, NULL, &open.grid));
    assert_ok(astar_planner_create(open.grid, &open.planner));
    open.options.timeout_seconds = 1e-9;
    for (open.options.algorithm = 0; open.options.algorithm <= ASTAR_ALGORITHM_THETA;
         open.options.algorithm++) {
        assert_ok(astar_find(open.planner, CORNER, (astar_point){1499, 1499}, &open.options,
                             &open.result));
        assert_int_equal(open.result.outcome, ASTAR_LIMIT);
    }
    finish(&open);
}

typedef struct event_counts {
    uint64_t counts[2];
    bool is_reached[20][20];
    uint64_t distinct;
    double last_f;
} event_counts;

static void check_event(void *context, const astar_event *event) {
    event_counts *const seen = context;
    const double across = FAR_CORNER.x - event->cell.x;
    const double down = FAR_CORNER.y - event->cell.y;
    assert_near(event->h, fmax(across, down) + (sqrt(2) - 1) * fmin(across, down));
    assert_near(event->f, event->g + event->h);
    assert_true(event->f >= seen->last_f - 1e-9);
    seen->last_f = event->kind == ASTAR_EVENT_EXPANDED ? event->f : seen->last_f;
    seen->counts[event->kind]++;
    seen->distinct += !seen->is_reached[event->cell.y][event->cell.x];
    seen->is_reached[event->cell.y][event->cell.x] = true;
}

TEST(an_observer_hears_every_event_and_every_successor) {
    fixture rooms = in_rooms();
    assert_ok(cross(&rooms));
    const uint64_t pruned = rooms.result.generated;
    event_counts seen = {0};
    rooms.options.observer = check_event;
    rooms.options.observer_context = &seen;
    assert_ok(cross(&rooms));
    assert_int_equal(seen.distinct, rooms.result.generated);
    assert_int_equal(seen.counts[ASTAR_EVENT_EXPANDED], rooms.result.expanded);
    assert_near(seen.last_f, 30.9705627);
    assert_true(rooms.result.generated > pruned);
    finish(&rooms);
}

TEST(an_edit_makes_a_paused_search_stale_but_not_the_planner) {
    fixture rooms = in_rooms();
    assert_ok(astar_begin(rooms.planner, CORNER, FAR_CORNER, NULL));
    assert_ok(astar_step(rooms.planner, 3, &rooms.result));
    assert_ok(astar_grid_set_cost(rooms.grid, FAR_CORNER, 2));
    assert_int_equal(astar_step(rooms.planner, 3, &rooms.result), ASTAR_ERROR_STALE);
    assert_ok(cross(&rooms));
    assert_near(rooms.result.cost, 31.9705627);
    finish(&rooms);
}

TEST(regions_answer_a_cut_off_goal_without_searching) {
    fixture rooms = in_rooms();
    assert_ok(astar_grid_set_cost(rooms.grid, (astar_point){18, 19}, ASTAR_WALL));
    assert_ok(astar_grid_set_cost(rooms.grid, (astar_point){19, 18}, ASTAR_WALL));
    astar_regions *regions = NULL;
    assert_ok(astar_regions_create(rooms.grid, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER, &regions));
    rooms.options.regions = regions;
    for (rooms.options.algorithm = 0; rooms.options.algorithm <= ASTAR_ALGORITHM_THETA;
         rooms.options.algorithm++) {
        assert_ok(cross(&rooms));
        assert_int_equal(rooms.result.outcome, ASTAR_NO_PATH);
        assert_int_equal(rooms.result.expanded, 0);
    }
    rooms.options = options_for(ASTAR_ALGORITHM_ASTAR, 3);
    rooms.options.regions = regions;
    assert_int_equal(cross(&rooms), ASTAR_ERROR_ARGUMENT);
    astar_regions_destroy(regions);
    finish(&rooms);
}

TEST(stamps_and_serials_wrap_around) {
    fixture rooms = in_rooms();
    for (int32_t query = 0; query < 12; query++) {
        rooms.options.algorithm = query % 2 == 0 ? ASTAR_ALGORITHM_JPS : ASTAR_ALGORITHM_ASTAR;
        assert_ok(cross(&rooms));
        assert_near(rooms.result.cost, 30.9705627);
        if (query == 1) {
            rooms.planner->fast.current.store.stamp = UINT32_MAX - 3 * NODE_STAMP_STEP + 1;
            rooms.planner->fast.cache.numbers.expired = UINT32_MAX / 2 - 5;
            rooms.planner->fast.cache.numbers.count = 0;
        }
        assert_ok(astar_planner_set_grid(rooms.planner, rooms.grid));
    }
    assert_true(rooms.planner->fast.current.store.stamp < 12 * NODE_STAMP_STEP);
    assert_true(rooms.planner->fast.cache.numbers.expired < 1000);
    finish(&rooms);
}

TEST(a_finished_search_takes_no_more_time) {
    fixture rooms = in_rooms();
    assert_ok(cross(&rooms));
    const double time_us = rooms.result.time_us;
    assert_ok(astar_step(rooms.planner, 1, &rooms.result));
    assert_true(time_us > 0 && rooms.result.time_us == time_us);
    finish(&rooms);
}

TEST(misuse_is_refused) {
    fixture rooms = in_rooms();
    assert_int_equal(astar_step(rooms.planner, 1, &rooms.result), ASTAR_ERROR_ARGUMENT);
    assert_int_equal(astar_begin(rooms.planner, CORNER, (astar_point){20, 0}, NULL),
                     ASTAR_ERROR_OFF_MAP);
    assert_int_equal(astar_begin(rooms.planner, CORNER, CORNER, &(astar_options){0}),
                     ASTAR_ERROR_ARGUMENT);
    rooms.options.weight = NAN;
    assert_int_equal(cross(&rooms), ASTAR_ERROR_ARGUMENT);
    rooms.options = options_for(ASTAR_ALGORITHM_INDEX, 1);
    assert_int_equal(cross(&rooms), ASTAR_ERROR_ARGUMENT);
    rooms.options.algorithm = ASTAR_ALGORITHM_THETA;
    assert_ok(astar_grid_set_cost(rooms.grid, CORNER, 2));
    assert_int_equal(cross(&rooms), ASTAR_ERROR_UNSUPPORTED);
    finish(&rooms);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sliced_search_equals_a_whole_one),
        cmocka_unit_test(the_expansion_limit_is_exact),
        cmocka_unit_test(a_time_limit_holds_on_open_ground_even_while_jumping),
        cmocka_unit_test(an_observer_hears_every_event_and_every_successor),
        cmocka_unit_test(an_edit_makes_a_paused_search_stale_but_not_the_planner),
        cmocka_unit_test(regions_answer_a_cut_off_goal_without_searching),
        cmocka_unit_test(stamps_and_serials_wrap_around),
        cmocka_unit_test(a_finished_search_takes_no_more_time),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
