/* From the command line to settings: parsing, and the defaults. */
#include "cli/args/options.h"
#include "cli/messages.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPERAND = 1,            /* what getopt_long returns for a word that is not an option */
    FIRST_OPTION_CODE = 256 /* above every short option */
};

static command command_named(const char *name) {
    command action = COMMAND_PLAN;
    while (action < COMMAND_COUNT && strcmp(name, COMMAND_NAMES[action]) != 0) {
        action++;
    }
    return action;
}

static bool take_operand(settings *asked, const char *word, bool is_first) {
    if (asked->action == COMMAND_BATCH || asked->action == COMMAND_FLEET) {
        name_list_add(&asked->batch.files, word);
        return true;
    }
    if (command_named(word) < COMMAND_COUNT) {
        return REFUSE("the command comes first: astar %s [OPTION...]", word);
    }
    if (is_first) {
        return REFUSE("'%s' is no command (plan, compare, batch, field, fleet, map, view); for a "
                      "map, use --map %s",
                      word, word);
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

static void note_override(const option_info *option, const settings *asked, const char *value) {
    const char *const earlier = given(asked, option->name);
    const bool adds_up = (option->traits & IS_REPEATED) != 0 &&
                         !(option->read == read_algorithms && asked->action == COMMAND_PLAN);
    if (earlier == NULL || adds_up || strcmp(earlier, value) == 0) {
        return;
    }
    const bool has_points = (option->traits & HAS_POINTS) != 0;
    char hint[MESSAGE_SIZE / 2] = "";
    if (has_points) {
        snprintf(hint, sizeof hint, "; for a list, write --%s '%s;%s'", option->name, earlier,
                 value);
    } else if ((option->traits & (IS_LIST | IS_REPEATED)) != 0) {
        snprintf(hint, sizeof hint, "; astar compare takes a list, as --%s %s,%s", option->name,
                 earlier, value);
    }
    say("--%s is given twice, and the last one counts%s", option->name, hint);
}

static bool take_option(settings *asked, const option_info *option, const char *next) {
    if (!option_serves(option, asked->action)) {
        command owner = COMMAND_PLAN;
        while (!option_serves(option, owner)) {
            owner++;
        }
        return REFUSE("astar %s has no --%s; astar %s does", COMMAND_NAMES[asked->action],
                      option->name, COMMAND_NAMES[owner]);
    }
    const char *value = optarg != NULL ? optarg : "";
    /* The shell splits an unquoted point such as 3, 4 into two words. */
    const bool has_points = (option->traits & HAS_POINTS) != 0;
    if (has_points && *value != '\0' && value[strlen(value) - 1] == ',' && next != NULL &&
        strncmp(next, "--", 2) != 0) {
        char *joined = NULL;
        must_fit(asprintf(&joined, "%s%s", value, next) >= 0);
        name_list_add(&asked->joined, value = joined);
        optind++;
    }
    note_override(option, asked, value);
    name_list_add(&asked->given[option - OPTIONS], value);
    if ((option->traits & IS_LIST) != 0) {
        return list_read(option, value, asked);
    }
    return option->read == NULL || option->read(option, value, option_target(option, asked), asked);
}

static int next_option(int count, char **arguments) {
    static const char *const aliases[][2] = {
        {"neighbors", "neighbours"}, {"colour", "color"}, {"algorithm", "algo"}};
    struct option *const known =
        must_have(calloc(OPTION_COUNT + COUNT_OF(aliases) + 1, sizeof *known));
    for (size_t i = 0; i < OPTION_COUNT + COUNT_OF(aliases); i++) {
        const char *const *const alias = i < OPTION_COUNT ? NULL : aliases[i - OPTION_COUNT];
        const option_info *const option = alias != NULL ? option_named(alias[1]) : &OPTIONS[i];
        known[i] = (struct option){alias != NULL ? alias[0] : option->name,
                                   option->value != NULL ? required_argument : no_argument, NULL,
                                   FIRST_OPTION_CODE + (int)(option - OPTIONS)};
    }
    const int code = getopt_long(count, arguments, "-:h", known, NULL);
    free(known);
    return code;
}

static bool read_options(settings *asked, int count, char **arguments) {
    bool valid = true;
    for (int code = 0; valid && (code = next_option(count, arguments)) != -1;) {
        if (code == OPERAND) {
            valid =
                take_operand(asked, arguments[optind - 1], optind == 2 && !asked->names_command);
        } else if (code == '?' || code == ':') {
            valid = refuse_option(asked, code, arguments[optind - 1]);
        } else {
            valid = take_option(
                asked, code == 'h' ? option_named("help") : &OPTIONS[code - FIRST_OPTION_CODE],
                arguments[optind]);
        }
    }
    for (int i = optind; valid && i < count; i++) {
        valid = take_operand(asked, arguments[i], false);
    }
    return valid;
}

static void expand_all_maps(name_list *maps) {
    name_list expanded = {0};
    for (size_t i = 0; i < maps->count; i++) {
        const bool is_all = strcmp(maps->names[i], "all") == 0;
        for (astar_generator each = 0; is_all && astar_generator_name(each) != NULL; each++) {
            name_list_add(&expanded, astar_generator_name(each));
        }
        if (!is_all) {
            name_list_add(&expanded, maps->names[i]);
        }
    }
    free(maps->names);
    *maps = expanded;
}

/* `compare` takes the classic five, unless it is to compare the heuristics or weights of A*. */
static void fill_algorithms(settings *asked) {
    search_settings *const search = &asked->search;
    const bool takes_five = asked->action == COMMAND_COMPARE && search->options.vehicle == NULL &&
                            list_length(asked, "heuristic") == 1 &&
                            list_length(asked, "weight") == 1;
    if (search->algorithm_count == 0) {
        read_algorithms(option_named("algo"),
                        takes_five ? "bfs,dijkstra,greedy,astar,jps" : "astar", search, asked);
    }
}

static void fill_vehicle(settings *asked) {
    search_settings *const search = &asked->search;
    search->vehicle.footprint = search->footprint.count > 0 ? search->footprint.corners : NULL;
    search->vehicle.corner_count = search->footprint.count;
    if (search->footprint.count > 0 || search->vehicle.reverse > 0 ||
        given(asked, "turning-radius") != NULL) {
        search->options.vehicle = &search->vehicle;
    }
}

static void fill_defaults(settings *asked) {
    const command action = asked->action;
    output_settings *const output = &asked->output;
    output->has_many = action == COMMAND_COMPARE || action == COMMAND_BATCH;
    if (asked->maps.count == 0 && asked->map.elevation != NULL) {
        name_list_add(&asked->maps, asked->map.elevation);
        asked->map.is_elevation = true;
    }
    if (asked->maps.count == 0 && (action == COMMAND_COMPARE || action == COMMAND_VIEW)) {
        name_list_add(&asked->maps, "rooms");
    }
    if (output->has_many && !asked->map.is_elevation) {
        expand_all_maps(&asked->maps);
    }
    fill_vehicle(asked);
    fill_algorithms(asked);
    if (action == COMMAND_FLEET && given(asked, "neighbours") == NULL) {
        asked->search.options.neighbours = ASTAR_NEIGHBOURS_4;
    }
    if (asked->seed_range_count == 0) {
        asked->seeds[asked->seed_range_count++] =
            (seed_range){asked->map.generate.seed, asked->map.generate.seed};
    }
    if (given(asked, "format") == NULL && action == COMMAND_MAP) {
        output->format = FORMAT_MAP;
    } else if (given(asked, "format") == NULL && action == COMMAND_BATCH &&
               !asked->output.summary) {
        output->format = FORMAT_CSV;
    }
    if (given(asked, "color") == NULL) {
        read_colour(option_named("color"), "auto", &output->coloured, asked);
    }
    asked->map.unit.square = (int32_t)asked->map.square;
    asked->map.takes_fractions =
        asked->search.options.exact_ends || asked->search.options.vehicle != NULL;
    asked->map.prints_geojson = output->format == FORMAT_GEOJSON;
    asked->map.has_corner_rule = given(asked, "cut-corners") != NULL;
    asked->map.measures =
        action != COMMAND_MAP || asked->map.unit.radius + asked->map.unit.margin > 0;
}

bool settings_parse(settings *asked, int count, char **arguments) {
    *asked = (settings){.given = must_have(calloc(OPTION_COUNT, sizeof(name_list))),
                        .map = {.generate = ASTAR_GENERATE_OPTIONS_INIT,
                                .read = ASTAR_READ_OPTIONS_INIT,
                                .moves = ASTAR_MOVES_INIT,
                                .yaws = {NAN, NAN},
                                .square = 1},
                        .search.options = ASTAR_OPTIONS_INIT,
                        .batch = {.shard = 1, .shard_count = 1},
                        .fleet.improve = -1};
    if (strcmp(arguments[1], "help") == 0) {
        name_list_add(&asked->given[option_named("help") - OPTIONS], "");
        arguments++;
        count--;
    }
    asked->names_command = count > 1 && command_named(arguments[1]) < COMMAND_COUNT;
    asked->action = asked->names_command ? command_named(arguments[1]) : COMMAND_PLAN;
    if (!read_options(asked, count - asked->names_command, arguments + asked->names_command)) {
        return false;
    }
    fill_defaults(asked);
    if (given(asked, "help") != NULL || given(asked, "version") != NULL) {
        return true;
    }
    settings_note_points(asked);
    return settings_check(asked);
}

void settings_free(settings *asked) {
    for (size_t i = 0; i < asked->joined.count; i++) {
        void *joined = NULL;
        memcpy(&joined, &asked->joined.names[i], sizeof joined);
        free(joined);
    }
    for (const option_info *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        free(asked->given[option - OPTIONS].names);
        if (option->read == read_name || option->read == read_points) {
            free(((name_list *)option_target(option, asked))->names);
        }
    }
    free(asked->given);
    free(asked->joined.names);
    free(asked->batch.files.names);
}
