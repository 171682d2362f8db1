/* Setting moves and links, what is refused, and how well the estimate guides. */
#include "support/samples.h"

static astar_grid *open_grid(int32_t width, int32_t height) {
    astar_grid *grid = NULL;
    assert_ok(astar_grid_create(width, height, NULL, &grid));
    return grid;
}

static astar_result find(const astar_grid *grid, astar_point start, astar_point goal,
                         const astar_options *options) {
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_planner_create(grid, &planner));
    assert_ok(astar_find(planner, start, goal, options, &result));
    astar_planner_destroy(planner);
    result.path = NULL;
    return result;
}

static void assert_refused(astar_grid *grid, astar_moves moves, astar_status status,
                           const char *word) {
    const char *reason = NULL;
    assert_int_equal(astar_grid_set_moves(grid, &moves, &reason), status);
    assert_non_null(strstr(reason, word));
    assert_int_equal(astar_grid_moves(grid)->wrap, ASTAR_WRAP_NONE);
}

TEST(moves_that_make_no_sense_are_refused_with_a_reason) {
    static const astar_step_lengths lengths[] = {{1, 1, 1, 1, 1}, {0, 1, 1, 1, 1}, {1, 1, 1, 1, 1}};
    static const astar_slope_cost unsorted[] = {{5, 1}, {0, 1}};
    astar_grid *const grid = open_grid(3, 3);
    const astar_array heights = astar_grid_costs(grid);
    const astar_moves flat = ASTAR_MOVES_INIT;
    astar_moves moves = flat;
    moves.wrap = ASTAR_WRAP_XY;
    moves.hex = ASTAR_HEX_ODD_R;
    assert_refused(grid, moves, ASTAR_ERROR_UNSUPPORTED, "height is even");
    moves.hex = ASTAR_HEX_EVEN_Q;
    assert_refused(grid, moves, ASTAR_ERROR_UNSUPPORTED, "width is even");
    moves.diagonal = 1.5;
    assert_refused(grid, moves, ASTAR_ERROR_UNSUPPORTED, "same length");
    moves.diagonal = 2.5;
    assert_refused(grid, moves, ASTAR_ERROR_ARGUMENT, "from 1 to 2");
    moves = flat;
    moves.lengths = lengths;
    assert_refused(grid, moves, ASTAR_ERROR_ARGUMENT, "above 0");
    moves = flat;
    moves.elevation = &heights;
    moves.slope_costs = unsorted;
    moves.slope_cost_count = 2;
    assert_refused(grid, moves, ASTAR_ERROR_ARGUMENT, "rising");
    astar_grid_destroy(grid);
}

TEST(links_are_edited_like_cells_and_regions_follow_them) {
    astar_grid *const grid = grid_from("..#..\n");
    const astar_link stairs = {{1, 0}, {3, 0}, 5};
    astar_regions *regions = NULL;
    size_t count = 0;
    assert_ok(astar_regions_create(grid, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER, &regions));
    assert_ok(astar_grid_set_link(grid, stairs));
    assert_true(astar_regions_are_stale(regions));
    assert_ok(astar_regions_refresh(regions));
    assert_true(astar_regions_connect(regions, (astar_point){0, 0}, (astar_point){4, 0}));
    assert_ok(astar_grid_set_link(grid, (astar_link){stairs.from, stairs.to, 2}));
    assert_true(astar_grid_links(grid, &count)->cost == 2 && count == 1);
    assert_near(find(grid, (astar_point){0, 0}, (astar_point){4, 0}, NULL).cost, 4);
    assert_int_equal(find(grid, (astar_point){4, 0}, (astar_point){0, 0}, NULL).outcome,
                     ASTAR_NO_PATH);
    assert_int_equal(astar_grid_set_link(grid, (astar_link){stairs.from, stairs.from, 1}),
                     ASTAR_ERROR_ARGUMENT);
    assert_int_equal(astar_grid_set_link(grid, (astar_link){stairs.from, {5, 0}, 1}),
                     ASTAR_ERROR_OFF_MAP);
    assert_ok(astar_grid_remove_link(grid, stairs.from, stairs.to));
    assert_ok(astar_regions_refresh(regions));
    assert_false(astar_regions_connect(regions, (astar_point){0, 0}, (astar_point){4, 0}));
    assert_int_equal(find(grid, (astar_point){0, 0}, (astar_point){1, 0}, NULL).ties,
                     ASTAR_TIES_FASTEST);
    astar_regions_destroy(regions);
    astar_grid_destroy(grid);
}

