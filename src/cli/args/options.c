/* The table of options. To add one, give it a field in settings.h and a row here. */
#include "cli/args/options.h"

#include "base/compiler.h"

#include <math.h>
#include <string.h>

enum {
    PLAN = 1 << COMMAND_PLAN,
    COMPARE = 1 << COMMAND_COMPARE,
    BATCH = 1 << COMMAND_BATCH,
    FIELD = 1 << COMMAND_FIELD,
    FLEET = 1 << COMMAND_FLEET,
    MAP = 1 << COMMAND_MAP,
    VIEW = 1 << COMMAND_VIEW,
    RESULTS = PLAN | COMPARE | BATCH,
    SEARCHES = RESULTS | VIEW,
    MOVES = SEARCHES | FIELD,
    PICTURES = PLAN | COMPARE | FIELD | FLEET | MAP,
    ALL = MOVES | MAP | FLEET
};

const char *const COMMAND_NAMES[COMMAND_COUNT] = {"plan",  "compare", "batch", "field",
                                                  "fleet", "map",     "view"};

#define AT(member) offsetof(settings, member)
#define ANGLE .words = "an angle in radians", .min = -1e9, .max = 1e9
#define DISTANCE .words = "a distance from 0 to 1e9", .max = 1e9

/* clang-format off */
const option_info OPTIONS[] = {
    {"map", "MAP", ALL, IS_BASIC | IS_INPUT | IS_REPEATED, read_name, AT(maps),
        .help = "empty, random, maze, checkerboard, rooms, a file, or -", .heading = "Map"},
    {"size", "N|WxH", ALL, IS_BASIC | IS_LIST, read_size, AT(map.generate),
        .help = "the size of a generated map (default 20)"},
    {"seed", "N", ALL, 0, read_count, AT(map.generate.seed),
        .help = "the seed of what is random (default 1)", .max = HUGE_VAL},
    {"seeds", "A-B", COMPARE, 0, read_seeds, .help = "many seeds, such as 1-100 or 1,5,9"},
    {"density", "P", ALL, IS_LIST, read_number, AT(map.generate.density),
        .help = "the chance of a wall in random (default 0.3)",
        .words = "a number from 0 to 1", .max = 1},
    {"cells", "KIND", ALL, 0, read_choice, AT(map.read.cells),
        .help = "walls (0 and 1), costs, costmap, costmap-raw or occupancy",
        .words = "walls costs costmap costmap-raw occupancy", .min = ASTAR_CELLS_WALLS},
    {"terrain", "LIST", ALL, IS_INPUT, read_text, AT(map.read.terrain),
        .help = "costs, as in 'S=3,T=wall' or '11=wall,*=1', or @FILE"},
    {"threshold", "G", ALL, 0, read_threshold, AT(map.read),
        .help = "in an image, darker than this is a wall (default 128)", .max = UINT8_MAX},
    {"band", "N", ALL, 0, read_count, AT(map.band),
        .help = "which of a raster's bands to read, from 1", .min = 1, .max = INT32_MAX},
    {"window", "AREA", ALL, 0, read_window, AT(map),
        .help = "read only X1,Y1,X2,Y2, in the map's coordinates"},
    {"min-cost", "C", ALL, 0, read_number, AT(map.read.min_cost),
        .help = "raise costs from 0 up to C, so that flats can be crossed",
        .words = "a cost from 0 to 1e38", .max = 1e38},
    {"unknown", "KIND", ALL, 0, read_unknown, AT(map),
        .help = "unknown space is a wall (default) or free", .words = "wall free"},
    {"units", "UNIT", ALL, 0, read_units, AT(map.units),
        .help = "count cells, or measure on the plane of a raster's map",
        .words = "cells metres map", .min = ASTAR_UNITS_CELLS},

    {"elevation", "FILE", ALL & ~FLEET, IS_INPUT, read_text, AT(map.elevation),
        .help = "heights: slopes change a step's cost; needs no --map", .heading = "Slopes"},
    {"z-factor", "F", ALL & ~FLEET, 0, read_number, AT(map.read.z_factor),
        .help = "multiply the heights, in place of converting their unit",
        .words = "a number above 0", .min = 1e-30, .max = 1e30},
    {"slope-cost", "RULE", MOVES, IS_INPUT, read_text, AT(map.slope_cost),
        .help = "tobler (default: seconds on foot), or a table's file"},
    {"max-slope", "DEGREES", MOVES, 0, read_number, AT(map.moves.max_slope),
        .help = "forbid steeper steps, up or down", .words = "an angle from 0 to 90", .max = 90},

    {"from", "POINTS", MOVES & ~BATCH, IS_BASIC | HAS_POINTS, read_points, AT(ends.from),
        .help = "the start (default: S, or the first free cell)", .heading = "Ends"},
    {"to", "POINTS", MOVES & ~BATCH, IS_BASIC | HAS_POINTS, read_points, AT(ends.to),
        .help = "the goal (default: G, or the last free cell)"},
    {"from-costs", "FILE", FIELD, IS_INPUT, read_text, AT(ends.from_costs),
        .help = "a matrix or raster: each number is a start, and its cost"},
    {"to-costs", "FILE", FIELD, IS_INPUT, read_text, AT(ends.to_costs),
        .help = "the same for goals"},
    {"via", "POINTS", SEARCHES, HAS_POINTS | IS_REPEATED, read_points, AT(ends.via),
        .help = "pass through these, in order; may be repeated"},
    {"any-order", NULL, RESULTS, 0, read_switch, AT(search.options.any_order),
        .help = "visit the via points in the cheapest order"},
    {"crs", "CRS", ALL, 0, read_text, AT(map.crs),
        .help = "the system of typed and listed points, such as EPSG:4326"},
    {"id", "NAME", RESULTS | FIELD, 0, read_text, AT(ends.id),
        .help = "the attribute or column that names each end"},
    {"nearest", NULL, SEARCHES, 0, read_switch, AT(search.options.nearest),
        .help = "if the goal is out of reach, go nearest to it"},
    {"tolerance", "D", SEARCHES, 0, read_number, AT(search.options.tolerance),
        .help = "move an end this far, if it is blocked or out of reach", DISTANCE},
    {"within", "D", SEARCHES, 0, read_number, AT(search.options.within),
        .help = "a goal is reached at this distance from it", DISTANCE},
    {"exact-ends", NULL, RESULTS, 0, read_switch, AT(search.options.exact_ends),
        .help = "end at the given positions, not at their cells' centres"},

    {"algo", "NAME", SEARCHES, IS_BASIC | IS_REPEATED, read_algorithms, AT(search),
        .help = "the algorithm: see below", .heading = "Search"},
    {"neighbours", "N", MOVES | FLEET, IS_BASIC | IS_LIST, read_neighbours, AT(search.options.neighbours),
        .help = "4, 8 (default), 16 with knight's moves, or any angle", .words = "4 8 16 any",
        .fleet_help = "4 (default) or 8"},
    {"cut-corners", "RULE", MOVES | FLEET, IS_BASIC | IS_LIST, read_choice, AT(map.cut_corners),
        .help = "never (default), one or always", .words = "never one always"},
    {"step-cost", "RULE", MOVES, 0, read_choice, AT(search.options.step_cost),
        .help = "pay for the cell that you enter (default), or the mean", .words = "enter mean"},
    {"heuristic", "NAME", SEARCHES, IS_BASIC | IS_LIST, read_choice, AT(search.options.heuristic),
        .help = "manhattan, octile, euclidean, chebyshev, zero, hexagonal",
        .words = "manhattan octile euclidean chebyshev zero hexagonal", .min = ASTAR_HEURISTIC_MANHATTAN},
    {"weight", "W", SEARCHES, IS_LIST, read_number, AT(search.options.weight),
        .help = "finish sooner, for at most W times the cost",
        .words = "a number of at least 1", .min = 1, .max = HUGE_VAL},
    {"ties", "RULE", SEARCHES, IS_LIST, read_choice, AT(search.options.ties),
        .help = "goal, first or last (the textbook search), or fastest",
        .words = "fastest goal first last", .min = ASTAR_TIES_FASTEST},
    {"fewest-turns", NULL, SEARCHES, 0, read_switch, AT(search.options.fewest_turns),
        .help = "among the cheapest paths, one with the fewest turns"},
    {"smooth", NULL, SEARCHES, 0, read_switch, AT(search.options.smooth),
        .help = "straighten the path into few waypoints"},

    {"hex", "LAYOUT", ALL, 0, read_choice, AT(map.moves.hex),
        .help = "hexagons: odd-r, even-r, odd-q or even-q", .heading = "Moves",
        .words = "odd-r even-r odd-q even-q", .min = ASTAR_HEX_ODD_R},
    {"wrap", "AXES", ALL, 0, read_choice, AT(map.moves.wrap),
        .help = "join opposite edges: x, y or xy", .words = "x y xy", .min = ASTAR_WRAP_X},
    {"diagonal", "L", MOVES, 0, read_number, AT(map.moves.diagonal),
        .help = "a diagonal step's length (default 1.414)",
        .words = "a length from 1 to 2", .min = 1, .max = 2},
    {"links", "FILE", ALL, IS_INPUT, read_text, AT(map.links),
        .help = "one-way moves, as rows of x1,y1,x2,y2,cost (or wall)"},
    {"avoid", "POINTS", MOVES, HAS_POINTS | IS_REPEATED, read_points, AT(map.avoid),
        .help = "do not enter these cells; may be repeated"},
    {"turn-cost", "C", SEARCHES, 0, read_number, AT(search.options.turn_cost),
        .help = "add C for each right angle that the path turns",
        .words = "a cost from 0 to 1e30", .max = 1e30},
    {"from-yaw", "A", SEARCHES, 0, read_number, AT(map.yaws[0]),
        .help = "the heading at the start, in radians", ANGLE},
    {"to-yaw", "A", SEARCHES, 0, read_number, AT(map.yaws[1]),
        .help = "the heading at the goal", ANGLE},

    {"timeout", "SECONDS", SEARCHES | FLEET, 0, read_number, AT(search.options.timeout_seconds),
        .help = "give up a search after this time", .heading = "Limits",
        .fleet_help = "give up if there is no plan after this time (default 60)",
        .words = "a number of seconds above 0", .min = 1e-300, .max = HUGE_VAL},
    {"max-expansions", "N", SEARCHES, 0, read_count, AT(search.options.max_expansions),
        .help = "give up after expanding this many cells", .min = 1, .max = HUGE_VAL},
    {"max-cost", "C", MOVES, 0, read_number, AT(search.options.max_cost),
        .help = "give up on what costs more than this",
        .words = "a cost", .min = -HUGE_VAL, .max = HUGE_VAL},
    {"partial", NULL, SEARCHES, 0, read_switch, AT(search.options.partial),
        .help = "at a limit, give the path that came nearest"},

    {"radius", "R", ALL, IS_BASIC, read_number, AT(map.unit.radius),
        .help = "keep R from the walls, in the map's units", .heading = "Bodies", DISTANCE},
    {"margin", "M", ALL & ~FLEET, 0, read_number, AT(map.unit.margin), .help = "prefer to keep M more", DISTANCE},
    {"footprint", "SHAPE", SEARCHES, 0, read_footprint, AT(search.footprint),
        .help = "a vehicle's body: LxW, or corners as 'X,Y;X,Y;...'"},
    {"turning-radius", "R", SEARCHES, 0, read_number, AT(search.vehicle.turning_radius),
        .help = "it curves no more tightly (default 0: on the spot)", DISTANCE},
    {"reverse", "F", SEARCHES, 0, read_number, AT(search.vehicle.reverse),
        .help = "it may drive backward, at F times the cost",
        .words = "a factor from 1 to 1e9", .min = 1, .max = 1e9},
    {"square", "N", ALL & ~FLEET, 0, read_count, AT(map.square),
        .help = "a unit of NxN cells, placed by its top-left one", .min = 1, .max = ASTAR_MAX_SIDE},
    {"keep-out", "AREA", ALL, IS_INPUT | IS_REPEATED, read_name, AT(map.keep_outs),
        .help = "close X1,Y1,X2,Y2, a mask's walls, or @FILE; repeatable"},

    {"agents", "N", FLEET, 0, read_count, AT(fleet.agents),
        .help = "the file's first N rows, or N random agents", .heading = "Many at once",
        .min = 1, .max = INT32_MAX},
    {"improve", "SECONDS", FLEET, 0, read_number, AT(fleet.improve),
        .help = "how long to go on making the plan cheaper",
        .words = "a number of seconds from 0 to 1e9", .max = 1e9},

    {"check", NULL, BATCH, 0, read_switch, AT(batch.check),
        .help = "check the results against the scenario's lengths"},
    {"map-dir", "DIR", BATCH | FLEET, IS_REPEATED, read_name, AT(batch.map_dirs),
        .help = "where else to look for a scenario's maps"},
    {"all-pairs", NULL, BATCH, 0, read_switch, AT(batch.all_pairs),
        .help = "the files hold points: answer each ordered pair"},
    {"threads", "N", BATCH | FLEET, 0, read_count, AT(batch.threads),
        .help = "how many (default: the cores, as memory allows)", .min = 1, .max = MAX_THREADS},
    {"shard", "K/N", BATCH, 0, read_shard, AT(batch), .help = "take every Nth query, from the Kth on"},

    {"format", "NAME", RESULTS | FIELD | FLEET | MAP, IS_BASIC, read_format, AT(output.format),
        .heading = "Output"},
    {"layer", "NAME", FIELD, 0, read_choice, AT(output.layer),
        .help = "each cell's cost (default), next step, nearest end or yaw", .words = "cost next nearest yaw"},
    {"output", "FILE", PLAN | BATCH | FIELD | MAP, 0, read_text, AT(output.file),
        .help = "save a matrix (.csv .npy .asc .tif) or paths (.gpkg .shp)"},
    {"summary", NULL, COMPARE | BATCH, 0, read_switch, AT(output.summary),
        .help = "print totals or means, in place of each result"},
    {"paths", NULL, RESULTS, 0, read_switch, AT(output.paths),
        .help = "put the path in each JSON or CSV result"},
    {"spacing", "D", RESULTS, 0, read_number, AT(output.spacing),
        .help = "give poses that are at most D apart",
        .words = "a distance above 0", .min = 1e-300, .max = HUGE_VAL},
    {"no-header", NULL, RESULTS | FLEET, 0, read_switch, AT(output.no_header),
        .help = "leave out the first line of CSV"},
    {"explored", NULL, PLAN, 0, read_switch, AT(output.explored),
        .help = "mark expanded (o) and frontier (?) cells"},
    {"explain", NULL, PLAN, IS_BASIC, read_switch, AT(output.explain),
        .help = "print each expansion, and the open list after it"},
    {"trace", "FILE", PLAN, 0, read_text, AT(output.trace),
        .help = "write each step of the search as CSV"},
    {"image", "FILE", PICTURES, IS_BASIC, read_text, AT(output.image),
        .help = "also write a .png, .svg or animated .gif"},
    {"scale", "N", PICTURES, 0, read_count, AT(output.scale),
        .help = "pixels per cell (default: to suit the map)", .min = 1, .max = 1024},
    {"labels", NULL, PLAN | COMPARE, 0, read_switch, AT(output.labels),
        .help = "show each cell's g, h, f, parent and order"},
    {"color", "WHEN", ALL, 0, read_colour, AT(output.coloured),
        .help = "auto (default), always or never", .words = "auto always never"},
    {"help", NULL, ALL, .help = "show this help"},
    {"version", NULL, ALL, .help = "show the version"}};
/* clang-format on */

const size_t OPTION_COUNT = COUNT_OF(OPTIONS);

const option_info *option_named(const char *name) {
    for (const option_info *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (strcmp(option->name, name) == 0) {
            return option;
        }
    }
    return NULL;
}

const char *given(const settings *asked, const char *name) {
    const option_info *const option = option_named(name);
    assert(option != NULL);
    const name_list *const values = &asked->given[option - OPTIONS];
    return values->count > 0 ? values->names[values->count - 1] : NULL;
}

name_list values_in_force(const settings *asked, const option_info *option) {
    const name_list all = asked->given[option - OPTIONS];
    return (option->traits & IS_REPEATED) != 0 || all.count == 0
               ? all
               : (name_list){.names = all.names + all.count - 1, .count = 1};
}

bool asks_for_search(const settings *asked) {
    bool any = false;
    for (const option_info *option = OPTIONS; option < option_named("format"); option++) {
        any |= asked->given[option - OPTIONS].count > 0;
    }
    return any;
}
