/* Positions in the world, and the cells that hold them. */
#include "support/samples.h"

static void assert_position(astar_position position, double x, double y) {
    assert_near(position.x, x);
    assert_near(position.y, y);
}

TEST(a_raster_counts_rows_down_from_its_top_left_corner) {
    const astar_transform raster = {{500000, 4100120}, {30, 0}, {0, -30}};
    astar_grid *const grid = grid_from("...\n...\n");
    astar_point cell = {0, 0};
    assert_near(astar_transform_scale(&raster), 30);
    assert_position(astar_transform_to_world(&raster, (astar_position){2, 1}), 500075, 4100075);
    assert_position(astar_transform_to_grid(&raster, raster.corner), -0.5, -0.5);
    /* Where four cells meet, the position belongs to the one to the north-east. */
    assert_true(astar_transform_cell(&raster, grid, (astar_position){500030, 4100090}, &cell));
    assert_point(cell, 1, 0);
    assert_false(astar_transform_cell(&raster, grid, (astar_position){500090, 4100100}, &cell));
    assert_false(astar_transform_cell(&raster, grid, (astar_position){NAN, 4100100}, &cell));
    astar_grid_destroy(grid);
}

TEST(a_turned_frame_gives_a_turned_transform) {
    const astar_transform transform =
        astar_transform_from_origin((astar_pose){10, 20, acos(0)}, 0.5, 4);
    assert_near(astar_transform_scale(&transform), 0.5);
    assert_position(astar_transform_to_world(&transform, (astar_position){-0.5, 3.5}), 10, 20);
    assert_position(astar_transform_to_world(&transform, (astar_position){2, 0}), 8.25, 21.25);
    assert_position(astar_transform_to_grid(&transform, (astar_position){8.25, 21.25}), 2, 0);
}

TEST(no_transform_means_the_grids_own_coordinates) {
    astar_grid *const grid = grid_from("...\n...\n");
    const astar_position position = {1.5, 0.25};
    astar_point cell = {0, 0};
    assert_near(astar_transform_scale(NULL), 1);
    assert_position(astar_transform_to_world(NULL, position), 1.5, 0.25);
    assert_position(astar_transform_to_grid(NULL, position), 1.5, 0.25);
    assert_true(astar_transform_cell(NULL, grid, position, &cell));
    assert_point(cell, 2, 0);
    astar_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_raster_counts_rows_down_from_its_top_left_corner),
        cmocka_unit_test(a_turned_frame_gives_a_turned_transform),
        cmocka_unit_test(no_transform_means_the_grids_own_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
