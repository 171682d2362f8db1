/* Counts the library's allocations, and fails each in turn. The linker sends its calls to the
 * wrappers here. */
#include "astar/formats.h"
#include "search/index/build.h"
#include "support/samples.h"

#include <execinfo.h>

static int64_t allocations_before_failure = -1;
static int64_t allocation_count;
static int64_t live_blocks;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void *__wrap_aligned_alloc(size_t alignment, size_t size);
void __wrap_free(void *block);

/* For scripts/coverage: the file that gets the addresses of the calls behind each failure. */
static FILE *failed_calls;

static void log_callers(void) {
    void *returns[12];
    for (int32_t i = backtrace(returns, COUNT_OF(returns)); i > 0; i--) {
        fprintf(failed_calls, "%p\n", (void *)((char *)returns[i - 1] - 1));
    }
}

static bool may_allocate(bool is_new) {
    const bool allowed = allocations_before_failure-- != 0;
    if (!allowed && failed_calls != NULL) {
        log_callers();
    }
    live_blocks += allowed && is_new;
    allocation_count++;
    return allowed;
}

void *__wrap_malloc(size_t size) {
    return may_allocate(true) ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate(true) ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    return may_allocate(block == NULL) ? __real_realloc(block, size) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return may_allocate(true) ? __real_aligned_alloc(alignment, size) : NULL;
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* A job returns its status, and a number that sums up its result. A failure that it can do without,
 * as when trimming an array, must leave that number as it was. */
static void fail_each_allocation(astar_status (*job)(int32_t variant, double *digest),
                                 int32_t variant) {
    double wanted = 0;
    allocation_count = 0;
    assert_ok(job(variant, &wanted));
    const int64_t total = allocation_count;
    int64_t reported = 0;
    for (int64_t turn = 0; turn < total; turn++) {
        double digest = 0;
        live_blocks = 0;
        allocations_before_failure = turn;
        const astar_status status = job(variant, &digest);
        assert_true(allocations_before_failure < 0);
        assert_true(status == ASTAR_ERROR_MEMORY || (status == ASTAR_OK && digest == wanted));
        assert_int_equal(live_blocks, 0);
        reported += status == ASTAR_ERROR_MEMORY;
    }
    assert_true(reported > 0);
}

#define THEN(call) (status = status == ASTAR_OK ? (call) : status)

static astar_status plan(int32_t variant, double *digest) {
    const astar_generate_options shape = {60, 60, 1, 0.2, NULL};
    astar_grid *terrain = NULL;
    astar_grid *grid = NULL;
    astar_regions *regions = NULL;
    astar_index *index = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    astar_options options = options_for((astar_algorithm)MIN(variant, ASTAR_ALGORITHM_INDEX), 1);
    astar_status status = astar_generate(
        variant % 2 == 0 ? ASTAR_GENERATOR_RANDOM : ASTAR_GENERATOR_MAZE, &shape, &terrain);
    THEN(inflate(terrain, 0.4, 0, &grid));
    THEN(astar_regions_create(grid, options.neighbours, options.cut_corners, &regions));
    if (status == ASTAR_OK && options.algorithm == ASTAR_ALGORITHM_INDEX) {
        build_limits limits = astar_index_limits(grid);
        limits.contraction_work = variant == 8 ? 5000 : limits.contraction_work;
        status = astar_index_build(grid, NULL, limits, &index);
    }
    THEN(astar_planner_create(grid, &planner));
    options.index = index;
    options.smooth = options.nearest = true;
    THEN(astar_find(planner, (astar_point){0, 0}, (astar_point){59, 59}, &options, &result));
    *digest = result.cost;
    if (status == ASTAR_ERROR_MEMORY && planner != NULL) {
        assert_ok(
            astar_find(planner, (astar_point){0, 0}, (astar_point){59, 59}, &options, &result));
        assert_int_equal(result.outcome, ASTAR_FOUND);
    }
    astar_planner_destroy(planner);
    astar_index_destroy(index);
    astar_regions_destroy(regions);
    astar_grid_destroy(grid);
    astar_grid_destroy(terrain);
    return status;
}

/* Every kind of move at once, in a search and a field of a derived grid. */
static astar_status travel(astar_world *place, int32_t variant, double *digest) {
    const astar_point via[] = {{16, 3}, {3, 16}};
    const astar_vehicle vehicle = {NULL, 0, 1, 2};
    astar_options options = ASTAR_OPTIONS_INIT;
    astar_result result = ASTAR_RESULT_INIT;
    options.via = (astar_points){via, 2};
    options.vehicle = variant == 0 ? &vehicle : NULL;
    options.any_order = variant == 1;
    options.neighbours = variant == 1 ? ASTAR_NEIGHBOURS_ANY : ASTAR_NEIGHBOURS_8;
    const astar_status status = astar_world_find(place, (astar_position){0, 0},
                                                 (astar_position){19, 19}, &options, &result);
    *digest = result.cost;
    return status;
}

static astar_status travel_together(astar_world *place, double *digest) {
    astar_fleet *fleet = NULL;
    astar_fleet_result result = {.agents = 0};
    astar_status status = astar_fleet_create(place, NULL, &fleet, NULL);
    THEN(astar_fleet_add_random(fleet, 12));
    THEN(astar_fleet_step(fleet));
    THEN(astar_fleet_plan(fleet, &result));
    *digest = (double)result.sum_of_costs;
    astar_fleet_destroy(fleet);
    return status;
}

static astar_status plan_in_world(int32_t variant, double *digest) {
    astar_grid *grid = NULL;
    astar_map *map = NULL;
    astar_world *place = NULL;
    astar_status status = astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &grid);
    THEN(astar_map_create(grid, &map));
    THEN(astar_world_create(map, NULL, &place, NULL));
    THEN(variant < 2 ? travel(place, variant, digest) : travel_together(place, digest));
    astar_world_destroy(place);
    astar_map_destroy(map);
    return status;
}

