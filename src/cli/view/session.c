#include "cli/view/session.h"

#include "base/clock.h"
#include "cli/args/options.h"
#include "cli/notes.h"
#include "cli/output/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BUSY_SECONDS 0.025  /* the longest time spent searching between two frames */
#define SECONDS_PER_MAP 6.0 /* the time to expand a whole map at the initial speed */

enum {
    SLICE = 512
};

/* Planners and fields must be freed before their grid. */
static void leave_map(session *live) {
    for (size_t i = 0; i < live->pane_count; i++) {
        watched_search_free(&live->panes[i].search);
    }
    astar_field_destroy(live->field);
    live->field = NULL;
    ends_free(&live->query);
}

static void restart_panes(session *live) {
    watched_search model = {0};
    ends_watch(&live->query, &live->loaded, &model);
    if (live->field != NULL) {
        scene_show_field(&model.shown, live->field, ASTAR_LAYER_COST);
    }
    for (size_t i = 0; i < live->pane_count; i++) {
        pane_search *const pane = &live->panes[i];
        watched_search *const search = &pane->search;
        ends_watch(&live->query, &live->loaded, search);
        search->shown = model.shown;
        search->keeps_values = true;
        search->options =
            loaded_map_options(&live->loaded, live->search.options, live->search.algorithms[i]);
        search->options.via = model.shown.via;
        const char *const refusal = loaded_map_refusal(&live->loaded, &search->options);
        spell_options(pane->spelt, refusal != NULL ? refusal : "");
        pane->refusal = refusal != NULL ? pane->spelt : NULL;
        if (pane->refusal != NULL) {
            watched_search_free(search);
        } else {
            must_work(watched_search_begin(search));
        }
    }
    live->at_full_speed = false;
    live->carried_over = 0;
}

void session_restart(session *live) {
    if (live->field != NULL) {
        const astar_options rules =
            loaded_map_options(&live->loaded, live->search.options, ASTAR_ALGORITHM_DIJKSTRA);
        must_work(astar_world_begin_field(live->loaded.world, &live->field, NULL,
                                          &live->query.goals, true, &rules));
        must_work(astar_field_step(live->field, UINT64_MAX));
    }
    restart_panes(live);
}

void session_toggle_field(session *live) {
    if (live->field == NULL) {
        must_work(astar_field_create(live->loaded.grid, &live->field));
    } else {
        astar_field_destroy(live->field);
        live->field = NULL;
    }
    session_restart(live);
    live->at_full_speed = live->field != NULL;
}

static bool enter_map(session *live) {
    if (!ends_open(&live->query, &live->loaded, &live->typed) ||
        !ends_check(&live->loaded, &live->query)) {
        return false;
    }
    /* What was typed for the first map need not suit another. */
    live->typed = (end_settings){0};
    live->map.units = ASTAR_UNITS_NONE;
    live->map.keep_outs.count = 0;
    live->map.crs = NULL;
    live->map.links = NULL;
    live->map.avoid.count = 0;
    const astar_grid *const grid = live->loaded.grid;
    const double free_cells = (double)astar_grid_width(grid) * astar_grid_height(grid) -
                              astar_grid_count(grid, ASTAR_WALL);
    live->speed = exp2(round(log2(fmax(16, free_cells / SECONDS_PER_MAP))));
    session_restart(live);
    return true;
}

bool session_open(session *live, const settings *asked) {
    *live = (session){.map = asked->map,
                      .search = asked->search,
                      .typed = asked->ends,
                      .pane_count = asked->search.algorithm_count};
    for (size_t i = 0; i < live->pane_count; i++) {
        const astar_capabilities *const can =
            astar_algorithm_capabilities(live->search.algorithms[i]);
        if (!can->observable) {
            return REFUSE(
                "%s does not search the grid, so there is nothing to watch; use jps or astar",
                can->name);
        }
    }
    if (!loaded_map_open(&live->loaded, &live->map, asked->maps.names[0],
                         live->map.generate.seed)) {
        return false;
    }
    const astar_options rules =
        loaded_map_options(&live->loaded, live->search.options, ASTAR_ALGORITHM_ASTAR);
    if (!loaded_map_serves(&live->loaded, &rules)) {
        return false;
    }
    notes_print(asked);
    return enter_map(live);
}

