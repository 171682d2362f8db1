/* Making and editing maps. */
#include "binding.h"

static astar_array array_of(const double *costs, int32_t width, int32_t height) {
    return (astar_array){costs,  ASTAR_TYPE_DOUBLE, width,
                         height, sizeof *costs,     width * (ptrdiff_t)sizeof *costs};
}

static astar_status reply_with_map(astar_status status, astar_grid *grid) {
    astar_map *map = NULL;
    status = status == ASTAR_OK ? astar_map_create(grid, &map) : status;
    reply.made = map;
    return status;
}

EXPORT(astar_status, web_map_create, const double *costs, int32_t width, int32_t height) {
    const astar_array array = array_of(costs, width, height);
    astar_grid *grid = NULL;
    const astar_status status = astar_grid_from_array(&array, NULL, &grid);
    return reply_with_map(status, grid);
}

EXPORT(astar_status, web_map_generate, astar_generator generator, int32_t width, int32_t height,
       uint64_t seed, double density) {
    const astar_generate_options options = {width, height, seed, density, NULL};
    astar_grid *grid = NULL;
    const astar_status status = astar_generate(generator, &options, &grid);
    return reply_with_map(status, grid);
}

EXPORT(astar_grid *, web_map_grid, const astar_map *map) {
    return map->grid;
}

EXPORT(bool, web_map_has_place, const astar_map *map) {
    return map->units != ASTAR_UNITS_NONE;
}

/* The cell is numbered row by row. */
EXPORT(int32_t, web_map_default_end, const astar_map *map, bool is_goal) {
    const astar_point end = astar_map_default_end(map, map->grid, is_goal);
    return end.y * astar_grid_width(map->grid) + end.x;
}

EXPORT(double, web_map_cost, const astar_map *map, int32_t x, int32_t y) {
    return astar_grid_real_cost(map->grid, (astar_point){x, y});
}

EXPORT(void, web_map_costs, const astar_map *map, float *costs) {
    for (int32_t y = 0; y < astar_grid_height(map->grid); y++) {
        for (int32_t x = 0; x < astar_grid_width(map->grid); x++) {
            *costs++ = (float)astar_grid_real_cost(map->grid, (astar_point){x, y});
        }
    }
}

EXPORT(astar_status, web_map_fill, astar_map *map, int32_t x, int32_t y, int32_t width,
       int32_t height, double cost) {
    return astar_grid_fill(map->grid, (astar_rectangle){x, y, width, height}, cost);
}

EXPORT(astar_status, web_map_paste, astar_map *map, int32_t x, int32_t y, const double *costs,
       int32_t width, int32_t height) {
    const astar_array array = array_of(costs, width, height);
    return astar_grid_paste(map->grid, (astar_point){x, y}, &array);
}

EXPORT(astar_status, web_map_link, astar_map *map, int32_t x1, int32_t y1, int32_t x2, int32_t y2,
       double cost) {
    return astar_grid_set_link(map->grid, (astar_link){{x1, y1}, {x2, y2}, cost});
}

EXPORT(astar_status, web_map_unlink, astar_map *map, int32_t x1, int32_t y1, int32_t x2,
       int32_t y2) {
    return astar_grid_remove_link(map->grid, (astar_point){x1, y1}, (astar_point){x2, y2});
}
