/* The textbook search expands the same cells, in the same order, as a naive one that scans its
 * whole open list at every step. */
#include "support/reference.h"

enum {
    SIDE = 13,
    CELLS = SIDE * SIDE,
    CLOSED = -1
};

static const astar_point WAYS[] = {{0, -1}, {0, 1},  {1, 0},   {-1, 0},
                                   {1, -1}, {-1, 1}, {-1, -1}, {1, 1}};

typedef struct record {
    int32_t order[2 * CELLS];
    uint64_t expanded;
    uint64_t generated;
    uint64_t peak_open;
} record;

typedef struct naive {
    const astar_grid *grid;
    const astar_options *rules;
    astar_point goal;
    bool backward;
    double g[CELLS];
    int32_t parent[CELLS];
    int32_t turn[CELLS]; /* It is 0 until the cell is reached, and then its turn or CLOSED. */
    int32_t turns;
} naive;

static astar_point point_of(int32_t cell) {
    return (astar_point){cell % SIDE, cell / SIDE};
}

static int32_t cell_of(astar_point point) {
    return point.y * SIDE + point.x;
}

static astar_point moved(astar_point point, int32_t dx, int32_t dy) {
    return (astar_point){point.x + dx, point.y + dy};
}

static double step_cost(const naive *search, astar_point from, astar_point to) {
    if (astar_grid_cost(search->grid, to) == ASTAR_WALL) {
        return HUGE_VAL;
    }
    return search->backward ? reference_step_cost(search->grid, search->rules, to, from)
                            : reference_step_cost(search->grid, search->rules, from, to);
}

static double estimate(const naive *search, int32_t cell) {
    double cheapest = 0;
    double highest = 0;
    astar_grid_cost_range(search->grid, &cheapest, &highest);
    const int32_t across = abs(cell % SIDE - search->goal.x);
    const int32_t down = abs(cell / SIDE - search->goal.y);
    const double distances[] = {[ASTAR_HEURISTIC_MANHATTAN] = across + down,
                                [ASTAR_HEURISTIC_OCTILE] =
                                    abs(across - down) + sqrt(2) * MIN(across, down),
                                [ASTAR_HEURISTIC_EUCLIDEAN] = hypot(across, down),
                                [ASTAR_HEURISTIC_CHEBYSHEV] = MAX(across, down),
                                [ASTAR_HEURISTIC_ZERO] = 0};
    return cheapest * distances[astar_options_heuristic(search->rules)];
}

static double priority(const naive *search, int32_t cell) {
    const double h = search->rules->weight * estimate(search, cell);
    return search->rules->algorithm == ASTAR_ALGORITHM_GREEDY ? h : search->g[cell] + h;
}

static bool is_before(const naive *search, int32_t a, int32_t b) {
    const astar_algorithm algorithm = search->rules->algorithm;
    const bool is_older = search->turn[a] < search->turn[b];
    if (algorithm == ASTAR_ALGORITHM_BFS || algorithm == ASTAR_ALGORITHM_DFS) {
        return is_older == (algorithm == ASTAR_ALGORITHM_BFS);
    }
    if (fabs(priority(search, a) - priority(search, b)) > 4e-6) {
        return priority(search, a) < priority(search, b);
    }
    if (search->rules->ties == ASTAR_TIES_GOAL &&
        fabs(estimate(search, a) - estimate(search, b)) > 1e-9) {
        return estimate(search, a) < estimate(search, b);
    }
    return is_older != (search->rules->ties == ASTAR_TIES_LAST);
}

static int32_t best_open(const naive *search) {
    int32_t best = -1;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        best = search->turn[cell] > 0 && (best < 0 || is_before(search, cell, best)) ? cell : best;
    }
    return best;
}

static void offer(naive *search, int32_t parent, int32_t cell, double g) {
    const astar_algorithm algorithm = search->rules->algorithm;
    const bool keeps_first = algorithm == ASTAR_ALGORITHM_BFS || algorithm == ASTAR_ALGORITHM_DFS ||
                             algorithm == ASTAR_ALGORITHM_GREEDY;
    if (search->turn[cell] == 0 ||
        (!keeps_first && search->turn[cell] != CLOSED && g < search->g[cell] - 1e-9)) {
        search->g[cell] = g;
        search->parent[cell] = parent;
        search->turn[cell] = ++search->turns;
    }
}