void session_close(session *live) {
    leave_map(live);
    loaded_map_close(&live->loaded);
    loaded_map_close(&live->first);
}

void session_generate(session *live, astar_generator generator) {
    leave_map(live);
    if (live->loaded.generated) {
        loaded_map_close(&live->loaded);
    } else {
        live->first = live->loaded;
    }
    const char *const name = astar_generator_name(generator);
    live->map.elevation = NULL; /* It was for the first map. */
    live->map.is_elevation = false;
    bool is_open = loaded_map_open(&live->loaded, &live->map, name, live->map.generate.seed);
    if (!is_open) { /* Hexagons could wrap at the file's size, but cannot at this one. */
        loaded_map_close(&live->loaded);
        live->map.moves.wrap = ASTAR_WRAP_NONE;
        is_open = loaded_map_open(&live->loaded, &live->map, name, live->map.generate.seed);
    }
    if (is_open) {
        enter_map(live);
    }
}

void session_reopen_file(session *live) {
    if (live->first.map != NULL) {
        leave_map(live);
        loaded_map_close(&live->loaded);
        live->loaded = live->first;
        live->loaded.cut_corners = live->map.cut_corners;
        live->first = (loaded_map){0};
        enter_map(live);
    }
}

void session_next_seed(session *live) {
    astar_generator generator;
    if (!generator_named(live->loaded.name, &generator)) {
        say("a file has no seed: 2 and 3 are the maps that do");
        return;
    }
    live->map.generate.seed++;
    const double speed = live->speed;
    session_generate(live, generator);
    live->speed = speed;
    say("seed %" PRIu64, live->loaded.seed);
}

void session_next_algorithm(session *live, size_t pane_number) {
    astar_algorithm *const algorithm = &live->search.algorithms[pane_number];
    do {
        *algorithm = astar_algorithm_capabilities(*algorithm + 1) != NULL ? *algorithm + 1
                                                                          : ASTAR_ALGORITHM_BFS;
    } while (!astar_algorithm_capabilities(*algorithm)->observable);
    session_restart(live);
}

static bool has_squares(const session *live) {
    return live->map.moves.hex == ASTAR_HEX_NONE ||
           REFUSE("a hexagon has six neighbours, and no corners to cut");
}

void session_next_neighbours(session *live) {
    if (!has_squares(live)) {
        return;
    }
    astar_neighbours *const neighbours = &live->search.options.neighbours;
    *neighbours = *neighbours == ASTAR_NEIGHBOURS_8 ? ASTAR_NEIGHBOURS_4 : ASTAR_NEIGHBOURS_8;
    session_restart(live);
}

void session_next_corner_rule(session *live) {
    if (!has_squares(live)) {
        return;
    }
    astar_options next = ASTAR_OPTIONS_INIT;
    next.cut_corners = astar_cut_corners_name(live->loaded.cut_corners + 1) != NULL
                           ? live->loaded.cut_corners + 1
                           : ASTAR_CUT_NEVER;
    const char *const refusal = loaded_map_refusal(&live->loaded, &next);
    if (refusal != NULL) {
        say_about_file(NULL, refusal);
        return;
    }
    live->map.cut_corners = live->loaded.cut_corners = next.cut_corners;
    session_restart(live);
}

