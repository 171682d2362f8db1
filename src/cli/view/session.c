#include "cli/view/session.h"

#include "base/clock.h"
#include "cli/args/options.h"
#include "cli/output/file.h"
#include "cli/output/map_writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define BUSY_SECONDS 0.025   /* of searching between two frames */
#define SECONDS_TO_FLOOD 6.0 /* a whole map, at the first speed */

enum {
    SLICE = 512
};

static void note_values(void *context, const astar_event *event) {
    const pane_search *const runner = context;
    runner->values[scene_cell(&runner->search.shown, event->cell)] =
        (cell_values){(float)event->g, (float)event->h, (float)event->f};
}

/* A planner belongs to its grid, so the panes go before the grid does. */
static void dismiss_panes(session *live) {
    for (size_t i = 0; i < live->asked.algorithm_count; i++) {
        spectator_free(&live->panes[i].search);
        free(live->panes[i].values);
        live->panes[i].values = NULL;
    }
}

void session_restart(session *live) {
    for (size_t i = 0; i < live->asked.algorithm_count; i++) {
        pane_search *const runner = &live->panes[i];
        spectator *const search = &runner->search;
        search->shown = loaded_map_scene(&live->loaded);
        scene_set_ends(&search->shown, live->start, live->goal);
        search->options =
            loaded_map_options(&live->loaded, &live->asked, live->asked.algorithms[i]);
        search->options.observer = note_values;
        search->options.observer_context = runner;
        if (astar_options_check(live->loaded.grid, &search->options, &runner->refusal) !=
            ASTAR_OK) {
            spectator_free(search);
            continue;
        }
        if (runner->values == NULL) {
            runner->values = must_have(calloc(
                (size_t)search->shown.width * (size_t)search->shown.height, sizeof(cell_values)));
        }
        must_work(spectator_begin(search));
    }
    live->rushing = false;
    live->owed = 0;
}

static bool enter_map(session *live) {
    ends query;
    if (!ends_choose(&live->loaded, &live->asked, &query) ||
        !ends_check(&live->loaded, &live->asked, &query)) {
        return false;
    }
    /* What was typed for the first map need not suit another. */
    live->asked.given[OPTION_FROM] = live->asked.given[OPTION_TO] =
        live->asked.given[OPTION_UNITS] = NULL;
    live->start = query.start;
    live->goal = query.goal;
    const astar_grid *const grid = live->loaded.grid;
    const double free_cells = (double)astar_grid_width(grid) * astar_grid_height(grid) -
                              astar_grid_count(grid, ASTAR_WALL);
    live->speed = exp2(round(log2(fmax(16, free_cells / SECONDS_TO_FLOOD))));
    session_restart(live);
    return true;
}

bool session_open(session *live, const settings *asked) {
    *live = (session){.asked = *asked};
    for (size_t i = 0; i < asked->algorithm_count; i++) {
        const astar_capabilities *const can = astar_algorithm_capabilities(asked->algorithms[i]);
        if (!can->observable) {
            return REFUSE(
                "%s does not search the grid, so there is nothing to watch; use jps or astar",
                can->name);
        }
    }
    return loaded_map_open(&live->loaded, asked, asked->maps.names[0], asked->generate.seed) &&
           enter_map(live);
}

void session_close(session *live) {
    dismiss_panes(live);
    loaded_map_close(&live->loaded);
    loaded_map_close(&live->first);
}

void session_generate(session *live, astar_generator generator) {
    dismiss_panes(live);
    if (live->loaded.generated) {
        loaded_map_close(&live->loaded);
    } else {
        live->first = live->loaded;
    }
    if (loaded_map_open(&live->loaded, &live->asked, astar_generator_name(generator),
                        live->asked.generate.seed)) {
        enter_map(live);
    }
}

