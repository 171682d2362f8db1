/* True step lengths, heights and tables of slopes, as a caller of the library gets them. */
#include "astar/formats.h"
#include "support/samples.h"

#define OBLONG "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 900\ndx 30\ndy 40\n"

static astar_map *map_of(const char *text) {
    text_source source = {text, strlen(text), 4096};
    astar_map *map = NULL;
    assert_ok(astar_formats_read(source_of(&source), NULL, NULL, &map, NULL));
    return map;
}

TEST(oblong_cells_get_their_lengths_only_when_asked) {
    astar_map *const map = map_of(OBLONG "2 2 2\n2 2 2\n");
    assert_null(astar_grid_moves(map->grid)->lengths);
    assert_ok(astar_map_set_moves(map, NULL, NULL, NULL));
    const astar_step_lengths row = astar_grid_moves(map->grid)->lengths[0];
    assert_near(row.across, 30);
    assert_near(row.down, 40);
    assert_near(row.diagonal, 50);
    assert_near(row.wide_knight, sqrt(5200));
    assert_near(row.tall_knight, sqrt(7300));
    astar_map_destroy(map);
}

TEST(a_globe_wraps_and_takes_longitudes_a_turn_off) {
    astar_map *const map =
        map_of("ncols 4\nnrows 1\nxllcorner 0\nyllcorner -45\ncellsize 90\n2 2 2 2\n");
    astar_map_place(map, ASTAR_UNITS_MAP, map->transform, true);
    assert_int_equal(astar_map_set_moves(map, NULL, NULL, NULL), ASTAR_ERROR_UNSUPPORTED);
    astar_point cell;
    assert_true(astar_map_cell(map, (astar_position){-10, 0}, &cell));
    assert_point(cell, 3, 0);
    if (astar_map_set_crs(map, "EPSG:4326", NULL) == ASTAR_OK) { /* It needs GDAL. */
        assert_ok(astar_map_set_moves(map, NULL, NULL, NULL));
        assert_int_equal(astar_grid_moves(map->grid)->wrap, ASTAR_WRAP_X);
        assert_close(astar_grid_moves(map->grid)->lengths[0].across, 6378137 * acos(0));
    }
    astar_map_destroy(map);
}

TEST(heights_keep_every_digit_and_any_sign) {
    static const char *const texts[] = {
        OBLONG "NODATA_value -9999\n1234.5678901 0 -3\n-9999 1 1\n", "1234.5678901,0,-3\nnan,1,1\n",
        ("ncols 4\nnrows 2\nxllcorner 470\nyllcorner 900\ndx 30\ndy 40\n"
         "7 1234.5678901 0 -3\n7 nan 1 1\n")};
    astar_map *const map = map_of(OBLONG "2 2 2\n2 2 2\n");
    double heights[6];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_source source = {texts[i], strlen(texts[i]), 5};
        assert_ok(astar_elevation_read(source_of(&source), NULL, map, NULL, heights, NULL));
        assert_close(heights[0], 1234.5678901);
        assert_true(heights[1] == 0 && heights[2] == -3 && isnan(heights[3]));
    }
    text_source small = {"1,2\n", 4, 5};
    assert_int_equal(astar_elevation_read(source_of(&small), NULL, map, NULL, heights, NULL),
                     ASTAR_ERROR_FORMAT);
    astar_map_destroy(map);
}

TEST(a_table_of_slopes_reads_the_same_however_it_was_typed) {
    static const char *const texts[] = {
        "-10,1.5\n20,3", "id,angle,factor,remark\n1,-10,1.5,a gentle way down\n2,20,3\n",
        "\357\273\277angle;factor\r\n-10;1,5\r\n;\r\n20;3\r\n",
        "My small rover\n\n# down\n-10 1.5\n20\t3 # up\n",
        "\"Cost\",\"Slope (degrees)\"\n1.5,-10\n3,+20\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_source source = {texts[i], strlen(texts[i]), 3};
        astar_slope_cost *rows = NULL;
        size_t count = 0;
        assert_ok(astar_slope_costs_read(source_of(&source), NULL, &rows, &count, NULL));
        assert_int_equal(count, 2);
        assert_true(rows[0].degrees == -10 && rows[0].factor == 1.5);
        assert_true(rows[1].degrees == 20 && rows[1].factor == 3);
        free(rows);
    }
}

TEST(a_bad_table_is_an_error_with_its_line) {
    static const struct {
        const char *text;
        uint64_t line;
    } cases[] = {{"0,1\n10,2\n5,3\n", 3},
                 {"0,1\n0,2\n", 2},
                 {"\n0,1\n", 2},
                 {"", 1},
                 {"0,1\n9,0\n", 2},
                 {"0,-1\n9,1\n", 1},
                 {"0,1\n91,1\n", 2},
                 {"0,1\n9,x\n", 2},
                 {"0,1\n9,2\n#N/A,3\n", 3},
                 {"#N/A,3\n0,1\n9,2\n", 1},
                 {"0,1,1\n", 1},
                 {"\342\210\2229,1\n0,1\n9,2\n", 1},
                 {"slope %,factor\n0,1\n9,2\n", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text_source source = {cases[i].text, strlen(cases[i].text), 3};
        astar_slope_cost *rows = NULL;
        size_t count = 0;
        astar_error error;
        assert_int_equal(astar_slope_costs_read(source_of(&source), NULL, &rows, &count, &error),
                         ASTAR_ERROR_FORMAT);
        assert_int_equal(error.line, cases[i].line);
        assert_null(rows);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(oblong_cells_get_their_lengths_only_when_asked),
        cmocka_unit_test(a_globe_wraps_and_takes_longitudes_a_turn_off),
        cmocka_unit_test(heights_keep_every_digit_and_any_sign),
        cmocka_unit_test(a_table_of_slopes_reads_the_same_however_it_was_typed),
        cmocka_unit_test(a_bad_table_is_an_error_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
