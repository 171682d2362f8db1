#include "search/index/build.h"
#include "search/index/query.h"
#include "support/reference.h"

static void assert_answers(const astar_grid *grid, const astar_index *index, uint64_t *seed) {
    astar_options options = options_for(ASTAR_ALGORITHM_INDEX, 1);
    options.index = index;
    astar_planner *planner = NULL;
    assert_ok(astar_planner_create(grid, &planner));
    for (int32_t pass = 0; pass < 3; pass++) {
        const astar_point start = random_free_point(seed, grid);
        double *const costs = reference_costs(grid, &options, start);
        for (int32_t query = 0; query < 60; query++) {
            const astar_point beside = {start.x + query % 3 - 1, start.y + query / 3 - 1};
            const bool is_near = query < 9 && astar_grid_contains(grid, beside);
            assert_query(planner, grid, &options, start,
                         is_near ? beside : random_point(seed, grid), costs);
        }
        free(costs);
    }
    astar_planner_destroy(planner);
}

TEST(it_equals_the_reference) {
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        const int32_t width = draw(&seed, 1, round % 10 == 0 ? 150 : 40);
        astar_grid *const grid =
            random_grid(&seed, width, draw(&seed, 1, 70), (terrain_kind)(round % 2));
        astar_index *index = NULL;
        assert_ok(astar_index_create(grid, NULL, &index));
        assert_answers(grid, index, &seed);
        astar_index_destroy(index);
        astar_grid_destroy(grid);
    }
}

TEST(past_each_bound_it_still_answers_exactly) {
    int32_t with_landmarks = 0;
    int32_t partly_labelled = 0;
    int32_t scanning = 0;
    int32_t without_graph = 0;
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 45, 38, (terrain_kind)(round % 2));
        build_limits limits = astar_index_limits(grid);
        if (round % 5 < 2) {
            limits.contraction_work = (uint64_t)draw(&seed, 0, 1) * (uint64_t)draw(&seed, 0, 30000);
        } else if (round % 5 < 4) {
            limits.label_entries = (size_t)draw(&seed, 0, 400);
        } else {
            limits.max_nodes = (uint32_t)draw(&seed, 0, 400);
            limits.scan_work = (uint64_t)draw(&seed, 0, 4000);
        }
        limits.tile_links = round % 3 == 0 ? (size_t)draw(&seed, 0, 400) : limits.tile_links;
        astar_index *index = NULL;
        assert_ok(astar_index_build(grid, NULL, limits, &index));
        with_landmarks += index->landmarks != NULL;
        partly_labelled += index->landmarks == NULL && index->core_start > 0;
        scanning += index->link_table.firsts != NULL && index->link_table.links == NULL;
        without_graph += !astar_index_has_graph(index);
        assert_answers(grid, index, &seed);
        astar_index_destroy(index);
        astar_grid_destroy(grid);
    }
    assert_true(with_landmarks > 10 && partly_labelled > 10 && scanning > 10 && without_graph > 10);
}

TEST(it_serves_maps_without_walls_without_floor_and_inflated) {
    uint64_t seed = 1;
    astar_grid *grids[] = {grid_from("....\n....\n"), grid_from("##\n##\n"), grid_from(".\n"),
                           NULL};
    astar_grid *const terrain =
        grid_from("..........\n..........\n....#.....\n..........\n..........\n..........\n");
    assert_ok(inflate(terrain, 1.2, 0, &grids[3]));
    astar_grid_destroy(terrain);
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        astar_index *index = NULL;
        assert_ok(astar_index_create(grids[i], NULL, &index));
        assert_answers(grids[i], index, &seed);
        astar_index_destroy(index);
        astar_grid_destroy(grids[i]);
    }
}

