/* From the command line to settings: parsing, and the defaults. */
#include "cli/args/options.h"
#include "cli/messages.h"

#include <float.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPERAND = 1,            /* what getopt_long returns for a word that is no option */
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
    if (asked->action == COMMAND_BATCH) {
        name_list_add(&asked->batch.files, word);
        return true;
    }
    if (command_named(word) < COMMAND_COUNT) {
        return REFUSE("the command comes first: astar %s [OPTION...]", word);
    }
    if (is_first) {
        return REFUSE(
            "'%s' is no command (plan, compare, batch, field, map, view); for a map, use --map %s",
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
    const char **const kept = &asked->given[option - OPTIONS];
    const bool has_points = (option->traits & HAS_POINTS) != 0;
    if (has_points && *value != '\0' && value[strlen(value) - 1] == ',' && next != NULL &&
        strncmp(next, "--", 2) != 0) {
        char *joined = NULL;
        must_fit(asprintf(&joined, "%s%s", value, next) >= 0);
        name_list_add(&asked->joined, value = joined);
        optind++;
    }
    if (has_points && option->read == NULL && *kept != NULL) {
        say("--%s is given twice, and the last one counts; for a list, write --%s '%s;%s'",
            option->name, option->name, *kept, value);
    }
    *kept = value;
    return option->read == NULL ||
           option->read(option, value, (char *)asked + option->offset, asked);
}

static void list_for_getopt(struct option *known, uint32_t left_out) {
    static const char *const aliases[][2] = {
        {"neighbors", "neighbours"}, {"colour", "color"}, {"algorithm", "algo"}};
    for (size_t i = 0; i < OPTION_COUNT + COUNT_OF(aliases); i++) {
        const option_info *const option =
            i < OPTION_COUNT ? &OPTIONS[i] : option_named(aliases[i - OPTION_COUNT][1]);
        if ((option->traits & left_out) == 0) {
            *known++ =
                (struct option){i < OPTION_COUNT ? option->name : aliases[i - OPTION_COUNT][0],
                                option->value != NULL ? required_argument : no_argument, NULL,
                                FIRST_OPTION_CODE + (int)(option - OPTIONS)};
        }
    }
    *known = (struct option){0};
}

/* An abbreviation that has become ambiguous is tried again among the first release's options. */
static int next_option(int count, char **arguments) {
    struct option known[MOST_OPTIONS + 4];
    list_for_getopt(known, 0);
    const int code = getopt_long(count, arguments, "-:h", known, NULL);
    if (code != '?' || optopt != 0) {
        return code;
    }
    optind--;
    list_for_getopt(known, IS_LATER);
    return getopt_long(count, arguments, "-:h", known, NULL);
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

static void fill_search_defaults(search_settings *search, command action) {
    const bool has_lists = search->heuristic_count > 1 || search->weight_count > 1;
    const bool compares_all = action == COMMAND_COMPARE && !has_lists;
    if (search->algorithm_count == 0) {
        for (astar_algorithm each = compares_all ? ASTAR_ALGORITHM_BFS : ASTAR_ALGORITHM_ASTAR;
             each <= (compares_all ? ASTAR_ALGORITHM_JPS : ASTAR_ALGORITHM_ASTAR); each++) {
            search->algorithms[search->algorithm_count++] = each;
        }
    }
    search->heuristics[0] = search->options.heuristic;
    search->weights[0] = search->options.weight;
    search->heuristic_count = MAX(search->heuristic_count, 1);
    search->weight_count = MAX(search->weight_count, 1);
}

static void fill_defaults(settings *asked) {
    const command action = asked->action;
    output_settings *const output = &asked->output;
    output->has_many = action == COMMAND_COMPARE || action == COMMAND_BATCH;
    if (asked->maps.count == 0 && (action == COMMAND_COMPARE || action == COMMAND_VIEW)) {
        name_list_add(&asked->maps, "rooms");
    }
    if (output->has_many) {
        expand_all_maps(&asked->maps);
    }
    fill_search_defaults(&asked->search, action);
    if (asked->seed_range_count == 0) {
        asked->seeds[asked->seed_range_count++] =
            (seed_range){asked->map.generate.seed, asked->map.generate.seed};
    }
    if (given(asked, "format") == NULL && action == COMMAND_MAP) {
        output->format = FORMAT_MAP;
    } else if (given(asked, "format") == NULL && action == COMMAND_BATCH && !asked->batch.summary) {
        output->format = FORMAT_CSV;
    }
    if (given(asked, "color") == NULL) {
        read_colour(option_named("color"), "auto", &output->coloured, asked);
    }
    /* To the library, 0 is no limit. */
    if (given(asked, "max-cost") != NULL) {
        asked->search.options.max_cost = MAX(asked->search.options.max_cost, 1e-200);
    }
    asked->map.has_corner_rule = given(asked, "cut-corners") != NULL;
    asked->map.measures = action != COMMAND_MAP || asked->map.radius + asked->map.margin > 0;
}

static bool read_ends(settings *asked) {
    const char *const from = given(asked, "from");
    const char *const to = given(asked, "to");
    bool valid = (from == NULL || points_read(&asked->ends.from, "from", from)) &&
                 (to == NULL || points_read(&asked->ends.to, "to", to));
    for (size_t i = 0; valid && i < asked->vias.count; i++) {
        valid = points_read(&asked->ends.via, "via", asked->vias.names[i]);
    }
    return valid;
}

bool settings_parse(settings *asked, int count, char **arguments) {
    *asked = (settings){.map = {.generate = ASTAR_GENERATE_OPTIONS_INIT,
                                .read = ASTAR_READ_OPTIONS_INIT,
                                .square = 1},
                        .search.options = ASTAR_OPTIONS_INIT,
                        .batch = {.shard = 1, .shard_count = 1}};
    if (strcmp(arguments[1], "help") == 0) {
        asked->given[option_named("help") - OPTIONS] = "";
        arguments++;
        count--;
    }
    asked->names_command = count > 1 && command_named(arguments[1]) < COMMAND_COUNT;
    asked->action = asked->names_command ? command_named(arguments[1]) : COMMAND_PLAN;
    if (!read_options(asked, count - asked->names_command, arguments + asked->names_command)) {
        return false;
    }
    fill_defaults(asked);
    return given(asked, "help") != NULL || given(asked, "version") != NULL ||
           (settings_check(asked) && read_ends(asked));
}

void settings_free(settings *asked) {
    for (size_t i = 0; i < asked->joined.count; i++) {
        void *joined = NULL;
        memcpy(&joined, &asked->joined.names[i], sizeof joined);
        free(joined);
    }
    void *const blocks[] = {
        asked->maps.names,          asked->vias.names,        asked->joined.names,
        asked->map.keep_outs.names, asked->batch.files.names, asked->batch.map_dirs.names,
        asked->ends.from.points,    asked->ends.to.points,    asked->ends.via.points};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
}
