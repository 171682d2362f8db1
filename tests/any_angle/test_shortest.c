/* The shortest path at any angle, against a naive visibility graph in whole numbers. Coordinates
 * are multiplied by SCALE, and a cell x,y reaches from x,y to x+1,y+1 before that. */
#include "support/samples.h"

enum {
    SCALE = 4,
    MOST_SIDE = 13,
    MOST_NODES = (MOST_SIDE + 1) * (MOST_SIDE + 1) + 8
};

typedef struct scene {
    astar_grid *grid;
    bool is_avoided[MOST_SIDE][MOST_SIDE];
    bool may_squeeze;
} scene;

static bool is_wall(const scene *s, int32_t x, int32_t y) {
    return astar_grid_cost(s->grid, (astar_point){x, y}) == ASTAR_WALL;
}

static bool is_closed(const scene *s, int32_t x, int32_t y) {
    return is_wall(s, x, y) || s->is_avoided[y][x];
}

static bool is_pinch(const scene *s, int32_t x, int32_t y) {
    return !s->may_squeeze && ((is_wall(s, x, y) && is_wall(s, x - 1, y - 1)) ||
                               (is_wall(s, x - 1, y) && is_wall(s, x, y - 1)));
}

/* It visits every point where the line could cross the lattice, and one between each two of those.
 */
static bool sees(const scene *s, astar_point from, astar_point to) {
    const int32_t parts = 2 * MAX(abs(to.x - from.x), 1) * MAX(abs(to.y - from.y), 1);
    const int32_t unit = SCALE * parts;
    for (int32_t i = 1; i < parts; i++) {
        const int32_t x = from.x * parts + i * (to.x - from.x);
        const int32_t y = from.y * parts + i * (to.y - from.y);
        const int32_t left = x / unit - (x % unit == 0);
        const int32_t top = y / unit - (y % unit == 0);
        if ((is_closed(s, left, top) && is_closed(s, x / unit, top) &&
             is_closed(s, left, y / unit) && is_closed(s, x / unit, y / unit)) ||
            (x % unit == 0 && y % unit == 0 && is_pinch(s, x / unit, y / unit))) {
            return false;
        }
    }
    return true;
}

/* The first node is the start and the second the goal. The next two are a link's ends. */
static double shortest(const scene *s, astar_point *nodes, double link_cost) {
    size_t count = 4;
    for (int32_t i = 0; i < (MOST_SIDE + 1) * (MOST_SIDE + 1); i++) {
        const int32_t x = i % (MOST_SIDE + 1);
        const int32_t y = i / (MOST_SIDE + 1);
        const int32_t closed = is_closed(s, x, y) + is_closed(s, x - 1, y) +
                               is_closed(s, x, y - 1) + is_closed(s, x - 1, y - 1);
        nodes[count] = (astar_point){SCALE * x, SCALE * y};
        count += closed > 0 && closed < 3 && !is_pinch(s, x, y);
    }
    double costs[MOST_NODES];
    bool is_done[MOST_NODES] = {false};
    for (size_t i = 0; i < count; i++) {
        costs[i] = i == 0 ? 0 : HUGE_VAL;
    }
    for (size_t best = 0; best != 1;) {
        is_done[best] = true;
        costs[3] = fmin(costs[3], costs[2] + link_cost);
        size_t next = 1;
        for (size_t i = 0; i < count; i++) {
            const double cost =
                costs[best] + hypot(nodes[i].x - nodes[best].x, nodes[i].y - nodes[best].y) / SCALE;
            costs[i] = cost < costs[i] && sees(s, nodes[best], nodes[i]) ? cost : costs[i];
            next = !is_done[i] && costs[i] < costs[next] ? i : next;
        }
        best = next;
    }
    return costs[1];
}

static astar_point scaled(astar_position at) {
    return (astar_point){(int32_t)(SCALE * (at.x + 0.5)), (int32_t)(SCALE * (at.y + 0.5))};
}

static void assert_legal(const scene *s, const astar_result *result) {
    double cost = 0;
    for (size_t i = 1; i < result->path_count; i++) {
        const astar_position from = result->positions[i - 1];
        const astar_position to = result->positions[i];
        const bool is_link = result->arrivals != NULL && result->arrivals[i].is_link;
        assert_true(is_link || sees(s, scaled(from), scaled(to)));
        assert_false(is_closed(s, result->path[i].x, result->path[i].y));
        cost += is_link ? result->arrivals[i].cost : hypot(to.x - from.x, to.y - from.y);
    }
    assert_near(result->cost, cost);
}

