#include "cli/output/advice.h"

#include "cli/messages.h"

#include <inttypes.h>

static void explain_blocked(const settings *asked, const record *entry, bool is_goal) {
    const loaded_map *const loaded = entry->loaded;
    const astar_point cell = is_goal ? entry->query.goal : entry->query.start;
    const scene shown = loaded_map_scene(loaded);
    const shade look = scene_shade(&shown, scene_tally(&shown, (block){cell, 1, 1}, 1));
    char cause[160] = "is a wall";
    if (astar_grid_cost(loaded->map->grid, cell) != ASTAR_WALL) {
        snprintf(cause, sizeof cause, "is free floor, but too near a wall for --radius %s",
                 number_text(asked->radius).text);
    } else if (look == SHADE_UNKNOWN) {
        snprintf(cause, sizeof cause, "is in unknown space, which --unknown free would open");
    }
    char way_out[160] = "the map has no usable cell";
    astar_point nearest;
    if (astar_grid_nearest_free(loaded->grid, cell, &nearest)) {
        snprintf(way_out, sizeof way_out, "the nearest %s is %s%s",
                 asked->radius > 0 ? "usable point" : "free cell",
                 position_text(position_of(loaded, nearest)).text,
                 is_goal ? " (--nearest goes as near as it can)" : "");
    }
    say("the %s %s %s; %s", is_goal ? "goal" : "start",
        position_text(is_goal ? entry->query.to : entry->query.from).text, cause, way_out);
}

static bool connects(const astar_grid *grid, astar_cut_corners cut_corners, const ends *query) {
    astar_regions *regions = NULL;
    const bool joined =
        astar_regions_create(grid, ASTAR_NEIGHBOURS_8, cut_corners, &regions) == ASTAR_OK &&
        astar_regions_connect(regions, query->start, query->goal);
    astar_regions_destroy(regions);
    return joined;
}

/* Of all move rules, only `always` joins cells that straight steps do not. */
static void explain_no_path(const settings *asked, const record *entry) {
    const loaded_map *const loaded = entry->loaded;
    const char *cause = "walls cut the goal off; --nearest goes as near as it can";
    if (asked->radius > 0 && connects(loaded->map->grid, ASTAR_CUT_NEVER, &entry->query)) {
        cause = "every way is too narrow for this --radius; a smaller one would pass";
    } else if (asked->radius <= 0 && connects(loaded->grid, ASTAR_CUT_ALWAYS, &entry->query)) {
        cause = entry->options.neighbours == ASTAR_NEIGHBOURS_4
                    ? "there is one with --neighbours 8 --cut-corners always"
                    : "there is one with --cut-corners always";
    } else if (loaded->map->unknown != NULL && !asked->read.unknown_is_free) {
        cause = "walls or unknown space cut the goal off; try --unknown free, or --nearest";
    }
    say("no path from %s to %s: %s", position_text(entry->query.from).text,
        position_text(entry->query.to).text, cause);
}

void advise(const settings *asked, const record *entry) {
    const astar_result *const result = &entry->result;
    const uint64_t most = entry->options.max_expansions;
    switch (result->outcome) {
    case ASTAR_START_BLOCKED:
    case ASTAR_GOAL_BLOCKED:
        explain_blocked(asked, entry, result->outcome == ASTAR_GOAL_BLOCKED);
        break;
    case ASTAR_NO_PATH:
        explain_no_path(asked, entry);
        break;
    case ASTAR_NEAREST:
        say("the goal %s is out of reach; the path ends at %s, the nearest to it",
            position_text(entry->query.to).text,
            position_text(position_of(entry->loaded, result->path[result->path_count - 1])).text);
        break;
    case ASTAR_LIMIT:
        say("gave up after expanding %" PRIu64 " cells; raise %s to go on", result->expanded,
            most > 0 && result->expanded >= most ? "--max-expansions" : "--timeout");
        break;
    default:
        break;
    }
}
