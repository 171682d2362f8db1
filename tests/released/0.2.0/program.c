/* Written for release 0.2.0, and built with its headers. It must work with every later library.
 * Bytes that follow each struct show whether the library reads or writes past its released end. */
#include <astar/astar.h>
#include <astar/formats.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) require((condition), __LINE__)
#define OK(call) REQUIRE((call) == ASTAR_OK)
#define GUARDED(type, name)                                                                        \
    struct {                                                                                       \
        type value;                                                                                \
        char after[64];                                                                            \
    }(name);                                                                                       \
    memset(&(name), 'x', sizeof(name));                                                            \
    type##_init(&(name).value, sizeof(name).value)
#define UNTOUCHED(name) REQUIRE(is_untouched((name).after, sizeof(name).after))

static const astar_point START = {0, 0};
static const astar_point GOAL = {19, 19};
static const double ROOMS_COST = 30.970563;

static void require(bool holds, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed\n", __FILE__, line);
        exit(1);
    }
}

static bool is_untouched(const char *bytes, size_t count) {
    return bytes[0] == 'x' && memcmp(bytes, bytes + 1, count - 1) == 0;
}

static bool is_near(double got, double wanted) {
    return fabs(got - wanted) < 1e-5;
}

static void count_expanded(void *count, const astar_event *event) {
    *(uint64_t *)count += event->kind == ASTAR_EVENT_EXPANDED && !event->backward;
}

static void search_with_each_algorithm(const astar_grid *grid, astar_planner *planner) {
    GUARDED(astar_index_options, build);
    GUARDED(astar_options, options);
    GUARDED(astar_result, result);
    astar_index *index = NULL;
    build.value.step_cost = options.value.step_cost = ASTAR_STEP_MEAN;
    OK(astar_index_create(grid, &build.value, &index));
    options.value.index = index;
    for (int i = ASTAR_ALGORITHM_BFS; i <= ASTAR_ALGORITHM_BIDIRECTIONAL; i++) {
        const astar_capabilities *const can = astar_algorithm_capabilities((astar_algorithm)i);
        options.value.algorithm = (astar_algorithm)i;
        OK(astar_find(planner, START, GOAL, &options.value, &result.value));
        const astar_points path = {result.value.path, result.value.path_count};
        REQUIRE(result.value.outcome == ASTAR_FOUND && path.points[path.count - 1].x == GOAL.x);
        REQUIRE(astar_path_check(grid, path, &options.value) == path.count);
        REQUIRE(can->guarantee != ASTAR_GUARANTEE_CHEAPEST ||
                is_near(result.value.cost, ROOMS_COST));
    }
    astar_index_destroy(index);
    UNTOUCHED(build);
    UNTOUCHED(options);
    UNTOUCHED(result);
}

static void search_in_slices_with_lists(astar_planner *planner) {
    const astar_point goals[] = {{7, 0}, GOAL}; /* the first is a wall */
    const astar_point via = {3, 0};
    const astar_position exact = {0.25, 0};
    uint64_t expanded = 0;
    astar_options options = ASTAR_OPTIONS_INIT;
    GUARDED(astar_result, result);
    options.ties = ASTAR_TIES_LAST;
    options.via = (astar_points){&via, 1};
    options.exact_starts = &exact;
    options.observer = count_expanded;
    options.observer_context = &expanded;
    OK(astar_begin_any(planner, (astar_points){&START, 1}, (astar_points){goals, 2}, &options));
    do {
        OK(astar_step(planner, 10, &result.value));
    } while (result.value.outcome == ASTAR_SEARCHING);
    REQUIRE(result.value.outcome == ASTAR_FOUND && result.value.goal_index == 1);
    REQUIRE(result.value.exact_start && !result.value.exact_goal);
    REQUIRE(result.value.expanded == expanded);
    const astar_pose *poses = NULL;
    size_t count = 0;
    OK(astar_planner_poses(planner, NULL, 0.5, &poses, &count));
    REQUIRE(is_near(poses[0].x, exact.x) && is_near(poses[count - 1].y, GOAL.y));
    UNTOUCHED(result);
}

static void follow_edits_with_a_field(astar_grid *grid) {
    const astar_cost_change slower = {1, 2.5};
    GUARDED(astar_unit, unit);
    GUARDED(astar_field_options, fill);
    astar_grid *derived = NULL;
    astar_field *field = NULL;
    unit.value.changes = &slower;
    unit.value.change_count = 1;
    fill.value.toward = true;
    OK(astar_grid_derive(grid, &unit.value, &derived));
    OK(astar_field_create(derived, &field));
    OK(astar_field_fill(field, (astar_points){&GOAL, 1}, &fill.value));
    REQUIRE(is_near(astar_field_cost(field, START), 2.5 * ROOMS_COST));
    OK(astar_grid_fill(grid, (astar_rectangle){0, 10, 20, 1}, ASTAR_WALL));
    OK(astar_grid_refresh(derived));
    OK(astar_field_refresh(field));
    REQUIRE(astar_field_nearest(field, START) == -1);
    astar_field_destroy(field);
    astar_grid_destroy(derived);
    UNTOUCHED(unit);
    UNTOUCHED(fill);
}

static void open_a_saved_map(const char *path) {
    GUARDED(astar_read_options, read);
    astar_map *map = NULL;
    astar_point cell = {0, 0};
    OK(astar_formats_load(path, &read.value, &map, NULL));
    REQUIRE(map->units == ASTAR_UNITS_MAP && is_near(astar_transform_scale(&map->transform), 30));
    REQUIRE(
        astar_transform_cell(&map->transform, map->grid, (astar_position){500075, 4100105}, &cell));
    REQUIRE(is_near(astar_grid_real_cost(map->grid, cell), 0.125));
    astar_map_destroy(map);
    UNTOUCHED(read);
}

int main(int count, char **arguments) {
    GUARDED(astar_generate_options, shape);
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    REQUIRE(count == 2);
    OK(astar_generate(ASTAR_GENERATOR_ROOMS, &shape.value, &grid));
    OK(astar_planner_create(grid, &planner));
    search_with_each_algorithm(grid, planner);
    search_in_slices_with_lists(planner);
    follow_edits_with_a_field(grid);
    open_a_saved_map(arguments[1]);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
    UNTOUCHED(shape);
    return 0;
}
