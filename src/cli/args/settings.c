/* From the command line to settings: parsing, defaults, and options that do not go together. */
#include "cli/args/options.h"
#include "cli/messages.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    OPERAND = 1,             /* what getopt_long returns for a word that is no option */
    FIRST_OPTION_CODE = 256, /* above every short option */
    GENERATOR_COUNT = ASTAR_GENERATOR_ROOMS + 1
};

static command command_named(const char *name) {
    command action = COMMAND_PLAN;
    while (action < COMMAND_COUNT && strcmp(name, COMMAND_NAMES[action]) != 0) {
        action++;
    }
    return action;
}

static bool take_operand(settings *asked, const char *word, bool is_first) {
    if (asked->action == COMMAND_BATCH) {
        asked->files.names[asked->files.count++] = word;
        return true;
    }
    if (command_named(word) < COMMAND_COUNT) {
        return REFUSE("the command comes first: astar %s [OPTION...]", word);
    }
    if (is_first) {
        return REFUSE(
            "'%s' is no command (plan, compare, batch, map, view); for a map, use --map %s", word,
            word);
    }
    return REFUSE(
        "unexpected '%s'; a map needs --map before it, and a point with a space needs quotes",
        word);
}

static bool refuse_option(const settings *asked, int code, const char *word) {
    const char *const action = COMMAND_NAMES[asked->action];
    if (optopt >= FIRST_OPTION_CODE) {
        const option_info *const option = &OPTIONS[optopt - FIRST_OPTION_CODE];
        return code == ':' ? REFUSE("--%s needs a value: --%s %s", option->name, option->name,
                                    option->value)
                           : REFUSE("--%s takes no value", option->name);
    }
    return optopt != 0
               ? REFUSE("unknown option -%c; see astar %s --help", optopt, action)
               : REFUSE("unknown or ambiguous option %s; see astar %s --help", word, action);
}

static bool take_option(settings *asked, option_id option, char *const *next) {
    if (!option_serves(option, asked->action)) {
        command owner = COMMAND_PLAN;
        while (!option_serves(option, owner)) {
            owner++;
        }
        return REFUSE("astar %s has no --%s; astar %s does", COMMAND_NAMES[asked->action],
                      OPTIONS[option].name, COMMAND_NAMES[owner]);
    }
    /* The shell splits "--from 3, 4" into two words. */
    const size_t length = optarg != NULL ? strlen(optarg) : 0;
    if ((option == OPTION_FROM || option == OPTION_TO) && length > 0 && optarg[length - 1] == ',' &&
        *next != NULL && strncmp(*next, "--", 2) != 0) {
        char *const joined = asked->joined_points[option == OPTION_TO];
        snprintf(joined, sizeof asked->joined_points[0], "%s%s", optarg, *next);
        optind++;
        return option_apply(asked, option, joined);
    }
    return option_apply(asked, option, optarg != NULL ? optarg : "");
}

static bool read_options(settings *asked, int count, char **arguments, bool has_command) {
    struct option known[OPTION_COUNT + 4] = {
        [OPTION_COUNT] = {"neighbors", required_argument, NULL,
                          FIRST_OPTION_CODE + OPTION_NEIGHBOURS},
        {"colour", required_argument, NULL, FIRST_OPTION_CODE + OPTION_COLOR},
        {"algorithm", required_argument, NULL, FIRST_OPTION_CODE + OPTION_ALGO}};
    for (int option = 0; option < OPTION_COUNT; option++) {
        known[option] = (struct option){
            OPTIONS[option].name, OPTIONS[option].value != NULL ? required_argument : no_argument,
            NULL, FIRST_OPTION_CODE + option};
    }
    bool valid = true;
    for (int code = 0; valid && (code = getopt_long(count, arguments, "-:h", known, NULL)) != -1;) {
        if (code == OPERAND) {
            valid = take_operand(asked, arguments[optind - 1], optind == 2 && !has_command);
        } else if (code == '?' || code == ':') {
            valid = refuse_option(asked, code, arguments[optind - 1]);
        } else {
            valid = take_option(asked,
                                code == 'h' ? OPTION_HELP : (option_id)(code - FIRST_OPTION_CODE),
                                arguments + optind);
        }
    }
    for (int i = optind; valid && i < count; i++) {
        valid = take_operand(asked, arguments[i], false);
    }
    return valid;
}

static void expand_all_maps(name_list *maps) {
    for (size_t i = 0; i < maps->count; i++) {
        if (strcmp(maps->names[i], "all") == 0) {
            memmove(maps->names + i + GENERATOR_COUNT, maps->names + i + 1,
                    (maps->count - i - 1) * sizeof *maps->names);
            maps->count += GENERATOR_COUNT - 1;
            for (uint32_t each = 0; each < GENERATOR_COUNT; each++) {
                maps->names[i + each] = astar_generator_name((astar_generator)each);
            }
        }
    }
}

static bool wants_colour(const settings *asked) {
    const char *const when = is_given(asked, OPTION_COLOR) ? asked->given[OPTION_COLOR] : "auto";
    if (strcasecmp(when, "auto") != 0) {
        return strcasecmp(when, "always") == 0;
    }
    const char *const refused = getenv("NO_COLOR");
    const char *const terminal = getenv("TERM");
    return (refused == NULL || *refused == '\0') &&
           (terminal == NULL || strcmp(terminal, "dumb") != 0) && isatty(STDOUT_FILENO);
}

