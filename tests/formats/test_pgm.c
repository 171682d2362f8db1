/* PNG and YAML files are tested through the command line, in cli/test_robot.py. */
#include "astar/formats.h"
#include "support/samples.h"

#define BYTES(literal)                                                                             \
    (text_source) {                                                                                \
        literal, sizeof(literal) - 1, 3                                                            \
    }

static void assert_reads(text_source text, const char *costs) {
    astar_map *map = NULL;
    assert_ok(astar_formats_read(source_of(&text), NULL, NULL, &map, NULL));
    assert_string_equal(costs_of(map->grid), costs);
    astar_map_destroy(map);
}

static astar_status refusal(text_source text) {
    astar_map *map = NULL;
    const astar_status status = astar_formats_read(source_of(&text), NULL, NULL, &map, NULL);
    assert_null(map);
    return status;
}

TEST(dark_is_a_wall_at_half_brightness) {
    assert_reads(BYTES("P2 2 2 255 0 127 128 255"), "00/11");
    assert_reads(BYTES("P2\r\n# a comment\r\n2 # another\r\n1\r\n1\r\n1 0\r\n"), "10");
    assert_reads(BYTES("P5\n3 1\n255\n\n\xFF "), "010");
    assert_reads(BYTES("P5 2 1 65535\n\x00\xFF\xFF\x00"), "01");
}

TEST(damage_and_excess_are_refused) {
    assert_int_equal(refusal(BYTES("P5 2 2 255\n123")), ASTAR_ERROR_FORMAT);
    assert_int_equal(refusal(BYTES("P2 2 1 255 1")), ASTAR_ERROR_FORMAT);
    assert_int_equal(refusal(BYTES("P2 1 1 9 10")), ASTAR_ERROR_FORMAT);
    assert_int_equal(refusal(BYTES("P2 1 1 0 0")), ASTAR_ERROR_FORMAT);
    assert_int_equal(refusal(BYTES("P2 0 1 255")), ASTAR_ERROR_FORMAT);
    assert_int_equal(refusal(BYTES("P5 20000 20000 255\n")), ASTAR_ERROR_TOO_LARGE);
    assert_int_equal(refusal(BYTES("P5 99999999999999 1 255\n")), ASTAR_ERROR_TOO_LARGE);
}

TEST(windows_line_endings_in_a_binary_file_are_seen_however_it_arrives) {
    for (size_t piece = 1; piece < 16; piece++) {
        text_source text = BYTES("P5 2 1\r\n255\r\n\xFF\n");
        text.piece = piece;
        assert_int_equal(refusal(text), ASTAR_ERROR_FORMAT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dark_is_a_wall_at_half_brightness),
        cmocka_unit_test(damage_and_excess_are_refused),
        cmocka_unit_test(windows_line_endings_in_a_binary_file_are_seen_however_it_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