static astar_status plan_with_moves(int32_t variant, double *digest) {
    static const astar_slope_cost table[] = {{-80, 2}, {80, 1}};
    astar_step_lengths lengths[20];
    for (size_t y = 0; y < COUNT_OF(lengths); y++) {
        lengths[y] = (astar_step_lengths){1 + (double)y / 50, 1, 1.5, 2.5, 2.5};
    }
    const astar_point ends[] = {{0, 0}, {19, 19}, {3, 3}};
    const astar_array heights = {&(double){7}, ASTAR_TYPE_DOUBLE, 20, 20, 0, 0};
    const astar_moves moves = {
        ASTAR_HEX_NONE, ASTAR_WRAP_X, 0, lengths, &heights, 1, table, 2, 90, 1};
    astar_options options = ASTAR_OPTIONS_INIT;
    astar_field_options filling = ASTAR_FIELD_OPTIONS_INIT;
    options.avoid = filling.avoid = (astar_points){ends + 2, 1};
    options.turn_cost = 1;
    astar_grid *source = NULL;
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    astar_field *field = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    astar_status status = astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &source);
    THEN(astar_grid_derive(source, NULL, &grid));
    THEN(astar_grid_set_moves(source, &moves, NULL));
    THEN(variant > 0 ? astar_grid_set_link(source, (astar_link){{1, 1}, {18, 12}, 1}) : ASTAR_OK);
    THEN(astar_grid_refresh(grid));
    THEN(astar_planner_create(grid, &planner));
    THEN(astar_find(planner, ends[0], ends[1], &options, &result));
    THEN(astar_field_create(grid, &field));
    THEN(astar_field_fill(field, (astar_points){ends, 2}, &filling));
    *digest = status == ASTAR_OK ? result.cost + astar_field_cost(field, (astar_point){1, 1}) : 0;
    astar_field_destroy(field);
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
    astar_grid_destroy(source);
    return status;
}

