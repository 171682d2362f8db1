#include "cli/ends.h"

#include "base/compiler.h"
#include "cli/args/options.h"
#include "cli/input_file.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

short_text number_text(double number) {
    short_text made;
    if (fabs(number) >= 1e15) {
        snprintf(made.text, sizeof made.text, "%g", number);
    } else if (fabs(number - round(number)) < 5e-7) {
        snprintf(made.text, sizeof made.text, "%lld", llround(number));
    } else {
        size_t length = (size_t)snprintf(made.text, sizeof made.text, "%.6f", number);
        while (made.text[length - 1] == '0' && made.text[length - 2] != '.') {
            made.text[--length] = '\0';
        }
    }
    return made;
}

short_text brief_number(double number) {
    short_text made;
    snprintf(made.text, sizeof made.text, "%.3g", number);
    return fabs(number) < 1 ? made : number_text(round(number * 100) / 100);
}

short_text position_text(astar_position position) {
    short_text made;
    snprintf(made.text, sizeof made.text, "%.31s,%.31s", number_text(position.x).text,
             number_text(position.y).text);
    return made;
}

astar_position position_of(const loaded_map *loaded, astar_point cell) {
    return astar_transform_to_world(loaded->world->transform, (astar_position){cell.x, cell.y});
}

void point_project(const loaded_map *loaded, astar_position *point, astar_units *units) {
    if (loaded->projection != NULL && *units == ASTAR_UNITS_NONE) {
        *point = astar_project(loaded->projection, *point);
        *units = loaded->map->units;
    }
}

const char *point_error(const loaded_map *loaded, astar_position point, astar_units units) {
    if ((units != ASTAR_UNITS_NONE ? units : loaded->world->units) != ASTAR_UNITS_CELLS) {
        return loaded->map->units != ASTAR_UNITS_NONE
                   ? NULL
                   : "its units are not cells, and this map has no others";
    }
    return loaded->for_points.takes_fractions ||
                   (point.x == floor(point.x) && point.y == floor(point.y))
               ? NULL
               : "on this map a point is a cell, so X and Y are whole numbers";
}

bool points_open_file(astar_ends *list, const loaded_map *loaded, const char *name,
                      const char *id) {
    input_file file;
    const char *path = NULL;
    const astar_source source = input_reopen(&file, name, &path);
    astar_read_options options = input_options(&file, &loaded->for_points);
    options.id = id;
    astar_error error;
    return input_finish(&file, astar_ends_read(list, loaded->world, source, path, &options, &error),
                        &error);
}

bool points_open(astar_ends *list, const loaded_map *loaded, name_list values, const char *id,
                 const char *option) {
    for (size_t i = 0; i < values.count; i++) {
        const char *rest = values.names[i];
        if (*rest == '@' && !points_open_file(list, loaded, rest + 1, id)) {
            return false;
        }
        for (astar_position point; *rest != '@' && take_point(&rest, &point);) {
            astar_units units = ASTAR_UNITS_NONE;
            point_project(loaded, &point, &units);
            const char *const problem = point_error(loaded, point, units);
            if (problem != NULL) {
                return REFUSE("--%s %s is no cell of %s: %s", option, position_text(point).text,
                              shown_path(loaded->name), problem);
            }
            must_work(astar_ends_add(list, loaded->world, point, units));
        }
    }
    return true;
}

bool check_no_shapes(const astar_ends *list, const char *option) {
    return !list->has_shapes ||
           REFUSE("--%s takes only points, but its file has lines, polygons or cells", option);
}

static bool has_ids(const astar_ends *list) {
    bool any = false;
    for (size_t i = 0; i < list->count; i++) {
        any |= list->ids[i] != NULL;
    }
    return any;
}

bool check_ids(const char *id, const astar_ends *first, const astar_ends *second) {
    return id == NULL || has_ids(first) || has_ids(second) ||
           REFUSE("--id %s is no attribute or column of the ends' files", id);
}

