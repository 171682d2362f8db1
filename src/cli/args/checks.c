/* Options that do not go together, and options that can have no effect. */
#include "cli/args/options.h"
#include "cli/messages.h"

#include <string.h>

static bool is_named(const char *text, const char *name) {
    return text != NULL && strcmp(text, name) == 0;
}

static size_t count_named(const name_list *list, const char *name) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += is_named(list->names[i], name);
    }
    return count;
}

/* A bit for each generator among the maps. The view can show any. */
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
    if (count_named(&asked->maps, "-") + count_named(&asked->batch.files, "-") +
            count_named(&asked->map.keep_outs, "-") + count_named(&asked->vias, "@-") +
            is_named(given(asked, "from"), "@-") + is_named(given(asked, "to"), "@-") >
        1) {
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
    if (asked->output.scale > 0 && asked->output.image == NULL) {
        return REFUSE("--scale sets the size of a picture; add --image FILE");
    }
    if (given(asked, "square") != NULL && map->radius + map->margin > 0) {
        return REFUSE("a unit is a --square, or a disc with a --radius and --margin, not both");
    }
    if (map->radius > 0 && map->cut_corners != ASTAR_CUT_NEVER &&
        asked->search.options.neighbours == ASTAR_NEIGHBOURS_8) {
        return REFUSE("--cut-corners %s would bring a path nearer to a wall than --radius; use "
                      "--cut-corners never",
                      astar_cut_corners_name(map->cut_corners));
    }
    return true;
}

/* What any of the algorithms can do. */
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

static void note_idle_options(const settings *asked) {
    const astar_options *const options = &asked->search.options;
    const astar_capabilities any = capabilities_of(&asked->search);
    const output_format format = asked->output.format;
    const uint32_t generators = generators_of(asked);
    const bool is_seeded =
        (generators & (1U << ASTAR_GENERATOR_RANDOM | 1U << ASTAR_GENERATOR_MAZE)) != 0;
    const bool has_rows = !asked->batch.summary;
    const bool is_listed =
        asked->output.has_many; /* `plan` refuses these, and the view can change */
    const bool has_file = asked->output.file != NULL && asked->action == COMMAND_MAP;
    const struct {
        const char *name;
        bool is_idle;
        const char *reason;
    } rules[] = {
        {"density", (generators >> ASTAR_GENERATOR_RANDOM & 1U) == 0,
         "only the map random has one"},
        {"seed", !is_seeded, "only the maps random and maze have one"},
        {"seeds", !is_seeded, "only the maps random and maze have one"},
        {"weight", is_listed && !any.takes_weight, "none of these algorithms uses one"},
        {"heuristic", is_listed && !any.takes_heuristic, "none of these algorithms uses one"},
        {"ties", asked->action != COMMAND_VIEW && !any.takes_ties,
         "it is for searches that go by f, such as astar"},
        {"cut-corners",
         asked->action != COMMAND_VIEW && options->neighbours == ASTAR_NEIGHBOURS_4 &&
             !options->smooth && !any.any_angle,
         "there are no diagonal steps"},
        {"partial",
         options->timeout_seconds + options->max_cost == 0 && options->max_expansions == 0,
         "no limit is set"},
        {"paths", !has_rows, "--summary prints no rows"},
        {"paths", has_rows && format == FORMAT_TEXT && asked->action == COMMAND_COMPARE,
         "the table has no paths; add --format json or csv"},
        {"spacing",
         !has_rows || (format != FORMAT_JSON && format != FORMAT_POSES && format != FORMAT_GEOJSON),
         "poses are printed by --format poses and json"},
        {"no-header", format != FORMAT_CSV, "it is for --format csv"},
        {"explored", format > FORMAT_MAP, "it is for --format text and map"},
        {"labels", asked->output.image == NULL, "it is for a picture; add --image FILE"},
        {"format", has_file, "the name of --output chooses the format"},
        {"map-dir", asked->maps.count > 0, "--map names the map"}};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].is_idle && given(asked, rules[i].name) != NULL) {
            say("--%s has no effect: %s", rules[i].name, rules[i].reason);
        }
    }
}

bool settings_check(const settings *asked) {
    if (!check_maps(asked) || !check_combinations(asked)) {
        return false;
    }
    note_idle_options(asked);
    return true;
}
