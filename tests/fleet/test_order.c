#include "search/tour.h"
#include "support/samples.h"
#include "support/testing.h"

enum {
    STOPS = 4,
    MOST = 200
};

TEST(any_order_equals_the_best_of_all_orders) {
    for (uint64_t round = 0; round < ROUNDS(60); round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 14, 11, TERRAIN_PLAIN);
        astar_planner *planner = NULL;
        assert_ok(astar_grid_fill(grid, random_area(&seed, grid, 8), 7));
        assert_ok(astar_planner_create(grid, &planner));
        astar_point points[STOPS + 2];
        astar_point via[STOPS];
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            points[i] = random_free_point(&seed, grid);
        }
        astar_options options = ASTAR_OPTIONS_INIT;
        astar_result result = ASTAR_RESULT_INIT;
        options.via = (astar_points){via, STOPS};
        double least = HUGE_VAL;
        for (uint32_t code = 0; code < 256; code++) {
            uint32_t used = 0;
            for (uint32_t i = 0; i < STOPS; i++) {
                used |= 1U << (code >> 2 * i & 3);
                via[i] = points[code >> 2 * i & 3];
            }
            if (used == 15) {
                assert_ok(astar_find(planner, points[STOPS], points[STOPS + 1], &options, &result));
                least = fmin(least, result.cost);
            }
        }
        options.via.points = points;
        options.any_order = true;
        assert_ok(astar_find(planner, points[STOPS], points[STOPS + 1], &options, &result));
        assert_near(result.cost, least);
        assert_true(result.optimal == isfinite(least));
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

/* The stops are scattered over a lattice, which has a tour of unit steps. Each has a height, which
 * makes costs differ by direction and adds nothing to any whole tour. */
TEST(many_stops_come_within_two_percent) {
    static double costs[MOST * MOST];
    for (size_t count = 20; count <= MOST; count += 20) {
        uint64_t seed = count;
        int32_t cells[MOST];
        size_t order[MOST];
        for (size_t i = 0; i < count; i++) {
            const int32_t other = draw(&seed, 0, (int32_t)i);
            cells[i] = (int32_t)i;
            cells[i] = cells[other];
            cells[other] = (int32_t)i;
        }
        for (size_t i = 0; i < count * count; i++) {
            const div_t from = div(cells[i / count], 10);
            const div_t to = div(cells[i % count], 10);
            costs[i] =
                hypot(from.quot - to.quot, from.rem - to.rem) + 0.1 * (to.rem % 3 - from.rem % 3);
        }
        assert_true(astar_tour(costs, count - 1, &LIBC_MEMORY, order));
        bool is_visited[MOST] = {false};
        double cost = costs[(order[count - 2] + 1) * count];
        for (size_t i = 0; i + 1 < count; i++) {
            assert_false(is_visited[order[i]]);
            is_visited[order[i]] = true;
            cost += costs[(i > 0 ? order[i - 1] + 1 : 0) * count + order[i] + 1];
        }
        assert_true(cost <= 1.02 * (double)count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_order_equals_the_best_of_all_orders),
                                       cmocka_unit_test(many_stops_come_within_two_percent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
