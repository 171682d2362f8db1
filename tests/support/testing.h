/* cmocka, with the headers that it needs before it. */
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#ifdef WITHOUT_CMOCKA
#include "support/bare.h"
#else
#include <cmocka.h>
#endif

#include "astar/astar.h"
#include "base/compiler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* A cross build may run in an emulator, so it tries only a part of the random cases. */
#ifdef WITHOUT_CMOCKA
#define ROUNDS(count) ((count) / 5)
#else
#define ROUNDS(count) (count)
#endif

#define assert_ok(call) assert_int_equal((call), ASTAR_OK)
#define assert_near(got, wanted) check_near((got), (wanted), __FILE__, __LINE__)
#define assert_point(point, wanted_x, wanted_y)                                                    \
    assert_true((point).x == (wanted_x) && (point).y == (wanted_y))

#define assert_close(got, wanted) check_close((got), (wanted), __FILE__, __LINE__)

/* For costs of any magnitude. */
static inline void check_close(double got, double wanted, const char *file, int line) {
    if (got != wanted && !(isfinite(wanted) && fabs(got - wanted) <= 1e-9 * wanted)) {
        print_error("%.17g is not %.17g\n", got, wanted);
        _fail(file, line);
    }
}

static inline void check_near(double got, double wanted, const char *file, int line) {
    if (got != wanted && !(fabs(got - wanted) <= 1e-6)) {
        print_error("%.9f is not %.9f\n", got, wanted);
        _fail(file, line);
    }
}

#endif
