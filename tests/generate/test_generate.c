#include "support/reference.h"

static astar_grid *generated(astar_generator generator, int32_t width, int32_t height,
                             uint64_t seed, double density) {
    const astar_generate_options options = {width, height, seed, density, NULL};
    astar_grid *grid = NULL;
    assert_ok(astar_generate(generator, &options, &grid));
    return grid;
}

static void assert_generates(const char *costs, astar_grid *grid) {
    assert_string_equal(costs_of(grid), costs);
    astar_grid_destroy(grid);
}

TEST(the_corners_are_joined_at_every_size) {
    for (astar_generator generator = 0; astar_generator_name(generator) != NULL; generator++) {
        astar_options rules = ASTAR_OPTIONS_INIT;
        rules.cut_corners = astar_generator_cut_corners(generator);
        const bool all_reachable =
            generator == ASTAR_GENERATOR_MAZE || generator == ASTAR_GENERATOR_ROOMS;
        for (int32_t size = 0; size < 24 * 24; size++) {
            const int32_t width = 1 + size % 24;
            const int32_t height = 1 + size / 24;
            astar_grid *const grid =
                generated(generator, width, height, (uint64_t)size, (size % 11) / 10.0);
            double *const costs = reference_costs(grid, &rules, (astar_point){0, 0});
            assert_true(costs[width * height - 1] < HUGE_VAL);
            for (int32_t i = 0; all_reachable && i < width * height; i++) {
                assert_true(!isinf(costs[i]) ||
                            astar_grid_row(grid, i / width)[i % width] == ASTAR_WALL);
            }
            free(costs);
            astar_grid_destroy(grid);
        }
    }
}

/* Joined cells with one link fewer than their number are a tree: no loops, and no wide corridors.
 */
TEST(a_maze_is_a_tree) {
    for (int32_t size = 0; size < 20 * 20; size++) {
        astar_grid *const maze =
            generated(ASTAR_GENERATOR_MAZE, 1 + size % 20, 1 + size / 20, 5, 0);
        uint32_t links = 0;
        for (int32_t i = 0; i < 20 * 20; i++) {
            const int32_t cost = astar_grid_cost(maze, (astar_point){i % 20, i / 20});
            links += (uint32_t)(cost * astar_grid_cost(maze, (astar_point){i % 20 + 1, i / 20}));
            links += (uint32_t)(cost * astar_grid_cost(maze, (astar_point){i % 20, i / 20 + 1}));
        }
        assert_int_equal(links + 1, astar_grid_count(maze, ASTAR_FREE));
        astar_grid_destroy(maze);
    }
}

TEST(rooms_at_20_are_as_documented) {
    astar_grid *const rooms = generated(ASTAR_GENERATOR_ROOMS, 20, 20, 1, 0);
    for (int32_t i = 0; i < 20 * 20; i++) {
        const int32_t x = i % 20;
        const int32_t y = i / 20;
        const char *const wall = "###.####....####.###";
        const bool is_wall =
            ((x == 7 || x == 12) && wall[y] == '#') || ((y == 7 || y == 12) && wall[x] == '#');
        assert_int_equal(astar_grid_row(rooms, y)[x], !is_wall);
    }
    astar_grid_destroy(rooms);
}

TEST(a_checkerboard_opens_its_far_corner) {
    assert_generates("1010/0101/1011", generated(ASTAR_GENERATOR_CHECKERBOARD, 4, 3, 1, 0));
    assert_generates("1111", generated(ASTAR_GENERATOR_CHECKERBOARD, 4, 1, 1, 0));
}

TEST(a_random_map_has_its_density_and_opens_the_fewest_walls) {
    astar_grid *const solid = generated(ASTAR_GENERATOR_RANDOM, 30, 12, 1, 1);
    astar_grid *const usual = generated(ASTAR_GENERATOR_RANDOM, 200, 200, 1, 0.3);
    assert_int_equal(astar_grid_count(solid, ASTAR_FREE), 30 + 12 - 1);
    assert_in_range(astar_grid_count(usual, ASTAR_WALL), 11600, 12400);
    astar_grid_destroy(solid);
    astar_grid_destroy(usual);
}

/* Users name a map by its seed, so these may never change. */
TEST(a_seed_always_gives_the_same_map) {
    assert_generates("101110110/101111111/111011110/111101011",
                     generated(ASTAR_GENERATOR_RANDOM, 9, 4, 7, 0.3));
    assert_generates("101111101/101010101/101010101/100010101/111110111/000000001",
                     generated(ASTAR_GENERATOR_MAZE, 9, 6, 7, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corners_are_joined_at_every_size),
        cmocka_unit_test(a_maze_is_a_tree),
        cmocka_unit_test(rooms_at_20_are_as_documented),
        cmocka_unit_test(a_checkerboard_opens_its_far_corner),
        cmocka_unit_test(a_random_map_has_its_density_and_opens_the_fewest_walls),
        cmocka_unit_test(a_seed_always_gives_the_same_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
