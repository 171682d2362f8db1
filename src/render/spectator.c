#include "render/spectator.h"

#include <stdlib.h>

static void observe(void *context, const astar_event *event) {
    const spectator *const watcher = context;
    watcher->marks[scene_cell(&watcher->shown, event->cell)] =
        event->kind == ASTAR_EVENT_OPENED ? MARK_FRONTIER : MARK_EXPANDED;
    if (watcher->options.observer != NULL) {
        watcher->options.observer(watcher->options.observer_context, event);
    }
}

astar_status spectator_begin(spectator *watcher) {
    scene *const shown = &watcher->shown;
    free(watcher->marks);
    shown->marks = watcher->marks = calloc((size_t)shown->width, (size_t)shown->height);
    shown->path_count = 0;
    watcher->result = (astar_result)ASTAR_RESULT_INIT;
    astar_status status = watcher->marks != NULL ? ASTAR_OK : ASTAR_ERROR_MEMORY;
    if (status == ASTAR_OK && watcher->planner == NULL) {
        status = astar_planner_create(shown->grid, &watcher->planner);
    }
    astar_options options = watcher->options;
    options.observer = observe;
    options.observer_context = watcher;
    if (status == ASTAR_OK) {
        status = astar_begin(watcher->planner, shown->start, shown->goal, &options);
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

void spectator_free(spectator *watcher) {
    astar_planner_destroy(watcher->planner);
    free(watcher->marks);
    watcher->planner = NULL;
    watcher->shown.marks = watcher->marks = NULL;
    watcher->shown.path_count = 0;
    watcher->result = (astar_result)ASTAR_RESULT_INIT;
}