void session_next_heuristic(session *live) {
    astar_options *const search = &live->search.options;
    search->algorithm = ASTAR_ALGORITHM_ASTAR;
    const astar_hex hex = live->map.moves.hex;
    const astar_heuristic last =
        hex != ASTAR_HEX_NONE ? ASTAR_HEURISTIC_HEXAGONAL : ASTAR_HEURISTIC_ZERO;
    const astar_heuristic current = heuristic_in_force(hex, search);
    search->heuristic = current < last ? current + 1 : ASTAR_HEURISTIC_MANHATTAN;
    session_restart(live);
}

void session_move_end(session *live, bool is_goal, astar_point cell) {
    const astar_ends *const moved = is_goal ? &live->query.goals : &live->query.starts;
    moved->cells[0] = cell;
    moved->positions[0] = position_of(&live->loaded, cell);
    (is_goal ? session_restart : restart_panes)(live);
    live->at_full_speed = true;
}

/* Cleared floor has the lowest cost there is, so that a uniform map stays so. */
void session_set_wall(session *live, astar_point cell, bool is_wall) {
    astar_map *const map = live->loaded.map;
    const block place = {cell, 1, 1};
    const bool is_end = block_holds(place, live->query.starts.cells[0]) ||
                        block_holds(place, live->query.goals.cells[0]);
    if ((is_wall && is_end) || is_wall == (astar_grid_cost(map->grid, cell) == ASTAR_WALL)) {
        return;
    }
    const size_t at = scene_cell(&live->panes[0].search.shown, cell);
    double min_cost = 0;
    double max_cost = 0;
    astar_grid_cost_range(map->grid, &min_cost, &max_cost);
    must_work(astar_grid_fill(map->grid, (astar_rectangle){cell.x, cell.y, 1, 1},
                              is_wall ? ASTAR_WALL : min_cost));
    if (map->unknown != NULL) {
        map->unknown[at] = 0;
    }
}

void session_apply_walls(session *live) {
    must_work(astar_world_refresh(live->loaded.world));
    if (live->field != NULL) {
        must_work(astar_field_refresh(live->field));
    }
    restart_panes(live);
    live->at_full_speed = true;
}

bool session_is_searching(const session *live) {
    bool searching = false;
    for (size_t i = 0; i < live->pane_count; i++) {
        searching |= watched_search_is_searching(&live->panes[i].search);
    }
    return searching;
}

void session_step(session *live, uint64_t budget) {
    for (size_t i = 0; i < live->pane_count; i++) {
        if (watched_search_is_searching(&live->panes[i].search)) {
            must_work(watched_search_step(&live->panes[i].search, budget));
        }
    }
}

void session_advance(session *live, double seconds) {
    const double deadline = clock_seconds() + BUSY_SECONDS;
    double due = live->at_full_speed ? 1e15 : live->carried_over + seconds * live->speed;
    while (due >= 1 && session_is_searching(live) && clock_seconds() < deadline) {
        const uint64_t budget = (uint64_t)fmin(due, SLICE);
        session_step(live, budget);
        due -= (double)budget;
    }
    live->carried_over = due < 1 ? due : 0;
}

void session_save(const session *live, const char *name) {
    astar_map marked = *live->loaded.map;
    memcpy(&marked.grid, &live->loaded.world->floor, sizeof(void *)); /* The copy is only read. */
    marked.has_start = marked.has_goal = true;
    marked.start = live->query.starts.cells[0];
    marked.goal = live->query.goals.cells[0];
    output_file file;
    if (!output_open_confirmed(&file, name)) {
        return;
    }
    const bool fits_ascii = astar_map_write(file.stream, ASTAR_FORMAT_ASCII, &marked, NULL, NULL) !=
                            ASTAR_ERROR_UNSUPPORTED;
    if (!fits_ascii) {
        astar_map_write(file.stream, ASTAR_FORMAT_CSV, &marked, NULL, NULL);
    }
    if (output_commit(&file)) {
        say("saved %s as %s%s", name, fits_ascii ? "an ASCII map" : "a matrix of costs",
            marked.units != ASTAR_UNITS_NONE ? ", in cells" : "");
    }
}
