/* Fields under random combinations of every kind of move, against a naive planner. */
#include "moves/random_world.h"
#include "search/field/field.h"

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
            const naive_move *const first =
                toward ? find_move(w, cell, next) : find_move(w, next, cell);
            bool is_named = false;
            for (const naive_move *move = first; move < w->list + w->move_count; move++) {
                const int32_t back = move->way / 8 * 8 + (move->way + 4) % 8;
                if (move->from == first->from && move->to == first->to &&
                    codes[i] == 1 + (toward || move->way == FAR ? move->way : back)) {
                    assert_close(costs[number_of(w, next)] + move->cost, costs[i]);
                    is_named = true;
                }
            }
            assert_true(is_named);
        }
    }
}

static void edit(world *w, uint64_t *seed, bool may_link) {
    const int32_t kind = may_link ? draw(seed, 0, 2) : 0;
    if (kind == 0) {
        const astar_rectangle area = random_area(seed, w->grid, 2);
        assert_ok(astar_grid_fill(w->grid, area, random_cost(seed, TERRAIN_WEIGHTED)));
        /* A derived grid keeps a cell without a height closed, and the source must agree. */
        for (int32_t i = 0; i < w->width * w->height; i++) {
            if (isnan(w->heights[i])) {
                assert_ok(astar_grid_set_cost(w->grid, (astar_point){i % w->width, i / w->width},
                                              ASTAR_WALL));
            }
        }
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
        world *const w = make_world(&seed, 36, round % 2 == 0);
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
        cmocka_unit_test(fields_equal_the_naive_ones_by_every_method_and_after_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
