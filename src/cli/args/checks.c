/* Options that do not go together, and options that can have no effect. */
#include "cli/args/options.h"
#include "cli/ground.h"
#include "cli/messages.h"
#include "geometry/yaw.h"

#include <string.h>

static size_t count_named(name_list list, const char *name) {
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        count += strcmp(list.names[i], name) == 0;
    }
    return count;
}

static size_t count_reads_of_standard_input(const settings *asked) {
    size_t count = count_named(asked->batch.files, "-");
    for (const option_info *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        const name_list values = values_in_force(asked, option);
        if ((option->traits & (IS_INPUT | HAS_POINTS)) != 0) {
            count += count_named(values, "-") + count_named(values, "@-");
        }
    }
    return count;
}

/* A bit for each generator among the maps. The view can switch to any of them. */
static uint32_t generators_of(const settings *asked) {
    uint32_t found = asked->action == COMMAND_VIEW ? UINT32_MAX : 0;
    for (size_t i = 0; i < asked->maps.count; i++) {
        astar_generator generator;
        found |= generator_named(asked->maps.names[i], &generator) ? 1U << generator : 0;
    }
    return found;
}

static bool check_maps(const settings *asked) {
    if (asked->maps.count == 0 && (asked->action != COMMAND_BATCH || asked->batch.all_pairs)) {
        return REFUSE(
            "which map? Add --map with a file, or with empty, random, maze, checkerboard or rooms");
    }
    if (asked->maps.count > 1 && !asked->output.has_many) {
        return REFUSE("astar %s takes one --map; astar compare takes several",
                      COMMAND_NAMES[asked->action]);
    }
    if (count_reads_of_standard_input(asked) > 1) {
        return REFUSE("standard input (-) can be read only once");
    }
    static const char *const names[] = {"size", "seed", "seeds", "density"};
    for (size_t i = 0; generators_of(asked) == 0 && i < COUNT_OF(names); i++) {
        if (given(asked, names[i]) != NULL) {
            return REFUSE("--%s is for a generated map: empty, random, maze, checkerboard or rooms",
                          names[i]);
        }
    }
    return true;
}

static bool check_combinations(const settings *asked) {
    const map_settings *const map = &asked->map;
    if (given(asked, "seed") != NULL && given(asked, "seeds") != NULL) {
        return REFUSE("give --seed or --seeds, not both");
    }
    if (asked->search.options.max_cost < 0 && asked->ends.from_costs == NULL &&
        asked->ends.to_costs == NULL) {
        return REFUSE("--max-cost takes a cost of at least 0, not '%s'", given(asked, "max-cost"));
    }
    if (asked->output.scale > 0 && asked->output.image == NULL) {
        return REFUSE("--scale sets the size of a picture; add --image FILE");
    }
    if (given(asked, "square") != NULL && map->radius + map->margin > 0) {
        return REFUSE("a unit is a --square, or a disc with a --radius and --margin, not both");
    }
    if (asked->output.summary && asked->output.format != FORMAT_TEXT &&
        asked->output.format != FORMAT_JSON && asked->output.format != FORMAT_CSV) {
        return REFUSE("--summary is printed as text, json or csv");
    }
    /* With a list of move rules, only the rows that break this are unsupported. */
    if (map->radius > 0 && map->cut_corners != ASTAR_CUT_NEVER &&
        list_length(asked, "cut-corners") == 1 && list_length(asked, "neighbours") == 1 &&
        asked->search.options.neighbours == ASTAR_NEIGHBOURS_8) {
        return REFUSE("--cut-corners %s would bring a path nearer to a wall than --radius; use "
                      "--cut-corners never",
                      astar_cut_corners_name(map->cut_corners));
    }
    return true;
}

/* What at least one of the chosen algorithms can do. */
static astar_capabilities capabilities_of(const search_settings *search) {
    astar_capabilities any = {0};
    for (size_t i = 0; i < search->algorithm_count; i++) {
        const astar_capabilities *const can = astar_algorithm_capabilities(search->algorithms[i]);
        any.takes_heuristic |= can->takes_heuristic;
        any.takes_weight |= can->takes_weight;
        any.takes_ties |= can->takes_ties;
        any.any_angle |= can->any_angle;
    }
    return any;
}

