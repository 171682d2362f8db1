/* What the command line asks for. */
#ifndef CLI_ARGS_SETTINGS_H
#define CLI_ARGS_SETTINGS_H

#include "astar/astar.h"

typedef enum command {
    COMMAND_PLAN,
    COMMAND_COMPARE,
    COMMAND_BATCH,
    COMMAND_MAP,
    COMMAND_VIEW,
    COMMAND_COUNT
} command;

typedef enum output_format {
    FORMAT_TEXT,
    FORMAT_MAP,
    FORMAT_PATH,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_MOVINGAI
} output_format;

typedef enum option_id {
    OPTION_MAP,
    OPTION_FROM,
    OPTION_TO,
    OPTION_SIZE,
    OPTION_SEED,
    OPTION_SEEDS,
    OPTION_DENSITY,
    OPTION_CELLS,
    OPTION_TERRAIN,
    OPTION_ALGO,
    OPTION_NEIGHBOURS,
    OPTION_CUT_CORNERS,
    OPTION_HEURISTIC,
    OPTION_WEIGHT,
    OPTION_NEAREST,
    OPTION_SMOOTH,
    OPTION_TIMEOUT,
    OPTION_MAX_EXPANSIONS,
    OPTION_RADIUS,
    OPTION_MARGIN,
    OPTION_UNKNOWN,
    OPTION_UNITS,
    OPTION_CHECK,
    OPTION_MAP_DIR,
    OPTION_THREADS,
    OPTION_SHARD,
    OPTION_SUMMARY,
    OPTION_FORMAT,
    OPTION_PATHS,
    OPTION_NO_HEADER,
    OPTION_EXPLORED,
    OPTION_TRACE,
    OPTION_IMAGE,
    OPTION_SCALE,
    OPTION_COLOR,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option_id;

enum {
    MOST_ALGORITHMS = 16,
    MOST_SEED_RANGES = 32,
    MOST_THREADS = 1024
};

typedef struct name_list {
    const char **names;
    size_t count;
} name_list;

typedef struct seed_range {
    uint64_t first;
    uint64_t last;
} seed_range;

typedef struct settings {
    command action;
    const char *given[OPTION_COUNT]; /* each option's value as typed; NULL where it was not given */

    name_list maps;
    name_list files;
    name_list map_dirs;
    astar_position from;
    astar_position to;
    char joined_points[2][128]; /* ends that were typed as two words */
    astar_generate_options generate;
    seed_range seeds[MOST_SEED_RANGES];
    size_t seed_range_count;
    astar_read_options read;

    astar_algorithm algorithms[MOST_ALGORITHMS];
    size_t algorithm_count;
    astar_options search;
    double radius;
    double margin;
    bool in_cells;

    uint64_t threads;
    uint64_t shard; /* from 1 */
    uint64_t shard_count;

    output_format format;
    uint64_t scale;
    bool coloured;
} settings;

static inline bool is_given(const settings *asked, option_id option) {
    return asked->given[option] != NULL;
}

/* Reads and checks the command line; false after saying what is wrong. Free the settings either
 * way. */
bool settings_parse(settings *asked, int count, char **arguments);
void settings_free(settings *asked);

#endif
