/* Random combinations of every kind of move, against a naive planner. */
#include "field/field.h"
#include "moves/naive.h"
#include "planner/algorithms.h"

static world the_world;

static bool one_in(uint64_t *seed, int32_t times) {
    return draw(seed, 1, times) == 1;
}

/* Rows of a small globe, whose first is near the pole; or else oblong cells. */
static void set_lengths(world *w, uint64_t *seed) {
    const bool is_globe = w->moves.wrap < ASTAR_WRAP_Y && one_in(seed, 2);
    const double down = draw(seed, 5, 30) / 10.0;
    for (int32_t y = 0; y < w->height; y++) {
        double across[3];
        for (int32_t i = 0; i < 3; i++) {
            across[i] = is_globe ? 2 * sin((y + 0.5 + i / 2.0) * 3 / (w->height + 2)) : 2;
        }
        w->lengths[y] =
            (astar_step_lengths){across[0], down, hypot(across[1], down),
                                 hypot(2 * across[1], down), hypot(across[2], 2 * down)};
    }
    w->moves.lengths = w->lengths;
}

static void set_elevation(world *w, uint64_t *seed, astar_array *array) {
    static const astar_slope_cost table[] = {{-31, 4}, {-7, 0.5}, {0.1, 1}, {26, 9}};
    for (int32_t i = 0; i < w->width * w->height; i++) {
        w->heights[i] =
            one_in(seed, 40) ? (double)NAN : draw(seed, -300, 300) * 0.0101 + i % w->width;
    }
    *array = (astar_array){w->heights, ASTAR_TYPE_DOUBLE,      w->width, w->height,
                           8,          8 * (ptrdiff_t)w->width};
    w->moves.elevation = array;
    w->moves.unit_length = 10;
    w->moves.max_slope = one_in(seed, 2) ? 90 : 20;
    w->moves.slope_costs = table;
    w->moves.slope_cost_count = one_in(seed, 3) ? COUNT_OF(table) : 0;
}

static void add_link(world *w, uint64_t *seed) {
    const astar_point from = random_point(seed, w->grid);
    const astar_point step = WAYS[one_in(seed, 2) ? 2 * draw(seed, 0, 3) : draw(seed, 0, 15)];
    const bool is_near = one_in(seed, 2);
    const astar_point to = is_near ? beside(w, from, step.x, step.y) : random_point(seed, w->grid);
    const astar_link link = {from, to, is_near && !one_in(seed, 3) ? 0 : draw(seed, 1, 40) / 8.0};
    if (astar_grid_contains(w->grid, to) && number_of(w, from) != number_of(w, to) &&
        w->link_count < MAX_LINKS) {
        assert_ok(astar_grid_set_link(w->grid, link));
        w->links[w->link_count++] = link;
    }
}

static world *make_world(uint64_t *seed, int32_t most_side, bool may_link) {
    static astar_array elevation;
    world *const w = memset(&the_world, 0, sizeof the_world);
    w->moves = (astar_moves)ASTAR_MOVES_INIT;
    w->moves.hex = one_in(seed, 4) ? (astar_hex)draw(seed, 1, 4) : ASTAR_HEX_NONE;
    w->moves.wrap = one_in(seed, 2) ? (astar_wrap)draw(seed, 1, 3) : ASTAR_WRAP_NONE;
    const bool is_hex = w->moves.hex != ASTAR_HEX_NONE;
    w->width = draw(seed, 6, most_side) & ~(int32_t)is_hex;
    w->height = draw(seed, 6, most_side) & ~(int32_t)is_hex;
    w->grid = random_grid(seed, w->width, w->height, (terrain_kind)draw(seed, 0, TERRAIN_REAL));
    w->rules = options_for(ASTAR_ALGORITHM_ASTAR, draw(seed, 0, MOVE_RULE_COUNT - 1));
    w->rules.neighbours = !is_hex && one_in(seed, 4) ? ASTAR_NEIGHBOURS_16 : w->rules.neighbours;
    w->rules.step_cost = (astar_step_cost)draw(seed, 0, 1);
    if (!is_hex && one_in(seed, 3)) {
        set_lengths(w, seed);
    } else if (!is_hex && one_in(seed, 3)) {
        w->moves.diagonal = draw(seed, 10, 20) / 10.0;
    }
    if (one_in(seed, 3)) {
        set_elevation(w, seed, &elevation);
    }
    assert_ok(astar_grid_set_moves(w->grid, &w->moves, NULL));
    for (int32_t i = may_link && one_in(seed, 2) ? draw(seed, 1, one_in(seed, 3) ? MAX_LINKS : 12)
                                                 : 0;
         i > 0; i--) {
        add_link(w, seed);
    }
    w->rules.avoid = (astar_points){w->avoided, may_link && one_in(seed, 3) ? MAX_AVOIDED : 0};
    for (size_t i = 0; i < MAX_AVOIDED; i++) {
        w->avoided[i] = random_point(seed, w->grid);
    }
    return w;
}

