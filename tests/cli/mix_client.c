/* Plans one of the mixes of test_mixes.py through the public headers. It takes the program's
 * options as --name=value, and prints the cost and the path. A refusal goes to stderr. */
#include "astar/astar.h"
#include "astar/formats.h"

#include <stdlib.h>
#include <string.h>

static char **arguments;
static astar_error error;

static const char *text(const char *name) {
    const size_t length = strlen(name);
    for (char **each = arguments; *each != NULL; each++) {
        if (strncmp(*each + 2, name, length) == 0 && strchr("=", (*each)[2 + length]) != NULL) {
            return *each + 2 + length + ((*each)[2 + length] == '=');
        }
    }
    return NULL;
}

static double number(const char *name, double otherwise) {
    return text(name) != NULL ? strtod(text(name), NULL) : otherwise;
}

static bool is(const char *name, const char *value) {
    return text(name) != NULL && strcmp(text(name), value) == 0;
}

static void must(astar_status status) {
    if (status != ASTAR_OK) {
        fprintf(stderr, "%s: %s\n", astar_status_text(status), error.message);
        _Exit(2);
    }
}

static void read_positions(const char *rest, astar_position *positions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        positions[i].x = strtod(rest, &end);
        positions[i].y = strtod(end + 1, &end);
        rest = end + (*end != '\0');
    }
}

static astar_ends read_ends(const astar_world *world, const char *name) {
    astar_ends ends = {0};
    astar_read_options how = ASTAR_READ_OPTIONS_INIT;
    how.crs = text("crs");
    if (text(name) != NULL && text(name)[0] == '@') {
        must(astar_ends_read(&ends, world, ASTAR_FROM_PATH, text(name) + 1, &how, &error));
    } else if (text(name) != NULL) {
        astar_position at;
        astar_projection *projection = NULL;
        read_positions(text(name), &at, 1);
        if (how.crs != NULL) {
            must(astar_projection_create(how.crs, world->map, &projection, &error));
            at = astar_project(projection, at);
            astar_projection_destroy(projection);
        }
        must(astar_ends_add(&ends, world, at, ASTAR_UNITS_NONE));
    }
    return ends;
}

static astar_world *open_world(astar_map **map) {
    astar_position window[2];
    astar_read_options how = ASTAR_READ_OPTIONS_INIT;
    if (text("window") != NULL) {
        read_positions(text("window"), window, 2);
        how.window = window;
    }
    how.band = (int64_t)number("band", 0);
    how.min_cost = number("min-cost", 0);
    must(astar_formats_load(text("map"), &how, map, &error));

    astar_moves moves = ASTAR_MOVES_INIT;
    moves.hex = text("hex") != NULL ? ASTAR_HEX_ODD_Q : ASTAR_HEX_NONE;
    moves.wrap = text("wrap") != NULL ? ASTAR_WRAP_XY : ASTAR_WRAP_NONE;
    moves.diagonal = number("diagonal", 0);
    moves.max_slope = number("max-slope", 90);
    double heights[100];
    const int32_t width = astar_grid_width((*map)->grid);
    const astar_array elevation = {heights,         ASTAR_TYPE_DOUBLE,
                                   width,           astar_grid_height((*map)->grid),
                                   sizeof *heights, width * (ptrdiff_t)sizeof *heights};
    how.band = 0;
    how.z_factor = number("z-factor", 0);
    how.crs = text("crs");
    if (text("elevation") != NULL) {
        must(astar_elevation_read(ASTAR_FROM_PATH, text("elevation"), *map, &how, heights, &error));
        moves.elevation = &elevation;
    }
    astar_slope_cost *table = NULL;
    FILE *const file = text("slope-cost") != NULL ? fopen(text("slope-cost"), "rb") : NULL;
    if (file != NULL) {
        must(astar_slope_costs_read(astar_source_from_file(file), NULL, &table,
                                    &moves.slope_cost_count, &error));
        moves.slope_costs = table;
        fclose(file);
    }
    astar_rules rules = ASTAR_RULES_INIT;
    rules.moves = &moves;
    rules.unit.radius = number("radius", 0);
    astar_world *world = NULL;
    must(astar_world_create(*map, &rules, &world, &error));
    free(table);
    how.window = NULL;
    if (text("keep-out") != NULL) {
        must(astar_world_read_keep_out(world, ASTAR_FROM_PATH, text("keep-out") + 1, false, &how,
                                       &error));
    }
    if (text("links") != NULL) {
        must(astar_world_read_links(world, ASTAR_FROM_PATH, text("links"), &how, &error));
    }
    return world;
}

