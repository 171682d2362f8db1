#include "support/samples.h"

typedef struct reading {
    text_source text;
    astar_query_reader *reader;
    const astar_query *query;
    astar_error error;
} reading;

static astar_status read_first(reading *job, const char *text, size_t piece) {
    *job = (reading){.text = {text, strlen(text), piece}};
    assert_ok(astar_query_reader_create(source_of(&job->text), NULL, &job->reader));
    return astar_query_read(job->reader, &job->query, &job->error);
}

TEST(one_query_reads_the_same_however_it_was_typed) {
    static const char *const texts[] = {
        "1 2 3 4\n",
        "1,2 3,4",
        "1, 2  3, 4\r\n",
        "1,2,3,4,\n",
        "1;2;3;4\n",
        "\xEF\xBB\xBF\n# note\n1\t2\t3\t4 # more\n\n",
        "(1, 2) (3, 4)\n",
        "\"1\",\"2\",\"3\",\"4\"\n",
        "1.0e+00 2.0 3 4\n",
        "x1,y1,x2,y2\n1,2,3,4\n",
        "My queries\n\n1 2 3 4\n",
        "to_x,to_y,id,from_x,from_y\n3,4,0,1,2\n",
        "version 1\n0\ta.map\t9\t9\t1\t2\t3\t4\t2.83\n",
        "Version 1.0\r\n0 a b.map 9 9 1 2 3 4 2.83\r\n\r\n",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        reading job;
        if (read_first(&job, texts[i / 2], i % 2 == 0 ? 1 : 4096) != ASTAR_OK ||
            job.query == NULL) {
            fail_msg("%s\nwas refused: %s", texts[i / 2], job.error.message);
            return;
        }
        assert_true(job.query->from.x == 1 && job.query->from.y == 2 && job.query->to.x == 3 &&
                    job.query->to.y == 4);
        assert_ok(astar_query_read(job.reader, &job.query, NULL));
        assert_null(job.query);
        astar_query_reader_destroy(job.reader);
    }
}

TEST(a_length_is_as_exact_as_its_decimals) {
    reading job;
    assert_ok(read_first(
        &job,
        "version 1\n0\tmy maps/a.map\t9\t8\t1\t2\t3\t4\t5\n0\tb\t9\t8\t1\t2\t3\t4\t1000.1234\n",
        4096));
    assert_string_equal(job.query->map, "my maps/a.map");
    assert_true(job.query->map_width == 9 && job.query->map_height == 8 && job.query->line == 2);
    assert_near(job.query->tolerance, 0.005 + 5e-7);
    assert_ok(astar_query_read(job.reader, &job.query, NULL));
    assert_near(job.query->expected, 1000.1234);
    assert_near(job.query->tolerance, 0.00005 + 0.0001);
    astar_query_reader_destroy(job.reader);
}

TEST(a_buffered_read_never_calls_the_source) {
    reading job;
    assert_ok(read_first(&job, "1 1 1 1\n2 2 2 2\n3 3 3 3\n", 20));
    assert_ok(astar_query_read_buffered(job.reader, &job.query, NULL));
    assert_near(job.query->to.y, 2);
    assert_ok(astar_query_read_buffered(job.reader, &job.query, NULL));
    assert_null(job.query);
    assert_int_equal(job.text.left, 4);
    assert_ok(astar_query_read(job.reader, &job.query, NULL));
    assert_near(job.query->from.x, 3);
    astar_query_reader_destroy(job.reader);
}

TEST(a_bad_line_is_an_error_with_its_number) {
    static const char *const texts[] = {"\n1 2 3\n",
                                        "\n1 2 3 4 5\n",
                                        "\n1,,2,3,4\n",
                                        "\n1 2 3 nan\n",
                                        "\n1 2 x 4\n",
                                        "\nversion 2\n",
                                        "\n#DIV/0!,2,3,4\n",
                                        "\nnan nan nan nan\n",
                                        "\ntype octile\n",
                                        "version 1\n0 a.map 9 9 1 2 3 4\n",
                                        "version 1\n0 a.map 9 9 1.5 2 3 4 1\n",
                                        "version 1\n0 a.map 9 99999 1 2 3 4 1\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        reading job;
        if (read_first(&job, texts[i], 4096) == ASTAR_OK || job.error.line != 2) {
            fail_msg("%s\ngave line %d: %s", texts[i], (int)job.error.line, job.error.message);
        }
        astar_query_reader_destroy(job.reader);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_query_reads_the_same_however_it_was_typed),
        cmocka_unit_test(a_length_is_as_exact_as_its_decimals),
        cmocka_unit_test(a_buffered_read_never_calls_the_source),
        cmocka_unit_test(a_bad_line_is_an_error_with_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
