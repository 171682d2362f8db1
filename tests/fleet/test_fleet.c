/* The checker and the brute-force search here share no code with the fleet. */
#include "support/samples.h"
#include "support/testing.h"

enum {
    MOST_AGENTS = 80
};

typedef struct trial {
    astar_map *map;
    astar_world *world;
    astar_fleet *fleet;
    astar_fleet_options options;
    size_t count;
    astar_point starts[MOST_AGENTS];
    astar_point goals[MOST_AGENTS];
} trial;

static bool is_same(astar_point a, astar_point b) {
    return a.x == b.x && a.y == b.y;
}

static bool is_free(const trial *t, int32_t x, int32_t y) {
    return astar_grid_cost(t->map->grid, (astar_point){x, y}) != ASTAR_WALL;
}

static bool is_legal(const trial *t, const astar_point *from, const astar_point *to, size_t count) {
    bool legal = true;
    for (size_t i = 0; legal && i < count; i++) {
        const int32_t dx = abs(to[i].x - from[i].x);
        const int32_t dy = abs(to[i].y - from[i].y);
        legal =
            dx + dy == 0 ||
            (is_free(t, to[i].x, to[i].y) &&
             (dx + dy == 1 || (dx * dy == 1 && t->options.neighbours == 8 &&
                               is_free(t, to[i].x, from[i].y) && is_free(t, from[i].x, to[i].y))));
        for (size_t j = 0; j < i; j++) {
            legal &= !is_same(to[i], to[j]) && (from[i].x + to[i].x != from[j].x + to[j].x ||
                                                from[i].y + to[i].y != from[j].y + to[j].y);
        }
    }
    return legal;
}

static void open_trial(trial *t, astar_grid *grid) {
    t->map = map_with(grid);
    assert_ok(astar_world_create(t->map, NULL, &t->world, NULL));
    assert_ok(astar_fleet_create(t->world, &t->options, &t->fleet, NULL));
}

static void close_trial(trial *t) {
    astar_fleet_destroy(t->fleet);
    astar_world_destroy(t->world);
    astar_map_destroy(t->map);
}

static void add_agents(trial *t, uint64_t *seed, size_t wanted) {
    for (size_t tries = 0, agent = 0; tries < 300 && t->count < wanted; tries++) {
        const astar_point start = t->starts[t->count] = random_point(seed, t->map->grid);
        const astar_point goal = t->goals[t->count] = random_point(seed, t->map->grid);
        bool is_new = is_free(t, start.x, start.y) && is_free(t, goal.x, goal.y);
        for (size_t i = 0; i < t->count; i++) {
            is_new &= !is_same(goal, t->goals[i]);
        }
        t->count += is_new && astar_fleet_add(t->fleet, start, goal, &agent) == ASTAR_OK;
    }
}

static astar_fleet_result checked_plan(const trial *t) {
    astar_fleet_result result;
    assert_ok(astar_fleet_plan(t->fleet, &result));
    astar_point now[2][MOST_AGENTS];
    uint64_t sum = 0;
    for (size_t time = 0; result.outcome == ASTAR_FOUND && time <= result.makespan; time++) {
        for (size_t i = 0; i < t->count; i++) {
            const astar_points path = astar_fleet_path(t->fleet, i);
            assert_true(is_same(path.points[0], t->starts[i]) &&
                        is_same(path.points[path.count - 1], t->goals[i]));
            assert_true(path.count - 1 <= result.makespan &&
                        (path.count == 1 || !is_same(path.points[path.count - 2], t->goals[i])));
            now[time % 2][i] = path.points[MIN(time, path.count - 1)];
            sum += time == 0 ? path.count - 1 : 0;
        }
        assert_true(time == 0 || is_legal(t, now[1 - time % 2], now[time % 2], t->count));
    }
    assert_int_equal(sum, result.sum_of_costs);
    return result;
}