static astar_options read_options(double yaws[2]) {
    astar_options options = ASTAR_OPTIONS_INIT;
    for (astar_algorithm each = 0; astar_algorithm_capabilities(each) != NULL; each++) {
        options.algorithm =
            is("algo", astar_algorithm_capabilities(each)->name) ? each : options.algorithm;
    }
    options.neighbours =
        is("neighbours", "any") ? ASTAR_NEIGHBOURS_ANY : (astar_neighbours)number("neighbours", 8);
    options.any_order = text("any-order") != NULL;
    options.cut_corners = text("cut-corners") != NULL ? ASTAR_CUT_ALWAYS : ASTAR_CUT_NEVER;
    options.step_cost = text("step-cost") != NULL ? ASTAR_STEP_MEAN : ASTAR_STEP_ENTER;
    options.heuristic =
        text("heuristic") != NULL ? ASTAR_HEURISTIC_HEXAGONAL : ASTAR_HEURISTIC_DEFAULT;
    options.ties = is("ties", "fastest") ? ASTAR_TIES_FASTEST : ASTAR_TIES_GOAL;
    options.weight = number("weight", 1);
    options.within = number("within", 0);
    options.tolerance = number("tolerance", 0);
    options.turn_cost = number("turn-cost", 0);
    options.smooth = text("smooth") != NULL;
    options.exact_ends = text("exact-ends") != NULL;
    options.fewest_turns = text("fewest-turns") != NULL;
    yaws[0] = number("from-yaw", 0);
    yaws[1] = number("to-yaw", 0);
    options.start_yaw = text("from-yaw") != NULL ? &yaws[0] : NULL;
    options.goal_yaw = text("to-yaw") != NULL ? &yaws[1] : NULL;
    return options;
}

int main(int count, char **words) {
    arguments = words + (count > 0);
    astar_map *map = NULL;
    astar_world *const world = open_world(&map);
    astar_ends lists[] = {read_ends(world, "from"), read_ends(world, "to"), read_ends(world, "via"),
                          read_ends(world, "avoid")};
    double yaws[2];
    astar_options options = read_options(yaws);
    options.via = (astar_points){lists[2].cells, lists[2].count};
    options.avoid = (astar_points){lists[3].cells, lists[3].count};
    static const astar_position corners[] = {{2, 1}, {-2, 1}, {-2, -1}, {2, -1}};
    const bool has_footprint = text("footprint") != NULL;
    const astar_vehicle vehicle = {has_footprint ? corners : NULL, has_footprint ? 4 : 0,
                                   number("turning-radius", 0), number("reverse", 0)};
    options.vehicle =
        has_footprint || vehicle.turning_radius + vehicle.reverse > 0 ? &vehicle : NULL;
    options.via_positions = lists[2].positions;
    astar_remarks remarks;
    if (astar_world_check(world, &options, &remarks) != ASTAR_OK) {
        snprintf(error.message, sizeof error.message, "%s", remarks.items[0].sentence);
    }
    astar_planner *planner = NULL;
    astar_result result = ASTAR_RESULT_INIT;
    must(astar_world_begin(world, &planner, &lists[0], &lists[1], &options));
    must(astar_step(planner, UINT64_MAX, &result));
    printf("%.17g\n", result.cost);
    for (size_t i = 0; i < result.path_count; i++) {
        printf("%.17g,%.17g\n", result.positions[i].x, result.positions[i].y);
    }
    for (size_t i = 0; i < 4; i++) {
        astar_ends_free(&lists[i]);
    }
    astar_planner_destroy(planner);
    astar_world_destroy(world);
    astar_map_destroy(map);
    return 0;
}
