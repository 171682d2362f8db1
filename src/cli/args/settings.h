/* What the command line asks for, grouped by the part of the program that needs it. Distances are
 * in the map's units, as typed. */
#ifndef CLI_ARGS_SETTINGS_H
#define CLI_ARGS_SETTINGS_H

#include "astar/astar.h"

typedef enum command {
    COMMAND_PLAN,
    COMMAND_COMPARE,
    COMMAND_BATCH,
    COMMAND_FIELD,
    COMMAND_FLEET,
    COMMAND_MAP,
    COMMAND_VIEW,
    COMMAND_COUNT
} command;

typedef enum output_format {
    FORMAT_TEXT,
    FORMAT_MAP,
    FORMAT_PATH,
    FORMAT_POSES,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_GEOJSON,
    FORMAT_MOVINGAI
} output_format;

enum {
    MAX_ALGORITHMS = 16,
    MAX_VALUES = 64, /* in one option's list */
    MAX_SEED_RANGES = 32,
    MAX_THREADS = 1024
};

typedef struct name_list {
    const char **names;
    size_t count;
    size_t capacity;
} name_list;

typedef struct seed_range {
    uint64_t first;
    uint64_t last;
} seed_range;

typedef struct map_settings {
    astar_generate_options generate;
    astar_read_options read;
    astar_position window[2];
    bool has_window;
    uint64_t band;
    const char *crs; /* of typed points and text lists; NULL for the map's */
    bool has_unknown_rule;
    astar_moves moves;      /* without what the two files below hold */
    const char *elevation;  /* may be NULL */
    const char *slope_cost; /* a table's file, "tobler" or NULL */
    bool is_elevation;      /* the map is the elevation, and each of its cells costs 1 */
    const char *links;      /* may be NULL */
    name_list avoid;
    double yaws[2]; /* at the start and at the goal; NAN where none is given */
    astar_unit unit;
    uint64_t square;
    name_list keep_outs;
    astar_units units;
    astar_cut_corners cut_corners;
    bool has_corner_rule; /* without one, a generator uses its own default */
    bool prints_geojson;
    bool takes_fractions; /* an end on a plain map may lie between the cells' centres */
    bool measures;        /* the command uses distances, so it refuses a distorted map */
} map_settings;

/* Each of the lists holds POINTS, as they were typed. */
typedef struct end_settings {
    name_list from; /* empty for the map's default */
    name_list to;
    name_list via;
    const char *from_costs; /* the file of a field's starting costs, or NULL */
    const char *to_costs;
    const char *id; /* the attribute or column that names the ends */
} end_settings;

typedef struct outline {
    astar_position corners[ASTAR_MAX_FOOTPRINT];
    size_t count;
} outline;

typedef struct search_settings {
    astar_options options;
    astar_algorithm algorithms[MAX_ALGORITHMS];
    size_t algorithm_count;
    outline footprint;
    astar_vehicle vehicle; /* The options point here if it is asked for. */
} search_settings;

typedef struct output_settings {
    output_format format;
    bool has_many; /* the command prints many results */
    bool paths;
    bool keeps_coordinates; /* GeoJSON is not turned into WGS 84 */
    bool summary;
    bool no_header;
    bool coloured;
    double spacing;
    astar_layer layer;
    const char *file;
    bool explored;
    bool explain;
    const char *trace;
    const char *image;
    uint64_t scale;
    bool labels;
} output_settings;

typedef struct batch_settings {
    name_list files;
    name_list map_dirs;
    bool check;
    bool all_pairs;
    uint64_t threads; /* 0 for the machine's choice */
    uint64_t shard;   /* from 1 */
    uint64_t shard_count;
} batch_settings;

typedef struct fleet_settings {
    uint64_t agents; /* 0 for all of the file's */
    double improve;
} fleet_settings;

typedef struct settings {
    command action;
    bool names_command;
    name_list *given; /* for each row of OPTIONS, its values as they were typed */
    name_list maps;
    seed_range seeds[MAX_SEED_RANGES];
    size_t seed_range_count;
    name_list joined; /* values that were typed as two words */
    map_settings map;
    end_settings ends;
    search_settings search;
    output_settings output;
    batch_settings batch;
    fleet_settings fleet;
} settings;

/* The last value of the option with this name, as it was typed; NULL if it was not given. */
const char *given(const settings *asked, const char *name);

/* The neighbours and the heuristic that a search has. On hexagons, they are not the options'. */
static inline const char *neighbours_in_force(astar_hex hex, const astar_options *options) {
    static const char *const names[] = {"4", "8", "16", "any"};
    const astar_neighbours count = options->neighbours;
    return hex != ASTAR_HEX_NONE
               ? "6"
               : names[(count > ASTAR_NEIGHBOURS_4) + (count > ASTAR_NEIGHBOURS_8) +
                       (count > ASTAR_NEIGHBOURS_16)];
}

static inline astar_heuristic heuristic_in_force(astar_hex hex, const astar_options *options) {
    return hex != ASTAR_HEX_NONE && options->heuristic == ASTAR_HEURISTIC_DEFAULT &&
                   astar_algorithm_capabilities(options->algorithm)->takes_heuristic
               ? ASTAR_HEURISTIC_HEXAGONAL
               : astar_options_heuristic(options);
}

/* How many values an option's list has. An option that was not given has one: its default. */
size_t list_length(const settings *asked, const char *name);

/* Sets an option to one of the values in its list. */
void list_choose(settings *chosen, const char *name, size_t position);

/* Whether any option is given that is not about the output. */
bool asks_for_search(const settings *asked);

/* Reads and checks the command line; false after saying what is wrong. Free the settings either
 * way. */
bool settings_parse(settings *asked, int count, char **arguments);
void settings_free(settings *asked);

/* Refuses options that do not go together, and notes those that can have no effect. */
bool settings_check(const settings *asked);

/* Notes the options about points that have no effect. It drops such
 * an --id. */
void settings_note_points(settings *asked);

#endif
