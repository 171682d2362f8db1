/* The program's own options: those that do not go together, and those that can have no effect. The
 * library checks the rest. */
#include "base/sidecars.h"
#include "cli/args/options.h"
#include "cli/messages.h"
#include <math.h>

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
    const bool is_fleet = asked->action == COMMAND_FLEET;
    const bool may_name_map = is_fleet ? asked->batch.files.count > 0
                                       : asked->action == COMMAND_BATCH && !asked->batch.all_pairs;
    if (asked->maps.count == 0 && !may_name_map) {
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
        if (given(asked, names[i]) != NULL && !(is_fleet && strcmp(names[i], "seed") == 0)) {
            return REFUSE("--%s is for a generated map: empty, random, maze, checkerboard or rooms",
                          names[i]);
        }
    }
    return true;
}

static bool check_combinations(const settings *asked) {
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
    if (asked->output.summary && asked->output.format != FORMAT_TEXT &&
        asked->output.format != FORMAT_JSON && asked->output.format != FORMAT_CSV) {
        return REFUSE("--summary is printed as text, json or csv");
    }
    return true;
}

static void note_options_without_effect(const settings *asked) {
    const output_format format = asked->output.format;
    const uint32_t generators = generators_of(asked);
    const bool is_seeded =
        (generators & (1U << ASTAR_GENERATOR_RANDOM | 1U << ASTAR_GENERATOR_MAZE)) != 0;
    const bool has_rows = !asked->output.summary;
    const bool draws_nothing = asked->action == COMMAND_MAP && asked->output.image == NULL;
    const bool has_file = asked->output.file != NULL && asked->action == COMMAND_MAP;
    const struct {
        const char *name;
        bool has_no_effect;
        const char *reason;
    } rules[] = {
        {"density", (generators >> ASTAR_GENERATOR_RANDOM & 1U) == 0,
         "only the map random has one"},
        {"any-order", asked->ends.via.count == 0, "there is no --via"},
        {"seed", !is_seeded && asked->action != COMMAND_FLEET,
         "only the maps random and maze have one"},
        {"seeds", !is_seeded, "only the maps random and maze have one"},
        {"hex", draws_nothing, "a saved map holds only cells; --image FILE draws it"},
        {"wrap", draws_nothing, "a saved map holds only cells"},
        {"links", draws_nothing, "a saved map holds only cells; --image FILE draws them"},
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
        {"terrain", asked->map.is_elevation, "without --map, every cell costs 1"},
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
        if (fabs(yaw) > 1.01 * 2 * M_PI) {
            say("--%s-yaw is in radians; for %g degrees, give %.4f", end == 0 ? "from" : "to", yaw,
                yaw / 360 * 2 * M_PI);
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

/* A vector file has a coordinate system of its own. */
static bool may_list_points(name_list values) {
    bool any = false;
    for (size_t i = 0; i < values.count; i++) {
        any |= !has_vector_name(values.names[i]);
    }
    return any;
}

static bool is_from_file(const settings *asked, const char *name) {
    return given(asked, name) != NULL && given(asked, name)[0] == '@';
}

void settings_note_points(settings *asked) {
    end_settings *const ends = &asked->ends;
    bool may_have_points = asked->action == COMMAND_BATCH || asked->batch.files.count > 0 ||
                           may_list_points(ends->from) || may_list_points(ends->to) ||
                           may_list_points(ends->via) || may_list_points(asked->map.avoid) ||
                           asked->map.links != NULL;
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