static void try_query(scene *s, astar_world *world, uint64_t *seed, astar_link link) {
    const astar_point cells[] = {random_free_point(seed, s->grid),
                                 random_free_point(seed, s->grid)};
    const astar_point avoided[] = {random_point(seed, s->grid), random_point(seed, s->grid),
                                   random_point(seed, s->grid)};
    astar_options options = ASTAR_OPTIONS_INIT;
    options.neighbours = ASTAR_NEIGHBOURS_ANY;
    options.cut_corners = s->may_squeeze ? ASTAR_CUT_ALWAYS : (astar_cut_corners)draw(seed, 0, 1);
    options.avoid = (astar_points){avoided, draw(seed, 0, 3) == 0 ? COUNT_OF(avoided) : 0};
    options.exact_ends = true;
    memset(s->is_avoided, 0, sizeof s->is_avoided);
    for (size_t i = 0; i < options.avoid.count; i++) {
        s->is_avoided[avoided[i].y][avoided[i].x] = true;
    }
    astar_position ends[2];
    const int32_t spread = draw(seed, 0, 1);
    for (size_t i = 0; i < 2; i++) {
        s->is_avoided[cells[i].y][cells[i].x] = false;
        ends[i].x = cells[i].x + draw(seed, -2 * spread, spread) / 4.0;
        ends[i].y = cells[i].y + draw(seed, -spread, spread) / 4.0;
    }
    astar_point nodes[MOST_NODES] = {scaled(ends[0]), scaled(ends[1]),
                                     scaled((astar_position){link.from.x, link.from.y}),
                                     scaled((astar_position){link.to.x, link.to.y})};
    const bool is_usable = link.cost > 0 && !is_closed(s, link.from.x, link.from.y) &&
                           !is_closed(s, link.to.x, link.to.y);
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_world_find(world, ends[0], ends[1], &options, &result));
    if (!is_wall(s, cells[0].x, cells[0].y)) {
        assert_near(result.cost, shortest(s, nodes, is_usable ? link.cost : HUGE_VAL));
    }
    if (result.path_count > 0) {
        assert_true(result.optimal);
        assert_legal(s, &result);
    }
}

TEST(it_equals_a_naive_visibility_graph) {
    for (uint64_t round = 0; round < ROUNDS(300); round++) {
        uint64_t seed = round;
        const int32_t width = draw(&seed, 1, MOST_SIDE);
        scene s = {.grid = random_grid(&seed, width, draw(&seed, 1, MOST_SIDE), TERRAIN_PLAIN),
                   .may_squeeze = round % 3 == 0};
        astar_map *const map = map_with(s.grid);
        astar_link link = {random_point(&seed, s.grid), random_point(&seed, s.grid), 1.5};
        link.cost = round % 4 == 0 && abs(link.from.x - link.to.x) > 1 ? link.cost : 0;
        assert_ok(link.cost > 0 ? astar_grid_set_link(s.grid, link) : ASTAR_OK);
        astar_world *world = NULL;
        assert_ok(astar_world_create(map, NULL, &world, NULL));
        for (int32_t query = 0; query < 12; query++) {
            for (int32_t i = query % 4 == 3 ? width : 0; i > 0; i--) {
                assert_ok(astar_grid_set_cost(s.grid, random_point(&seed, s.grid), ASTAR_WALL));
            }
            try_query(&s, world, &seed, link);
        }
        astar_world_destroy(world);
        astar_map_destroy(map);
    }
}

TEST(lists_via_points_slices_and_limits_serve) {
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &grid));
    assert_ok(astar_planner_create(grid, &planner));
    astar_options options = ASTAR_OPTIONS_INIT;
    options.neighbours = ASTAR_NEIGHBOURS_ANY;
    astar_result result = ASTAR_RESULT_INIT;
    const astar_point start = {0, 0};
    astar_point goals[9];
    double least = HUGE_VAL;
    for (int32_t i = 0; i < 9; i++) {
        goals[i] = (astar_point){17 + i % 3, 17 + i / 3};
        assert_ok(astar_find(planner, start, goals[i], &options, &result));
        least = fmin(least, result.cost);
    }
    assert_ok(
        astar_begin_any(planner, (astar_points){&start, 1}, (astar_points){goals, 9}, &options));
    do {
        assert_ok(astar_step(planner, 1, &result));
    } while (result.outcome == ASTAR_SEARCHING);
    assert_near(result.cost, least);
    options.via = (astar_points){goals, 1};
    assert_ok(astar_find(planner, start, goals[8], &options, &result));
    assert_near(result.cost, least + sqrt(8));
    options.max_cost = least - 0.01;
    options.partial = true;
    assert_ok(astar_find(planner, start, goals[8], &options, &result));
    assert_true(result.outcome == ASTAR_LIMIT && result.path_count > 1 && result.cost < least);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_equals_a_naive_visibility_graph),
        cmocka_unit_test(lists_via_points_slices_and_limits_serve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