static void list_moves_between(world *w, const astar_point *ends, size_t count) {
    memset(w->is_avoided, 0, sizeof w->is_avoided);
    for (size_t i = 0; i < w->rules.avoid.count; i++) {
        w->is_avoided[number_of(w, w->avoided[i])] = true;
    }
    for (size_t i = 0; i < count; i++) {
        w->is_avoided[number_of(w, ends[i])] = false;
    }
    list_moves(w);
}

static void fill_from(const world *w, const astar_point *ends, size_t count, bool toward,
                      double *costs) {
    for (int32_t i = 0; i < MAX_CELLS; i++) {
        costs[i] = HUGE_VAL;
    }
    for (size_t i = 0; i < count; i++) {
        costs[number_of(w, ends[i])] = isfinite(cost_at(w, ends[i])) ? 0 : HUGE_VAL;
    }
    naive_field(w, toward, costs);
}

static double turn_cost(const world *w, double from, double to) {
    return isnan(from + to)
               ? 0
               : w->rules.turn_cost * fabs(remainder(from - to, 4 * acos(0))) / acos(0);
}

static double rounded_yaw(const world *w, const double *yaw) {
    double nearest = (double)NAN;
    for (int32_t way = 0; yaw != NULL && way < WAY_COUNT; way++) {
        naive_move move;
        if (shape_of(w, (astar_point){2, 2}, way, &move) &&
            !(cos(move.angle - *yaw) < cos(nearest - *yaw))) {
            nearest = move.angle;
        }
    }
    return nearest;
}

/* A state is a cell and a heading. The first heading is the start's, which may be none. */
static double cheapest_with_turns(const world *w, astar_point start, const astar_point goals[2]) {
    static double costs[MAX_CELLS][WAY_COUNT + 1];
    double angles[WAY_COUNT + 1];
    int32_t count = 1;
    angles[0] = rounded_yaw(w, w->rules.start_yaw);
    for (int32_t way = 0; way < WAY_COUNT; way++) {
        naive_move move;
        if (shape_of(w, (astar_point){2, 2}, way, &move)) {
            angles[count++] = move.angle;
        }
    }
    for (int32_t i = 0; i < w->width * w->height * count; i++) {
        costs[i / count][i % count] = i == number_of(w, start) * count ? 0 : HUGE_VAL;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const naive_move *move = w->list; move < w->list + w->move_count; move++) {
            int32_t heading = 1;
            while (move->way != FAR && cos(angles[heading] - move->angle) < 0.999) {
                heading++;
            }
            for (int32_t before = 0; before < count; before++) {
                const int32_t after = move->way == FAR ? before : heading;
                const double so_far = costs[move->from][before] + move->cost;
                if (so_far < costs[move->to][after]) {
                    const double cost = so_far + turn_cost(w, angles[before], angles[after]);
                    has_changed |= cost < costs[move->to][after];
                    costs[move->to][after] = fmin(costs[move->to][after], cost);
                }
            }
        }
    }
    double least = HUGE_VAL;
    for (int32_t i = 0; i < 2 * count; i++) {
        least = fmin(least, costs[number_of(w, goals[i % 2])][i / 2] +
                                turn_cost(w, angles[i / 2], rounded_yaw(w, w->rules.goal_yaw)));
    }
    return least;
}

static const naive_move *find_move(const world *w, astar_point from, astar_point to) {
    const naive_move *move = w->list;
    while (move < w->list + w->move_count &&
           (move->from != number_of(w, from) || move->to != number_of(w, to))) {
        move++;
    }
    assert_true(move < w->list + w->move_count);
    return move;
}

