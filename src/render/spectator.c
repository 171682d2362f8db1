#include "render/spectator.h"

#include <stdlib.h>

static void observe(void *context, const astar_event *event) {
    spectator *const watcher = context;
    const size_t cell = scene_cell(&watcher->shown, event->cell);
    const bool is_opened = event->kind == ASTAR_EVENT_OPENED;
    watcher->expansions += !is_opened;
    /* A cell stays expanded when another leg, or the search from the other end, opens it. */
    if (!is_opened || (watcher->marks[cell] & MARK_EXPANDED) == 0) {
        watcher->marks[cell] = (uint8_t)((is_opened ? MARK_FRONTIER : MARK_EXPANDED) |
                                         (event->backward ? MARK_BACKWARD : 0));
        if (watcher->values != NULL) {
            watcher->values[cell] =
                (cell_values){(float)event->g, (float)event->h, (float)event->f, event->parent,
                              is_opened ? 0 : watcher->expansions};
        }
    }
    if (watcher->options.observer != NULL) {
        watcher->options.observer(watcher->options.observer_context, event);
    }
}

astar_status spectator_begin(spectator *watcher) {
    scene *const shown = &watcher->shown;
    free(watcher->marks);
    shown->marks = watcher->marks = calloc((size_t)shown->width, (size_t)shown->height);
    shown->path_count = watcher->expansions = 0;
    watcher->result = (astar_result)ASTAR_RESULT_INIT;
    if (watcher->keeps_values && watcher->values == NULL) {
        watcher->values =
            calloc((size_t)shown->width * (size_t)shown->height, sizeof *watcher->values);
    }
    const bool has_memory =
        watcher->marks != NULL && (watcher->values != NULL || !watcher->keeps_values);
    astar_status status = has_memory ? ASTAR_OK : ASTAR_ERROR_MEMORY;
    if (status == ASTAR_OK && watcher->planner == NULL) {
        status = astar_planner_create(shown->grid, &watcher->planner);
    }
    astar_options options = watcher->options;
    options.observer = observe;
    options.observer_context = watcher;
    if (status == ASTAR_OK) {
        status = astar_begin_any(watcher->planner, shown->starts, shown->goals, &options);
    }
    return status == ASTAR_OK ? spectator_step(watcher, 0) : status;
}

astar_status spectator_step(spectator *watcher, uint64_t budget) {
    const astar_status status = astar_step(watcher->planner, budget, &watcher->result);
    if (status == ASTAR_OK) {
        watcher->shown.path = watcher->result.path;
        watcher->shown.path_count = watcher->result.path_count;
        scene_mark_path(&watcher->shown, watcher->marks);
    }
    return status;
}

astar_status spectator_run(spectator *watcher) {
    const astar_status status = spectator_begin(watcher);
    return status == ASTAR_OK ? spectator_step(watcher, UINT64_MAX) : status;
}

const cell_values *spectator_values(const spectator *watcher, astar_point cell, double unit,
                                    cell_values *scaled) {
    const size_t at = scene_cell(&watcher->shown, cell);
    if (watcher->values == NULL || (watcher->marks[at] & (MARK_FRONTIER | MARK_EXPANDED)) == 0) {
        return NULL;
    }
    *scaled = watcher->values[at];
    scaled->g *= (float)unit;
    scaled->h *= (float)unit;
    /* The f of BFS and DFS counts steps, so it has no unit. */
    const astar_algorithm algorithm = watcher->options.algorithm;
    if (algorithm != ASTAR_ALGORITHM_BFS && algorithm != ASTAR_ALGORITHM_DFS) {
        scaled->f *= (float)unit;
    }
    return scaled;
}

void spectator_free(spectator *watcher) {
    free(watcher->values);
    watcher->values = NULL;
    astar_planner_destroy(watcher->planner);
    free(watcher->marks);
    watcher->planner = NULL;
    watcher->shown.marks = watcher->marks = NULL;
    watcher->shown.path_count = 0;
    watcher->result = (astar_result)ASTAR_RESULT_INIT;
}
