#include "cli/output/advice.h"

#include "cli/messages.h"
#include "prepare/steps.h"

#include <inttypes.h>

static const char *body_option(const loaded_map *loaded) {
    return loaded->prepared.body.square > 1 ? "--square" : "--radius";
}

void advise_blocked(const loaded_map *loaded, const map_points *list, size_t at, const char *noun,
                    const char *hint) {
    astar_point usable;
    const astar_cause cause =
        astar_map_why_blocked(loaded->map, loaded->grid, list->cells[at], &usable);
    const bool is_square = loaded->prepared.body.square > 1;
    char why[160];
    snprintf(why, sizeof why, "%s",
             cause == ASTAR_CAUSE_KEEP_OUT ? "is in a --keep-out area" : "is a wall");
    if (cause == ASTAR_CAUSE_UNIT) {
        snprintf(why, sizeof why, "is free floor, but too near a wall%s for %s %s",
                 is_square ? " or the map's edge" : "", body_option(loaded),
                 number_text(is_square ? loaded->prepared.body.square
                                       : loaded->prepared.body.radius * loaded->unit)
                     .text);
    } else if (cause == ASTAR_CAUSE_UNKNOWN_SPACE) {
        snprintf(why, sizeof why, "is in unknown space, which --unknown free would open");
    }
    char way_out[200];
    snprintf(way_out, sizeof way_out, "%s",
             cause == ASTAR_CAUSE_UNIT ? "there is no usable cell on its side of the walls"
                                       : "the map has no usable cell near it");
    if (usable.x >= 0) {
        snprintf(way_out, sizeof way_out, "the nearest %s is %s%s",
                 loaded->prepared.derived != NULL ? "usable point" : "free cell",
                 position_text(position_of(loaded, usable)).text, hint);
    }
    say("the %s %s %s%s; %s", noun, position_text(list->given[at]).text, why,
        list->count > 1 && *hint != '\0' ? ", and no other is usable" : "", way_out);
}

/* The part of a route, between two of its points, for which no path was found. */
typedef struct failed_leg {
    astar_point start;
    astar_point goal;
    char name[200];
} failed_leg;

static size_t first_usable(const loaded_map *loaded, const map_points *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (astar_grid_cost(loaded->grid, list->cells[i]) != ASTAR_WALL) {
            return i;
        }
    }
    return 0;
}

static failed_leg leg_of(const record *entry) {
    const ends *const query = &entry->query;
    const size_t leg = entry->result.leg;
    const map_points *const from = leg > 0 ? &query->via : &query->starts;
    const map_points *const to = leg < query->via.count ? &query->via : &query->goals;
    const size_t start = leg > 0 ? leg - 1 : first_usable(entry->loaded, from);
    const size_t goal = leg < query->via.count ? leg : first_usable(entry->loaded, to);
    failed_leg found = {from->cells[start], to->cells[goal], ""};
    const int used = snprintf(
        found.name, sizeof found.name, "from %s to %s",
        from == &query->starts && from->count > 1 ? "any start"
                                                  : position_text(from->given[start]).text,
        to == &query->goals && to->count > 1 ? "any goal" : position_text(to->given[goal]).text);
    if (query->via.count > 0) {
        snprintf(found.name + used, sizeof found.name - (size_t)used, " (leg %zu of %zu)", leg + 1,
                 query->via.count + 1);
    }
    return found;
}

/* Whether a plain search under the same rules would find a path, with or without --avoid. */
static bool would_join(const record *entry, astar_point start, astar_point goal, bool avoids) {
    astar_options options = ASTAR_OPTIONS_INIT;
    astar_result result = ASTAR_RESULT_INIT;
    astar_planner *planner = NULL;
    options.neighbours = entry->options.neighbours;
    options.cut_corners = entry->options.cut_corners;
    options.avoid = avoids ? entry->options.avoid : options.avoid;
    must_work(astar_planner_create(entry->loaded->grid, &planner));
    must_work(astar_find(planner, start, goal, &options, &result));
    astar_planner_destroy(planner);
    return result.outcome == ASTAR_FOUND;
}