static bool is_free(const naive *search, astar_point point, int32_t dx, int32_t dy) {
    return astar_grid_cost(search->grid, moved(point, dx, dy)) != ASTAR_WALL;
}

static bool is_natural(const naive *search, astar_point came, astar_point way) {
    if (search->rules->neighbours == ASTAR_NEIGHBOURS_4 && came.x != 0) {
        return way.x != -came.x;
    }
    return (way.x == came.x || way.x == 0) && (way.y == came.y || way.y == 0);
}

/* The forced neighbours of the papers, on a grid of one cost. */
static bool is_forced(const naive *search, astar_point at, astar_point came, astar_point way) {
    const bool cuts = search->rules->neighbours == ASTAR_NEIGHBOURS_8 &&
                      search->rules->cut_corners != ASTAR_CUT_NEVER;
    const int32_t along = way.x * came.x + way.y * came.y;
    if (!isfinite(step_cost(search, at, moved(at, way.x, way.y))) || along < 0 ||
        is_natural(search, came, way)) {
        return false;
    }
    if (came.x != 0 && came.y != 0) {
        return cuts && !is_free(search, at, (way.x - came.x) / 2, (way.y - came.y) / 2);
    }
    const astar_point side = {way.x - along * came.x, way.y - along * came.y};
    return cuts ? along > 0 && !is_free(search, at, side.x, side.y)
                : !is_free(search, at, side.x - came.x, side.y - came.y);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static int32_t jump(const naive *search, astar_point from, astar_point way) {
    const astar_point at = moved(from, way.x, way.y);
    if (!isfinite(step_cost(search, from, at))) {
        return -1;
    }
    bool stops = cell_of(at) == cell_of(search->goal);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        const bool is_side = cell_of(WAYS[i]) != cell_of(way) && is_natural(search, way, WAYS[i]);
        stops = stops || is_forced(search, at, way, WAYS[i]) ||
                (is_side && jump(search, at, WAYS[i]) >= 0);
    }
    return stops ? cell_of(at) : jump(search, at, way);
}

static void offer_jump(naive *search, int32_t from, astar_point way) {
    const astar_point at = point_of(from);
    const astar_point parent = point_of(search->parent[from]);
    const astar_point came = {(at.x > parent.x) - (at.x < parent.x),
                              (at.y > parent.y) - (at.y < parent.y)};
    const bool overestimates =
        search->rules->weight > 1 && search->rules->heuristic != ASTAR_HEURISTIC_ZERO;
    const int32_t end = search->parent[from] == from || overestimates ||
                                is_natural(search, came, way) || is_forced(search, at, came, way)
                            ? jump(search, at, way)
                            : -1;
    if (end >= 0) {
        offer(search, from, end,
              search->g[from] + hypot(point_of(end).x - at.x, point_of(end).y - at.y) *
                                    astar_grid_real_cost(search->grid, at));
    }
}

static void expand(naive *search, int32_t cell) {
    const astar_point at = point_of(cell);
    const int32_t parent = search->parent[cell];
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        const astar_point next = moved(at, WAYS[i].x, WAYS[i].y);
        const double step = step_cost(search, at, next);
        const double line = isfinite(step) && search->rules->algorithm == ASTAR_ALGORITHM_THETA
                                ? astar_segment_cost(search->grid, search->rules->cut_corners,
                                                     point_of(parent), next)
                                : HUGE_VAL;
        if (search->rules->algorithm == ASTAR_ALGORITHM_JPS) {
            offer_jump(search, cell, WAYS[i]);
        } else if (isfinite(line)) {
            /* The library rounds a line down to a whole number of parts of a step. */
            offer(search, parent, cell_of(next),
                  search->g[parent] + floor(line * 15994428 + 1e-6) / 15994428);
        } else if (isfinite(step)) {
            offer(search, cell, cell_of(next), search->g[cell] + step);
        }
    }
}