void session_reopen_file(session *live) {
    if (live->first.map != NULL) {
        dismiss_panes(live);
        loaded_map_close(&live->loaded);
        live->loaded = live->first;
        live->loaded.cut_corners = live->asked.search.cut_corners;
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
    live->asked.generate.seed++;
    const double speed = live->speed;
    session_generate(live, generator);
    live->speed = speed;
    say("seed %" PRIu64, live->loaded.seed);
}

void session_next_algorithm(session *live, size_t pane_number) {
    astar_algorithm *const algorithm = &live->asked.algorithms[pane_number];
    do {
        *algorithm = astar_algorithm_capabilities(*algorithm + 1) != NULL ? *algorithm + 1
                                                                          : ASTAR_ALGORITHM_BFS;
    } while (!astar_algorithm_capabilities(*algorithm)->observable);
    session_restart(live);
}

void session_next_neighbours(session *live) {
    astar_neighbours *const neighbours = &live->asked.search.neighbours;
    *neighbours = *neighbours == ASTAR_NEIGHBOURS_8 ? ASTAR_NEIGHBOURS_4 : ASTAR_NEIGHBOURS_8;
    session_restart(live);
}

void session_next_corner_rule(session *live) {
    if (live->asked.radius > 0 && live->loaded.cut_corners == ASTAR_CUT_NEVER) {
        say("a cut corner would come nearer to a wall than --radius");
        return;
    }
    const astar_cut_corners next = live->loaded.cut_corners + 1;
    live->loaded.cut_corners = astar_cut_corners_name(next) != NULL ? next : ASTAR_CUT_NEVER;
    live->asked.search.cut_corners = live->loaded.cut_corners;
    session_restart(live);
}

void session_next_heuristic(session *live) {
    astar_options *const search = &live->asked.search;
    search->algorithm = ASTAR_ALGORITHM_ASTAR;
    const astar_heuristic next = astar_options_heuristic(search) + 1;
    search->heuristic = astar_heuristic_name(next) != NULL ? next : ASTAR_HEURISTIC_MANHATTAN;
    session_restart(live);
}

static void rush(session *live) {
    session_restart(live);
    live->rushing = true;
}

void session_move_end(session *live, bool is_goal, astar_point cell) {
    *(is_goal ? &live->goal : &live->start) = cell;
    rush(live);
}

void session_set_wall(session *live, astar_point cell, bool is_wall) {
    astar_map *const map = live->loaded.map;
    const bool is_end = (cell.x == live->start.x && cell.y == live->start.y) ||
                        (cell.x == live->goal.x && cell.y == live->goal.y);
    if ((is_wall && is_end) || is_wall == (astar_grid_cost(map->grid, cell) == ASTAR_WALL)) {
        return;
    }
    /* Cleared floor has the lowest cost there is, so that a uniform map stays so. */
    uint8_t floor = ASTAR_FREE;
    for (uint8_t cost = UINT8_MAX; cost != ASTAR_WALL; cost--) {
        floor = astar_grid_count(map->grid, cost) > 0 ? cost : floor;
    }
    must_work(astar_grid_set_cost(map->grid, cell, is_wall ? ASTAR_WALL : floor));
    if (map->unknown != NULL) {
        map->unknown[scene_cell(&live->panes[0].search.shown, cell)] = 0;
    }
}

void session_follow(session *live) {
    if (live->loaded.inflated != NULL) {
        dismiss_panes(live);
        loaded_map_inflate(&live->loaded, &live->asked);
    }
    rush(live);
}

bool session_is_searching(const session *live) {
    bool searching = false;
    for (size_t i = 0; i < live->asked.algorithm_count; i++) {
        searching |= spectator_is_searching(&live->panes[i].search);
    }
    return searching;
}

void session_step(session *live, uint64_t budget) {
    for (size_t i = 0; i < live->asked.algorithm_count; i++) {
        if (spectator_is_searching(&live->panes[i].search)) {
            must_work(spectator_step(&live->panes[i].search, budget));
        }
    }
}

void session_advance(session *live, double seconds) {
    const double deadline = clock_seconds() + BUSY_SECONDS;
    double due = live->rushing ? 1e15 : live->owed + seconds * live->speed;
    while (due >= 1 && session_is_searching(live) && clock_seconds() < deadline) {
        const uint64_t budget = (uint64_t)fmin(due, SLICE);
        session_step(live, budget);
        due -= (double)budget;
    }
    live->owed = due < 1 ? due : 0;
}

void session_save(const session *live, const char *name) {
    const astar_grid *const grid = live->loaded.map->grid;
    scene shown = scene_of(grid, grid, NULL);
    scene_set_ends(&shown, live->start, live->goal);
    const bool fits_ascii = shown.dearest <= map_format_dearest(FORMAT_MAP);
    output_file file;
    if (!output_open(&file, name)) {
        return;
    }
    map_write(file.stream, &shown, fits_ascii ? FORMAT_MAP : FORMAT_CSV, false);
    if (output_commit(&file)) {
        say("saved %s as %s%s", name, fits_ascii ? "an ASCII map" : "a matrix of costs",
            live->loaded.map->has_frame ? ", in cells" : "");
    }
}