static void assert_path(const world *w, const astar_result *result) {
    double heading = rounded_yaw(w, w->rules.start_yaw);
    double cost = 0;
    double length = 0;
    double ascent = 0;
    for (size_t i = 1; i < result->path_count; i++) {
        const naive_move *const move = find_move(w, result->path[i - 1], result->path[i]);
        cost += move->cost + (move->way != FAR ? turn_cost(w, heading, move->angle) : 0);
        heading = move->way != FAR ? move->angle : heading;
        length += move->length;
        ascent +=
            w->moves.elevation != NULL ? fmax(w->heights[move->to] - w->heights[move->from], 0) : 0;
    }
    assert_near(result->cost, cost + turn_cost(w, heading, rounded_yaw(w, w->rules.goal_yaw)));
    assert_near(result->length, length);
    assert_near(result->ascent, ascent);
    /* A check knows only the path's own ends, where the query may have had more. */
    astar_options rules = w->rules;
    rules.avoid.count = 0;
    assert_int_equal(
        astar_path_check(w->grid, (astar_points){result->path, result->path_count}, &rules),
        result->path_count);
}

/* The estimate is consistent if f never falls from one expansion to the next. */
static void check_f(void *context, const astar_event *event) {
    double *const last_f = (double *)context + event->backward;
    if (event->kind == ASTAR_EVENT_EXPANDED) {
        assert_true(event->f >= *last_f * (1 - 1e-9));
        *last_f = event->f;
    }
}

static void assert_search(world *w, astar_planner *planner, const astar_point ends[3],
                          double least) {
    const astar_capabilities *const can = astar_algorithm_capabilities(w->rules.algorithm);
    astar_options options = w->rules;
    astar_result result = ASTAR_RESULT_INIT;
    double last_f[2] = {0, 0};
    const bool is_optimal =
        can->guarantee == ASTAR_GUARANTEE_CHEAPEST && options.heuristic == ASTAR_HEURISTIC_DEFAULT;
    options.observer = is_optimal ? check_f : NULL;
    options.observer_context = last_f;
    assert_ok(astar_begin_any(planner, (astar_points){ends, 1},
                              (astar_points){ends + 1, can->takes_lists ? 2 : 1}, &options));
    while (result.outcome == ASTAR_SEARCHING) {
        assert_ok(astar_step(planner, 50, &result));
    }
    assert_int_equal(result.outcome == ASTAR_FOUND, isfinite(least) != 0);
    if (isfinite(least)) {
        assert_path(w, &result);
        assert_true(result.optimal || !is_optimal);
        assert_true(result.cost > least - 1e-6 && (!result.optimal || result.cost < least + 1e-6));
    }
}

TEST(every_search_serves_every_combination_or_refuses_it) {
    for (uint64_t round = 0; round < 500; round++) {
        uint64_t seed = round;
        world *const w = make_world(&seed, 12, true);
        const double yaws[] = {draw(&seed, -400, 400) * 0.0171 + 0.001,
                               draw(&seed, -400, 400) * 0.0171 + 0.001};
        w->rules.turn_cost = one_in(&seed, 3) ? draw(&seed, 1, 20) / 4.0 : 0;
        w->rules.start_yaw = one_in(&seed, 2) ? &yaws[0] : NULL;
        w->rules.goal_yaw = one_in(&seed, 2) ? &yaws[1] : NULL;
        astar_point ends[] = {random_free_point(&seed, w->grid), random_free_point(&seed, w->grid),
                              random_free_point(&seed, w->grid)};
        ends[2] = round % 2 == 0 ? ends[1] : ends[2];
        list_moves_between(w, ends, 3);
        const double least = cheapest_with_turns(w, ends[0], ends + 1);
        astar_planner *planner = NULL;
        astar_regions *regions = NULL;
        assert_ok(astar_planner_create(w->grid, &planner));
        assert_ok(
            astar_regions_create(w->grid, w->rules.neighbours, w->rules.cut_corners, &regions));
        w->rules.regions = regions;
        for (astar_algorithm algorithm = 0; astar_algorithm_capabilities(algorithm) != NULL;
             algorithm++) {
            const astar_capabilities *const can = astar_algorithm_capabilities(algorithm);
            const char *reason = NULL;
            w->rules.algorithm = algorithm;
            w->rules.heuristic =
                can->takes_heuristic && one_in(&seed, 3) ? (astar_heuristic)draw(&seed, 1, 5) : 0;
            const bool serves_all = astar_algorithm_of(&w->rules)->moves == ALL_MOVES;
            if (serves_all && (can->takes_lists || round % 2 == 0)) {
                assert_search(w, planner, ends, least);
            } else if (!serves_all && !has_plain_moves(w->grid, &w->rules)) {
                assert_int_equal(astar_options_check(w->grid, &w->rules, &reason),
                                 ASTAR_ERROR_UNSUPPORTED);
                assert_non_null(strstr(reason, "use astar"));
            }
        }
        astar_regions_destroy(regions);
        astar_planner_destroy(planner);
        astar_grid_destroy(w->grid);
    }
}

