/* Creating and destroying a map, and choosing its default ends. */
#include "astar/io.h"
#include "grid/grid.h"

const char *astar_units_name(astar_units units) {
    static const char *const names[] = {NULL, "cells", "metres", "map"};
    return (size_t)units < COUNT_OF(names) ? names[units] : NULL;
}

astar_status astar_map_create(astar_grid *grid, astar_map **map) {
    const astar_allocator memory = grid != NULL ? grid->memory : LIBC_MEMORY;
    *map = memory_zeroed(&memory, 1, sizeof **map);
    if (*map == NULL) {
        astar_grid_destroy(grid);
        return ASTAR_ERROR_MEMORY;
    }
    (*map)->grid = grid;
    (*map)->allocator = memory;
    (*map)->unit_metres = 1;
    return ASTAR_OK;
}

void astar_map_destroy(astar_map *map) {
    if (map != NULL) {
        const astar_allocator memory = map->allocator;
        astar_grid_destroy(map->grid);
        memory_free(&memory, map->unknown);
        memory_free(&memory, map->image_path);
        memory_free(&memory, map->crs);
        memory_free(&memory, map->values);
        memory_free(&memory, map);
    }
}

static bool find_outermost_free(const astar_grid *grid, bool last, astar_point *cell) {
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            *cell = (astar_point){last ? grid->width - 1 - x : x, last ? grid->height - 1 - y : y};
            if (grid_is_free(grid, *cell)) {
                return true;
            }
        }
    }
    *cell = last ? (astar_point){grid->width - 1, grid->height - 1} : (astar_point){0, 0};
    return false;
}

/* If the unit fits nowhere, a free cell of the map is returned, so that the error can blame the
 * unit's size. */
astar_point astar_map_default_end(const astar_map *map, const astar_grid *grid, bool is_goal) {
    astar_point cell = is_goal ? map->goal : map->start;
    if (!(is_goal ? map->has_goal : map->has_start) && !find_outermost_free(grid, is_goal, &cell)) {
        find_outermost_free(map->grid, is_goal, &cell);
    }
    return cell;
}
