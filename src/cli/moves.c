#include "cli/moves.h"

#include "base/array.h"
#include "cli/ends.h"
#include "cli/input_file.h"
#include "cli/messages.h"
#include "geometry/yaw.h"
#include "prepare/steps.h"

#include <inttypes.h>

static astar_status add_row(void *context, const astar_link_row *row) {
    given_links *const list = context;
    must_fit(ARRAY_RESERVE(&LIBC_MEMORY, list->rows, list->capacity, list->count + 1));
    list->rows[list->count++] = *row;
    return ASTAR_OK;
}

bool links_read(given_links *list) {
    input_file file;
    if (list->path == NULL) {
        return true;
    }
    if (!input_open(&file, list->path)) {
        return input_refuse(&file);
    }
    const astar_read_options options = input_options(&file, NULL);
    astar_error error;
    const astar_status status =
        astar_links_read(input_source(&file), &options, add_row, list, &error);
    input_close(&file);
    if (status != ASTAR_OK) {
        say_read_error(list->path, &error);
    } else if (list->count == 0) {
        say("--links has no effect: %s holds no links", shown_path(list->path));
    }
    return status == ASTAR_OK;
}

/* The rows that deserve one kind of note. */
typedef struct noted_rows {
    const char *remark;
    size_t count;
    uint64_t first_line;
} noted_rows;

typedef enum link_note {
    NOTE_UNUSABLE,
    NOTE_REPEATED,
    NOTE_SAME_CELL,
    NOTE_NO_STEP,
    NOTE_BODY,
    NOTE_NONE
} link_note;

static bool find_end(const loaded_map *opened, const char *path, uint64_t line, astar_position at,
                     astar_point *cell) {
    const given_point point = loaded_map_project(opened, (given_point){at, ASTAR_UNITS_NONE});
    const char *const problem = point_error(opened, point);
    if (problem == NULL && loaded_map_cell(opened, point, cell)) {
        return true;
    }
    astar_error error = {.line = line};
    if (problem != NULL) {
        snprintf(error.message, sizeof error.message, "%s is no cell: %s", position_text(at).text,
                 problem);
    } else {
        snprintf(error.message, sizeof error.message,
                 "%s is off the map, which has %" PRId32 "x%" PRId32 " cells",
                 position_text(at).text, astar_grid_width(opened->grid),
                 astar_grid_height(opened->grid));
    }
    say_read_error(path, &error);
    return false;
}

static size_t count_links(const astar_grid *grid) {
    size_t count = 0;
    astar_grid_links(grid, &count);
    return count;
}

/* Whether any rule has a step between two cells. A knight's move needs 16 neighbours. */
static bool may_step(const astar_grid *grid, astar_link link) {
    const astar_hex hex = astar_grid_moves(grid)->hex;
    const astar_point end = end_beyond_edges(grid, link.from, link.to);
    return cells_touch(hex, link.from, end) ||
           (hex == ASTAR_HEX_NONE && is_knights_move(link.from, end));
}

static astar_status set_link(loaded_map *opened, astar_link link, link_note *note) {
    astar_grid *const grid = opened->map->grid;
    const size_t before = count_links(grid);
    if (link.from.x == link.to.x && link.from.y == link.to.y) {
        *note = NOTE_SAME_CELL;
        return ASTAR_OK;
    }
    const astar_status status = astar_grid_set_link(grid, link);
    if (count_links(grid) == before) {
        *note = NOTE_REPEATED;
    } else if (link.cost == ASTAR_WALL) {
        const astar_unit body = opened->prepared.body;
        *note = body.radius > 0 || body.square > 1 ? NOTE_BODY : NOTE_NONE;
        *note = may_step(grid, link) ? *note : NOTE_NO_STEP;
    } else if (astar_grid_cost(opened->grid, link.from) == ASTAR_WALL ||
               astar_grid_cost(opened->grid, link.to) == ASTAR_WALL) {
        *note = NOTE_UNUSABLE;
    }
    return status;
}

static bool set_links(loaded_map *opened, const given_links *list, bool is_quiet) {
    noted_rows notes[] = {
        [NOTE_UNUSABLE] = {"the link is unusable, as one of its ends is blocked", 0, 0},
        [NOTE_REPEATED] = {"the link replaces an earlier one between the same cells", 0, 0},
        [NOTE_SAME_CELL] = {"the link has no effect, as both its ends lie in one cell", 0, 0},
        [NOTE_NO_STEP] = {"the wall has no effect, as its cells are not neighbours", 0, 0},
        [NOTE_BODY] = {"a thin wall stops only the unit's own cell, and not the rest of its body",
                       0, 0}};
    for (size_t i = 0; i < list->count; i++) {
        const astar_link_row row = list->rows[i];
        astar_link link = {.cost = row.cost / opened->unit};
        link_note note = NOTE_NONE;
        if (!find_end(opened, list->path, row.line, row.from, &link.from) ||
            !find_end(opened, list->path, row.line, row.to, &link.to)) {
            return false;
        }
        const astar_status status = set_link(opened, link, &note);
        if (status == ASTAR_ERROR_ARGUMENT) {
            say_read_error(
                list->path,
                &(astar_error){.line = row.line, .message = "the cost must fit a 32-bit float"});
            return false;
        }
        must_work(status);
        if (note != NOTE_NONE && notes[note].count++ == 0) {
            notes[note].first_line = row.line;
        }
    }
    for (const noted_rows *rows = notes; !is_quiet && rows < notes + COUNT_OF(notes); rows++) {
        if (rows->count == 1) {
            say("%s, line %" PRIu64 ": %s", shown_path(list->path), rows->first_line, rows->remark);
        } else if (rows->count > 1) {
            say("%s, line %" PRIu64 " and %zu more: %s", shown_path(list->path), rows->first_line,
                rows->count - 1, rows->remark);
        }
    }
    must_work(prepared_map_refresh(&opened->prepared));
    return true;
}

static bool set_avoided(loaded_map *opened, const given_points *given) {
    map_points list;
    const bool is_valid = map_points_open(&list, opened, given, "--avoid", true) &&
                          map_points_check(opened, &list, "avoid");
    opened->avoided = list.cells;
    opened->avoided_count = list.count;
    list.cells = NULL;
    map_points_free(&list);
    return is_valid;
}

bool moves_apply(loaded_map *opened, const map_settings *asked) {
    for (size_t end = 0; end < 2; end++) {
        opened->yaws[end] = yaw_to_grid(opened->transform, asked->yaws[end]);
    }
    return set_links(opened, &asked->links, opened->seed != asked->generate.seed) &&
           set_avoided(opened, &asked->avoid);
}
