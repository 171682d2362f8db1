/* Copies a caller's costs into a new grid, or into a rectangle of an existing one. The costs are
 * converted in short runs, by loops that are simple enough for the compiler to vectorise. */
#include "grid/grid.h"

enum {
    RUN_CAPACITY = 256
};

/* The smallest type that holds some costs. */
typedef enum cost_fit {
    FITS_BYTES,
    FITS_FLOATS,
    FITS_NOTHING
} cost_fit;

/* Part of a row, in both of the forms that a grid stores. */
typedef struct cost_run {
    int32_t count;
    float reals[RUN_CAPACITY];
    uint8_t bytes[RUN_CAPACITY];
} cost_run;

/* These two return false if a float cannot hold one of the costs. */
FORCE_INLINE bool read_doubles(astar_array costs, astar_point first, int32_t count, float *reals) {
    uint32_t misfits = 0;
    for (int32_t i = 0; i < count; i++) {
        /* Only floats are compared, which vectorises. So that rounding hides nothing, an infinite
         * number first becomes NaN, and a tiny one is scaled up to show its sign. */
        const double number = array_at(&costs, first.x + i, first.y);
        const float cost = (float)(number + number * 0);
        const bool is_positive = (float)(number * 1e300) > 0;
        misfits |=
            (uint32_t)is_positive & ((uint32_t)(cost < FLT_MIN) | (uint32_t)(cost > FLT_MAX));
        reals[i] = cost > 0 ? cost : ASTAR_WALL;
    }
    return misfits == 0;
}

static bool read_packed_floats(const uint8_t *numbers, int32_t count, float *reals) {
    uint32_t misfits = 0;
    memcpy(reals, numbers, (size_t)count * sizeof *reals);
    for (int32_t i = 0; i < count; i++) {
        const float positive = reals[i] > 0 ? reals[i] : ASTAR_WALL;
        reals[i] = positive < HUGE_VALF ? positive : ASTAR_WALL;
        misfits |= magnitude_of(reals[i] < FLT_MIN ? reals[i] : 0);
    }
    return misfits == 0;
}

static cost_fit read_run(const astar_array *costs, astar_point first, cost_run *run) {
    const int32_t count = MIN(costs->width - first.x, RUN_CAPACITY);
    const uint8_t *const numbers = array_address(costs, first.x, first.y);
    bool fits = true;
    if (costs->type == ASTAR_TYPE_FLOAT && costs->x_stride == sizeof(float)) {
        fits = read_packed_floats(numbers, count, run->reals);
    } else if (costs->type == ASTAR_TYPE_DOUBLE && costs->x_stride == sizeof(double)) {
        fits = read_doubles(packed_array(numbers, ASTAR_TYPE_DOUBLE, count, 1), (astar_point){0, 0},
                            count, run->reals);
    } else {
        fits = read_doubles(*costs, first, count, run->reals);
    }
    uint32_t rounded_cells = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t nearest = nearest_byte(run->reals[i]);
        run->bytes[i] = (uint8_t)nearest;
        rounded_cells += (float)nearest != run->reals[i];
    }
    run->count = count;
    if (!fits) {
        return FITS_NOTHING;
    }
    return rounded_cells > 0 ? FITS_FLOATS : FITS_BYTES;
}

static cost_fit fit_of(const astar_array *costs) {
    cost_fit fit = FITS_BYTES;
    cost_run run;
    for (int32_t y = 0; costs->type != ASTAR_TYPE_UINT8 && y < costs->height; y++) {
        for (int32_t x = 0; x < costs->width; x += RUN_CAPACITY) {
            const cost_fit of_run = read_run(costs, (astar_point){x, y}, &run);
            fit = MAX(fit, of_run);
        }
    }
    return fit;
}

/* Returns false as soon as it meets a cost that the plane cannot hold. */
static bool write_row(cost_plane plane, uint32_t first, const astar_array *costs, int32_t y) {
    const bool is_bytes = costs->type == ASTAR_TYPE_UINT8 && plane.reals == NULL;
    if (is_bytes && costs->x_stride == 1) {
        memcpy(plane.bytes + first, array_address(costs, 0, y), (size_t)costs->width);
        return true;
    }
    if (is_bytes && costs->x_stride == 0) {
        memset(plane.bytes + first, *array_address(costs, 0, y), (size_t)costs->width);
        return true;
    }
    const cost_fit room = plane.reals != NULL ? FITS_FLOATS : FITS_BYTES;
    cost_run run;
    for (int32_t x = 0; x < costs->width; x += RUN_CAPACITY) {
        if (read_run(costs, (astar_point){x, y}, &run) > room) {
            return false;
        }
        memcpy(plane.bytes + first + x, run.bytes, (size_t)run.count);
        if (plane.reals != NULL) {
            memcpy(plane.reals + first + x, run.reals, (size_t)run.count * sizeof(float));
        }
    }
    return true;
}

static bool write_costs(astar_grid *grid, astar_point corner, const astar_array *costs) {
    bool fits = true;
    for (int32_t y = 0; fits && y < costs->height; y++) {
        fits = write_row(grid->costs, grid_cell(grid, (astar_point){corner.x, corner.y + y}), costs,
                         y);
    }
    return fits;
}

/* Tries bytes first. If a cost needs floats, it usually comes early, and little work is lost. */
static astar_status write_first_costs(astar_grid *grid, const astar_array *costs) {
    const astar_point corner = {0, 0};
    if (write_costs(grid, corner, costs)) {
        return ASTAR_OK;
    }
    if (!astar_grid_add_floats(grid)) {
        return ASTAR_ERROR_MEMORY;
    }
    return write_costs(grid, corner, costs) ? ASTAR_OK : ASTAR_ERROR_ARGUMENT;
}

astar_status astar_grid_from_array(const astar_array *costs, const astar_allocator *allocator,
                                   astar_grid **grid) {
    *grid = NULL;
    if (!array_is_valid(costs)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    astar_grid *made = NULL;
    astar_status status = astar_grid_allocate(costs->width, costs->height, allocator, &made);
    status = status == ASTAR_OK ? write_first_costs(made, costs) : status;
    if (status != ASTAR_OK) {
        astar_grid_destroy(made);
        return status;
    }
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
    if (grid->is_derived) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    const cost_fit fit = fit_of(costs);
    if (fit == FITS_NOTHING) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (fit == FITS_FLOATS && !astar_grid_add_floats(grid)) {
        return ASTAR_ERROR_MEMORY;
    }
    if (changes_anything(grid, corner, costs)) {
        const astar_rectangle area = {corner.x, corner.y, costs->width, costs->height};
        astar_grid_begin_change(grid, area);
        write_costs(grid, corner, costs);
        astar_grid_end_change(grid, area);
    }
    return ASTAR_OK;
}

astar_status astar_grid_fill(astar_grid *grid, astar_rectangle area, double cost) {
    const astar_array costs = {&cost, ASTAR_TYPE_DOUBLE, area.width, area.height, 0, 0};
    return astar_grid_paste(grid, (astar_point){area.x, area.y}, &costs);
}

astar_status astar_grid_set_cost(astar_grid *grid, astar_point point, uint8_t cost) {
    return astar_grid_fill(grid, (astar_rectangle){point.x, point.y, 1, 1}, cost);
}
