/* Maps are written to files, and read back. GeoTIFFs are held to GDAL's programs in tests/cli. */
#include "astar/formats.h"
#include "support/samples.h"

/* Writes a map in the format that `name` stands for. */
static astar_status save(const char *name, const astar_map *map, const astar_array *values) {
    astar_format format;
    assert_true(astar_format_of_name(name, &format));
    FILE *const file = fopen(name, "wb");
    assert_non_null(file);
    const astar_status status =
        (format >= ASTAR_FORMAT_NPY ? astar_formats_write : astar_map_write)(file, format, map,
                                                                             values, NULL);
    assert_int_equal(fclose(file), 0);
    return status;
}

TEST(each_format_reads_back_the_same) {
    static const char *const names[] = {"written.TXT", "written.csv", "written.asc", "written.npy"};
    astar_map *map = NULL;
    assert_ok(astar_map_create(grid_from(".#3\n9..\n"), &map));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_ok(save(names[i], map, NULL));
        astar_map *copy = NULL;
        assert_ok((i < 2 ? astar_map_load : astar_formats_load)(names[i], NULL, &copy, NULL));
        assert_string_equal(costs_of(copy->grid), "103/911");
        astar_map_destroy(copy);
        remove(names[i]);
    }
    assert_int_equal(save("written.map", map, NULL), ASTAR_ERROR_UNSUPPORTED);
    remove("written.map");
    astar_map_destroy(map);
}

TEST(values_are_written_in_place_of_the_costs) {
    static const double costs[] = {2.5, INFINITY};
    const astar_array values = {costs, ASTAR_TYPE_DOUBLE, 2, 1, sizeof(double), 0};
    astar_map *map = NULL;
    assert_ok(astar_map_create(grid_from("..\n"), &map));
    assert_ok(save("values.csv", map, &values));
    FILE *const file = fopen("values.csv", "rb");
    const astar_source source = astar_source_from_file(file);
    char text[32] = "";
    assert_int_equal(source.read(source.context, text, sizeof text - 1), 13);
    assert_string_equal(text, "2.500000,inf\n");
    fclose(file);
    remove("values.csv");
    astar_map_destroy(map);
}

TEST(unknown_names_are_refused) {
    astar_format format;
    astar_map *map = NULL;
    assert_false(astar_format_of_name("notes.doc", &format));
    assert_int_equal(astar_map_load("no such file", NULL, &map, NULL), ASTAR_ERROR_IO);
    assert_int_equal(astar_formats_load("no such file", NULL, &map, NULL), ASTAR_ERROR_IO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_reads_back_the_same),
        cmocka_unit_test(values_are_written_in_place_of_the_costs),
        cmocka_unit_test(unknown_names_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
