/* A map with its rules: units, keep-out areas, edits, the check, and why a query fails. */
#include "support/geometry.h"
#include "world/world.h"

static astar_world *world_of(const astar_map *map, const astar_rules *rules) {
    astar_world *world = NULL;
    assert_ok(astar_world_create(map, rules, &world, NULL));
    return world;
}

static astar_result find(astar_world *world, astar_position start, astar_position goal,
                         const astar_options *options) {
    astar_result result = ASTAR_RESULT_INIT;
    assert_ok(astar_world_find(world, start, goal, options, &result));
    return result;
}

static void finish(astar_world *world, astar_map *map) {
    astar_world_destroy(world);
    astar_map_destroy(map);
}

TEST(it_speaks_the_maps_units_both_ways) {
    astar_map *const map = map_with(grid_from(".....\n.....\n"));
    astar_map_place(map, ASTAR_UNITS_METRES,
                    astar_transform_from_origin((astar_pose){10, 20, 0}, 0.5, 2), false);
    astar_world *const world = world_of(map, NULL);
    astar_options options = ASTAR_OPTIONS_INIT;
    const astar_position ends[] = {{10.1, 20.1}, {12.4, 20.1}};
    astar_result result = find(world, ends[0], ends[1], &options);
    assert_near(result.cost, 2);
    assert_near(result.positions[4].x, 12.25);
    options.exact_ends = options.smooth = true;
    result = find(world, ends[0], ends[1], &options);
    assert_near(result.length, 2.3);
    assert_true(result.positions[1].x == 12.4 && result.positions[1].y == 20.1);
    options.max_cost = 1.9;
    assert_int_equal(find(world, ends[0], ends[1], &options).outcome, ASTAR_LIMIT);
    options.max_cost = 0;
    assert_int_equal(find(world, ends[0], ends[0], &options).path_count > 0, true);
    assert_int_equal(astar_world_find(world, ends[0], (astar_position){0, 0}, NULL, &result),
                     ASTAR_ERROR_OFF_MAP);
    finish(world, map);
}

TEST(a_units_costs_do_not_open_a_keep_out_area_and_edits_do_not_either) {
    astar_map *const map = map_with(grid_from("..#..\n"));
    astar_rules rules = ASTAR_RULES_INIT;
    rules.unit.changes = &(astar_cost_change){ASTAR_WALL, 1};
    rules.unit.change_count = 1;
    astar_world *const world = world_of(map, &rules);
    const astar_position ends[] = {{0, 0}, {4, 0}};
    assert_near(find(world, ends[0], ends[1], NULL).cost, 4);
    assert_ok(astar_world_keep_out(world, (astar_position){3, 0}, (astar_position){3, 0}));
    assert_int_equal(find(world, ends[0], ends[1], NULL).outcome, ASTAR_NO_PATH);
    assert_ok(astar_grid_fill(map->grid, (astar_rectangle){1, 0, 3, 1}, 5));
    assert_int_equal(find(world, ends[0], ends[1], NULL).outcome, ASTAR_NO_PATH);
    assert_string_equal(costs_of(world->grid), "15501");
    finish(world, map);
}

TEST(keep_out_areas_close_cells_and_get_the_blame) {
    astar_map *const map = map_with(grid_from("....#\n.....\n"));
    astar_world *const world = world_of(map, NULL);
    assert_ok(astar_world_keep_out(world, (astar_position){2, 5}, (astar_position){1.6, -3}));
    assert_string_equal(costs_of(world->floor), "11010/11011");
    assert_string_equal(costs_of(map->grid), "11110/11111");
    astar_point usable;
    assert_int_equal(astar_world_why_blocked(world, (astar_point){2, 0}, &usable),
                     ASTAR_CAUSE_KEEP_OUT);
    assert_int_equal(abs(usable.x - 2) + usable.y, 1);
    assert_int_equal(astar_world_why_blocked(world, (astar_point){4, 0}, &usable),
                     ASTAR_CAUSE_WALLS);
    assert_int_equal(astar_world_why_no_path(world, (astar_point){0, 0}, (astar_point){4, 1}, NULL),
                     ASTAR_CAUSE_KEEP_OUT);
    finish(world, map);
}

TEST(a_mask_needs_the_maps_size_or_a_place) {
    astar_map *const map = map_with(grid_from("....\n....\n"));
    astar_map *const mask = map_with(grid_from("#.\n"));
    astar_map_place(map, ASTAR_UNITS_MAP, (astar_transform){{0, 2}, {1, 0}, {0, -1}}, false);
    astar_world *const world = world_of(map, NULL);
    assert_int_equal(astar_world_keep_out_mask(world, mask), ASTAR_ERROR_ARGUMENT);
    astar_map_place(mask, ASTAR_UNITS_MAP, (astar_transform){{1, 3}, {2, 0}, {0, -2}}, false);
    assert_ok(astar_world_keep_out_mask(world, mask));
    assert_string_equal(costs_of(world->floor), "1001/1111");
    astar_map_destroy(mask);
    finish(world, map);
}

TEST(a_diagonal_gap_is_blamed_on_the_move_rule) {
    astar_map *const map = map_with(grid_from(".#\n#.\n"));
    astar_world *const world = world_of(map, NULL);
    assert_int_equal(astar_world_why_no_path(world, (astar_point){0, 0}, (astar_point){1, 1}, NULL),
                     ASTAR_CAUSE_MOVE_RULE);
    finish(world, map);
}