bool asks_for_moves(const settings *asked) {
    const map_settings *const map = &asked->map;
    return map->moves.hex != ASTAR_HEX_NONE || map->moves.wrap != ASTAR_WRAP_NONE ||
           map->moves.diagonal > 0 || map->links.path != NULL || given(asked, "avoid") != NULL ||
           asked->search.options.turn_cost > 0;
}

static bool names_fast_search(const settings *asked) {
    return asked->action != COMMAND_VIEW && capabilities_of(&asked->search).takes_ties &&
           asked->search.options.ties == ASTAR_TIES_FASTEST && list_length(asked, "ties") == 1;
}

bool expects_fast_search(const settings *asked) {
    const search_settings *const search = &asked->search;
    astar_options options = search->options;
    bool any = false;
    for (size_t i = 0; i < search->algorithm_count; i++) {
        options.algorithm = search->algorithms[i];
        any |= astar_options_ties(NULL, &options) == ASTAR_TIES_FASTEST;
    }
    return any && names_fast_search(asked) && !asks_for_moves(asked) &&
           asked->map.elevation == NULL;
}

static void note_options_without_effect(const settings *asked) {
    const astar_options *const options = &asked->search.options;
    const astar_capabilities any = capabilities_of(&asked->search);
    const output_format format = asked->output.format;
    const uint32_t generators = generators_of(asked);
    const bool is_seeded =
        (generators & (1U << ASTAR_GENERATOR_RANDOM | 1U << ASTAR_GENERATOR_MAZE)) != 0;
    const bool has_rows = !asked->output.summary;
    /* `plan` refuses a weight or a heuristic that is not used. In the view, keys can change the
     * algorithm and the neighbours, so an option may come to have an effect later. */
    const bool is_listed = asked->output.has_many;
    const bool is_view = asked->action == COMMAND_VIEW;
    const bool has_hexagons = asked->map.moves.hex != ASTAR_HEX_NONE;
    const bool has_poses = format == FORMAT_POSES || asked->output.spacing > 0;
    const bool draws_nothing = asked->action == COMMAND_MAP && asked->output.image == NULL;
    const bool has_file = asked->output.file != NULL && asked->action == COMMAND_MAP;
    const struct {
        const char *name;
        bool has_no_effect;
        const char *reason;
    } rules[] = {
        {"density", (generators >> ASTAR_GENERATOR_RANDOM & 1U) == 0,
         "only the map random has one"},
        {"seed", !is_seeded, "only the maps random and maze have one"},
        {"seeds", !is_seeded, "only the maps random and maze have one"},
        {"weight", is_listed && !any.takes_weight, "none of these algorithms uses one"},
        {"heuristic", is_listed && !any.takes_heuristic, "none of these algorithms uses one"},
        {"ties", !is_view && !any.takes_ties, "it is for searches that go by f, such as astar"},
        {"ties", names_fast_search(asked) && !expects_fast_search(asked),
         "there is only the textbook search for this"},
        {"neighbours", has_hexagons && options->neighbours != ASTAR_NEIGHBOURS_16,
         "a hexagon has six"},
        {"cut-corners", has_hexagons, "hexagons have no diagonal steps"},
        {"diagonal", has_hexagons, "hexagons have no diagonal steps"},
        {"diagonal",
         !is_view && !has_hexagons && options->neighbours == ASTAR_NEIGHBOURS_4 &&
             list_length(asked, "neighbours") == 1,
         "there are no diagonal steps"},
        {"from-yaw", options->turn_cost == 0, "turning is free without --turn-cost"},
        {"to-yaw", options->turn_cost == 0 && !has_poses, "turning is free without --turn-cost"},
        {"hex", draws_nothing, "a saved map holds only cells; --image FILE draws it"},
        {"wrap", draws_nothing, "a saved map holds only cells"},
        {"links", draws_nothing, "a saved map holds only cells; --image FILE draws them"},
        {"cut-corners",
         !is_view && !has_hexagons && options->neighbours == ASTAR_NEIGHBOURS_4 &&
             list_length(asked, "neighbours") == 1 && !options->smooth && !any.any_angle,
         "there are no diagonal steps"},
        {"partial",
         options->timeout_seconds + options->max_cost == 0 && options->max_expansions == 0,
         "no limit is set"},
        {"paths", !has_rows, "--summary prints no rows"},
        {"paths", has_rows && format == FORMAT_TEXT && asked->action == COMMAND_COMPARE,
         "the table has no paths; add --format json or csv"},
        {"summary", format == FORMAT_TEXT && asked->action == COMMAND_COMPARE,
         "the table is a summary already; add --format json or csv"},
        {"spacing",
         !has_rows || (format != FORMAT_JSON && format != FORMAT_POSES && format != FORMAT_GEOJSON),
         "poses are printed by --format poses and json"},
        {"no-header", format != FORMAT_CSV, "it is for --format csv"},
        {"labels", asked->output.image == NULL, "it is for a picture; add --image FILE"},
        {"format", has_file, "the name of --output chooses the format"},
        {"slope-cost", asked->map.elevation == NULL, "there are no slopes without --elevation"},
        {"z-factor", asked->map.elevation == NULL, "there are no heights without --elevation"},
        {"terrain", asked->map.is_elevation, "without --map, every cell costs 1"},
        {"max-slope", asked->map.elevation == NULL, "there are no slopes without --elevation"},
        {"cells", asked->map.is_elevation, "without --map, every cell costs 1"},
        {"min-cost", asked->map.is_elevation, "without --map, every cell costs 1"},
        {"map-dir", asked->maps.count > 0, "--map names the map"}};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].has_no_effect && given(asked, rules[i].name) != NULL) {
            say("--%s has no effect: %s", rules[i].name, rules[i].reason);
        }
    }
    if (asked->output.explored && format != FORMAT_TEXT && format != FORMAT_MAP) {
        say("--explored marks cells only in --format text and map; the search is still watched, so "
            "the counts are those of that picture");
    }
}