bool ends_open(ends *query, const loaded_map *loaded, const end_settings *asked) {
    *query = (ends){0};
    if (!points_open(&query->starts, loaded, asked->from, asked->id, "from") ||
        !points_open(&query->goals, loaded, asked->to, asked->id, "to") ||
        !check_ids(asked->id, &query->starts, &query->goals)) {
        return false;
    }
    for (size_t end = 0; end < 2; end++) {
        astar_ends *const list = end == 0 ? &query->starts : &query->goals;
        if (list->count == 0) {
            const astar_point cell = astar_map_default_end(loaded->map, loaded->grid, end == 1);
            must_work(astar_ends_add(list, loaded->world, (astar_position){cell.x, cell.y},
                                     ASTAR_UNITS_CELLS));
        }
    }
    return points_open(&query->via, loaded, asked->via, NULL, "via") &&
           check_no_shapes(&query->via, "via");
}

void ends_free(ends *query) {
    astar_ends_free(&query->starts);
    astar_ends_free(&query->goals);
    astar_ends_free(&query->via);
}

static size_t first_off_map(const astar_ends *list) {
    size_t at = 0;
    while (at < list->count && list->cells[at].x >= 0) {
        at++;
    }
    return at;
}

bool ends_are_on_map(const ends *query) {
    return first_off_map(&query->starts) == query->starts.count &&
           first_off_map(&query->goals) == query->goals.count &&
           first_off_map(&query->via) == query->via.count;
}

/* The likely reason why a position is off a map that has coordinates. */
static const char *off_map_hint(const loaded_map *loaded, astar_position given) {
    if (loaded->projection != NULL) {
        return " (--crs takes the longitude first)";
    }
    if (loaded->map->crs != NULL && loaded->world->full_turn == 0 && fabs(given.x) <= 180 &&
        fabs(given.y) <= 90) {
        return " (for longitude and latitude, add --crs EPSG:4326; --units cells counts cells "
               "instead)";
    }
    astar_point cell;
    const bool is_swapped = loaded->map->units == ASTAR_UNITS_MAP &&
                            astar_map_cell(loaded->map, (astar_position){given.y, given.x}, &cell);
    return is_swapped ? " (x or the longitude comes first; --units cells counts cells instead)"
                      : " (--units cells counts cells instead)";
}

bool points_check(const loaded_map *loaded, const astar_ends *list, const char *option) {
    const size_t at = first_off_map(list);
    const int32_t width = astar_grid_width(loaded->grid);
    const int32_t height = astar_grid_height(loaded->grid);
    const bool is_placed = loaded->world->transform != NULL;
    const astar_point first = {0, is_placed ? height - 1 : 0};
    const astar_point last = {width - 1, is_placed ? 0 : height - 1};
    const char *const units =
        loaded->map->units == ASTAR_UNITS_MAP ? " in its own coordinates" : " in metres";
    return at == list->count ||
           REFUSE("--%s %s is off the map: its %" PRId32 "x%" PRId32
                  " cells have their centres from %s to %s%s%s%s",
                  option, position_text(list->positions[at]).text, width, height,
                  position_text(position_of(loaded, first)).text,
                  position_text(position_of(loaded, last)).text,
                  is_placed && loaded->world->transform->right.y != 0 ? ", turned by its yaw," : "",
                  is_placed ? units : "",
                  is_placed ? off_map_hint(loaded, list->positions[at]) : "");
}

bool ends_check(const loaded_map *loaded, const ends *query) {
    return points_check(loaded, &query->starts, "from") &&
           points_check(loaded, &query->goals, "to") && points_check(loaded, &query->via, "via");
}

void note_blocked_points(const loaded_map *loaded, const astar_ends *list, const char *noun) {
    size_t blocked = 0;
    size_t first = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (astar_grid_cost(loaded->grid, list->cells[i]) == ASTAR_WALL && blocked++ == 0) {
            first = i;
        }
    }
    if (blocked == 1 && list->count > 1) {
        say("the %s %s is blocked, and is skipped", noun,
            position_text(list->positions[first]).text);
    } else if (blocked > 1 && blocked < list->count) {
        say("the %s %s and %zu more are blocked, and are skipped", noun,
            position_text(list->positions[first]).text, blocked - 1);
    }
}

void ends_show(const ends *query, scene *shown) {
    shown->starts = cells_of_list(&query->starts);
    shown->goals = cells_of_list(&query->goals);
    shown->via = cells_of_list(&query->via);
}

void ends_watch(const ends *query, const loaded_map *loaded, watched_search *search) {
    search->shown = loaded_map_scene(loaded);
    ends_show(query, &search->shown);
    search->world = loaded->world;
    search->starts = query->starts;
    search->goals = query->goals;
}