/* The textbook search, with each algorithm that it runs, and with the options that only it has. */
static astar_status plan_by_textbook(int32_t variant, double *digest) {
    static const astar_algorithm algorithms[] = {
        ASTAR_ALGORITHM_ASTAR, ASTAR_ALGORITHM_JPS,           ASTAR_ALGORITHM_THETA,
        ASTAR_ALGORITHM_DFS,   ASTAR_ALGORITHM_BIDIRECTIONAL, ASTAR_ALGORITHM_DIJKSTRA};
    astar_grid *terrain = NULL;
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    astar_options options = options_for(algorithms[variant], 1);
    options.ties = astar_algorithm_capabilities(options.algorithm)->takes_ties ? ASTAR_TIES_GOAL
                                                                               : ASTAR_TIES_DEFAULT;
    options.tolerance = 3; /* The start is too near a wall, so the path must first leave it. */
    astar_status status = astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &terrain);
    THEN(inflate(terrain, 0.9, 0, &grid));
    THEN(astar_planner_create(grid, &planner));
    THEN(astar_find(planner, (astar_point){8, 6}, (astar_point){19, 10}, &options, &result));
    assert_true(status != ASTAR_OK || result.way_out_steps > 0);
    *digest = result.cost;
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
    astar_grid_destroy(terrain);
    return status;
}

typedef enum maze_query {
    BY_INDEX,
    BY_REPEATED_JPS,
    BY_FIELD,
    BETWEEN_LISTS,
    PARTIAL,
    TO_NEAREST,
    MAZE_QUERY_COUNT
} maze_query;

/* A maze's long paths outgrow the arrays that they start with. */
static astar_status plan_in_maze(int32_t variant, double *digest) {
    const astar_generate_options shape = {51, 51, 1, 0, NULL};
    const astar_point starts[] = {{0, 0}, {2, 2}};
    const astar_point goals[] = {{50, 50}, {50, 0}};
    const size_t count = variant == BETWEEN_LISTS ? 2 : 1;
    astar_grid *grid = NULL;
    astar_index *index = NULL;
    astar_field *field = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    astar_options options = ASTAR_OPTIONS_INIT;
    options.algorithm = variant == BY_REPEATED_JPS ? ASTAR_ALGORITHM_JPS : options.algorithm;
    options.partial = variant == PARTIAL;
    options.max_expansions = variant == PARTIAL ? 40 : 0;
    options.nearest = variant == TO_NEAREST;
    astar_status status = astar_generate(ASTAR_GENERATOR_MAZE, &shape, &grid);
    THEN(astar_grid_set_cost(grid, goals[0], variant == TO_NEAREST ? ASTAR_WALL : ASTAR_FREE));
    THEN(astar_planner_create(grid, &planner));
    if (variant == BY_INDEX) {
        THEN(astar_index_create(grid, NULL, &index));
        options.algorithm = ASTAR_ALGORITHM_INDEX;
        options.index = index;
    }
    if (variant == BY_FIELD) {
        THEN(astar_field_create(grid, &field));
        THEN(astar_field_fill(field, (astar_points){starts, 2}, NULL));
        THEN(astar_follow(planner, field, goals[0], NULL, &result));
    }
    for (int32_t turn = 0; turn < 3 && variant != BY_FIELD; turn++) {
        THEN(astar_find_any(planner, (astar_points){starts, count}, (astar_points){goals, count},
                            &options, &result));
    }
    *digest = result.cost;
    astar_planner_destroy(planner);
    astar_field_destroy(field);
    astar_index_destroy(index);
    astar_grid_destroy(grid);
    return status;
}

/* Whether unpacking a shortcut outgrows its stack depends on the path, so many are tried. */
static astar_index *maze_index;
static astar_grid *maze;

static astar_status unpack_shortcuts(int32_t variant, double *digest) {
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    astar_options options = options_for(ASTAR_ALGORITHM_INDEX, 1);
    options.index = maze_index;
    astar_status status = astar_planner_create(maze, &planner);
    uint64_t seed = (uint64_t)variant;
    const astar_point start = random_free_point(&seed, maze);
    THEN(astar_find(planner, start, random_free_point(&seed, maze), &options, &result));
    *digest = result.cost;
    astar_planner_destroy(planner);
    return status;
}

TEST(an_index_query_reports_each_failure_and_leaks_nothing) {
    const astar_generate_options shape = {101, 101, 1, 0, NULL};
    assert_ok(astar_generate(ASTAR_GENERATOR_MAZE, &shape, &maze));
    assert_ok(astar_index_create(maze, NULL, &maze_index));
    for (int32_t variant = 0; variant < 300; variant++) {
        fail_each_allocation(unpack_shortcuts, variant);
    }
    astar_index_destroy(maze_index);
    astar_grid_destroy(maze);
}

