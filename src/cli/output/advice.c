#include "cli/output/advice.h"
#include "base/layout.h"

#include "cli/messages.h"

#include <inttypes.h>

static const char *body_option(const loaded_map *loaded) {
    return loaded->unit.square > 1 ? "--square" : "--radius";
}

void advise_blocked(const loaded_map *loaded, const astar_ends *list, size_t at, const char *noun,
                    const char *hint) {
    astar_point usable;
    const astar_cause cause = astar_world_why_blocked(loaded->world, list->cells[at], &usable);
    const bool is_square = loaded->unit.square > 1;
    char why[160];
    snprintf(why, sizeof why, "%s",
             cause == ASTAR_CAUSE_KEEP_OUT ? "is in a --keep-out area" : "is a wall");
    if (cause == ASTAR_CAUSE_AVOID) {
        say("the %s %s is too near a cell of --avoid for this %s", noun,
            position_text(list->positions[at]).text, body_option(loaded));
        return;
    }
    if (cause == ASTAR_CAUSE_BODY) {
        snprintf(why, sizeof why, "is free floor, but too near a wall%s for %s %s",
                 is_square ? " or the map's edge" : "", body_option(loaded),
                 number_text(is_square ? loaded->unit.square : loaded->unit.radius).text);
    } else if (cause == ASTAR_CAUSE_UNKNOWN_SPACE) {
        snprintf(why, sizeof why, "is in unknown space, which --unknown free would open");
    }
    char way_out[200];
    snprintf(way_out, sizeof way_out, "%s",
             cause == ASTAR_CAUSE_BODY ? "there is no usable cell on its side of the walls"
                                       : "the map has no usable cell near it");
    if (usable.x >= 0) {
        snprintf(way_out, sizeof way_out, "the nearest %s is %s%s",
                 loaded->grid != loaded->world->floor ? "usable point" : "free cell",
                 position_text(position_of(loaded, usable)).text, hint);
    }
    say("the %s %s %s%s; %s", noun, position_text(list->positions[at]).text, why,
        list->count > 1 && *hint != '\0' ? ", and no other is usable" : "", way_out);
}

/* The part of a route, between two of its points, for which no path was found. */
typedef struct failed_leg {
    astar_point start;
    astar_point goal;
    char name[200];
} failed_leg;

static size_t first_usable(const loaded_map *loaded, const astar_ends *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (astar_grid_cost(loaded->grid, list->cells[i]) != ASTAR_WALL) {
            return i;
        }
    }
    return 0;
}

static size_t visited(const size_t *order, size_t turn) {
    return order != NULL ? order[turn] : turn;
}

static failed_leg leg_of(const record *entry) {
    const ends *const query = &entry->query;
    const size_t leg = entry->result.leg;
    const size_t *const order = entry->result.via_order;
    const astar_ends *const from = leg > 0 ? &query->via : &query->starts;
    const astar_ends *const to = leg < query->via.count ? &query->via : &query->goals;
    const size_t start = leg > 0 ? visited(order, leg - 1) : first_usable(entry->loaded, from);
    const size_t goal =
        leg < query->via.count ? visited(order, leg) : first_usable(entry->loaded, to);
    failed_leg found = {from->cells[start], to->cells[goal], ""};
    const int used = snprintf(
        found.name, sizeof found.name, "from %s to %s",
        from == &query->starts && from->count > 1 ? "any start"
                                                  : position_text(from->positions[start]).text,
        to == &query->goals && to->count > 1 ? "any goal"
                                             : position_text(to->positions[goal]).text);
    if (query->via.count > 0) {
        snprintf(found.name + used, sizeof found.name - (size_t)used, " (leg %zu of %zu)", leg + 1,
                 query->via.count + 1);
    }
    return found;
}

