/* Writing a caller's costs into a grid: a new one, or a rectangle of one. */
#include "grid/grid.h"

/* False if a float cannot hold one of the costs. */
static bool inspect(const astar_array *costs, bool *needs_reals) {
    bool fit_floats = true;
    bool fit_bytes = true;
    for (int32_t y = 0; costs->type != ASTAR_TYPE_UINT8 && y < costs->height; y++) {
        for (int32_t x = 0; x < costs->width; x++) {
            const double cost = cost_or_wall(array_at(costs, x, y));
            fit_floats &= float_holds(cost);
            fit_bytes = fit_bytes && byte_holds(cost);
        }
    }
    *needs_reals = !fit_bytes;
    return fit_floats;
}

static astar_status make_room_for(astar_grid *grid, const astar_array *costs) {
    bool needs_reals = false;
    if (!inspect(costs, &needs_reals)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    return !needs_reals || astar_grid_make_real(grid) ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

static void write_costs(astar_grid *grid, astar_point corner, astar_array costs) {
    const cost_plane plane = grid->costs;
    const bool are_plain_bytes = costs.type == ASTAR_TYPE_UINT8 && plane.reals == NULL;
    for (int32_t y = 0; y < costs.height; y++) {
        const uint32_t first = grid_cell(grid, (astar_point){corner.x, corner.y + y});
        if (are_plain_bytes && costs.x_stride == 1) {
            memcpy(plane.bytes + first, array_address(&costs, 0, y), (size_t)costs.width);
        } else if (are_plain_bytes && costs.x_stride == 0) {
            memset(plane.bytes + first, *array_address(&costs, 0, y), (size_t)costs.width);
        } else {
            for (int32_t x = 0; x < costs.width; x++) {
                plane_set(plane, first + (uint32_t)x, (float)cost_or_wall(array_at(&costs, x, y)));
            }
        }
    }
}

astar_status astar_grid_from_array(const astar_array *costs, const astar_allocator *allocator,
                                   astar_grid **grid) {
    *grid = NULL;
    if (!array_is_valid(costs)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    astar_grid *made = NULL;
    astar_status status = astar_grid_allocate(costs->width, costs->height, allocator, &made);
    status = status == ASTAR_OK ? make_room_for(made, costs) : status;
    if (status != ASTAR_OK) {
        astar_grid_destroy(made);
        return status;
    }
    write_costs(made, (astar_point){0, 0}, *costs);
    astar_grid_end_change(made, grid_area(made));
    *grid = made;
    return ASTAR_OK;
}

astar_status astar_grid_create(int32_t width, int32_t height, const uint8_t *costs,
                               astar_grid **grid) {
    static const uint8_t free_cell = ASTAR_FREE;
    const astar_array array =
        costs != NULL ? packed_array(costs, ASTAR_TYPE_UINT8, width, height)
                      : (astar_array){&free_cell, ASTAR_TYPE_UINT8, width, height, 0, 0};
    return astar_grid_from_array(&array, NULL, grid);
}

static bool changes_anything(const astar_grid *grid, astar_point corner, const astar_array *costs) {
    for (int32_t y = 0; y < costs->height; y++) {
        for (int32_t x = 0; x < costs->width; x++) {
            const uint32_t cell = grid_cell(grid, (astar_point){corner.x + x, corner.y + y});
            if ((float)plane_cost(grid->costs, cell) !=
                (float)cost_or_wall(array_at(costs, x, y))) {
                return true;
            }
        }
    }
    return false;
}

astar_status astar_grid_paste(astar_grid *grid, astar_point corner, const astar_array *costs) {
    if (!array_is_valid(costs) || costs->width < 0 || costs->height < 0) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (corner.x < 0 || corner.y < 0 || costs->width > grid->width - corner.x ||
        costs->height > grid->height - corner.y) {
        return ASTAR_ERROR_OFF_MAP;
    }
    const astar_status status =
        grid->is_derived ? ASTAR_ERROR_UNSUPPORTED : make_room_for(grid, costs);
    if (status == ASTAR_OK && changes_anything(grid, corner, costs)) {
        const astar_rectangle area = {corner.x, corner.y, costs->width, costs->height};
        astar_grid_begin_change(grid, area);
        write_costs(grid, corner, *costs);
        astar_grid_end_change(grid, area);
    }
    return status;
}

astar_status astar_grid_fill(astar_grid *grid, astar_rectangle area, double cost) {
    const astar_array costs = {&cost, ASTAR_TYPE_DOUBLE, area.width, area.height, 0, 0};
    return astar_grid_paste(grid, (astar_point){area.x, area.y}, &costs);
}

astar_status astar_grid_set_cost(astar_grid *grid, astar_point point, uint8_t cost) {
    return astar_grid_fill(grid, (astar_rectangle){point.x, point.y, 1, 1}, cost);
}