static const char *const MAPS[] = {
    "..#\n.3.\n...\n",
    "0,1\n0,0\n",
    "[[0, 1], [0, 0]]",
    "costs\n1,2.5\n1,1\n",
    "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n1 2.5\n",
    "P2 2 1 255 0 255",
    "type octile\nheight 1\nwidth 2\nmap\n.@\n"};

static astar_status read_map(int32_t variant, double *digest) {
    text_source text = {MAPS[variant], strlen(MAPS[variant]), 4};
    astar_map *map = NULL;
    astar_error error;
    const astar_status status = astar_formats_read(source_of(&text), NULL, NULL, &map, &error);
    *digest = map != NULL ? astar_grid_count(map->grid, ASTAR_FREE) : 0;
    astar_map_destroy(map);
    return status;
}

static astar_status keep_out_of_costmap(int32_t variant, double *digest) {
    const uint8_t values[] = {0, 254, 255, 0, 0, 0};
    const astar_array array = {values, ASTAR_TYPE_UINT8, 3, 2, 1, 3};
    const astar_position corner = {variant, 1};
    astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    options.cells = ASTAR_CELLS_COSTMAP;
    astar_map *map = NULL;
    astar_status status = astar_map_from_array(&array, &options, &map, NULL);
    astar_rules rules = ASTAR_RULES_INIT;
    astar_options query = ASTAR_OPTIONS_INIT;
    astar_result result = ASTAR_RESULT_INIT;
    astar_world *seen = NULL;
    astar_ends ends = {0};
    rules.unit.radius = 0.2;
    query.exact_ends = query.smooth = true;
    query.tolerance = 1.5;
    THEN(astar_world_create(map, &rules, &seen, NULL));
    THEN(astar_world_keep_out(seen, corner, corner));
    THEN(astar_world_add_link(seen, (astar_link){{0, 0}, {2, 1}, 3}));
    THEN(astar_ends_add(&ends, seen, corner, ASTAR_UNITS_NONE));
    THEN(astar_world_find(seen, (astar_position){0.1, 0.2}, (astar_position){1.1, 1.2}, &query,
                          &result));
    *digest = result.cost;
    astar_ends_free(&ends);
    astar_world_destroy(seen);
    astar_map_destroy(map);
    return status;
}

static const char *const QUERIES[] = {"version 1\n0 a.map 9 9 1 2 3 4 5\n",
                                      "from_x,from_y,to_x,to_y,note\n1,2,3,4,\"two\nlines\"\n"};

static astar_status read_query(int32_t variant, double *digest) {
    text_source text = {QUERIES[variant], strlen(QUERIES[variant]), 5};
    astar_query_reader *reader = NULL;
    const astar_query *query = NULL;
    astar_status status = astar_query_reader_create(source_of(&text), NULL, &reader);
    THEN(astar_query_read(reader, &query, NULL));
    *digest = query != NULL ? query->to.y : 0;
    astar_query_reader_destroy(reader);
    return status;
}

static astar_status plan_on_terrain(int32_t variant, double *digest) {
    static const astar_algorithm algorithms[] = {ASTAR_ALGORITHM_ASTAR, ASTAR_ALGORITHM_JPS,
                                                 ASTAR_ALGORITHM_INDEX,
                                                 ASTAR_ALGORITHM_BIDIRECTIONAL};
    const astar_point via = {3, 17};
    astar_grid *grid = NULL;
    astar_index *index = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    astar_options options = options_for(algorithms[variant], 1);
    const astar_pose *poses = NULL;
    size_t count = 0;
    astar_status status = astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &grid);
    THEN(astar_grid_fill(grid, (astar_rectangle){8, 8, 4, 4}, 2.5));
    THEN(astar_index_create(grid, NULL, &index));
    THEN(astar_planner_create(grid, &planner));
    options.index = index;
    options.via = (astar_points){&via, 1};
    options.tolerance = 2;
    options.smooth = true;
    options.fewest_turns = variant == 0;
    THEN(astar_find(planner, (astar_point){0, 0}, (astar_point){19, 19}, &options, &result));
    THEN(astar_planner_poses(planner, NULL, 0.1, &poses, &count));
    *digest = result.cost + (double)count;
    astar_planner_destroy(planner);
    astar_index_destroy(index);
    astar_grid_destroy(grid);
    return status;
}