static void take_counts(record *made, const naive *sides) {
    uint64_t open = 0;
    made->generated = 0;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        open += (uint64_t)(sides[0].turn[cell] > 0) + (sides[1].turn[cell] > 0);
        made->generated += sides[0].turn[cell] != 0 || sides[1].turn[cell] != 0;
    }
    made->peak_open = MAX(made->peak_open, open);
}

/* The next cell of one side of a bidirectional search skips those that the other has closed. */
static int32_t best_unshared(naive *side, const naive *other) {
    int32_t best = best_open(side);
    for (; best >= 0 && other->turn[best] == CLOSED; best = best_open(side)) {
        side->turn[best] = CLOSED;
    }
    return best;
}

/* Returns the cell that the side whose turn it is expands, or -1 if the search is over. */
static int32_t next_of_both(naive *sides, uint64_t turn) {
    double meeting = HUGE_VAL;
    for (int32_t cell = 0; cell < CELLS; cell++) {
        if (sides[0].turn[cell] != 0 && sides[1].turn[cell] != 0) {
            meeting = MIN(meeting, sides[0].g[cell] + sides[1].g[cell]);
        }
    }
    const int32_t first = best_unshared(&sides[0], &sides[1]);
    const int32_t second = first >= 0 ? best_unshared(&sides[1], &sides[0]) : -1;
    if (second < 0) {
        return -1;
    }
    const double ahead = priority(&sides[0], first);
    const double behind = priority(&sides[1], second);
    const bool is_blind = sides[0].rules->heuristic == ASTAR_HEURISTIC_ZERO;
    if ((is_blind ? ahead + behind : MAX(ahead, behind)) > meeting - 1e-9) {
        return -1;
    }
    return turn == 0 ? first : second;
}

static record by_hand(const astar_grid *grid, const astar_options *rules, astar_point start,
                      astar_point goal) {
    const bool has_two = rules->algorithm == ASTAR_ALGORITHM_BIDIRECTIONAL;
    naive sides[2] = {{.grid = grid, .rules = rules, .goal = goal},
                      {.grid = grid, .rules = rules, .goal = start, .backward = true}};
    record made = {0};
    offer(&sides[0], cell_of(start), cell_of(start), 0);
    if (has_two) {
        offer(&sides[1], cell_of(goal), cell_of(goal), 0);
    }
    for (;;) {
        take_counts(&made, sides);
        const uint64_t turn = has_two ? made.expanded % 2 : 0;
        const int32_t best = has_two ? next_of_both(sides, turn) : best_open(sides);
        if (best < 0) {
            return made;
        }
        made.order[made.expanded++] = best;
        sides[turn].turn[best] = CLOSED;
        if (!has_two && best == cell_of(goal)) {
            return made;
        }
        expand(&sides[turn], best);
    }
}

static void note_expansion(void *context, const astar_event *event) {
    record *const seen = context;
    if (event->kind == ASTAR_EVENT_EXPANDED) {
        seen->order[seen->expanded++] = cell_of(event->cell);
    }
}

static astar_options random_options(uint64_t *seed, astar_algorithm algorithm) {
    const astar_capabilities *const can = astar_algorithm_capabilities(algorithm);
    astar_options options = options_for(algorithm, draw(seed, 0, MOVE_RULE_COUNT - 1));
    options.ties = (astar_ties)draw(seed, ASTAR_TIES_GOAL, ASTAR_TIES_LAST);
    options.step_cost = (astar_step_cost)draw(seed, 0, 1);
    options.weight = can->takes_weight && draw(seed, 0, 5) == 0 ? 1 + draw(seed, 1, 9) / 10.0 : 1;
    if (can->takes_heuristic && draw(seed, 0, 2) == 0) {
        const bool may_overestimate = options.algorithm != ASTAR_ALGORITHM_JPS &&
                                      options.algorithm != ASTAR_ALGORITHM_BIDIRECTIONAL;
        options.heuristic = (astar_heuristic)draw(
            seed, may_overestimate ? ASTAR_HEURISTIC_MANHATTAN : ASTAR_HEURISTIC_OCTILE,
            ASTAR_HEURISTIC_ZERO);
    }
    return options;
}

