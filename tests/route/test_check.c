/* astar_path_check, against geometry by brute force. */
#include "support/geometry.h"

static size_t check_two(const astar_grid *grid, astar_point from, astar_point to,
                        const astar_options *options) {
    return astar_path_check(grid, (astar_points){(astar_point[]){from, to}, 2}, options);
}

/* Most grids are small and crowded. Some are large and open, so that long segments get through. */
static astar_grid *sample_grid(uint64_t *seed, terrain_kind terrain) {
    if (draw(seed, 0, 5) > 0) {
        const int32_t width = draw(seed, 1, 16);
        return random_grid(seed, width, draw(seed, 1, 16), terrain);
    }
    astar_grid *grid = NULL;
    const bool is_wide = draw(seed, 0, 1) == 0;
    assert_ok(astar_grid_create(is_wide ? 300 : 9, is_wide ? 9 : 300, NULL, &grid));
    for (int32_t i = 0; i < 6; i++) {
        assert_ok(astar_grid_fill(grid, random_area(seed, grid, 2), random_cost(seed, terrain)));
        assert_ok(astar_grid_set_cost(grid, random_point(seed, grid), ASTAR_WALL));
    }
    return grid;
}

TEST(it_looks_between_points_that_are_not_neighbours) {
    int32_t verdicts[2] = {0, 0};
    for (uint64_t round = 0; round < 180; round++) {
        uint64_t seed = round;
        astar_grid *const source = sample_grid(&seed, (terrain_kind)(round / 4 % TERRAIN_COUNT));
        astar_unit unit = ASTAR_UNIT_INIT;
        unit.radius = round % 4 == 1 ? draw(&seed, 1, 25) / 10.0 : 0;
        unit.margin = round % 4 == 2 ? 2 : 0;
        unit.square = round % 4 == 3 ? 2 : 1;
        astar_grid *derived = NULL;
        assert_ok(astar_grid_derive(source, &unit, &derived));
        const astar_grid *const grid = round % 4 == 0 ? source : derived;
        for (int32_t query = 0; query < 48; query++) {
            astar_options options = options_for(ASTAR_ALGORITHM_ASTAR, query % MOVE_RULE_COUNT);
            options.smooth = query % 3 == 0;
            const astar_point from = random_free_point(&seed, grid);
            astar_point to = random_free_point(&seed, grid);
            to.y = query % 5 == 0 ? from.y : to.y;
            if (astar_grid_cost(grid, from) == ASTAR_WALL) {
                continue;
            }
            const bool is_allowed = options.neighbours == ASTAR_NEIGHBOURS_8 || options.smooth ||
                                    from.x == to.x || from.y == to.y;
            const astar_grid *const walls = unit.radius > 0 ? source : grid;
            const bool is_legal =
                is_allowed && astar_grid_cost(grid, to) != ASTAR_WALL &&
                isfinite(reference_segment_cost(walls, options.cut_corners, from, to)) &&
                (unit.radius == 0 || distance_to_walls(source, from, to) >= unit.radius - 1e-9);
            assert_int_equal(check_two(grid, from, to, &options), 1 + is_legal);
            verdicts[is_legal] += abs(from.x - to.x) > 1 || abs(from.y - to.y) > 1;
        }
        astar_grid_destroy(derived);
        astar_grid_destroy(source);
    }
    assert_true(verdicts[false] > 1000 && verdicts[true] > 1000);
}

TEST(it_stops_at_a_wall_and_at_the_edge) {
    astar_grid *const grid = grid_from("..#.\n....\n");
    const astar_point start = {0, 0};
    assert_int_equal(check_two(grid, start, (astar_point){3, 0}, NULL), 1);
    assert_int_equal(check_two(grid, start, (astar_point){INT32_MAX, INT32_MIN}, NULL), 1);
    assert_int_equal(check_two(grid, (astar_point){-1, 0}, start, NULL), 0);
    assert_int_equal(check_two(grid, (astar_point){2, 0}, start, NULL), 0);
    assert_int_equal(check_two(grid, start, start, NULL), 2);
    assert_int_equal(check_two(grid, start, start, &(astar_options){0}), 0);
    assert_int_equal(astar_path_check(grid, (astar_points){NULL, 3}, NULL), 0);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_looks_between_points_that_are_not_neighbours),
        cmocka_unit_test(it_stops_at_a_wall_and_at_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
