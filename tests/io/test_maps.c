#include "support/samples.h"

static int32_t note_count;

static void count_note(void *context, const char *message) {
    (void)context;
    note_count += message[0] != '\0';
}

static astar_status read_text(const char *text, size_t piece, astar_read_options options,
                              astar_map **map, astar_error *error) {
    text_source source = {text, strlen(text), piece};
    options.note = count_note;
    note_count = 0;
    return astar_map_read(source_of(&source), &options, map, error);
}

static const astar_read_options USUAL = ASTAR_READ_OPTIONS_INIT;

/* Whole, and a byte at a time as a slow pipe gives it. */
static void assert_reads_with(astar_read_options options, const char *text, const char *costs) {
    for (size_t piece = 1; piece <= 4096; piece *= 4096) {
        astar_map *map = NULL;
        astar_error error;
        if (read_text(text, piece, options, &map, &error) != ASTAR_OK) {
            fail_msg("%s\nwas refused: %s", text, error.message);
        }
        assert_string_equal(costs_of(map->grid), costs);
        astar_map_destroy(map);
    }
}

static void assert_refuses(const char *text, uint64_t line, uint64_t column, const char *words) {
    astar_map *map = NULL;
    astar_error error = {0};
    if (read_text(text, 4096, USUAL, &map, &error) == ASTAR_OK || error.line != line ||
        error.column != column || strstr(error.message, words) == NULL) {
        fail_msg("%s\ngave %d:%d: %s", text, (int)error.line, (int)error.column, error.message);
    }
    assert_null(map);
}

TEST(one_map_reads_the_same_however_it_was_saved) {
    static const char *const texts[] = {
        "..#\n#..\n",
        "..@\r\nx..",
        "\xEF\xBB\xBF\n\n..X  \n#*.\n\n\n",
        ". . #\n# . .\n",
        "..#\r#..\r",
        "  ..#\n  #..\n",
        "s.#\n#.g\n",
        "001\n100\n",
        "0,0,1\n1,0,0\n",
        "0;0;1;\r\n1;0;0;\r\n;;;\r\n",
        "0\t0\t1\n1\t0\t0",
        "0  0  1\n1  0  0\n",
        "0, 0, 1\n1, 0, 0\n",
        "\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"\n",
        "[[0, 0, 1], [1, 0, 0]]",
        "[[0 0 1]\n [1 0 0]]\n",
        "[[0. 0. 1.]\n [1. 0. 0.]]\n",
        "array([[0, 0, 1],\n       [1, 0, 0]], dtype=uint8)\n",
        "[\n [0, 0, 1],\n [1, 0, 0],\n]\n",
        "0.0e+00 0.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00\n",
        "costs\n1,1,0\n-1,1,1\n",
        "Costs,,\r\n1,1,0\r\n0,1,1\r\n",
        "type octile\nheight 2\nwidth 3\nmap\n.G@\nTS.\n",
        "TYPE octile\r\nWIDTH 3\r\nHEIGHT 2\r\nMAP\r\n.gw\r\nos.",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_reads_with(USUAL, texts[i], "110/011");
        assert_int_equal(note_count, 0);
    }
}

TEST(a_title_is_skipped_with_a_note) {
    static const char *const texts[] = {"First floor\n\n0,0,1\n1,0,0\n", "a,b,c\n0,0,1\n1,0,0\n",
                                        "My map\n..#\n#..\n", "# saved by numpy\n0 0 1\n1 0 0\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_reads_with(USUAL, texts[i], "110/011");
        assert_int_equal(note_count, 1);
    }
}

TEST(costs_come_from_digits_numbers_or_terrain) {
    astar_read_options options = USUAL;
    assert_reads_with(options, "23\n49\n", "23/49");
    assert_reads_with(options, "2 3\n. #\n", "23/10");
    options.cells = ASTAR_CELLS_COSTS;
    assert_reads_with(options, "2 3\n255 0\n", "23/+0");
    options = USUAL;
    options.terrain = "S=3, W=8,.=wall,~=2";
    assert_reads_with(options, "type octile\nheight 1\nwidth 4\nmap\n.Sw~\n", "0382");
    assert_reads_with(options, "~W#\n", "280");
}

TEST(marks_are_ends_only_in_ascii_maps) {
    astar_map *map = NULL;
    assert_ok(read_text(".G\nS.\n", 4096, USUAL, &map, NULL));
    assert_true(map->has_start && map->has_goal);
    assert_point(map->start, 0, 1);
    assert_point(map->goal, 1, 0);
    astar_map_destroy(map);
    assert_ok(read_text("type octile\nheight 1\nwidth 2\nmap\nSG\n", 4096, USUAL, &map, NULL));
    assert_false(map->has_start || map->has_goal);
    astar_map_destroy(map);
}

TEST(an_error_names_its_place_and_cause) {
    assert_refuses("", 0, 0, "no rows");
    assert_refuses("...\n..\n", 2, 3, "2 cells");
    assert_refuses("...\n.!.\n", 2, 2, "'!'");
    assert_refuses("...\n.\xFF.\n", 2, 2, "UTF-8");
    assert_refuses("S.S\n", 1, 3, "second");
    assert_refuses("0,0,0\n0,,0\n", 2, 3, "empty");
    assert_refuses("NaN,1\n0,0\n", 1, 1, "'NaN' is neither");
    assert_reads_with(USUAL, "costs\ninf inf\n1 1\n", "00/11");
    assert_refuses("#N/A,#N/A\n0,1\n", 1, 1, "'#N/A' is not a number");
    assert_refuses(",a,b\n0,0,1\n1,0,0\n", 1, 1, "index=False");
    assert_refuses("0,1\n0,5\n", 2, 3, "`cells=costs`");
    assert_refuses("costs\n1,1e39\n", 2, 3, "3.4e38");
    assert_refuses("[[0 0 ... 0 0]\n [0 0 ... 0 0]]\n", 1, 7, "...");
    assert_refuses("type octile-corner\nheight 1\nwidth 1\nmap\n.\n", 1, 6, "octile-corner");
    assert_refuses("type octile\nheight 2\nwidth 1\nmap\n.\n", 5, 0, "2");
    assert_refuses("type octile\nheight 1\nwidth 1\nmap\n.\n.\n", 6, 0, "more rows");
    assert_refuses("type octile\nheight 40000\nwidth 1\nmap\n", 3, 0, "32768");
    assert_refuses("version 1\n0\ta.map\t1\t1\t0\t0\t0\t0\t0\n", 1, 1, "batch");
}

static ptrdiff_t repeat_for_ever(void *pattern, void *buffer, size_t capacity) {
    const size_t length = strlen(pattern);
    size_t count = 0;
    for (; count + length <= capacity; count += length) {
        memcpy((char *)buffer + count, pattern, length);
    }
    return (ptrdiff_t)count;
}

TEST(endless_input_is_refused_at_the_limit) {
    char patterns[][8] = {".", ".\n", "0,", "1\n", "a b\n"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        astar_map *map = NULL;
        assert_int_not_equal(
            astar_map_read((astar_source){repeat_for_ever, patterns[i]}, NULL, &map, NULL),
            ASTAR_OK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_map_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_title_is_skipped_with_a_note),
        cmocka_unit_test(costs_come_from_digits_numbers_or_terrain),
        cmocka_unit_test(marks_are_ends_only_in_ascii_maps),
        cmocka_unit_test(an_error_names_its_place_and_cause),
        cmocka_unit_test(endless_input_is_refused_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