/* A yaw of more than a whole turn is valid, but was more likely meant as degrees. */
static void note_large_yaws(const settings *asked) {
    for (size_t end = 0; end < 2; end++) {
        const double yaw = asked->map.yaws[end];
        if (fabs(yaw) > 1.01 * WHOLE_TURN) {
            say("--%s-yaw is in radians; for %g degrees, give %.4f", end == 0 ? "from" : "to", yaw,
                yaw / 360 * WHOLE_TURN);
        }
    }
}

bool settings_check(const settings *asked) {
    if (!check_maps(asked) || !check_combinations(asked)) {
        return false;
    }
    note_options_without_effect(asked);
    note_large_yaws(asked);
    return true;
}

static bool has_plain_points(const given_points *list) {
    bool any = false;
    for (size_t i = 0; i < list->count; i++) {
        any |= list->items[i].file == NULL;
    }
    return any;
}

static bool is_from_file(const settings *asked, const char *name) {
    return given(asked, name) != NULL && given(asked, name)[0] == '@';
}

void settings_note_points(settings *asked) {
    end_settings *const ends = &asked->ends;
    bool may_have_points = asked->action == COMMAND_BATCH || has_plain_points(&ends->from) ||
                           has_plain_points(&ends->to) || has_plain_points(&ends->via) ||
                           has_plain_points(&asked->map.avoid) || asked->map.links.path != NULL;
    for (const option_info *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        may_have_points |= (option->traits & HAS_POINTS) != 0 &&
                           is_from_file(asked, option->name) &&
                           strstr(given(asked, option->name), ".csv") != NULL;
    }
    for (size_t i = 0; i < asked->map.keep_outs.count; i++) {
        may_have_points |= asked->map.keep_outs.names[i][0] == '@';
    }
    if (asked->map.crs != NULL && !may_have_points) {
        say("--crs has no effect: it is for typed points and text lists");
    }
    if (ends->id != NULL && asked->action == COMMAND_FIELD) {
        say("--id has no effect: a field's layer nearest numbers the ends, from 0");
        ends->id = NULL;
    } else if (ends->id != NULL && !asked->batch.all_pairs && !is_from_file(asked, "from") &&
               !is_from_file(asked, "to")) {
        say("--id has no effect: it names the ends of --from @FILE, --to @FILE or --all-pairs");
        ends->id = NULL;
    }
}
