/* Agents with random starts and goals. */
#include "world/fleet/fleet.h"

/* Puts in the queue the largest set of vertices that it finds to reach each other, and counts them.
 */
static size_t find_largest_region(roads *map, uint32_t *marks, uint32_t *found) {
    size_t largest = 0;
    for (uint32_t vertex = 0; vertex < map->cells.count; vertex++) {
        if (marks[vertex] != 0) {
            continue;
        }
        const size_t reached = astar_flood(&map->out, marks, vertex, 0, SIZE_MAX, found);
        const size_t count = astar_flood(&map->in, marks, vertex, 1, SIZE_MAX, found + reached);
        if (count > largest) {
            largest = count;
            memcpy(map->queue.items, found + reached, count * sizeof *found);
        }
        /* What lies beyond a one-way move is looked at again, unless it is too small to matter. */
        for (size_t i = 0; i < reached; i++) {
            marks[found[i]] = marks[found[i]] == 1 && reached - count > largest ? 0 : 2;
        }
    }
    return largest;
}

static void shuffle_front(uint32_t *items, size_t size, size_t count, random_source *random) {
    for (size_t i = 0; i < count; i++) {
        const size_t other = i + random_below(random, (uint32_t)(size - i));
        const uint32_t kept = items[i];
        items[i] = items[other];
        items[other] = kept;
    }
}

astar_status astar_fleet_add_random(astar_fleet *fleet, size_t count) {
    astar_status status =
        fleet->positions.count == 0 ? astar_fleet_follow_map(fleet) : ASTAR_ERROR_ARGUMENT;
    roads *const map = &fleet->map;
    number_list *const scratch = &fleet->starts;
    if (status != ASTAR_OK || !list_fill(scratch, map->memory, 3 * map->cells.count, 0)) {
        return status != ASTAR_OK ? status : ASTAR_ERROR_MEMORY;
    }
    const size_t size = find_largest_region(map, scratch->items, scratch->items + map->cells.count);
    if (count > size) {
        return ASTAR_ERROR_ARGUMENT;
    }
    shuffle_front(map->queue.items, size, count, &fleet->tick.random);
    memcpy(scratch->items, map->queue.items, count * sizeof *scratch->items);
    shuffle_front(map->queue.items, size, count, &fleet->tick.random);
    for (size_t i = 0, agent = 0; status == ASTAR_OK && i < count; i++) {
        status =
            astar_fleet_add(fleet, grid_point(map->grid, map->cells.items[scratch->items[i]]),
                            grid_point(map->grid, map->cells.items[map->queue.items[i]]), &agent);
    }
    return status;
}
