/* Under a tie rule, A* expands the cells in the order of the manual's textbook search. */
#include "support/reference.h"

enum {
    SIDE = 13,
    CELLS = SIDE * SIDE
};

typedef struct order {
    int32_t cells[CELLS];
    size_t count;
} order;

typedef struct textbook {
    double g[CELLS];
    double h[CELLS];
    int32_t opened[CELLS]; /* its turn, from 1, while it is open; -1 once it is closed */
} textbook;

static void note_expansion(void *context, const astar_event *event) {
    order *const seen = context;
    if (event->kind == ASTAR_EVENT_EXPANDED) {
        seen->cells[seen->count++] = event->cell.y * SIDE + event->cell.x;
    }
}

static bool is_before(const textbook *book, astar_ties rule, int32_t a, int32_t b) {
    const double ahead = book->g[a] + book->h[a] - book->g[b] - book->h[b];
    if (fabs(ahead) > 1e-9) {
        return ahead < 0;
    }
    if (rule == ASTAR_TIES_GOAL && fabs(book->h[a] - book->h[b]) > 1e-9) {
        return book->h[a] < book->h[b];
    }
    return (book->opened[a] < book->opened[b]) != (rule == ASTAR_TIES_LAST);
}

static textbook open_book(const astar_grid *grid, const astar_options *rules, astar_point goal) {
    textbook book = {0};
    double cheapest = 0;
    double dearest = 0;
    astar_grid_cost_range(grid, &cheapest, &dearest);
    for (int32_t cell = 0; cell < CELLS; cell++) {
        const int32_t across = abs(cell % SIDE - goal.x);
        const int32_t down = abs(cell / SIDE - goal.y);
        const double diagonal = rules->neighbours == ASTAR_NEIGHBOURS_4 ? 1 : sqrt(2) - 1;
        const double distance = rules->heuristic == ASTAR_HEURISTIC_EUCLIDEAN
                                    ? hypot(across, down)
                                    : MAX(across, down) + diagonal * MIN(across, down);
        book.g[cell] = HUGE_VAL;
        book.h[cell] = rules->weight * cheapest * distance;
    }
    return book;
}

static order by_hand(const astar_grid *grid, const astar_options *rules, astar_point start,
                     astar_point goal) {
    static const astar_point ways[] = {{0, -1}, {0, 1},  {1, 0},   {-1, 0},
                                       {1, -1}, {-1, 1}, {-1, -1}, {1, 1}};
    textbook book = open_book(grid, rules, goal);
    order made = {0};
    int32_t turn = 1;
    book.g[start.y * SIDE + start.x] = 0;
    for (int32_t best = start.y * SIDE + start.x; best >= 0;) {
        const astar_point here = {best % SIDE, best / SIDE};
        made.cells[made.count++] = best;
        book.opened[best] = -1;
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            const astar_point next = {here.x + ways[i].x, here.y + ways[i].y};
            const int32_t cell = next.y * SIDE + next.x;
            const double g = book.g[best] + reference_step_cost(grid, rules, here, next);
            if (isfinite(g) && book.opened[cell] >= 0 && g < book.g[cell] - 1e-9) {
                book.g[cell] = g;
                book.opened[cell] = turn++;
            }
        }
        best = -1;
        for (int32_t cell = 0; cell < CELLS && (here.x != goal.x || here.y != goal.y); cell++) {
            best = book.opened[cell] > 0 && (best < 0 || is_before(&book, rules->ties, cell, best))
                       ? cell
                       : best;
        }
    }
    return made;
}

TEST(the_order_of_expansions_is_the_textbooks_watched_or_not) {
    for (uint64_t round = 0; round < 1200; round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, SIDE, SIDE, (terrain_kind)(round % 5));
        astar_options options =
            options_for(ASTAR_ALGORITHM_ASTAR, (int32_t)(round % MOVE_RULE_COUNT));
        options.ties = (astar_ties)(ASTAR_TIES_GOAL + round % 3);
        options.weight = round % 7 == 0 ? 1.5 : 1;
        options.heuristic = round % 11 == 0 ? ASTAR_HEURISTIC_EUCLIDEAN : ASTAR_HEURISTIC_DEFAULT;
        const astar_point start = random_free_point(&seed, grid);
        const astar_point goal = random_free_point(&seed, grid);
        const order wanted = by_hand(grid, &options, start, goal);
        order seen = {0};
        astar_planner *planner = NULL;
        astar_result result = ASTAR_RESULT_INIT;
        assert_ok(astar_planner_create(grid, &planner));
        assert_ok(astar_find(planner, start, goal, &options, &result));
        assert_int_equal(result.expanded, wanted.count);
        options.observer = note_expansion;
        options.observer_context = &seen;
        assert_ok(astar_find(planner, start, goal, &options, &result));
        assert_memory_equal(seen.cells, wanted.cells, sizeof seen.cells);
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

static void count_event(void *context, const astar_event *event) {
    *(uint64_t *)context += event->kind == ASTAR_EVENT_EXPANDED;
}

TEST(an_observer_changes_nothing_under_the_fastest_rule) {
    for (uint64_t round = 0; round < 900; round++) {
        uint64_t seed = round;
        astar_grid *const grid = random_grid(&seed, 45, 45, (terrain_kind)(round % TERRAIN_COUNT));
        astar_options options = options_for((astar_algorithm)draw(&seed, 0, ASTAR_ALGORITHM_JPS),
                                            (int32_t)(round % MOVE_RULE_COUNT));
        const astar_point start = random_free_point(&seed, grid);
        const astar_point goal = random_free_point(&seed, grid);
        astar_planner *planner = NULL;
        astar_result result = ASTAR_RESULT_INIT;
        assert_ok(astar_planner_create(grid, &planner));
        assert_ok(astar_find(planner, start, goal, &options, &result));
        const uint64_t unwatched = result.expanded;
        uint64_t heard = 0;
        options.ties = ASTAR_TIES_FASTEST;
        options.observer = count_event;
        options.observer_context = &heard;
        assert_ok(astar_find(planner, start, goal, &options, &result));
        assert_int_equal(heard, unwatched);
        astar_planner_destroy(planner);
        astar_grid_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_expansions_is_the_textbooks_watched_or_not),
        cmocka_unit_test(an_observer_changes_nothing_under_the_fastest_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
