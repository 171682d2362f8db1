#include "cli/ends.h"

#include "base/compiler.h"
#include "cli/feature_file.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const astar_point NOWHERE = {-1, -1};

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
    return astar_transform_to_world(loaded->transform, (astar_position){cell.x, cell.y});
}

const char *point_error(const loaded_map *loaded, given_point point) {
    if (!is_in_cells(loaded, point)) {
        return loaded->map->units != ASTAR_UNITS_NONE
                   ? NULL
                   : "its units are not cells, and this map has no others";
    }
    return point.at.x == floor(point.at.x) && point.at.y == floor(point.at.y)
               ? NULL
               : "on this map a point is a cell, so X and Y are whole numbers";
}

void locate(const loaded_map *loaded, given_point point, const map_points *list, size_t at) {
    const astar_transform *const transform =
        is_in_cells(loaded, point) ? NULL : &loaded->map->transform;
    list->cells[at] = NOWHERE;
    const bool is_on_map = loaded_map_cell(loaded, point, &list->cells[at]);
    list->exact[at] = astar_transform_to_grid(transform, point.at);
    if (transform != NULL && loaded->transform == NULL && is_on_map) {
        list->exact[at] = (astar_position){list->cells[at].x, list->cells[at].y};
    }
    list->given[at] = transform == loaded->transform
                          ? point.at
                          : astar_transform_to_world(loaded->transform, list->exact[at]);
}

static void make_room(map_points *list) {
    if (list->count < list->capacity) {
        return;
    }
    list->capacity = 2 * list->capacity + 2;
    list->given = must_have(reallocarray(list->given, list->capacity, sizeof *list->given));
    list->exact = must_have(reallocarray(list->exact, list->capacity, sizeof *list->exact));
    list->cells = must_have(reallocarray(list->cells, list->capacity, sizeof *list->cells));
    list->features =
        must_have(reallocarray(list->features, list->capacity, sizeof *list->features));
    list->ids = must_have(reallocarray(list->ids, list->capacity, sizeof *list->ids));
}

static void add_point(map_points *list, const loaded_map *loaded, given_point point,
                      uint64_t feature, const char *id) {
    make_room(list);
    const size_t at = list->count++;
    char *const last_id = at > 0 ? list->ids[at - 1] : NULL;
    locate(loaded, point, list, at);
    list->features[at] = (int32_t)feature;
    list->ids[at] = NULL;
    if (id != NULL) {
        list->ids[at] =
            last_id != NULL && strcmp(last_id, id) == 0 ? last_id : must_have(strdup(id));
    }
}

typedef struct feature_target {
    map_points *list;
    const loaded_map *loaded;
    bool takes_shapes;
} feature_target;

static astar_status add_feature(void *context, const astar_feature *feature) {
    const feature_target *const target = context;
    const loaded_map *const loaded = target->loaded;
    const bool is_point = feature->kind == ASTAR_FEATURE_POINT;
    if (!is_point && !target->takes_shapes) {
        return ASTAR_ERROR_CANCELLED;
    }
    for (int32_t i = 0; i < feature->cells.width; i++) {
        const given_point point =
            is_point && loaded->transform != NULL
                ? (given_point){feature->position, loaded->units}
                : (given_point){{feature->cells.x + i, feature->cells.y}, ASTAR_UNITS_CELLS};
        add_point(target->list, loaded, point,
                  feature->number + (feature->kind == ASTAR_FEATURE_RASTER ? (uint64_t)i : 0),
                  feature->id);
    }
    return ASTAR_OK;
}

static bool add_file(feature_target target, feature_file *file, const char *option) {
    const size_t before = target.list->count;
    const astar_status status = feature_file_read(file, target.loaded->map, add_feature, &target);
    file->is_quiet = target.loaded->generated;
    if (status == ASTAR_ERROR_CANCELLED) {
        return REFUSE("%s takes only points, but %s has lines, polygons or cells", option,
                      shown_path(file->path));
    }
    return status == ASTAR_OK && (target.list->count > before ||
                                  REFUSE("nothing in %s is on the map %s; if it should be, check "
                                         "the coordinate systems of both",
                                         shown_path(file->path), shown_path(target.loaded->name)));
}

bool map_points_open(map_points *list, const loaded_map *loaded, const given_points *points,
                     const char *option, bool takes_shapes) {
    *list = (map_points){0};
    for (size_t i = 0; i < points->count; i++) {
        const given_item *const item = &points->items[i];
        if (item->file != NULL) {
            if (!add_file((feature_target){list, loaded, takes_shapes}, item->file, option)) {
                return false;
            }
            continue;
        }
        const given_point point = loaded_map_project(loaded, item->point);
        const char *const problem = point_error(loaded, point);
        if (problem != NULL) {
            return REFUSE("%s %s is no cell of %s: %s", option, position_text(point.at).text,
                          shown_path(loaded->name), problem);
        }
        add_point(list, loaded, point, i, item->id);
    }
    return true;
}

