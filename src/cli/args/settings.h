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

typedef struct given_point {
    astar_position at;
    astar_units units; /* where its file states them */
} given_point;

/* A vector file or a raster. Which cells it gives is known only once there is a map. */
typedef struct feature_file {
    const char *path;
    const char *id;
    const char *crs;
    char *bytes; /* all of a pipe, which cannot be read again; else NULL */
    size_t size;
    bool is_quiet; /* its notes have been printed before */
} feature_file;

/* One of an option's points, or a file that stands for many. */
typedef struct given_item {
    given_point point;
    char *id;           /* may be NULL */
    feature_file *file; /* NULL for a point */
} given_item;

typedef struct given_points {
    given_item *items;
    size_t count;
    size_t capacity;
} given_points;

typedef struct given_links {
    const char *path; /* may be NULL */
    astar_link_row *rows;
    size_t count;
    size_t capacity;
} given_links;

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
    given_links links;
    given_points avoid;
    double yaws[2]; /* at the start and at the goal; NAN where none is given */
    double radius;
    double margin;
    uint64_t square;
    name_list keep_outs;
    astar_units units;
    astar_cut_corners cut_corners;
    bool has_corner_rule; /* without one, a generator uses its own default */
    bool expects_fast_search;
    bool prints_geojson;
    bool measures; /* the command uses distances, so it refuses a distorted map */
} map_settings;

typedef struct end_settings {
    given_points from; /* empty for the map's default */
    given_points to;
    given_points via;
    const char *from_costs; /* the file of a field's starting costs, or NULL */
    const char *to_costs;
    const char *id; /* the attribute or column that names the ends */
} end_settings;

typedef struct search_settings {
    astar_options options;
    bool exact_ends;
    astar_algorithm algorithms[MAX_ALGORITHMS];
    size_t algorithm_count;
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
} settings;

/* The last value of the option with this name, as it was typed; NULL if it was not given. */
const char *given(const settings *asked, const char *name);

/* The neighbours and the heuristic that a search has. On hexagons, they are not the options'. */
static inline uint32_t neighbours_in_force(astar_hex hex, const astar_options *options) {
    return hex != ASTAR_HEX_NONE ? 6 : (uint32_t)options->neighbours;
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

/* Whether any option of the group "Moves" changes what a path costs. */
bool asks_for_moves(const settings *asked);

/* Whether --ties names the fast search, and no other option rules it out. */
bool expects_fast_search(const settings *asked);

/* Reads and checks the command line; false after saying what is wrong. Free the settings either
 * way. */
bool settings_parse(settings *asked, int count, char **arguments);
void settings_free(settings *asked);

/* Refuses options that do not go together, and notes those that can have no effect. */
bool settings_check(const settings *asked);

/* Notes the options about points that have no effect, once the points have been read. It drops such
 * an --id. */
void settings_note_points(settings *asked);

#endif