static void fill_defaults(settings *asked) {
    const command action = asked->action;
    if (asked->maps.count == 0 && (action == COMMAND_COMPARE || action == COMMAND_VIEW)) {
        asked->maps.names[asked->maps.count++] = "rooms";
    }
    if (action == COMMAND_COMPARE || action == COMMAND_BATCH) {
        expand_all_maps(&asked->maps);
    }
    if (asked->algorithm_count == 0) {
        const astar_algorithm first =
            action == COMMAND_COMPARE ? ASTAR_ALGORITHM_BFS : ASTAR_ALGORITHM_ASTAR;
        const astar_algorithm last =
            action == COMMAND_COMPARE ? ASTAR_ALGORITHM_JPS : ASTAR_ALGORITHM_ASTAR;
        for (astar_algorithm each = first; each <= last; each++) {
            asked->algorithms[asked->algorithm_count++] = each;
        }
    }
    if (!is_given(asked, OPTION_SEEDS)) {
        asked->seeds[asked->seed_range_count++] =
            (seed_range){asked->generate.seed, asked->generate.seed};
    }
    if (!is_given(asked, OPTION_FORMAT) && action == COMMAND_MAP) {
        asked->format = FORMAT_MAP;
    } else if (!is_given(asked, OPTION_FORMAT) && action == COMMAND_BATCH &&
               !is_given(asked, OPTION_SUMMARY)) {
        asked->format = FORMAT_CSV;
    }
    asked->read.terrain = asked->given[OPTION_TERRAIN];
    asked->search.nearest = is_given(asked, OPTION_NEAREST);
    asked->search.smooth = is_given(asked, OPTION_SMOOTH);
    asked->coloured = wants_colour(asked);
}

static size_t count_standard_inputs(const name_list *list) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += strcmp(list->names[i], "-") == 0;
    }
    return count;
}

static bool check_maps(const settings *asked) {
    const bool takes_many = asked->action == COMMAND_COMPARE || asked->action == COMMAND_BATCH;
    if (asked->maps.count == 0 && asked->action != COMMAND_BATCH) {
        return REFUSE(
            "which map? Add --map with a file, or with empty, random, maze, checkerboard or rooms");
    }
    if (asked->maps.count > 1 && !takes_many) {
        return REFUSE("astar %s takes one --map; astar compare takes several",
                      COMMAND_NAMES[asked->action]);
    }
    if (count_standard_inputs(&asked->maps) + count_standard_inputs(&asked->files) > 1) {
        return REFUSE("standard input (-) can be read only once");
    }
    bool generates = asked->action == COMMAND_VIEW;
    for (size_t i = 0; i < asked->maps.count; i++) {
        astar_generator generator;
        generates |= generator_named(asked->maps.names[i], &generator);
    }
    for (option_id option = OPTION_SIZE; !generates && option <= OPTION_DENSITY; option++) {
        if (is_given(asked, option)) {
            return REFUSE("--%s is for a generated map: empty, random, maze, checkerboard or rooms",
                          OPTIONS[option].name);
        }
    }
    return true;
}

static bool check_combinations(const settings *asked) {
    const astar_options *const search = &asked->search;
    if (is_given(asked, OPTION_SEED) && is_given(asked, OPTION_SEEDS)) {
        return REFUSE("give --seed or --seeds, not both");
    }
    if (is_given(asked, OPTION_SCALE) && !is_given(asked, OPTION_IMAGE)) {
        return REFUSE("--scale sets the size of a picture; add --image FILE");
    }
    if (asked->radius > 0 && search->cut_corners != ASTAR_CUT_NEVER &&
        search->neighbours == ASTAR_NEIGHBOURS_8) {
        return REFUSE("--cut-corners %s would bring a path nearer to a wall than --radius; use "
                      "--cut-corners never",
                      astar_cut_corners_name(search->cut_corners));
    }
    return true;
}

bool settings_parse(settings *asked, int count, char **arguments) {
    *asked = (settings){.generate = ASTAR_GENERATE_OPTIONS_INIT,
                        .read = ASTAR_READ_OPTIONS_INIT,
                        .search = ASTAR_OPTIONS_INIT,
                        .shard = 1,
                        .shard_count = 1};
    const size_t most_names = (size_t)count * GENERATOR_COUNT;
    asked->maps.names = must_have(calloc(most_names, sizeof(char *)));
    asked->files.names = must_have(calloc(most_names, sizeof(char *)));
    asked->map_dirs.names = must_have(calloc(most_names, sizeof(char *)));

    if (strcmp(arguments[1], "help") == 0) {
        asked->given[OPTION_HELP] = "";
        arguments++;
        count--;
    }
    const bool has_command = count > 1 && command_named(arguments[1]) < COMMAND_COUNT;
    asked->action = has_command ? command_named(arguments[1]) : COMMAND_PLAN;
    if (!read_options(asked, count - has_command, arguments + has_command, has_command)) {
        return false;
    }
    fill_defaults(asked);
    return is_given(asked, OPTION_HELP) || is_given(asked, OPTION_VERSION) ||
           (check_maps(asked) && check_combinations(asked));
}

void settings_free(settings *asked) {
    free(asked->maps.names);
    free(asked->files.names);
    free(asked->map_dirs.names);
}