TEST(the_check_names_the_options_concerned) {
    astar_map *const map = map_with(grid_from("...\n...\n"));
    astar_world *const world = world_of(map, &(astar_rules){.unit = {.radius = 0.3, .square = 1}});
    astar_options options = options_for(ASTAR_ALGORITHM_BFS, 3);
    astar_remarks remarks;
    assert_int_equal(astar_world_check(world, &options, &remarks), ASTAR_ERROR_UNSUPPORTED);
    assert_int_equal(remarks.items[0].code, ASTAR_REMARK_CONFLICT);
    assert_string_equal(remarks.items[0].option, "cut-corners");
    assert_string_equal(remarks.items[0].other, "radius");
    options.cut_corners = ASTAR_CUT_NEVER;
    assert_ok(astar_world_check(world, &options, &remarks));
    assert_int_equal(remarks.items[0].code, ASTAR_REMARK_IDLE);
    assert_string_equal(remarks.items[0].option, "weight");
    finish(world, map);
}

TEST(cropping_keeps_hexagons_and_links) {
    astar_map *const map = map_with(grid_from("....\n....\n....\n"));
    astar_moves moves = ASTAR_MOVES_INIT;
    moves.hex = ASTAR_HEX_ODD_R;
    assert_ok(astar_grid_set_moves(map->grid, &moves, NULL));
    assert_ok(astar_grid_set_link(map->grid, (astar_link){{1, 1}, {3, 2}, 2}));
    assert_ok(astar_grid_set_link(map->grid, (astar_link){{0, 0}, {3, 2}, 2}));
    assert_ok(astar_map_crop(map, (astar_position){1, 1}, (astar_position){3, 2}, NULL));
    size_t count = 0;
    assert_point(astar_grid_links(map->grid, &count)->to, 2, 1);
    assert_int_equal(count, 1);
    assert_int_equal(astar_grid_moves(map->grid)->hex, ASTAR_HEX_EVEN_R);
    astar_map_destroy(map);
}

/* The avoided cells are walls of a second grid, against which every segment is measured. */
TEST(the_whole_body_keeps_out_of_avoided_cells) {
    size_t paths = 0;
    for (uint64_t round = 0; round < ROUNDS(300); round++) {
        uint64_t seed = round;
        astar_map *const map = map_with(random_grid(&seed, 24, 20, TERRAIN_PLAIN));
        const double radius = draw(&seed, 2, 30) / 20.0;
        astar_world *const world =
            world_of(map, &(astar_rules){.unit = {.radius = radius, .square = 1}});
        const astar_array costs = astar_grid_costs(map->grid);
        astar_grid *walls = NULL;
        assert_ok(astar_grid_from_array(&costs, NULL, &walls));
        const astar_point ends[] = {random_free_point(&seed, world->grid),
                                    random_free_point(&seed, world->grid)};
        astar_point avoided[6];
        astar_options options = ASTAR_OPTIONS_INIT;
        options.avoid.points = avoided;
        for (size_t i = 0; i < COUNT_OF(avoided); i++) {
            const astar_point cell = avoided[options.avoid.count] = random_point(&seed, walls);
            if (memcmp(&cell, &ends[0], sizeof cell) != 0 &&
                memcmp(&cell, &ends[1], sizeof cell) != 0) {
                assert_ok(astar_grid_set_cost(walls, cell, ASTAR_WALL));
                options.avoid.count++;
            }
        }
        options.smooth = round % 2 == 0;
        const astar_result result = find(world, (astar_position){ends[0].x, ends[0].y},
                                         (astar_position){ends[1].x, ends[1].y}, &options);
        for (size_t i = 1; i < result.path_count; i++) {
            assert_true(distance_to_walls(walls, result.path[i - 1], result.path[i]) >=
                        radius - 1e-9);
        }
        paths += result.path_count > 1;
        astar_grid_destroy(walls);
        finish(world, map);
    }
    assert_true(paths > ROUNDS(80));
}

static size_t next_numbers(const void *context, uint32_t node, astar_edge *edges) {
    edges[0] = (astar_edge){.to = (node + 1) % 100, .cost = 1};
    edges[1] = (astar_edge){.to = node * 2 % 100, .cost = *(const double *)context};
    return 2;
}

TEST(the_textbook_search_runs_on_a_callers_graph) {
    double doubling = 1.5;
    const astar_graph graph = {100, 2, next_numbers, &doubling, NULL};
    astar_graph_path found;
    assert_ok(astar_graph_find(&graph, ASTAR_ALGORITHM_DIJKSTRA, 1, 17, &found));
    assert_near(found.cost, 1 + 3 * 1.5 + 1);
    assert_true(found.count == 6 && found.nodes[4] == 16);
    free(found.nodes);
    doubling = -1;
    assert_int_equal(astar_graph_find(&graph, ASTAR_ALGORITHM_ASTAR, 1, 17, &found),
                     ASTAR_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_speaks_the_maps_units_both_ways),
        cmocka_unit_test(a_units_costs_do_not_open_a_keep_out_area_and_edits_do_not_either),
        cmocka_unit_test(keep_out_areas_close_cells_and_get_the_blame),
        cmocka_unit_test(a_mask_needs_the_maps_size_or_a_place),
        cmocka_unit_test(a_diagonal_gap_is_blamed_on_the_move_rule),
        cmocka_unit_test(the_check_names_the_options_concerned),
        cmocka_unit_test(cropping_keeps_hexagons_and_links),
        cmocka_unit_test(the_whole_body_keeps_out_of_avoided_cells),
        cmocka_unit_test(the_textbook_search_runs_on_a_callers_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
