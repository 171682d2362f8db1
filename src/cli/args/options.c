#include "cli/args/options.h"

enum {
    PLAN = 1 << COMMAND_PLAN,
    COMPARE = 1 << COMMAND_COMPARE,
    BATCH = 1 << COMMAND_BATCH,
    MAP = 1 << COMMAND_MAP,
    VIEW = 1 << COMMAND_VIEW,
    RESULTS = PLAN | COMPARE | BATCH,
    SEARCHES = RESULTS | VIEW,
    ALL = SEARCHES | MAP
};

const char *const COMMAND_NAMES[COMMAND_COUNT] = {"plan", "compare", "batch", "map", "view"};

/* clang-format off */
const option_info OPTIONS[OPTION_COUNT] = {
    [OPTION_MAP] = {"map", "MAP", ALL,
        "empty, random, maze, checkerboard, rooms, a file, or -", "Map"},
    [OPTION_FROM] = {"from", "X,Y", PLAN | COMPARE | VIEW,
        "the start (default: S, or the first free cell)", NULL},
    [OPTION_TO] = {"to", "X,Y", PLAN | COMPARE | VIEW,
        "the goal (default: G, or the last free cell)", NULL},
    [OPTION_SIZE] = {"size", "N|WxH", ALL, "the size of a generated map (default 20)", NULL},
    [OPTION_SEED] = {"seed", "N", ALL, "its seed (default 1)", NULL},
    [OPTION_SEEDS] = {"seeds", "A-B", COMPARE, "many seeds, such as 1-100 or 1,5,9", NULL},
    [OPTION_DENSITY] = {"density", "P", ALL, "the chance of a wall in random (default 0.3)", NULL},
    [OPTION_CELLS] = {"cells", "KIND", ALL, "a matrix holds walls (0 and 1; default) or costs", NULL},
    [OPTION_TERRAIN] = {"terrain", "LIST", ALL, "costs by character, such as 'S=3,W=8,T=wall'", NULL},

    [OPTION_ALGO] = {"algo", "NAME", SEARCHES, "the algorithm: see below", "Search"},
    [OPTION_NEIGHBOURS] = {"neighbours", "N", SEARCHES, "4 or 8 (default)", NULL},
    [OPTION_CUT_CORNERS] = {"cut-corners", "RULE", SEARCHES,
        "never (default), one or always", NULL},
    [OPTION_HEURISTIC] = {"heuristic", "NAME", SEARCHES,
        "manhattan, octile, euclidean, chebyshev or zero", NULL},
    [OPTION_WEIGHT] = {"weight", "W", SEARCHES, "search sooner, for at most W times the cost", NULL},
    [OPTION_NEAREST] = {"nearest", NULL, SEARCHES, "if the goal is out of reach, go nearest to it", NULL},
    [OPTION_SMOOTH] = {"smooth", NULL, SEARCHES, "straighten the path into few waypoints", NULL},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS", SEARCHES, "give up a search after this time", NULL},
    [OPTION_MAX_EXPANSIONS] = {"max-expansions", "N", SEARCHES,
        "give up after expanding this many cells", NULL},

    [OPTION_RADIUS] = {"radius", "R", ALL,
        "keep R from the walls (metres on a ROS map, else cells)", "Robots"},
    [OPTION_MARGIN] = {"margin", "M", ALL, "prefer to keep M more", NULL},
    [OPTION_UNKNOWN] = {"unknown", "KIND", ALL, "a ROS map's unknown space: wall (default) or free", NULL},
    [OPTION_UNITS] = {"units", "UNIT", ALL, "on a ROS map: metres (default) or cells", NULL},

    [OPTION_CHECK] = {"check", NULL, BATCH, "hold the results to the scenario's lengths", "Batches"},
    [OPTION_MAP_DIR] = {"map-dir", "DIR", BATCH, "where else to look for a scenario's maps", NULL},
    [OPTION_THREADS] = {"threads", "N", BATCH, "how many (default: the cores, as memory allows)", NULL},
    [OPTION_SHARD] = {"shard", "K/N", BATCH, "take every Nth query, from the Kth on", NULL},
    [OPTION_SUMMARY] = {"summary", NULL, BATCH, "print totals by map and algorithm, not rows", NULL},

    [OPTION_FORMAT] = {"format", "NAME", RESULTS | MAP, "text, map, path, json or csv", "Output"},
    [OPTION_PATHS] = {"paths", NULL, RESULTS, "put the path in each JSON or CSV result", NULL},
    [OPTION_NO_HEADER] = {"no-header", NULL, RESULTS, "leave out the first line of CSV", NULL},
    [OPTION_EXPLORED] = {"explored", NULL, PLAN, "mark expanded (o) and frontier (?) cells", NULL},
    [OPTION_TRACE] = {"trace", "FILE", PLAN, "write each step of the search as CSV", NULL},
    [OPTION_IMAGE] = {"image", "FILE", PLAN | COMPARE | MAP,
        "also write a .png, .svg or animated .gif", NULL},
    [OPTION_SCALE] = {"scale", "N", PLAN | COMPARE | MAP,
        "its pixels a cell (default: to suit the map)", NULL},
    [OPTION_COLOR] = {"color", "WHEN", ALL, "auto (default), always or never", NULL},
    [OPTION_HELP] = {"help", NULL, ALL, "show this help", NULL},
    [OPTION_VERSION] = {"version", NULL, ALL, "show the version", NULL}};
/* clang-format on */
