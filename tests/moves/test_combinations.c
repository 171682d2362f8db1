/* Searches under random combinations of every kind of move, against a naive planner. */
#include "moves/random_world.h"
#include "search/textbook/moves.h"
#include "world/planner/algorithms.h"

static double turn_cost(const world *w, double from, double to) {
    return isnan(from + to)
               ? 0
               : w->rules.turn_cost * fabs(remainder(from - to, 4 * acos(0))) / acos(0);
}

/* A heading is a way, or FAR for none. Its angle depends on the row. */
static double angle_of(const world *w, int32_t cell, int32_t way) {
    naive_move move;
    if (way == FAR) {
        return (double)NAN;
    }
    if (w->moves.lengths != NULL) {
        return angle_in_row(w, cell / w->width, WAYS[way]);
    }
    shape_of(w, (astar_point){cell % w->width, cell / w->width}, way, &move);
    return move.angle;
}

/* Hexagons have other ways in odd lines, so a heading is named by its way from the cell 0,0. */
static int32_t rounded(const world *w, int32_t row, double yaw) {
    int32_t nearest = FAR;
    for (int32_t way = 0; way < WAY_COUNT; way++) {
        const int32_t cell = w->moves.hex != ASTAR_HEX_NONE ? 0 : row * w->width;
        if (is_a_way(w, (astar_point){0, 0}, way) &&
            !(cos(angle_of(w, cell, way) - yaw) < cos(angle_of(w, cell, nearest) - yaw))) {
            nearest = way;
        }
    }
    return nearest;
}

static int32_t heading_of_yaw(const world *w, int32_t cell, const double *yaw) {
    return yaw == NULL ? FAR : rounded(w, cell / w->width, *yaw);
}

static int32_t heading_after(const world *w, const naive_move *move, int32_t before) {
    if (move->way == FAR) {
        return before;
    }
    return w->moves.hex != ASTAR_HEX_NONE ? rounded(w, 0, move->angle) : move->way;
}

static double turn_in(const world *w, int32_t cell, int32_t before, int32_t after) {
    const int32_t place = w->moves.hex != ASTAR_HEX_NONE ? 0 : cell;
    return turn_cost(w, angle_of(w, place, before), angle_of(w, place, after));
}

typedef double costs_by_heading[WAY_COUNT + 1];

static void set_unreached(costs_by_heading costs) {
    for (int32_t heading = 0; heading <= FAR; heading++) {
        costs[heading] = HUGE_VAL;
    }
}

static bool relax(const world *w, const naive_move *move, const costs_by_heading from,
                  costs_by_heading to) {
    bool has_changed = false;
    const int32_t way = heading_after(w, move, FAR);
    for (int32_t before = 0; before <= FAR; before++) {
        const int32_t after = way == FAR ? before : way;
        if (from[before] + move->cost < to[after]) {
            const double cost = from[before] + move->cost + turn_in(w, move->from, before, after);
            has_changed |= cost < to[after];
            to[after] = fmin(to[after], cost);
        }
    }
    return has_changed;
}

static double parked(const world *w, int32_t cell, const costs_by_heading costs) {
    const int32_t last = heading_of_yaw(w, cell, w->rules.goal_yaw);
    double least = HUGE_VAL;
    for (int32_t heading = 0; heading <= FAR; heading++) {
        least = fmin(least, costs[heading] + turn_in(w, cell, heading, last));
    }
    return least;
}

static double cheapest_with_turns(const world *w, astar_point start, const astar_point goals[2]) {
    static costs_by_heading costs[MAX_CELLS];
    for (int32_t i = 0; i < w->width * w->height; i++) {
        set_unreached(costs[i]);
    }
    costs[number_of(w, start)][heading_of_yaw(w, number_of(w, start), w->rules.start_yaw)] = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const naive_move *move = w->list; move < w->list + w->move_count; move++) {
            has_changed |= relax(w, move, costs[move->from], costs[move->to]);
        }
    }
    const int32_t ends[] = {number_of(w, goals[0]), number_of(w, goals[1])};
    return fmin(parked(w, ends[0], costs[ends[0]]), parked(w, ends[1], costs[ends[1]]));
}