static int32_t squared_gap(const world *w, astar_point a, astar_point b) {
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t dx =
            a.x - b.x + ((w->moves.wrap & ASTAR_WRAP_X) != 0) * (i % 3 - 1) * w->width;
        const int32_t dy =
            a.y - b.y + ((w->moves.wrap & ASTAR_WRAP_Y) != 0) * (i / 3 - 1) * w->height;
        least = MIN(least, dx * dx + dy * dy);
    }
    return least;
}

TEST(via_points_limits_and_the_nearest_cell_follow_the_moves) {
    static double costs[2][MAX_CELLS];
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        world *const w = make_world(&seed, 14, true);
        const astar_point ends[] = {random_free_point(&seed, w->grid),
                                    random_free_point(&seed, w->grid),
                                    random_point(&seed, w->grid)};
        list_moves_between(w, ends, 3);
        fill_from(w, ends, 1, false, costs[0]);
        fill_from(w, ends + 1, 1, false, costs[1]);
        int32_t gap = INT32_MAX;
        double least = HUGE_VAL;
        for (int32_t i = 0; i < w->width * w->height; i++) {
            const int32_t each = squared_gap(w, (astar_point){i % w->width, i / w->width}, ends[2]);
            if (isfinite(costs[1][i]) && (each < gap || (each == gap && costs[1][i] < least))) {
                gap = each;
                least = costs[1][i];
            }
        }
        least += costs[0][number_of(w, ends[1])];
        astar_planner *planner = NULL;
        astar_result result = ASTAR_RESULT_INIT;
        assert_ok(astar_planner_create(w->grid, &planner));
        w->rules.via = (astar_points){ends + 1, 1};
        w->rules.nearest = true;
        assert_ok(astar_find(planner, ends[0], ends[2], &w->rules, &result));
        assert_close(result.cost, least);
        if (isfinite(least) && least > 0) {
            assert_int_equal(result.outcome, gap == 0 ? ASTAR_FOUND : ASTAR_NEAREST);
            assert_int_equal(astar_path_check(w->grid,
                                              (astar_points){result.path, result.path_count},
                                              &w->rules),
                             result.path_count);
            w->rules.max_cost = least * 0.9;
            w->rules.partial = true;
            assert_ok(astar_find(planner, ends[0], ends[2], &w->rules, &result));
            assert_int_equal(result.outcome, ASTAR_LIMIT);
            assert_path(w, &result);
        }
        astar_planner_destroy(planner);
        astar_grid_destroy(w->grid);
    }
}

/* Without a kernel, the fill is by Dijkstra's algorithm alone. */
static astar_field *filled_by(const astar_grid *grid, const astar_point ends[2],
                              const astar_field_options *options, sweep_kernel kernel) {
    astar_field *field = NULL;
    assert_ok(astar_field_create(grid, &field));
    field->kernel = kernel;
    assert_ok(astar_field_begin(field, (astar_points){ends, 2}, options));
    field->credit = INT64_MAX / 2;
    assert_true(kernel != NULL || astar_field_switch_to_dijkstra(field));
    assert_ok(astar_field_step(field, UINT64_MAX));
    return field;
}

static void assert_same_field(const world *w, const astar_field *field, const astar_field *other) {
    for (int32_t i = 0; i < w->width * w->height; i++) {
        const astar_point cell = {i % w->width, i / w->width};
        astar_point next[2] = {cell, cell};
        assert_true(astar_field_cost(field, cell) == astar_field_cost(other, cell));
        assert_int_equal(astar_field_nearest(field, cell), astar_field_nearest(other, cell));
        assert_int_equal(astar_field_next(field, cell, &next[0]),
                         astar_field_next(other, cell, &next[1]));
        assert_point(next[0], next[1].x, next[1].y);
    }
    assert_int_equal(astar_field_reached_count(field), astar_field_reached_count(other));
}

