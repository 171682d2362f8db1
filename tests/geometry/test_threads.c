/* Meant for ThreadSanitizer. */
#include "support/samples.h"

#include <pthread.h>

typedef struct worker {
    const astar_grid *grid;
    const astar_field *field;
    int32_t wrong;
} worker;

static void *search(void *context) {
    worker *const self = context;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    self->wrong = astar_planner_create(self->grid, &planner) != ASTAR_OK;
    for (int32_t turn = 0; turn < 200 && self->wrong == 0; turn++) {
        const astar_point goal = {19, 19 - turn % 3};
        astar_options options =
            options_for(turn % 2 == 0 ? ASTAR_ALGORITHM_JPS : ASTAR_ALGORITHM_ASTAR, 1);
        self->wrong +=
            astar_find(planner, (astar_point){0, 0}, goal, &options, &result) != ASTAR_OK ||
            fabs(result.cost - astar_field_cost(self->field, goal)) > 1e-6 ||
            astar_planner_clearance(planner) < 0.4;
    }
    astar_planner_destroy(planner);
    return NULL;
}

TEST(workers_use_a_derived_grid_while_its_source_is_edited) {
    const astar_unit unit = {.radius = 0.4, .margin = 1, .square = 1};
    uint64_t seed = 1;
    astar_grid *source = NULL;
    astar_grid *derived = NULL;
    astar_field *field = NULL;
    assert_ok(astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &source));
    assert_ok(astar_grid_derive(source, &unit, &derived));
    assert_ok(astar_field_create(derived, &field));
    assert_ok(astar_field_fill(field, (astar_points){&(astar_point){0, 0}, 1}, NULL));
    worker workers[] = {{derived, field, 0}, {derived, field, 0}};
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, search, &workers[i]), 0);
    }
    for (int32_t turn = 0; turn < 20000; turn++) {
        assert_ok(astar_grid_fill(source, random_area(&seed, source, 3),
                                  random_cost(&seed, TERRAIN_REAL)));
    }
    for (size_t i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(workers[i].wrong, 0);
    }
    astar_field_destroy(field);
    astar_grid_destroy(derived);
    astar_grid_destroy(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_use_a_derived_grid_while_its_source_is_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
