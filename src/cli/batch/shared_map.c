#include "cli/batch/shared_map.h"

#include "cli/batch/machine.h"
#include "cli/messages.h"
#include "cli/notes.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAP_BYTES_PER_CELL = 4,
    FIELD_BYTES_PER_CELL = 13,
    PLANNER_BYTES_PER_CELL = 17 /* including an allowance for its heap */
};

shared_map *shared_map_open(const settings *asked, const char *path) {
    shared_map *const shared = must_have(calloc(1, sizeof *shared));
    shared->path = must_have(strdup(path));
    pthread_mutex_init(&shared->lock, NULL);
    pthread_cond_init(&shared->planner_returned, NULL);
    shared->needs_fields = asked->batch.all_pairs;
    if (!loaded_map_open(&shared->loaded, &asked->map, shared->path, asked->map.generate.seed) ||
        !points_open(&shared->via, &shared->loaded, asked->ends.via, NULL, "via") ||
        !check_no_shapes(&shared->via, "via") ||
        !ends_check(&shared->loaded, &(ends){.via = shared->via})) {
        shared_map_close(shared);
        return NULL;
    }
    return shared;
}

void shared_map_close(shared_map *closed) {
    for (size_t i = 0; i < closed->idle_count; i++) {
        astar_planner_destroy(closed->idle[i].planner);
        astar_field_destroy(closed->idle[i].field);
        astar_ends_free(&closed->idle[i].ends);
    }
    astar_ends_free(&closed->via);
    astar_ends_free(&closed->pair_ends);
    pthread_cond_destroy(&closed->planner_returned);
    pthread_mutex_destroy(&closed->lock);
    loaded_map_close(&closed->loaded);
    free(closed->path);
    free(closed);
}

uint64_t shared_map_bytes(const shared_map *shared, uint64_t planners) {
    const astar_grid *const grid = shared->loaded.grid;
    return sizeof *shared +
           (uint64_t)astar_grid_width(grid) * (uint64_t)astar_grid_height(grid) *
               (MAP_BYTES_PER_CELL + planners * (shared->needs_fields
                                                     ? PLANNER_BYTES_PER_CELL + FIELD_BYTES_PER_CELL
                                                     : PLANNER_BYTES_PER_CELL));
}

void shared_map_prepare(shared_map *shared, const settings *asked) {
    if (shared->is_prepared) {
        return;
    }
    shared->is_prepared = true;
    loaded_map *const loaded = &shared->loaded;
    for (size_t i = 0; i < asked->search.algorithm_count; i++) {
        astar_options options =
            loaded_map_options(loaded, asked->search.options, asked->search.algorithms[i]);
        options.via = cells_of_list(&shared->via);
        loaded_map_serves(loaded, &options);
    }
    loaded_map_prepare(loaded, &asked->search, true);
    if (loaded->index != NULL) {
        say("%s: built the index in %.3f ms; it holds %zu bytes", loaded->name,
            1e3 * astar_index_build_seconds(loaded->index), astar_index_bytes(loaded->index));
    }
    const uint64_t room = asked->batch.threads > 0 ? UINT64_MAX : machine_memory() / 3 * 2;
    shared->spare_planners = MAX_THREADS;
    while (shared->spare_planners > 1 && shared_map_bytes(shared, shared->spare_planners) > room) {
        shared->spare_planners--;
    }
}

workspace shared_map_borrow(shared_map *shared) {
    workspace borrowed = {0};
    pthread_mutex_lock(&shared->lock);
    while (shared->idle_count == 0 && shared->spare_planners == 0) {
        pthread_cond_wait(&shared->planner_returned, &shared->lock);
    }
    if (shared->idle_count > 0) {
        borrowed = shared->idle[--shared->idle_count];
    } else {
        shared->spare_planners--;
    }
    pthread_mutex_unlock(&shared->lock);
    return borrowed;
}

void shared_map_return(shared_map *shared, workspace borrowed) {
    pthread_mutex_lock(&shared->lock);
    shared->idle[shared->idle_count++] = borrowed;
    pthread_cond_signal(&shared->planner_returned);
    pthread_mutex_unlock(&shared->lock);
}