static void explain_no_path(const record *entry) {
    const loaded_map *const loaded = entry->loaded;
    const failed_leg leg = leg_of(entry);
    const char *const or_nearest =
        entry->result.leg == entry->query.via.count ? "; --nearest goes as near as it can" : "";
    size_t link_count = 0;
    astar_grid_links(loaded->grid, &link_count);
    if (entry->options.avoid.count > 0 && would_join(entry, leg.start, leg.goal, false)) {
        say("no path %s: every way leads through a cell of --avoid%s", leg.name, or_nearest);
        return;
    }
    if (link_count > 0 && would_join(entry, leg.goal, leg.start, true)) {
        say("no path %s: there is one the other way, but each row of --links is one-way%s",
            leg.name, or_nearest);
        return;
    }
    const astar_cause cause = astar_map_why_no_path(loaded->map, loaded->grid, leg.start, leg.goal);
    const astar_moves *const moves = astar_grid_moves(loaded->grid);
    if (cause != ASTAR_CAUSE_UNIT && cause != ASTAR_CAUSE_MOVE_RULE && moves->elevation != NULL &&
        (moves->max_slope < 90 || moves->slope_cost_count > 0)) {
        say("no path %s: walls, or steps that are too steep for %s, cut the goal off%s", leg.name,
            moves->max_slope < 90 ? "--max-slope" : "--slope-cost", or_nearest);
        return;
    }
    switch (cause) {
    case ASTAR_CAUSE_UNIT:
        say("no path %s: every way is too narrow for this %s; a smaller one would pass", leg.name,
            body_option(loaded));
        break;
    case ASTAR_CAUSE_MOVE_RULE:
        say("no path %s: there is one with %s--cut-corners always", leg.name,
            entry->options.neighbours == ASTAR_NEIGHBOURS_4 ? "--neighbours 8 " : "");
        break;
    case ASTAR_CAUSE_UNKNOWN_SPACE:
        say("no path %s: walls or unknown space cut the goal off; try --unknown free%s", leg.name,
            or_nearest);
        break;
    case ASTAR_CAUSE_KEEP_OUT:
        say("no path %s: walls or a --keep-out area cut the goal off%s", leg.name, or_nearest);
        break;
    default:
        say("no path %s: walls%s cut the goal off%s", leg.name,
            grid_has_barriers(loaded->grid) ? ", or steps that --links forbids," : "", or_nearest);
    }
}

static void explain_limit(const record *entry) {
    const astar_options *const options = &entry->options;
    const astar_result *const result = &entry->result;
    const char *limit = options->max_cost > 0 ? "--max-cost" : "--timeout";
    if (options->max_expansions > 0 && result->expanded >= options->max_expansions) {
        limit = "--max-expansions";
    } else if (options->timeout_seconds > 0 && result->time_us >= 1e6 * options->timeout_seconds) {
        limit = "--timeout";
    }
    say("gave up after expanding %" PRIu64 " cells%s%s; raise %s to go on", result->expanded,
        entry->query.via.count > 0 ? ", on the way " : "",
        entry->query.via.count > 0 ? leg_of(entry).name : "", limit);
}

static void note_moved_ends(const record *entry) {
    const astar_result *const result = &entry->result;
    if (result->way_out_steps > 0) {
        say("the start %s is too near a wall; the path first leaves it for %s",
            position_text(record_from(entry)).text,
            position_text(record_position(entry, result->way_out_steps)).text);
    }
    for (size_t end = 0; end < 2 && entry->options.exact_starts != NULL; end++) {
        if (end == 0 ? !result->exact_start
                     : !result->exact_goal && result->outcome == ASTAR_FOUND) {
            say("the %s %s itself would break the radius, so the path %s at its cell's centre",
                end == 0 ? "start" : "goal",
                position_text(end == 0 ? record_from(entry) : record_to(entry)).text,
                end == 0 ? "begins" : "ends");
        }
    }
}

void advise(const record *entry) {
    const astar_result *const result = &entry->result;
    const ends *const query = &entry->query;
    const loaded_map *const loaded = entry->loaded;
    note_blocked_points(loaded, &query->starts, "start");
    note_blocked_points(loaded, &query->goals, "goal");
    if (result->path_count > 0) {
        note_moved_ends(entry);
    }
    if (result->outcome == ASTAR_START_BLOCKED) {
        advise_blocked(loaded, &query->starts, 0, "start",
                       loaded->prepared.body.radius > 0 && entry->options.tolerance <= 0
                           ? " (--tolerance lets it leave a wall)"
                           : "");
    } else if (result->outcome == ASTAR_GOAL_BLOCKED && result->leg < query->via.count) {
        say("no path %s", leg_of(entry).name);
        advise_blocked(loaded, &query->via, result->leg, "via point", "");
    } else if (result->outcome == ASTAR_GOAL_BLOCKED) {
        advise_blocked(loaded, &query->goals, 0, "goal", " (--nearest goes as near as it can)");
    } else if (result->outcome == ASTAR_NO_PATH) {
        explain_no_path(entry);
    } else if (result->outcome == ASTAR_NEAREST) {
        say("the goal %s is out of reach; the path ends at %s, the nearest to it",
            position_text(record_to(entry)).text,
            position_text(record_position(entry, result->path_count - 1)).text);
    } else if (result->outcome == ASTAR_LIMIT) {
        explain_limit(entry);
    }
}