/* A state has four bits for each of at most four agents. */
static uint32_t state_of(const astar_point *cells, size_t count) {
    uint32_t code = 0;
    for (size_t i = 0; i < count; i++) {
        code |= (uint32_t)(4 * cells[i].y + cells[i].x) << 4 * i;
    }
    return code;
}

static bool has_plan(const trial *t) {
    static uint32_t queue[1 << 16];
    static bool is_seen[1 << 16];
    memset(is_seen, 0, sizeof is_seen);
    is_seen[queue[0] = state_of(t->starts, t->count)] = true;
    const uint32_t ways = (uint32_t)t->options.neighbours + 1;
    const astar_point steps[] = {{0, 0}, {1, 0},  {0, 1},  {-1, 0}, {0, -1},
                                 {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    for (size_t next = 0, count = 1; next < count; next++) {
        for (uint32_t choice = 0; choice < (uint32_t)lround(pow(ways, (double)t->count));
             choice++) {
            astar_point from[4];
            astar_point to[4];
            for (uint32_t i = 0, rest = choice; i < t->count; i++, rest /= ways) {
                from[i] = (astar_point){(int32_t)(queue[next] >> 4 * i & 3),
                                        (int32_t)(queue[next] >> (4 * i + 2) & 3)};
                to[i] = (astar_point){from[i].x + steps[rest % ways].x,
                                      from[i].y + steps[rest % ways].y};
            }
            if (is_legal(t, from, to, t->count) && !is_seen[state_of(to, t->count)]) {
                is_seen[queue[count++] = state_of(to, t->count)] = true;
            }
        }
    }
    return is_seen[state_of(t->goals, t->count)];
}

TEST(it_finds_a_plan_whenever_there_is_one) {
    size_t outcomes[2] = {0, 0};
    for (uint64_t round = 0; round < ROUNDS(300); round++) {
        uint64_t seed = round;
        trial t = {.options = ASTAR_FLEET_OPTIONS_INIT};
        t.options.neighbours = round % 4 == 0 ? ASTAR_NEIGHBOURS_8 : ASTAR_NEIGHBOURS_4;
        t.options.improve_seconds = round % 8 < 2 ? -1 : 0;
        const int32_t width = draw(&seed, 2, 4);
        open_trial(&t, random_grid(&seed, width, draw(&seed, 1, 6 - width), TERRAIN_PLAIN));
        add_agents(&t, &seed, (size_t)draw(&seed, 2, round % 4 == 0 ? 3 : 4));
        const bool exists = has_plan(&t);
        assert_int_equal(checked_plan(&t).outcome, exists ? ASTAR_FOUND : ASTAR_NO_PATH);
        outcomes[exists]++;
        close_trial(&t);
    }
    assert_true(MIN(outcomes[0], outcomes[1]) > ROUNDS(300) / 10);
}

TEST(a_full_corridor_is_hopeless_and_a_sliding_puzzle_is_not) {
    trial t = {.options = ASTAR_FLEET_OPTIONS_INIT};
    astar_grid *grid = NULL;
    assert_ok(astar_grid_create(60, 1, NULL, &grid));
    open_trial(&t, grid);
    for (size_t agent = 0; t.count < 60; t.count++) {
        assert_ok(astar_fleet_add(t.fleet, (astar_point){(int32_t)t.count, 0},
                                  (astar_point){(int32_t)t.count ^ 1, 0}, &agent));
    }
    assert_int_equal(checked_plan(&t).outcome, ASTAR_NO_PATH);
    close_trial(&t);
    t.count = 0;
    open_trial(&t, grid_from("...\n...\n...\n"));
    add_agents(&t, &(uint64_t){1}, 8);
    assert_true(t.count == 8 && checked_plan(&t).outcome == ASTAR_FOUND);
    close_trial(&t);
}

static bool never_dearer(void *context, const astar_fleet_result *so_far) {
    uint64_t *const last = context;
    assert_true(so_far->outcome != ASTAR_FOUND || so_far->sum_of_costs <= last[0]);
    last[0] = so_far->outcome == ASTAR_FOUND ? so_far->sum_of_costs : last[0];
    return ++last[1] < MOST_AGENTS + 30;
}

static void one_by_one(void (*work)(void *item), void *const *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        work(items[i]);
    }
}

TEST(plans_get_cheaper_and_stay_legal) {
    for (uint64_t round = 0; round < 4; round++) {
        uint64_t last[] = {UINT64_MAX, 0};
        trial t = {.options = {round % 2 == 0 ? ASTAR_NEIGHBOURS_4 : ASTAR_NEIGHBOURS_8,
                               ASTAR_CUT_NEVER, round, 1e9, 60, never_dearer, last, one_by_one,
                               round < 2 ? 1 : 2}};
        astar_grid *grid = NULL;
        assert_ok(astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &grid));
        open_trial(&t, grid);
        add_agents(&t, &(uint64_t){round}, MOST_AGENTS);
        const astar_fleet_result improved = checked_plan(&t);
        last[0] = UINT64_MAX;
        last[1] = MOST_AGENTS;
        assert_true(improved.outcome == ASTAR_FOUND &&
                    improved.sum_of_costs < checked_plan(&t).sum_of_costs);
        close_trial(&t);
    }
}