void map_points_free(map_points *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (i + 1 == list->count || list->ids[i] != list->ids[i + 1]) {
            free(list->ids[i]);
        }
    }
    free(list->given);
    free(list->exact);
    free(list->cells);
    free(list->features);
    free(list->ids);
    *list = (map_points){0};
}

static bool has_ids(const map_points *list) {
    bool any = false;
    for (size_t i = 0; i < list->count; i++) {
        any |= list->ids[i] != NULL;
    }
    return any;
}

bool check_ids(const char *id, const map_points *first, const map_points *second) {
    return id == NULL || has_ids(first) || has_ids(second) ||
           REFUSE("--id %s is no attribute or column of the ends' files", id);
}

bool ends_open(ends *query, const loaded_map *loaded, const end_settings *asked) {
    *query = (ends){0};
    if (!map_points_open(&query->starts, loaded, &asked->from, "--from", true) ||
        !map_points_open(&query->goals, loaded, &asked->to, "--to", true) ||
        !check_ids(asked->id, &query->starts, &query->goals)) {
        return false;
    }
    for (size_t end = 0; end < 2; end++) {
        map_points *const list = end == 0 ? &query->starts : &query->goals;
        if (list->count == 0) {
            const astar_point cell = astar_map_default_end(loaded->map, loaded->grid, end == 1);
            add_point(list, loaded, (given_point){{cell.x, cell.y}, ASTAR_UNITS_CELLS}, 0, NULL);
        }
    }
    return map_points_open(&query->via, loaded, &asked->via, "--via", false);
}

void ends_free(ends *query) {
    map_points_free(&query->starts);
    map_points_free(&query->goals);
    map_points_free(&query->via);
}

static size_t first_off_map(const map_points *list) {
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
    astar_point cell;
    const bool is_swapped = loaded->map->units == ASTAR_UNITS_MAP &&
                            astar_map_cell(loaded->map, (astar_position){given.y, given.x}, &cell);
    return is_swapped ? " (x or the longitude comes first; --units cells counts cells instead)"
                      : " (--units cells counts cells instead)";
}

bool map_points_check(const loaded_map *loaded, const map_points *list, const char *option) {
    const size_t at = first_off_map(list);
    const int32_t width = astar_grid_width(loaded->grid);
    const int32_t height = astar_grid_height(loaded->grid);
    const bool is_placed = loaded->transform != NULL;
    const astar_point first = {0, is_placed ? height - 1 : 0};
    const astar_point last = {width - 1, is_placed ? 0 : height - 1};
    const char *const units =
        loaded->map->units == ASTAR_UNITS_MAP ? " in its own coordinates" : " in metres";
    return at == list->count ||
           REFUSE("--%s %s is off the map: its %" PRId32 "x%" PRId32
                  " cells have their centres from %s to %s%s%s%s",
                  option, position_text(list->given[at]).text, width, height,
                  position_text(position_of(loaded, first)).text,
                  position_text(position_of(loaded, last)).text,
                  is_placed && loaded->transform->right.y != 0 ? ", turned by its yaw," : "",
                  is_placed ? units : "", is_placed ? off_map_hint(loaded, list->given[at]) : "");
}

bool ends_check(const loaded_map *loaded, const ends *query) {
    return map_points_check(loaded, &query->starts, "from") &&
           map_points_check(loaded, &query->goals, "to") &&
           map_points_check(loaded, &query->via, "via");
}

void note_blocked_points(const loaded_map *loaded, const map_points *list, const char *noun) {
    size_t blocked = 0;
    size_t first = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (astar_grid_cost(loaded->grid, list->cells[i]) == ASTAR_WALL && blocked++ == 0) {
            first = i;
        }
    }
    if (blocked == 1 && list->count > 1) {
        say("the %s %s is blocked, and is skipped", noun, position_text(list->given[first]).text);
    } else if (blocked > 1 && blocked < list->count) {
        say("the %s %s and %zu more are blocked, and are skipped", noun,
            position_text(list->given[first]).text, blocked - 1);
    }
}

void ends_show(const ends *query, scene *shown) {
    shown->starts = cells_of_list(&query->starts);
    shown->goals = cells_of_list(&query->goals);
    shown->via = cells_of_list(&query->via);
}
