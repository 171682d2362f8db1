#include "render/watched_search.h"

#include <stdlib.h>

static void observe(void *context, const astar_event *event) {
    watched_search *const search = context;
    const size_t cell = scene_cell(&search->shown, event->cell);
    const bool is_opened = event->kind == ASTAR_EVENT_OPENED;
    search->expansions += !is_opened;
    /* A cell stays expanded when another leg, or the search from the other end, opens it. With a
     * turn cost, it keeps the values of its first heading, which is the cheapest. */
    const bool replaces_values = !is_opened && search->options.turn_cost == 0;
    if (replaces_values || (search->marks[cell] & MARK_EXPANDED) == 0) {
        search->marks[cell] = (uint8_t)((is_opened ? MARK_FRONTIER : MARK_EXPANDED) |
                                        (event->backward ? MARK_BACKWARD : 0));
        if (search->values != NULL) {
            search->values[cell] = (cell_values){(float)event->g, (float)event->h, (float)event->f,
                                                 event->parent, is_opened ? 0 : search->expansions};
        }
    }
    if (search->options.observer != NULL) {
        search->options.observer(search->options.observer_context, event);
    }
}

astar_status watched_search_begin(watched_search *search) {
    scene *const shown = &search->shown;
    free(search->marks);
    shown->marks = search->marks = calloc((size_t)shown->width, (size_t)shown->height);
    shown->path_count = search->expansions = 0;
    search->result = (astar_result)ASTAR_RESULT_INIT;
    if (search->keeps_values && search->values == NULL) {
        search->values =
            calloc((size_t)shown->width * (size_t)shown->height, sizeof *search->values);
    }
    const bool has_memory =
        search->marks != NULL && (search->values != NULL || !search->keeps_values);
    astar_status status = has_memory ? ASTAR_OK : ASTAR_ERROR_MEMORY;
    astar_options options = search->options;
    /* A vehicle searches over poses, which would only blot the picture, unless they are asked for.
     */
    options.observer = options.vehicle == NULL || options.observer != NULL ? observe : NULL;
    options.observer_context = search;
    if (status == ASTAR_OK) {
        status = astar_world_begin(search->world, &search->planner, &search->starts, &search->goals,
                                   &options);
    }
    return status == ASTAR_OK ? watched_search_step(search, 0) : status;
}

astar_status watched_search_step(watched_search *search, uint64_t budget) {
    const astar_status status = astar_step(search->planner, budget, &search->result);
    if (status == ASTAR_OK) {
        scene_show_path(&search->shown, &search->result);
        search->shown.vehicle = search->options.vehicle;
        scene_mark_path(&search->shown, search->marks);
    }
    return status;
}

astar_status watched_search_run(watched_search *search) {
    const astar_status status = watched_search_begin(search);
    return status == ASTAR_OK ? watched_search_step(search, UINT64_MAX) : status;
}

bool watched_search_values(const watched_search *search, astar_point cell, cell_values *values) {
    const size_t at = scene_cell(&search->shown, cell);
    const bool is_opened =
        search->values != NULL && (search->marks[at] & (MARK_FRONTIER | MARK_EXPANDED)) != 0;
    *values = is_opened ? search->values[at] : (cell_values){0};
    return is_opened;
}

void watched_search_free(watched_search *search) {
    free(search->values);
    search->values = NULL;
    astar_planner_destroy(search->planner);
    free(search->marks);
    search->planner = NULL;
    search->shown.marks = search->marks = NULL;
    search->shown.path_count = 0;
    search->result = (astar_result)ASTAR_RESULT_INIT;
}
