/* Lists of starts and goals. */
#include "base/memory.h"
#include "grid/geometry/sight.h"
#include "world/world.h"

static void *grown(void *items, size_t count, size_t size, bool *has_room) {
    void *const larger = memory_resize(&LIBC_MEMORY, items, 0, count, size);
    *has_room &= larger != NULL;
    return larger != NULL ? larger : items;
}

static bool make_room(astar_ends *ends) {
    const size_t capacity = 2 * ends->capacity + 2;
    bool has_room = true;
    if (ends->count == ends->capacity) {
        ends->cells = grown(ends->cells, capacity, sizeof *ends->cells, &has_room);
        ends->positions = grown(ends->positions, capacity, sizeof *ends->positions, &has_room);
        ends->features = grown(ends->features, capacity, sizeof *ends->features, &has_room);
        ends->ids = grown(ends->ids, capacity, sizeof *ends->ids, &has_room);
        ends->capacity = has_room ? capacity : ends->capacity;
    }
    return has_room;
}

/* The points of one feature share one text. */
static bool copy_id(astar_ends *ends, const char *id) {
    char *const last = ends->count > 0 ? ends->ids[ends->count - 1] : NULL;
    if (id == NULL || (last != NULL && strcmp(last, id) == 0)) {
        ends->ids[ends->count] = id != NULL ? last : NULL;
        return true;
    }
    char *const copy = malloc(strlen(id) + 1);
    ends->ids[ends->count] = copy != NULL ? memcpy(copy, id, strlen(id) + 1) : NULL;
    return copy != NULL;
}

astar_status astar_ends_add_part(astar_ends *ends, const astar_world *world,
                                 astar_position position, astar_units units, uint64_t feature,
                                 const char *id) {
    const astar_map *const map = place_of(world);
    const bool is_cell = (units != ASTAR_UNITS_NONE ? units : world->units) == ASTAR_UNITS_CELLS;
    if (!is_cell && map->units == ASTAR_UNITS_NONE) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (!make_room(ends) || !copy_id(ends, id)) {
        return ASTAR_ERROR_MEMORY;
    }
    astar_point cell = {-1, -1};
    const bool is_on_map = is_cell ? astar_transform_cell(NULL, map->grid, position, &cell)
                                   : astar_map_cell(map, position, &cell);
    if (is_cell) {
        position = astar_transform_to_world(world->transform, position);
    } else if (world->transform == NULL) {
        position = is_on_map ? centre_of(cell) : astar_transform_to_grid(&map->transform, position);
    }
    ends->cells[ends->count] = cell;
    ends->positions[ends->count] = position;
    ends->features[ends->count++] = (int32_t)feature;
    return ASTAR_OK;
}

astar_status astar_ends_add(astar_ends *ends, const astar_world *world, astar_position position,
                            astar_units units) {
    return astar_ends_add_part(ends, world, position, units, ends->count, NULL);
}

void astar_ends_free(astar_ends *ends) {
    for (size_t i = 0; ends->ids != NULL && i < ends->count; i++) {
        if (i + 1 == ends->count || ends->ids[i] != ends->ids[i + 1]) {
            free(ends->ids[i]);
        }
    }
    free(ends->cells);
    free(ends->positions);
    free(ends->features);
    free(ends->ids);
    *ends = (astar_ends){0};
}
