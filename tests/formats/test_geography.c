/* The library's calls for files of geography. What needs GDAL is tested where the build has it;
 * elsewhere the refusal is. */
#include "astar/formats.h"
#include "support/samples.h"

#define HEADER "ncols 4\nnrows 3\nxllcorner 500000\nyllcorner 5200000\ncellsize 10\n"

static astar_map *read_with(const char *text, const astar_read_options *options) {
    text_source source = {text, strlen(text), 4096};
    astar_map *map = NULL;
    assert_ok(astar_formats_read(source_of(&source), NULL, options, &map, NULL));
    return map;
}

static astar_map *sample_map(void) {
    return read_with(HEADER "1 2 3 4\n5 6 7 8\n9 1 2 3\n", NULL);
}

/* NULL in a build without GDAL. */
static astar_map *map_in_utm(void) {
    astar_map *const map = sample_map();
    astar_error error;
    if (astar_map_set_crs(map, "EPSG:32633", &error) == ASTAR_OK) {
        return map;
    }
    assert_non_null(strstr(error.message, "needs libgdal-dev"));
    astar_map_destroy(map);
    return NULL;
}

TEST(a_border_goes_south_on_a_raster_and_north_on_a_ros_map) {
    astar_map *const map = sample_map();
    astar_point cell;
    assert_true(astar_map_cell(map, (astar_position){500010, 5200010}, &cell));
    assert_point(cell, 1, 2);
    assert_true(astar_map_cell(map, (astar_position){500000, 5200030}, &cell));
    assert_false(astar_map_cell(map, (astar_position){500000, 5200000}, &cell));
    astar_map_place(map, ASTAR_UNITS_METRES, map->transform, false);
    assert_true(astar_map_cell(map, (astar_position){500010, 5200010}, &cell));
    assert_point(cell, 1, 1);
    astar_map_destroy(map);
}

TEST(a_window_reads_what_cropping_keeps) {
    const astar_position window[] = {{500029, 5200000}, {500010, 5200011}};
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    options.window = window;
    astar_map *const maps[] = {read_with(HEADER "1 2 3 4\n5 6 7 8\n9 1 2 3\n", &options),
                               sample_map()};
    assert_ok(astar_map_crop(maps[1], window[0], window[1], NULL));
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        assert_string_equal(costs_of(maps[i]->grid), "67/12");
        assert_point(maps[i]->transform.corner, 500010, 5200020);
        assert_int_equal(
            astar_map_crop(maps[i], (astar_position){0, 0}, (astar_position){9, 9}, NULL),
            ASTAR_ERROR_OFF_MAP);
        astar_map_destroy(maps[i]);
    }
}

TEST(a_lowest_cost_raises_zeros_but_not_walls) {
    static const char *const texts[][2] = {
        {HEADER "NODATA_value null\n0 1 5 null\n-1 0 0 0\n0 0 0 0\n", "2250/0222/2222"},
        {"costs\n0,1,5,nan\n", "2250"},
        {"S#5.\n", "2052"}};
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    options.min_cost = 2;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        astar_map *const map = read_with(texts[i][0], &options);
        assert_string_equal(costs_of(map->grid), texts[i][1]);
        astar_map_destroy(map);
    }
}

TEST(a_grass_grid_keeps_its_values) {
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    options.cells = ASTAR_CELLS_VALUES;
    astar_map *const map = read_with("north: 46:30N\nsouth: 46N\neast: 0:30E\nwest: 1W\nrows: "
                                     "1\ncols: 3\nmultiplier: 2\n-1.5 * 0\n",
                                     &options);
    assert_string_equal(costs_of(map->grid), "101");
    assert_true(map->values[0] == -3 && isnan(map->values[1]) && map->values[2] == 0);
    assert_point(map->transform.corner, -1, 46.5);
    assert_true(map->full_turn == 360);
    astar_map_destroy(map);
}

static astar_status describe_part(void *text, const astar_feature *part) {
    char *const end = (char *)text + strlen(text);
    if (part->kind == ASTAR_FEATURE_LISTED) {
        snprintf(end, 40, "%s:%g,%g ", part->id, part->position.x, part->position.y);
    } else {
        snprintf(end, 40, "%d:%d,%d+%d ", (int)part->number, (int)part->cells.x, (int)part->cells.y,
                 (int)part->cells.width);
    }
    return ASTAR_OK;
}

