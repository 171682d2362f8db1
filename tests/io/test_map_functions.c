/* What can be done with a map once it is read: placing it, closing areas, and explaining failures.
 */
#include "support/samples.h"

static astar_map *map_of(const char *text) {
    text_source source = {text, strlen(text), 4096};
    astar_map *map = NULL;
    assert_ok(astar_map_read(source_of(&source), NULL, &map, NULL));
    return map;
}

TEST(units_have_names) {
    assert_null(astar_units_name(ASTAR_UNITS_NONE));
    assert_string_equal(astar_units_name(ASTAR_UNITS_METRES), "metres");
    assert_null(astar_units_name((astar_units)99));
}

TEST(an_array_is_a_mask_or_costs_by_its_numbers) {
    static const double numbers[] = {0, 1, 0, 3};
    astar_array array = {numbers, ASTAR_TYPE_DOUBLE, 3, 1, sizeof(double), 0};
    astar_map *map = NULL;
    assert_ok(astar_map_from_array(&array, NULL, &map, NULL));
    assert_string_equal(costs_of(map->grid), "101");
    astar_map_destroy(map);
    array.width = 4;
    assert_ok(astar_map_from_array(&array, NULL, &map, NULL));
    assert_string_equal(costs_of(map->grid), "0103");
    astar_map_destroy(map);
}

TEST(default_ends_are_marks_or_the_outermost_free_cells) {
    astar_map *const map = map_of("#..\n.G#\n");
    assert_point(astar_map_default_end(map, map->grid, false), 1, 0);
    assert_point(astar_map_default_end(map, map->grid, true), 1, 1);
    astar_map_destroy(map);
}

TEST(a_scenarios_map_is_looked_for_in_order) {
    static const char *const folders[] = {"maps"};
    static const char *const wanted[] = {"x/a.map", "s/a.map", "maps/a.map", "maps/x/a.map",
                                         "s/x/a.map"};
    char path[64];
    size_t attempt = 0;
    for (; attempt < COUNT_OF(wanted); attempt++) {
        assert_true(
            astar_scenario_map_path("s/a.scen", "x/a.map", folders, 1, attempt, path, sizeof path));
        assert_string_equal(path, wanted[attempt]);
    }
    assert_false(
        astar_scenario_map_path("s/a.scen", "x/a.map", folders, 1, attempt, path, sizeof path));
}

TEST(a_result_is_checked_against_what_its_options_promise) {
    const astar_query query = {.to = {10, 0}, .expected = 12, .tolerance = 0.005};
    astar_options options = ASTAR_OPTIONS_INIT;
    astar_result result = {.outcome = ASTAR_FOUND, .optimal = true, .cost = 12.004};
    assert_null(astar_query_check(&query, &options, &result));
    result.cost = 20;
    assert_string_equal(astar_query_check(&query, &options, &result), "exactly");
    result.optimal = false;
    options.weight = 2;
    assert_null(astar_query_check(&query, &options, &result));
    options.weight = 1.5;
    assert_non_null(astar_query_check(&query, &options, &result));
    result.outcome = ASTAR_NO_PATH;
    assert_string_equal(astar_query_check(&query, &options, &result), "a path of length");
}

TEST(a_point_is_both_ends_of_a_query) {
    static const char list[] = "name,y,x\nwell,2,7\n";
    text_source text = {list, strlen(list), 3};
    astar_query_reader *reader = NULL;
    const astar_query *query = NULL;
    assert_ok(astar_point_reader_create(source_of(&text), NULL, &reader));
    assert_ok(astar_query_read(reader, &query, NULL));
    assert_point(query->from, 7, 2);
    assert_point(query->to, 7, 2);
    astar_query_reader_destroy(reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_have_names),
        cmocka_unit_test(an_array_is_a_mask_or_costs_by_its_numbers),
        cmocka_unit_test(default_ends_are_marks_or_the_outermost_free_cells),
        cmocka_unit_test(a_scenarios_map_is_looked_for_in_order),
        cmocka_unit_test(a_result_is_checked_against_what_its_options_promise),
        cmocka_unit_test(a_point_is_both_ends_of_a_query),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
