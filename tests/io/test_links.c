#include "support/samples.h"

typedef struct kept_rows {
    astar_link_row last;
    size_t count;
} kept_rows;

static astar_status keep(void *context, const astar_link_row *row) {
    kept_rows *const rows = context;
    *rows = (kept_rows){*row, rows->count + 1};
    return ASTAR_OK;
}

static astar_status read_links(const char *text, kept_rows *rows, astar_error *error) {
    text_source source = {text, strlen(text), 3};
    *rows = (kept_rows){0};
    return astar_links_read(source_of(&source), NULL, keep, rows, error);
}

TEST(one_link_reads_the_same_however_it_was_typed) {
    static const char *const texts[] = {
        "1,2,3,4,5.5",
        "1 2 3 4 5.5\r\n",
        "1;2;3;4;5,5\n;;;;\n",
        "(1, 2) (3, 4) 5.5 # stairs\n",
        "The castle's stairs\n\nX1,Y1,X2,Y2,Cost\n1,2,3,4,5.5\n",
        "seconds,to_x,to_y,from_x,from_y\n5.5,3,4,1,2\n",
        "name\tcost\tx1\ty1\tx2\ty2\nlift, east\t5.5\t1\t2\t3\t4\n",
        "# x2 y2 x1 y1 cost\n3 4 1 2 5.5\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        kept_rows rows;
        assert_ok(read_links(texts[i], &rows, NULL));
        assert_int_equal(rows.count, 1);
        assert_point(rows.last.from, 1, 2);
        assert_point(rows.last.to, 3, 4);
        assert_near(rows.last.cost, 5.5);
    }
}

TEST(a_wall_has_the_cost_of_one) {
    kept_rows rows;
    assert_ok(read_links("\n0,0,1,0,Wall\n", &rows, NULL));
    assert_near(rows.last.cost, ASTAR_WALL);
    assert_int_equal(rows.last.line, 2);
}

TEST(a_bad_row_is_an_error_with_its_line) {
    static const char *const texts[] = {
        "\n1,2,3,4\n",     "\n1,2,3,4,5,6\n",        "\n1,2,,4,5\n",     "\n1,2,3,4,0\n",
        "\n1,2,3,4,-1\n",  "\n1,2,3,4,inf\n",        "\n#N/A,2,3,4,5\n", "\n1,2,3,4,stairs\n",
        "\nx1,y1,x2,y2\n", "1,2,3,4,5\nmore words\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        kept_rows rows;
        astar_error error;
        assert_int_equal(read_links(texts[i], &rows, &error), ASTAR_ERROR_FORMAT);
        assert_int_equal(error.line, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_link_reads_the_same_however_it_was_typed),
        cmocka_unit_test(a_wall_has_the_cost_of_one),
        cmocka_unit_test(a_bad_row_is_an_error_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
