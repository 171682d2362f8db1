/* Writing a caller's costs into a grid: a new one, or a rectangle of one. */
#include "grid/price.h"

enum {
    RUN = 256
};

FORCE_INLINE void read_packed(astar_array costs, astar_type type, astar_point first, int32_t count,
                              double *run) {
    costs.type = type;
    costs.x_stride = (ptrdiff_t)type_bytes(type);
    for (int32_t i = 0; i < count; i++) {
        run[i] = array_at(&costs, first.x + i, first.y);
    }
}

/* Gives part of a row as doubles, so that the loops over them are simple enough to be vectorised.
 */
static int32_t read_run(const astar_array *costs, astar_point first, double run[RUN]) {
    const int32_t count = MIN(costs->width - first.x, RUN);
    if (costs->type == ASTAR_TYPE_DOUBLE && costs->x_stride == sizeof(double)) {
        read_packed(*costs, ASTAR_TYPE_DOUBLE, first, count, run);
    } else if (costs->type == ASTAR_TYPE_FLOAT && costs->x_stride == sizeof(float)) {
        read_packed(*costs, ASTAR_TYPE_FLOAT, first, count, run);
    } else {
        for (int32_t i = 0; i < count; i++) {
            run[i] = array_at(costs, first.x + i, first.y);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        run[i] = cost_or_wall(run[i]);
    }
    return count;
}

/* False if a float cannot hold one of the costs. */
static bool inspect(const astar_array *costs, bool *needs_reals) {
    bool fit_floats = true;
    double run[RUN];
    for (astar_point first = {0, 0}; costs->type != ASTAR_TYPE_UINT8 && first.y < costs->height;
         first.y++) {
        for (first.x = 0; first.x < costs->width; first.x += RUN) {
            const int32_t count = read_run(costs, first, run);
            uint64_t misfits = 0;
            const int32_t unsettled = *needs_reals ? 0 : count;
            for (int32_t i = 0; i < unsettled; i++) {
                misfits |= bits_of(run[i] - (double)(int32_t)MIN(run[i], UINT8_MAX));
            }
            *needs_reals |= misfits != 0;
            for (int32_t i = 0; i < count && *needs_reals; i++) {
                fit_floats &= float_holds(run[i]);
            }
        }
    }
    return fit_floats;
}

static void write_row(cost_plane plane, uint32_t first, const astar_array *costs, int32_t y) {
    double run[RUN];
    for (int32_t x = 0; x < costs->width; x += RUN, first += RUN) {
        const int32_t count = read_run(costs, (astar_point){x, y}, run);
        uint8_t *const bytes = plane.bytes + first;
        for (int32_t i = 0; i < count; i++) {
            bytes[i] = nearest_byte((double)(float)run[i]);
        }
        for (int32_t i = 0; plane.reals != NULL && i < count; i++) {
            (plane.reals + first)[i] = (float)run[i];
        }
    }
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
            write_row(plane, first, &costs, y);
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