static void assert_naive_field(world *w, const astar_field *field, const astar_point ends[2],
                               bool toward) {
    static double costs[MAX_CELLS];
    static int32_t codes[MAX_CELLS];
    list_moves_between(w, ends, 2);
    fill_from(w, ends, 2, toward, costs);
    assert_ok(astar_field_layer(field, ASTAR_LAYER_NEXT, 1, codes));
    for (int32_t i = 0; i < w->width * w->height; i++) {
        const astar_point cell = {i % w->width, i / w->width};
        astar_point next;
        assert_close(astar_field_cost(field, cell), costs[i]);
        if (i % 7 == 0 && astar_field_next(field, cell, &next)) {
            const naive_move *const move =
                toward ? find_move(w, cell, next) : find_move(w, next, cell);
            const int32_t back = move->way / 8 * 8 + (move->way + 4) % 8;
            assert_close(costs[number_of(w, next)] + move->cost, costs[i]);
            assert_int_equal(codes[i], 1 + (toward || move->way == FAR ? move->way : back));
        }
    }
}

static void edit(world *w, uint64_t *seed, bool may_link) {
    const int32_t kind = may_link ? draw(seed, 0, 2) : 0;
    if (kind == 0) {
        const astar_rectangle area = random_area(seed, w->grid, 2);
        assert_ok(astar_grid_fill(w->grid, area, random_cost(seed, TERRAIN_WEIGHTED)));
    } else if (kind == 1 || w->link_count == 0) {
        add_link(w, seed);
    } else {
        const astar_link gone = w->links[draw(seed, 0, (int32_t)w->link_count - 1)];
        assert_ok(astar_grid_remove_link(w->grid, gone.from, gone.to));
        size_t kept = 0;
        for (size_t i = 0; i < w->link_count; i++) {
            w->links[kept] = w->links[i];
            kept += number_of(w, w->links[i].from) != number_of(w, gone.from) ||
                    number_of(w, w->links[i].to) != number_of(w, gone.to);
        }
        w->link_count = kept;
    }
}

/* The field is of a derived grid, which must follow its source's moves and links too. */
TEST(fields_equal_the_naive_ones_by_every_method_and_after_edits) {
    const sweep_kernel kernels[] = {NULL, astar_sweep_portable,
                                    cpu_has_avx2() ? astar_sweep_avx2 : NULL,
                                    cpu_has_avx512() ? astar_sweep_avx512 : NULL};
    for (uint64_t round = 0; round < 160; round++) {
        uint64_t seed = round;
        world *const w = make_world(&seed, MAX_SIDE, round % 2 == 0);
        const astar_point ends[] = {random_free_point(&seed, w->grid),
                                    random_point(&seed, w->grid)};
        astar_field_options options = ASTAR_FIELD_OPTIONS_INIT;
        options.toward = one_in(&seed, 2);
        options.neighbours = w->rules.neighbours;
        options.cut_corners = w->rules.cut_corners;
        options.step_cost = w->rules.step_cost;
        options.avoid = w->rules.avoid;
        astar_grid *derived = NULL;
        assert_ok(astar_grid_derive(w->grid, NULL, &derived));
        astar_field *const field = filled_by(derived, ends, &options, astar_sweep_portable);
        assert_naive_field(w, field, ends, options.toward);
        for (size_t turn = 0; turn < 8; turn++) {
            edit(w, &seed, round % 2 == 0);
            assert_ok(astar_grid_refresh(derived));
            assert_ok(astar_field_refresh(field));
            astar_field *const fresh = filled_by(w->grid, ends, &options, kernels[turn % 4]);
            assert_same_field(w, field, fresh);
            astar_field_destroy(fresh);
        }
        assert_naive_field(w, field, ends, options.toward);
        astar_field_destroy(field);
        astar_grid_destroy(derived);
        astar_grid_destroy(w->grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_search_serves_every_combination_or_refuses_it),
        cmocka_unit_test(via_points_limits_and_the_nearest_cell_follow_the_moves),
        cmocka_unit_test(fields_equal_the_naive_ones_by_every_method_and_after_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