typedef struct world {
    astar_grid *map;
    astar_grid *derived;
    astar_regions *regions;
    astar_field *field;
} world;

static astar_status open_world(world *made, const astar_allocator *allocator) {
    static const astar_point goal = {0, 0};
    const astar_generate_options shape = {70, 70, 1, 0, allocator};
    const astar_unit unit = {.radius = 0.8, .margin = 1.5, .square = 1};
    astar_status status = astar_generate(ASTAR_GENERATOR_ROOMS, &shape, &made->map);
    THEN(astar_grid_derive(made->map, &unit, &made->derived));
    THEN(astar_regions_create(made->derived, ASTAR_NEIGHBOURS_8, ASTAR_CUT_NEVER, &made->regions));
    THEN(astar_field_create(made->derived, &made->field));
    THEN(astar_field_fill(made->field, (astar_points){&goal, 1}, NULL));
    return status;
}

static astar_status refresh_world(const world *made) {
    astar_status status = astar_grid_refresh(made->derived);
    THEN(astar_regions_refresh(made->regions));
    THEN(astar_field_refresh(made->field));
    return status;
}

static void close_world(const world *made) {
    astar_field_destroy(made->field);
    astar_regions_destroy(made->regions);
    astar_grid_destroy(made->derived);
    astar_grid_destroy(made->map);
}

/* A refresh that fails is tried again, and must then give the right result. */
static astar_status edit(int32_t variant, double *digest) {
    const astar_rectangle wall = {variant == 0 ? 60 : 20, 0, 1, 70};
    world made = {0};
    astar_status status = open_world(&made, NULL);
    THEN(astar_grid_fill(made.map, wall, variant == 2 ? 0.5 : ASTAR_WALL));
    if (status == ASTAR_OK && refresh_world(&made) != ASTAR_OK) {
        assert_true(astar_grid_is_stale(made.derived) || astar_field_is_stale(made.field));
        assert_ok(refresh_world(&made));
    }
    for (astar_point cell = {0, 3}; status == ASTAR_OK && cell.x < 70; cell.x++) {
        *digest += fmin(astar_field_cost(made.field, cell), 999) +
                   astar_regions_connect(made.regions, cell, (astar_point){0, 0});
    }
    close_world(&made);
    return status;
}

TEST(a_failed_refresh_can_be_tried_again) {
    for (int32_t variant = 0; variant < 3; variant++) {
        fail_each_allocation(edit, variant);
    }
}

static void *allocate_counted(void *count, size_t bytes) {
    ++*(int64_t *)count;
    return __real_malloc(bytes);
}

static void release_counted(void *count, void *block) {
    --*(int64_t *)count;
    __real_free(block);
}

TEST(a_callers_allocator_takes_the_place_of_libcs) {
    int64_t blocks = 0;
    const astar_allocator own = {allocate_counted, release_counted, &blocks};
    world made = {0};
    astar_index *index = NULL;
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    allocation_count = 0;
    assert_ok(open_world(&made, &own));
    assert_ok(astar_index_create(made.map, NULL, &index));
    assert_ok(astar_planner_create(made.derived, &planner));
    assert_ok(astar_find(planner, (astar_point){0, 0}, (astar_point){69, 69}, NULL, &result));
    assert_true(blocks > 0);
    astar_planner_destroy(planner);
    astar_index_destroy(index);
    close_world(&made);
    assert_int_equal(blocks, 0);
    assert_int_equal(allocation_count, 0);
}

