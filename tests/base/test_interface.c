/* The parts of the public interface that hold no search: names, defaults and refusals. */
#include "support/samples.h"

/* Makes the call for each `i` from 0 until it gives NULL, and compares the names that it gave. */
#define assert_names(call, wanted)                                                                 \
    do {                                                                                           \
        char names[200] = "";                                                                      \
        for (uint32_t i = 0; (call) != NULL; i++) {                                                \
            append_word(names, sizeof names, (call));                                              \
        }                                                                                          \
        assert_string_equal(names, wanted);                                                        \
    } while (false)

static void append_word(char *text, size_t size, const char *word) {
    const size_t length = strlen(text);
    snprintf(text + length, size - length, "%s%s", length > 0 ? " " : "", word);
}

TEST(names_are_those_of_the_command_line) {
    assert_names(astar_heuristic_name(i),
                 "default manhattan octile euclidean chebyshev zero hexagonal");
    assert_names(astar_cut_corners_name(i), "never one always");
    assert_names(astar_step_cost_name(i), "enter mean");
    assert_names(astar_ties_name(i), "default fastest goal first last");
    assert_names(astar_outcome_name(i),
                 "searching found nearest no-path start-blocked goal-blocked limit");
    assert_string_equal(astar_version(), ASTAR_VERSION);
}

TEST(each_status_has_its_own_text) {
    for (int32_t status = ASTAR_OK; status <= ASTAR_ERROR_CANCELLED + 1; status++) {
        for (int32_t other = ASTAR_OK; other < status; other++) {
            assert_true(strcmp(astar_status_text((astar_status)status),
                               astar_status_text((astar_status)other)) != 0);
        }
    }
    assert_string_equal(astar_status_text(ASTAR_ERROR_MEMORY), "out of memory");
    assert_string_equal(astar_status_text(ASTAR_ERROR_CANCELLED + 1), "unknown status");
}

TEST(the_default_heuristic_suits_the_moves) {
    assert_int_equal(astar_options_heuristic(NULL), ASTAR_HEURISTIC_OCTILE);
    astar_options options = options_for(ASTAR_ALGORITHM_ASTAR, 0);
    assert_int_equal(astar_options_heuristic(&options), ASTAR_HEURISTIC_MANHATTAN);
    options.heuristic = ASTAR_HEURISTIC_CHEBYSHEV;
    assert_int_equal(astar_options_heuristic(&options), ASTAR_HEURISTIC_CHEBYSHEV);
    options = options_for(ASTAR_ALGORITHM_THETA, 1);
    assert_int_equal(astar_options_heuristic(&options), ASTAR_HEURISTIC_EUCLIDEAN);
}

static void assert_refused(const astar_grid *grid, astar_options options, astar_status status,
                           const char *word) {
    const char *reason = NULL;
    assert_int_equal(astar_options_check(grid, &options, &reason), status);
    assert_non_null(strstr(reason, word));
}

TEST(refused_options_come_with_their_reason) {
    astar_grid *const grid = grid_from("....\n.#..\n");
    astar_grid *inflated = NULL;
    assert_ok(inflate(grid, 0.4, 0, &inflated));
    astar_options options = ASTAR_OPTIONS_INIT;
    options.step_cost = ASTAR_STEP_MEAN + 1;
    assert_refused(grid, options, ASTAR_ERROR_ARGUMENT, "step cost");
    options = options_for(ASTAR_ALGORITHM_BFS, 1);
    options.fewest_turns = true;
    assert_refused(grid, options, ASTAR_ERROR_UNSUPPORTED, "fewest turns");
    options = options_for(ASTAR_ALGORITHM_ASTAR, 3);
    assert_refused(inflated, options, ASTAR_ERROR_UNSUPPORTED, "radius");
    assert_ok(astar_options_check(grid, &options, NULL));
    astar_grid_destroy(inflated);
    astar_grid_destroy(grid);
}

typedef struct arena {
    _Alignas(16) uint8_t bytes[1 << 16];
    size_t used;
} arena;

static void *allocate_from_arena(void *context, size_t bytes) {
    arena *const memory = context;
    if (bytes > sizeof memory->bytes - memory->used) {
        return NULL;
    }
    void *const start = memory->bytes + memory->used;
    memory->used += (bytes + 15) / 16 * 16;
    return start;
}

TEST(an_allocator_needs_no_release_function) {
    static arena memory;
    const astar_allocator allocator = {allocate_from_arena, NULL, &memory};
    const int32_t costs[] = {1, 0, 70000, -4};
    const astar_array array = {costs, ASTAR_TYPE_INT32, 2, 2, sizeof *costs, 2 * sizeof *costs};
    astar_grid *grid = NULL;
    assert_ok(astar_grid_from_array(&array, &allocator, &grid));
    assert_true(memory.used > 0);
    assert_near(astar_grid_real_cost(grid, (astar_point){0, 1}), 70000);
    assert_int_equal(astar_grid_count(grid, ASTAR_WALL), 2);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_those_of_the_command_line),
        cmocka_unit_test(each_status_has_its_own_text),
        cmocka_unit_test(the_default_heuristic_suits_the_moves),
        cmocka_unit_test(refused_options_come_with_their_reason),
        cmocka_unit_test(an_allocator_needs_no_release_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