static void assert_parts(const astar_map *map, const char *file, const char *wanted) {
    text_source source = {file, strlen(file), 4096};
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    options.id = "Name";
    char parts[1024] = "";
    assert_ok(
        astar_features_read(source_of(&source), NULL, map, &options, describe_part, parts, NULL));
    assert_string_equal(parts, wanted);
}

TEST(lists_and_rasters_on_the_maps_cells_need_no_gdal) {
    astar_map *const map = sample_map();
    assert_parts(NULL, "LAT,name,lon\n1,\"\"\"Old\"\" Inn, \"\"B\"\"\",2\n3,well,4\n",
                 "\"Old\" Inn, \"B\":2,1 well:4,3 ");
    assert_parts(map, HEADER "NODATA_value 9\n0 1 -2 9\n0 0 0 0\n0 0 0 7\n", "0:1,0+2 2:3,2+1 ");
    astar_map_destroy(map);
}

TEST(features_and_points_are_projected) {
    astar_map *const map = map_in_utm();
    if (map == NULL) {
        return;
    }
    assert_int_equal(map->epsg, 32633);
    assert_parts(
        map, "{\"type\":\"LineString\",\"coordinates\":[[15.00007,46.95375],[15.00033,46.95375]]}",
        "0:0,0+3 ");
    astar_projection *projection = NULL;
    assert_int_equal(astar_projection_create("nowhere", map, &projection, NULL),
                     ASTAR_ERROR_ARGUMENT);
    assert_ok(astar_projection_create("EPSG:4326", map, &projection, NULL));
    const astar_position origin = astar_project(projection, (astar_position){15, 0});
    assert_near(origin.x, 500000);
    assert_near(origin.y, 0);
    assert_near(astar_project_back(projection, origin).x, 15);
    assert_int_equal(astar_features_read(ASTAR_FROM_PATH, "none.gpkg:roads", map, NULL,
                                         describe_part, NULL, NULL),
                     ASTAR_ERROR_IO);
    assert_true(isinf(astar_project(projection, (astar_position){15, 100}).x));
    astar_projection_destroy(projection);
    astar_map_destroy(map);
}

TEST(a_system_is_kept_in_a_prj) {
    astar_map *const map = map_in_utm();
    if (map == NULL) {
        return;
    }
    FILE *const file = fopen("placed.asc", "wb");
    assert_ok(astar_formats_write(file, ASTAR_FORMAT_ASC, map, NULL, NULL));
    fclose(file);
    assert_ok(astar_formats_save_sidecars("placed.asc", map, NULL));
    astar_map *copy = NULL;
    assert_ok(astar_formats_load("placed.asc", NULL, &copy, NULL));
    assert_int_equal(copy->epsg, 32633);
    assert_false(astar_map_crs_differs(map, copy));
    assert_ok(astar_map_set_crs(copy, "EPSG:32634", NULL));
    assert_true(astar_map_crs_differs(map, copy));
    assert_true(remove("placed.asc") == 0 && remove("placed.prj") == 0);
    astar_map_destroy(copy);
    astar_map_destroy(map);
}

TEST(paths_replace_an_old_file) {
    assert_int_equal(astar_formats_save_paths("paths.doc", NULL, NULL, NULL), ASTAR_ERROR_ARGUMENT);
    assert_int_equal(astar_formats_save_paths("paths.kml", NULL, NULL, NULL),
                     ASTAR_ERROR_UNSUPPORTED);
    assert_ok(astar_formats_save_paths("paths.geojson", NULL, "old", NULL));
    assert_ok(astar_formats_save_paths("paths.geojson", NULL, "{}", NULL));
    FILE *const file = fopen("paths.geojson", "rb");
    char text[8] = "";
    assert_int_equal(fread(text, 1, sizeof text - 1, file), 2);
    assert_string_equal(text, "{}");
    fclose(file);
    remove("paths.geojson");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_border_goes_south_on_a_raster_and_north_on_a_ros_map),
        cmocka_unit_test(a_window_reads_what_cropping_keeps),
        cmocka_unit_test(a_lowest_cost_raises_zeros_but_not_walls),
        cmocka_unit_test(a_grass_grid_keeps_its_values),
        cmocka_unit_test(lists_and_rasters_on_the_maps_cells_need_no_gdal),
        cmocka_unit_test(features_and_points_are_projected),
        cmocka_unit_test(a_system_is_kept_in_a_prj),
        cmocka_unit_test(paths_replace_an_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
