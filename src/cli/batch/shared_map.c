#include "cli/batch/shared_map.h"

#include "cli/batch/machine.h"
#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAP_BYTES_A_CELL = 4,
    PLANNER_BYTES_A_CELL = 17 /* with some for its heap */
};

venue *venue_open(const settings *asked, const char *path) {
    venue *const site = must_have(calloc(1, sizeof *site));
    site->path = must_have(strdup(path));
    pthread_mutex_init(&site->lock, NULL);
    pthread_cond_init(&site->planner_returned, NULL);
    if (!world_open(&site->place, asked, site->path, asked->generate.seed)) {
        venue_close(site);
        return NULL;
    }
    return site;
}

void venue_close(venue *closed) {
    for (size_t i = 0; i < closed->idle_count; i++) {
        astar_planner_destroy(closed->idle[i]);
    }
    pthread_cond_destroy(&closed->planner_returned);
    pthread_mutex_destroy(&closed->lock);
    world_close(&closed->place);
    free(closed->path);
    free(closed);
}

uint64_t venue_bytes(const venue *site, uint64_t planners) {
    const astar_grid *const grid = site->place.grid;
    return sizeof *site + (uint64_t)astar_grid_width(grid) * (uint64_t)astar_grid_height(grid) *
                              (MAP_BYTES_A_CELL + planners * PLANNER_BYTES_A_CELL);
}

void venue_prepare(venue *site, const settings *asked) {
    if (site->is_prepared) {
        return;
    }
    site->is_prepared = true;
    world *const place = &site->place;
    for (size_t i = 0; i < asked->algorithm_count; i++) {
        const astar_options options = world_options(place, asked, asked->algorithms[i]);
        world_serves(place, &options);
    }
    must_work(astar_regions_create(place->grid, asked->search.neighbours, place->cut_corners,
                                   &place->regions));
    world_prepare_index(place, asked);
    if (place->index != NULL) {
        say("%s: built the index in %.3f ms; it holds %zu bytes", place->name,
            1e3 * astar_index_build_seconds(place->index), astar_index_bytes(place->index));
    }
    const uint64_t room = is_given(asked, OPTION_THREADS) ? UINT64_MAX : machine_memory() / 3 * 2;
    site->unmade = MOST_THREADS;
    while (site->unmade > 1 && venue_bytes(site, site->unmade) > room) {
        site->unmade--;
    }
}

astar_planner *venue_borrow_planner(venue *site) {
    astar_planner *planner = NULL;
    pthread_mutex_lock(&site->lock);
    while (site->idle_count == 0 && site->unmade == 0) {
        pthread_cond_wait(&site->planner_returned, &site->lock);
    }
    if (site->idle_count > 0) {
        planner = site->idle[--site->idle_count];
    } else {
        site->unmade--;
        must_work(astar_planner_create(site->place.grid, &planner));
    }
    pthread_mutex_unlock(&site->lock);
    return planner;
}

void venue_return_planner(venue *site, astar_planner *planner) {
    pthread_mutex_lock(&site->lock);
    site->idle[site->idle_count++] = planner;
    pthread_cond_signal(&site->planner_returned);
    pthread_mutex_unlock(&site->lock);
}