static void assert_like_naive(astar_algorithm algorithm, uint64_t seed) {
    const bool needs_one_cost =
        algorithm == ASTAR_ALGORITHM_JPS || algorithm == ASTAR_ALGORITHM_THETA;
    astar_grid *const grid = random_grid(
        &seed, SIDE, SIDE,
        (terrain_kind)draw(&seed, 0, needs_one_cost ? TERRAIN_ONE_HIGH_COST : TERRAIN_ODD_CELLS));
    astar_options options = random_options(&seed, algorithm);
    const astar_point start = random_free_point(&seed, grid);
    const astar_point goal = random_free_point(&seed, grid);
    const record wanted = by_hand(grid, &options, start, goal);
    record seen = {0};
    astar_planner *planner = NULL;
    assert_ok(astar_planner_create(grid, &planner));
    for (int32_t is_watched = 0; is_watched < 2; is_watched++) {
        astar_result result = ASTAR_RESULT_INIT;
        options.observer = is_watched ? note_expansion : NULL;
        options.observer_context = &seen;
        assert_ok(astar_find(planner, start, goal, &options, &result));
        assert_int_equal(result.expanded, wanted.expanded);
        assert_int_equal(result.generated, wanted.generated);
        assert_int_equal(result.peak_open, wanted.peak_open);
    }
    assert_memory_equal(seen.order, wanted.order, sizeof seen.order);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

TEST(every_algorithm_counts_as_a_naive_search_does_watched_or_not) {
    for (astar_algorithm algorithm = 0; astar_algorithm_capabilities(algorithm) != NULL;
         algorithm++) {
        for (uint64_t seed = 0; algorithm != ASTAR_ALGORITHM_AUTO &&
                                astar_algorithm_capabilities(algorithm)->observable && seed < 300;
             seed++) {
            assert_like_naive(algorithm, seed);
        }
    }
}

static void ignore_event(void *context, const astar_event *event) {
    (void)context, (void)event;
}

TEST(the_tie_rule_in_force_follows_from_the_options) {
    static const struct {
        astar_algorithm algorithm;
        astar_ties asked;
        bool is_watched;
        astar_ties in_force;
    } cases[] = {{ASTAR_ALGORITHM_ASTAR, ASTAR_TIES_DEFAULT, false, ASTAR_TIES_FASTEST},
                 {ASTAR_ALGORITHM_ASTAR, ASTAR_TIES_DEFAULT, true, ASTAR_TIES_GOAL},
                 {ASTAR_ALGORITHM_JPS, ASTAR_TIES_FASTEST, true, ASTAR_TIES_FASTEST},
                 {ASTAR_ALGORITHM_THETA, ASTAR_TIES_DEFAULT, true, ASTAR_TIES_FASTEST},
                 {ASTAR_ALGORITHM_THETA, ASTAR_TIES_LAST, false, ASTAR_TIES_LAST},
                 {ASTAR_ALGORITHM_GREEDY, ASTAR_TIES_FASTEST, false, ASTAR_TIES_GOAL},
                 {ASTAR_ALGORITHM_BFS, ASTAR_TIES_LAST, false, ASTAR_TIES_DEFAULT}};
    astar_grid *const grid = grid_from("...\n...\n");
    astar_planner *planner = NULL;
    assert_ok(astar_planner_create(grid, &planner));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        astar_options options = options_for(cases[i].algorithm, 1);
        astar_result result = ASTAR_RESULT_INIT;
        options.ties = cases[i].asked;
        options.observer = cases[i].is_watched ? ignore_event : NULL;
        assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){2, 1}, &options, &result));
        assert_int_equal(astar_options_ties(NULL, &options), cases[i].in_force);
        assert_int_equal(result.ties, cases[i].in_force);
        assert_int_equal(result.algorithm, cases[i].algorithm);
        assert_int_equal(result.peak_open == 0, cases[i].in_force == ASTAR_TIES_FASTEST);
    }
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_counts_as_a_naive_search_does_watched_or_not),
        cmocka_unit_test(the_tie_rule_in_force_follows_from_the_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