TEST(a_rule_that_cuts_corners_is_unsupported_under_a_radius) {
    astar_grid *const terrain = grid_from("......\n..#...\n......\n");
    astar_grid *inflated = NULL;
    assert_ok(inflate(terrain, 0.4, 0, &inflated));
    astar_index_options options = ASTAR_INDEX_OPTIONS_INIT;
    astar_index *index = NULL;
    for (options.cut_corners = ASTAR_CUT_ONE; options.cut_corners <= ASTAR_CUT_ALWAYS;
         options.cut_corners++) {
        options.neighbours = ASTAR_NEIGHBOURS_8;
        assert_int_equal(astar_index_create(inflated, &options, &index), ASTAR_ERROR_UNSUPPORTED);
        assert_null(index);
        options.neighbours = ASTAR_NEIGHBOURS_4; /* which has no corners to cut */
        assert_ok(astar_index_create(inflated, &options, &index));
        assert_true(astar_index_build_seconds(index) >= 0 && astar_index_build_seconds(index) < 60);
        astar_index_destroy(index);
    }
    assert_int_equal(astar_index_create(inflated, &options, &index), ASTAR_ERROR_ARGUMENT);
    astar_grid_destroy(inflated);
    astar_grid_destroy(terrain);
}

static void note_progress(void *last, double share_done) {
    assert_true(share_done >= *(double *)last && share_done <= 1);
    *(double *)last = share_done;
}

static bool always(void *context) {
    return context == NULL;
}

TEST(it_reports_progress_and_goes_stale_after_an_edit) {
    astar_grid *grid = NULL;
    astar_index *index = NULL;
    astar_planner *planner = NULL;
    double last = 0;
    assert_ok(astar_generate(ASTAR_GENERATOR_RANDOM, NULL, &grid));
    assert_ok(astar_index_create(grid,
                                 &(astar_index_options){.neighbours = ASTAR_NEIGHBOURS_8,
                                                        .progress = note_progress,
                                                        .progress_context = &last},
                                 &index));
    assert_near(last, 1);
    assert_true(astar_index_bytes(index) > 0 && !astar_index_is_stale(index));

    const astar_point corner = {0, 0};
    astar_options options = options_for(ASTAR_ALGORITHM_INDEX, 0);
    options.index = index;
    assert_ok(astar_planner_create(grid, &planner));
    assert_int_equal(astar_begin(planner, corner, corner, &options), ASTAR_ERROR_UNSUPPORTED);
    options.neighbours = ASTAR_NEIGHBOURS_8;
    assert_ok(astar_grid_set_cost(grid, corner, ASTAR_WALL));
    assert_true(astar_index_is_stale(index));
    assert_int_equal(astar_begin(planner, corner, corner, &options), ASTAR_ERROR_STALE);
    astar_index_destroy(index);

    assert_ok(astar_grid_set_cost(grid, corner, 2));
    const astar_index_options cancelled = {.cancel = always, .neighbours = ASTAR_NEIGHBOURS_8};
    assert_int_equal(astar_index_create(grid, &cancelled, &index), ASTAR_ERROR_CANCELLED);
    assert_null(index);
    assert_ok(astar_grid_set_cost(grid, corner, ASTAR_FREE));
    assert_int_equal(astar_index_create(grid, &cancelled, &index), ASTAR_ERROR_CANCELLED);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

TEST(on_terrain_it_answers_exactly_without_room_for_landmarks) {
    uint64_t seed = 1;
    astar_grid *const grid = random_grid(&seed, 30, 30, TERRAIN_WEIGHTED);
    build_limits limits = astar_index_limits(grid);
    limits.landmark_bytes = 0;
    astar_index *index = NULL;
    assert_ok(astar_index_build(grid, NULL, limits, &index));
    assert_int_equal(index->table_count, 0);
    assert_answers(grid, index, &seed);
    astar_index_destroy(index);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_equals_the_reference),
        cmocka_unit_test(past_each_bound_it_still_answers_exactly),
        cmocka_unit_test(it_serves_maps_without_walls_without_floor_and_inflated),
        cmocka_unit_test(a_rule_that_cuts_corners_is_unsupported_under_a_radius),
        cmocka_unit_test(it_reports_progress_and_goes_stale_after_an_edit),
        cmocka_unit_test(on_terrain_it_answers_exactly_without_room_for_landmarks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
