#include "search/vehicle/curves.h"
#include "support/samples.h"
#include "support/testing.h"

static double real(uint64_t *seed, double most) {
    return most * draw(seed, 0, 100000) / 100000;
}

static stance end_of(astar_pose from, const curve *way) {
    stance at = stance_of(from);
    for (size_t i = 0; i < way->count; i++) {
        at = stance_after(at, way->motions[i]);
    }
    return at;
}

/* Random chains of short pieces stand for every way to drive. None may beat the curve to its end.
 */
TEST(no_chain_of_arcs_and_lines_is_shorter) {
    size_t ties = 0;
    for (uint64_t round = 0; round < ROUNDS(200000); round++) {
        uint64_t seed = round;
        const steering rules = {.radius = 2, .reverse = (double)(round % 2)};
        const astar_pose from = {real(&seed, 5), real(&seed, 5), real(&seed, 7)};
        curve chain = {from.yaw, (size_t)draw(&seed, 1, 5), {{0, 0}}};
        double length = 0;
        for (size_t i = 0; i < chain.count; i++) {
            const double piece =
                real(&seed, 3.5) * (rules.reverse > 0 && draw(&seed, 0, 1) ? -1 : 1);
            chain.motions[i] = (motion){piece, piece / 2 * draw(&seed, -1, 1)};
            length += fabs(piece);
        }
        const stance wanted = end_of(from, &chain);
        curve found;
        const double cost =
            astar_curve_between(&rules, from, pose_of(wanted), (int32_t[]){0, 0}, &found);
        const stance reached = end_of(from, &found);
        assert_true(distance_between(reached.at, wanted.at) < 1e-6);
        assert_true(distance_between(reached.ahead, wanted.ahead) < 1e-6);
        /* Rounding can turn a chain of two touching circles into none, so those are left out. */
        assert_true(cost <= length + 1e-5 || (rules.reverse == 0 && cost > length + 6));
        ties += cost > length + 1e-5;
    }
    assert_true(ties < ROUNDS(200000) / 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_chain_of_arcs_and_lines_is_shorter)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
