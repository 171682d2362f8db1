#include "support/reference.h"

static int32_t gap_between(astar_point one, astar_point other) {
    return (one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y);
}

static void assert_nearest(const astar_grid *grid, const double *costs, astar_point goal,
                           astar_point end) {
    const int32_t width = astar_grid_width(grid);
    for (int32_t i = 0; i < width * astar_grid_height(grid); i++) {
        const int32_t nearer_by =
            gap_between(end, goal) - gap_between((astar_point){i % width, i / width}, goal);
        assert_true(isinf(costs[i]) || nearer_by < 0 ||
                    (nearer_by == 0 && costs[i] >= value_at(costs, grid, end) - 1e-6));
    }
}

static void try_algorithms(const astar_grid *grid, astar_options options, astar_point start,
                           astar_point goal) {
    double *const costs = reference_costs(grid, &options, start);
    astar_planner *planner = NULL;
    assert_ok(astar_planner_create(grid, &planner));
    for (; astar_algorithm_capabilities(options.algorithm) != NULL; options.algorithm++) {
        if (astar_options_check(grid, &options, NULL) != ASTAR_OK) {
            continue;
        }
        astar_result result = ASTAR_RESULT_INIT;
        assert_ok(astar_find(planner, start, goal, &options, &result));
        assert_int_equal(result.outcome,
                         isinf(value_at(costs, grid, goal)) ? ASTAR_NEAREST : ASTAR_FOUND);
        const astar_point end = result.path[result.path_count - 1];
        assert_nearest(grid, costs, goal, end);
        if (options.algorithm != ASTAR_ALGORITHM_THETA) {
            assert_grid_path(grid, &options, &result, start, end);
        }
        assert_true(!result.optimal || fabs(result.cost - value_at(costs, grid, end)) < 1e-6);
    }
    astar_planner_destroy(planner);
    free(costs);
}

TEST(every_algorithm_ends_at_the_cheapest_of_the_nearest_cells) {
    for (uint64_t round = 0; round < ROUNDS(2400); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 17, 14, (terrain_kind)(round % 3));
        astar_options options =
            options_for(ASTAR_ALGORITHM_BFS, (int32_t)(round % MOVE_RULE_COUNT));
        astar_regions *regions = NULL;
        astar_index *index = NULL;
        if (draw(&seed, 0, 1) == 1) {
            assert_ok(
                astar_regions_create(grid, options.neighbours, options.cut_corners, &regions));
        }
        assert_ok(astar_index_create(grid,
                                     &(astar_index_options){.neighbours = options.neighbours,
                                                            .cut_corners = options.cut_corners},
                                     &index));
        options.nearest = true;
        options.regions = regions;
        options.index = index;
        const astar_point start = random_free_point(&seed, grid);
        try_algorithms(grid, options, start, random_point(&seed, grid));
        astar_index_destroy(index);
        astar_regions_destroy(regions);
        astar_grid_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_ends_at_the_cheapest_of_the_nearest_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