static void explain_no_path(const record *entry) {
    const loaded_map *const loaded = entry->loaded;
    const failed_leg leg = leg_of(entry);
    const char *const or_nearest =
        entry->result.leg == entry->query.via.count ? "; --nearest goes as near as it can" : "";
    switch (astar_world_why_no_path(loaded->world, leg.start, leg.goal, &entry->options)) {
    case ASTAR_CAUSE_AVOID:
        say("no path %s: every way leads through a cell of --avoid%s", leg.name, or_nearest);
        break;
    case ASTAR_CAUSE_ONE_WAY:
        say("no path %s: there is one the other way, but each row of --links is one-way%s",
            leg.name, or_nearest);
        break;
    case ASTAR_CAUSE_SLOPES:
        say("no path %s: walls, or steps that are too steep for %s, cut the goal off%s", leg.name,
            astar_grid_moves(loaded->grid)->max_slope < 90 ? "--max-slope" : "--slope-cost",
            or_nearest);
        break;
    case ASTAR_CAUSE_BODY:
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
    const char *limit = options->max_cost < HUGE_VAL ? "--max-cost" : "--timeout";
    if (options->max_expansions > 0 && result->expanded >= options->max_expansions) {
        limit = "--max-expansions";
    } else if (options->timeout_seconds > 0 && result->time_us >= 1e6 * options->timeout_seconds) {
        limit = "--timeout";
    }
    say("gave up after expanding %" PRIu64 " cells%s%s; raise %s to go on", result->expanded,
        entry->query.via.count > 0 ? ", on the way " : "",
        entry->query.via.count > 0 ? leg_of(entry).name : "", limit);
}

static bool ends_in_its_cell(const record *entry, size_t end) {
    const astar_result *const result = &entry->result;
    const astar_point asked = end == 0 ? entry->query.starts.cells[result->start_index]
                                       : entry->query.goals.cells[result->goal_index];
    const astar_point cell = result->path[end * (result->path_count - 1)];
    return asked.x == cell.x && asked.y == cell.y;
}

static void explain_nearest(const record *entry) {
    const astar_result *const result = &entry->result;
    if (!ends_in_its_cell(entry, 0)) {
        say("the start %s is blocked; the path begins at %s, the nearest to it",
            position_text(record_from(entry)).text,
            position_text(astar_result_position(result, 0)).text);
    }
    for (size_t i = 0; i < entry->query.via.count; i++) {
        if (astar_grid_cost(entry->loaded->grid, entry->query.via.cells[i]) == ASTAR_WALL) {
            say("the via point %s is blocked; the path passes the nearest cell to it",
                position_text(entry->query.via.positions[i]).text);
        }
    }
    if (!ends_in_its_cell(entry, 1)) {
        say("the goal %s is out of reach; the path ends at %s, the nearest to it",
            position_text(record_to(entry)).text,
            position_text(astar_result_position(result, result->path_count - 1)).text);
    }
}

static void note_moved_ends(const record *entry) {
    const astar_result *const result = &entry->result;
    if (result->way_out_steps > 0) {
        say("the start %s is too near a wall; the path first leaves it for %s",
            position_text(record_from(entry)).text,
            position_text(astar_result_position(&entry->result, result->way_out_steps)).text);
    }
    for (size_t end = 0; end < 2 && entry->options.exact_ends; end++) {
        const bool is_exact =
            end == 0 ? result->exact_start : result->exact_goal || result->outcome == ASTAR_LIMIT;
        if (!is_exact && ends_in_its_cell(entry, end)) {
            say("the %s %s itself would break the radius, so the path %s at its cell's centre",
                end == 0 ? "start" : "goal",
                position_text(end == 0 ? record_from(entry) : record_to(entry)).text,
                end == 0 ? "begins" : "ends");
        }
    }
}

static void advise_vehicle(const record *entry) {
    const astar_result *const result = &entry->result;
    const bool is_start = result->outcome == ASTAR_START_BLOCKED;
    if (result->outcome == ASTAR_NO_PATH) {
        say("no path %s: this vehicle has no room to pass or to turn%s", leg_of(entry).name,
            entry->options.vehicle->reverse == 0 ? "; --reverse lets it back up" : "");
    } else if (is_start || result->outcome == ASTAR_GOAL_BLOCKED) {
        const bool is_via = !is_start && result->leg < entry->query.via.count;
        const astar_position end = is_start ? record_from(entry) : record_to(entry);
        const bool is_wall =
            astar_grid_cost(entry->loaded->world->floor, result->wall) == ASTAR_WALL;
        const char *const met = is_wall ? "the wall at " : "the avoided cell at ";
        say("the vehicle does not fit at %s: it meets %s%s",
            position_text(is_via ? entry->query.via.positions[result->leg] : end).text,
            result->wall.x >= 0 ? met : "the map's edge",
            result->wall.x >= 0 ? position_text(position_of(entry->loaded, result->wall)).text
                                : "");
    }
}

void advise(const record *entry) {
    const astar_result *const result = &entry->result;
    const ends *const query = &entry->query;
    const loaded_map *const loaded = entry->loaded;
    if (entry->options.vehicle != NULL && result->outcome != ASTAR_LIMIT) {
        advise_vehicle(entry);
        return;
    }
    note_blocked_points(loaded, &query->starts, "start");
    note_blocked_points(loaded, &query->goals, "goal");
    if (result->path_count > 0) {
        note_moved_ends(entry);
    }
    if (result->outcome == ASTAR_START_BLOCKED) {
        advise_blocked(loaded, &query->starts, 0, "start",
                       entry->options.tolerance <= 0 && loaded->unit.radius > 0
                           ? " (--tolerance lets it leave a wall)"
                           : "");
    } else if (result->outcome == ASTAR_GOAL_BLOCKED && result->leg < query->via.count) {
        say("no path %s", leg_of(entry).name);
        advise_blocked(loaded, &query->via, visited(result->via_order, result->leg), "via point",
                       "");
    } else if (result->outcome == ASTAR_GOAL_BLOCKED) {
        advise_blocked(loaded, &query->goals, 0, "goal", " (--nearest goes as near as it can)");
    } else if (result->outcome == ASTAR_NO_PATH) {
        explain_no_path(entry);
    } else if (result->outcome == ASTAR_NEAREST) {
        explain_nearest(entry);
    } else if (result->outcome == ASTAR_LIMIT) {
        explain_limit(entry);
    }
}