TEST(a_path_check_sees_a_door_that_has_closed_and_a_unit_in_the_way) {
    static const astar_point cells[] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}};
    const astar_points whole = {cells, 4};
    astar_grid *const grid = open_grid(4, 1);
    astar_options options = ASTAR_OPTIONS_INIT;
    options.avoid = (astar_points){cells + 2, 2};
    assert_int_equal(astar_path_check(grid, whole, &options), 2);
    options.avoid = (astar_points){cells + 3, 1};
    assert_int_equal(astar_path_check(grid, whole, &options), 4);
    assert_ok(astar_grid_set_link(grid, (astar_link){cells[1], cells[0], ASTAR_WALL}));
    assert_int_equal(astar_path_check(grid, whole, NULL), 4);
    assert_ok(astar_grid_set_link(grid, (astar_link){cells[0], cells[1], ASTAR_WALL}));
    assert_int_equal(astar_path_check(grid, whole, NULL), 1);
    astar_grid_destroy(grid);
}

static void assert_guided(const astar_grid *grid, astar_point start, astar_point goal,
                          uint64_t times) {
    const astar_options blind = options_for(ASTAR_ALGORITHM_DIJKSTRA, 1);
    const astar_result everywhere = find(grid, start, goal, &blind);
    const astar_result guided = find(grid, start, goal, NULL);
    assert_close(guided.cost, everywhere.cost);
    assert_true(guided.expanded * times < everywhere.expanded);
}

TEST(the_estimate_guides_along_a_chain_of_portals_and_past_thousands_of_doors) {
    astar_grid *const grid = open_grid(200, 200);
    for (int32_t i = 0; i < 3000; i++) {
        const astar_point door = {i % 60 * 3 + 5, i / 60 * 3 + 20};
        assert_ok(astar_grid_set_link(
            grid, (astar_link){door, {door.x - 1, door.y}, i % 2 == 0 ? ASTAR_WALL : 3}));
    }
    assert_ok(astar_grid_set_link(grid, (astar_link){{2, 30}, {190, 2}, 1}));
    assert_ok(astar_grid_set_link(grid, (astar_link){{170, 2}, {100, 195}, 1}));
    assert_guided(grid, (astar_point){2, 2}, (astar_point){130, 195}, 20);
    astar_grid_destroy(grid);
}

TEST(the_estimate_guides_near_a_pole_and_across_the_date_line) {
    static astar_step_lengths lengths[90];
    const double radians = atan(1) / 22.5;
    for (int32_t y = 0; y < 90; y++) {
        const double between = sin((y + 1) * radians);
        lengths[y] =
            (astar_step_lengths){sin((y + 0.5) * radians), 1, hypot(between, 1),
                                 hypot(2 * between, 1), hypot(sin((y + 1.5) * radians), 2)};
    }
    astar_grid *const grid = open_grid(180, 90);
    astar_moves globe = ASTAR_MOVES_INIT;
    globe.wrap = ASTAR_WRAP_X;
    globe.lengths = lengths;
    assert_ok(astar_grid_set_moves(grid, &globe, NULL));
    assert_guided(grid, (astar_point){170, 45}, (astar_point){10, 45}, 10);
    assert_guided(grid, (astar_point){0, 6}, (astar_point){60, 6}, 3);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_that_make_no_sense_are_refused_with_a_reason),
        cmocka_unit_test(links_are_edited_like_cells_and_regions_follow_them),
        cmocka_unit_test(a_path_check_sees_a_door_that_has_closed_and_a_unit_in_the_way),
        cmocka_unit_test(the_estimate_guides_along_a_chain_of_portals_and_past_thousands_of_doors),
        cmocka_unit_test(the_estimate_guides_near_a_pole_and_across_the_date_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