/* Where several moves join two cells, the points do not say which was made, so this finds only the
 * least that the path can cost. */
static void assert_path(const world *w, const astar_result *result) {
    costs_by_heading costs;
    double length = 0;
    double ascent = 0;
    bool is_ambiguous = false;
    int32_t cell = number_of(w, result->path[0]);
    set_unreached(costs);
    costs[heading_of_yaw(w, cell, w->rules.start_yaw)] = 0;
    for (size_t i = 1; i < result->path_count; i++) {
        const naive_move *const first = find_move(w, result->path[i - 1], result->path[i]);
        costs_by_heading next;
        set_unreached(next);
        for (const naive_move *move = first; move < w->list + w->move_count; move++) {
            if (move->from == first->from && move->to == first->to) {
                relax(w, move, costs, next);
                is_ambiguous |= move != first;
            }
        }
        memcpy(costs, next, sizeof costs);
        cell = first->to;
        length += first->length;
        const double middle = middle_height(w, first);
        ascent += fmax(middle - w->heights[first->from], 0) + fmax(w->heights[cell] - middle, 0);
    }
    const double least = parked(w, cell, costs);
    assert_true(result->cost > least - 1e-6);
    if (is_ambiguous) {
        return;
    }
    assert_near(result->cost, least);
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

static void assert_search(world *w, astar_planner *planner, const astar_point ends[3], double least,
                          bool is_watched) {
    const astar_capabilities *const can = astar_algorithm_capabilities(w->rules.algorithm);
    astar_options options = w->rules;
    astar_result result = ASTAR_RESULT_INIT;
    double last_f[2] = {0, 0};
    const bool is_optimal =
        can->guarantee == ASTAR_GUARANTEE_CHEAPEST && options.heuristic == ASTAR_HEURISTIC_DEFAULT;
    options.observer = is_optimal && is_watched ? check_f : NULL;
    options.observer_context = last_f;
    assert_ok(
        astar_begin_any(planner, (astar_points){ends, 1}, (astar_points){ends + 1, 2}, &options));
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
            const feature_set missing =
                features_of(w->grid, &w->rules) & ~astar_algorithm_of(&w->rules)->serves;
            if (missing == 0 && !can->any_angle && algorithm != ASTAR_ALGORITHM_INDEX) {
                assert_search(w, planner, ends, least, true);
                assert_search(w, planner, ends, least, false);
            } else if (missing != 0) {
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

/* The square of the distance on the ground. */
static double naive_gap(const world *w, astar_point a, astar_point b) {
    const astar_position side = cell_sides(w->grid, (a.y + b.y) / 2);
    double least = HUGE_VAL;
    for (int32_t i = 0; i < 9; i++) {
        const astar_position from = true_centre(w->moves.hex, a);
        const astar_position to = true_centre(
            w->moves.hex,
            (astar_point){b.x + ((w->moves.wrap & ASTAR_WRAP_X) != 0) * (i % 3 - 1) * w->width,
                          b.y + ((w->moves.wrap & ASTAR_WRAP_Y) != 0) * (i / 3 - 1) * w->height});
        least = fmin(least, round(1e9 * (pow((to.x - from.x) * side.x, 2) +
                                         pow((to.y - from.y) * side.y, 2))));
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
        double gap = HUGE_VAL;
        double least = HUGE_VAL;
        for (int32_t i = 0; i < w->width * w->height; i++) {
            const double each = naive_gap(w, (astar_point){i % w->width, i / w->width}, ends[2]);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_search_serves_every_combination_or_refuses_it),
        cmocka_unit_test(via_points_limits_and_the_nearest_cell_follow_the_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