TEST(steps_never_collide_while_all_changes) {
    for (uint64_t round = 0; round < ROUNDS(40); round++) {
        uint64_t seed = round;
        trial t = {.options = ASTAR_FLEET_OPTIONS_INIT};
        t.options.neighbours = round % 2 == 0 ? ASTAR_NEIGHBOURS_8 : ASTAR_NEIGHBOURS_4;
        open_trial(&t, random_grid(&seed, 12, 10, TERRAIN_PLAIN));
        add_agents(&t, &seed, 50);
        for (size_t tick = 0; tick < 60 && t.count > 0; tick++) {
            size_t agent = (size_t)draw(&seed, 0, (int32_t)t.count - 1);
            assert_ok(
                astar_grid_set_cost(t.map->grid, random_point(&seed, t.map->grid), tick % 2 != 0));
            assert_ok(astar_fleet_set_goal(t.fleet, agent, t.goals[tick % MIN(t.count, 3)]));
            assert_ok(astar_fleet_remove(t.fleet, 0));
            assert_ok(astar_fleet_add(t.fleet, t.starts[0], t.goals[0], &agent));
            assert_ok(astar_fleet_step(t.fleet));
            assert_true(is_legal(&t, t.starts, astar_fleet_positions(t.fleet).points, t.count));
            memcpy(t.starts, astar_fleet_positions(t.fleet).points, t.count * sizeof *t.starts);
        }
        close_trial(&t);
    }
}

TEST(agents_gather_round_a_goal_and_come_to_rest) {
    trial t = {.options = ASTAR_FLEET_OPTIONS_INIT};
    astar_grid *grid = NULL;
    assert_ok(astar_grid_create(21, 21, NULL, &grid));
    open_trial(&t, grid);
    for (size_t agent = 0; t.count < 21; t.count++) {
        assert_ok(astar_fleet_add(t.fleet, (astar_point){(int32_t)t.count, 0},
                                  (astar_point){10, 10}, &agent));
    }
    for (size_t tick = 0; tick < 80; tick++) {
        memcpy(t.starts, astar_fleet_positions(t.fleet).points, t.count * sizeof *t.starts);
        assert_ok(astar_fleet_step(t.fleet));
    }
    for (size_t i = 0; i < t.count; i++) {
        assert_true(is_same(t.starts[i], astar_fleet_positions(t.fleet).points[i]));
        assert_true(abs(t.starts[i].x - 10) + abs(t.starts[i].y - 10) <= 4);
    }
    close_trial(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_a_plan_whenever_there_is_one),
        cmocka_unit_test(a_full_corridor_is_hopeless_and_a_sliding_puzzle_is_not),
        cmocka_unit_test(plans_get_cheaper_and_stay_legal),
        cmocka_unit_test(steps_never_collide_while_all_changes),
        cmocka_unit_test(agents_gather_round_a_goal_and_come_to_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