TEST(warm_edits_and_refreshes_allocate_nothing) {
    world made = {0};
    assert_ok(open_world(&made, NULL));
    for (int32_t turn = 0; turn < 4000; turn++) {
        allocation_count = 0;
        assert_ok(astar_grid_fill(made.map, (astar_rectangle){5 + turn / 2 % 10 * 6, 30, 3, 3},
                                  turn % 2));
        assert_ok(refresh_world(&made));
        assert_true(turn < 40 || allocation_count == 0);
    }
    close_world(&made);
}

TEST(planning_reports_each_failure_and_leaks_nothing) {
    for (int32_t variant = 0; variant < 4; variant++) {
        fail_each_allocation(plan_on_terrain, variant);
    }
    for (int32_t variant = 0; variant <= 8; variant++) {
        fail_each_allocation(plan, variant);
    }
    for (int32_t variant = 0; variant < 6; variant++) {
        fail_each_allocation(plan_by_textbook, variant);
    }
    for (int32_t variant = 0; variant < MAZE_QUERY_COUNT; variant++) {
        fail_each_allocation(plan_in_maze, variant);
    }
    fail_each_allocation(plan_with_moves, 0);
    fail_each_allocation(plan_with_moves, 1);
    for (int32_t variant = 0; variant < 3; variant++) {
        fail_each_allocation(plan_in_world, variant);
    }
}

TEST(reading_reports_each_failure_and_leaks_nothing) {
    for (int32_t variant = 0; variant < (int32_t)COUNT_OF(MAPS); variant++) {
        fail_each_allocation(read_map, variant);
    }
    for (int32_t variant = 0; variant < (int32_t)COUNT_OF(QUERIES); variant++) {
        fail_each_allocation(read_query, variant);
    }
    fail_each_allocation(keep_out_of_costmap, 0);
}

TEST(a_warm_planner_allocates_nothing) {
    astar_grid *grid = NULL;
    astar_index *index = NULL;
    astar_planner *planner = NULL;
    assert_ok(astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &grid));
    assert_ok(astar_index_create(grid, NULL, &index));
    assert_ok(astar_planner_create(grid, &planner));
    for (int32_t turn = 0; turn < 14; turn++) {
        astar_options options = options_for((astar_algorithm)(turn % 7), 1);
        astar_result result = ASTAR_RESULT_INIT;
        options.index = index;
        allocation_count = 0;
        assert_ok(
            astar_find(planner, (astar_point){0, 0}, (astar_point){19, 19}, &options, &result));
        assert_true(turn < 7 || allocation_count == 0);
    }
    astar_planner_destroy(planner);
    astar_index_destroy(index);
    astar_grid_destroy(grid);
}

TEST(a_warm_fleet_steps_without_allocating) {
    astar_grid *grid = NULL;
    astar_map *map = NULL;
    astar_world *place = NULL;
    astar_fleet *fleet = NULL;
    assert_ok(astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &grid));
    assert_ok(astar_map_create(grid, &map));
    assert_ok(astar_world_create(map, NULL, &place, NULL));
    assert_ok(astar_fleet_create(place, NULL, &fleet, NULL));
    assert_ok(astar_fleet_add_random(fleet, 40));
    for (size_t tick = 0; tick < 2000; tick++) {
        allocation_count = 0;
        assert_ok(astar_fleet_set_goal(fleet, tick % 2, (astar_point){(int32_t)(tick % 5), 0}));
        assert_ok(astar_fleet_step(fleet));
        assert_true(tick < 1000 || allocation_count == 0);
    }
    astar_fleet_destroy(fleet);
    astar_world_destroy(place);
    astar_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_refresh_can_be_tried_again),
        cmocka_unit_test(a_callers_allocator_takes_the_place_of_libcs),
        cmocka_unit_test(warm_edits_and_refreshes_allocate_nothing),
        cmocka_unit_test(planning_reports_each_failure_and_leaks_nothing),
        cmocka_unit_test(an_index_query_reports_each_failure_and_leaks_nothing),
        cmocka_unit_test(reading_reports_each_failure_and_leaks_nothing),
        cmocka_unit_test(a_warm_planner_allocates_nothing),
        cmocka_unit_test(a_warm_fleet_steps_without_allocating),
    };
    const char *const log = getenv("ASTAR_FAILED_CALLS");
    failed_calls = log != NULL ? fopen(log, "w") : NULL;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
