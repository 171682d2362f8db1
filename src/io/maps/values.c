/* Turns a raster's numbers into cells. They may be costs, a mask, or a Nav2 costmap. */
#include "base/sized.h"
#include "io/maps/raster.h"

/* From Nav2's cost_values.hpp and costmap_2d_publisher.cpp. */
enum {
    RAW_INSCRIBED = 253,
    OCCUPANCY_INSCRIBED = 99,
    NO_INFORMATION = 255
};

typedef struct histogram {
    size_t counts[256]; /* of whole numbers; -1 counts as 255 */

    size_t others; /* how many finite numbers are not counted there */
    astar_point first_other;
} histogram;

static astar_status count_values(const astar_array *values, bool are_costs, histogram *found,
                                 astar_error *error) {
    for (int32_t y = 0; y < values->height; y++) {
        for (int32_t x = 0; x < values->width; x++) {
            const double value = array_at(values, x, y);
            if (value >= -1 && value <= UINT8_MAX && value == (int32_t)value) {
                found->counts[(uint8_t)(int32_t)value]++;
            } else if (are_costs && !float_holds(cost_or_wall(value))) {
                return refuse_cost(error, x, y, value);
            } else if (isfinite(value) && found->others++ == 0) {
                found->first_other = (astar_point){x, y};
            }
        }
    }
    return ASTAR_OK;
}

static size_t count_from(const histogram *found, size_t first, size_t last) {
    size_t count = 0;
    for (size_t value = first; value <= last; value++) {
        count += found->counts[value];
    }
    return count;
}

static astar_status map_of_costs(const astar_array *costs, const astar_allocator *memory,
                                 astar_map **map) {
    astar_grid *grid = NULL;
    const astar_status status = astar_grid_from_array(costs, memory, &grid);
    return status == ASTAR_OK ? astar_map_create(grid, map) : status;
}

/* Makes the map from a cost for each whole number. NaN is read as 255. */
static astar_status map_by_table(const astar_array *values, const float costs[256],
                                 bool marks_unknown, const astar_read_options *options,
                                 astar_map **map) {
    const astar_allocator memory = memory_or_libc(options->allocator);
    const size_t count = (size_t)values->width * (size_t)values->height;
    float *const cells = memory_take(&memory, count, sizeof *cells);
    uint8_t *const unknown = memory_take(&memory, count, 1);
    astar_status status = cells != NULL && unknown != NULL ? ASTAR_OK : ASTAR_ERROR_MEMORY;
    size_t at = 0;
    for (int32_t y = 0; status == ASTAR_OK && y < values->height; y++) {
        for (int32_t x = 0; x < values->width; x++, at++) {
            const double value = array_at(values, x, y);
            const uint8_t whole = (uint8_t)(isfinite(value) ? (int32_t)value : NO_INFORMATION);
            cells[at] = costs[whole];
            unknown[at] = whole == NO_INFORMATION;
        }
    }
    const astar_array array = packed_array(cells, ASTAR_TYPE_FLOAT, values->width, values->height);
    status = status == ASTAR_OK ? map_of_costs(&array, &memory, map) : status;
    memory_free(&memory, cells);
    if (status == ASTAR_OK && marks_unknown && memchr(unknown, 1, count) != NULL) {
        (*map)->unknown = unknown;
    } else {
        memory_free(&memory, unknown);
    }
    return status;
}

static astar_status map_as_costmap(const astar_array *values, const histogram *found,
                                   const astar_read_options *options, astar_map **map) {
    const bool is_raw = count_from(found, 101, 254) > 0;
    float costs[256] = {[NO_INFORMATION] = options->unknown_is_free
                                               ? (float)fmax(ASTAR_FREE, options->min_cost)
                                               : ASTAR_WALL};
    for (int32_t value = 0; value < (is_raw ? RAW_INSCRIBED : OCCUPANCY_INSCRIBED); value++) {
        costs[value] = (float)fmax(1 + value / 25.0, options->min_cost);
    }
    note(options, is_raw ? "read as a raw costmap, from 0 to 255: 253 and 254 are walls"
                         : "read as an occupancy grid, from 0 to 100: 99 and 100 are walls");
    return map_by_table(values, costs, true, options, map);
}

/* A copy as floats, with NaN for no number. Numbers from 0 up to `min_cost` are raised to it. */
static float *copy_as_floats(const astar_array *values, double min_cost,
                             const astar_allocator *memory) {
    float *const copy =
        memory_take(memory, (size_t)values->width * (size_t)values->height, sizeof *copy);
    float *next = copy;
    for (int32_t y = 0; copy != NULL && y < values->height; y++) {
        for (int32_t x = 0; x < values->width; x++) {
            const double value = array_at(values, x, y);
            *next++ =
                isfinite(value) ? (float)MAX(value, value >= 0 ? min_cost : (double)-FLT_MAX) : NAN;
        }
    }
    return copy;
}

static astar_status map_as_costs(const astar_array *values, const histogram *found,
                                 const astar_read_options *options, astar_map **map) {
    if (found->counts[0] > 0 && options->min_cost == 0) {
        note(options,
             "%zu %s 0, which is a wall here; if such cells are meant to be crossed, give them a "
             "constant cost with `min-cost`",
             found->counts[0], found->counts[0] == 1 ? "cell is" : "cells are");
    }
    if (found->others == 0) {
        note_if_costmap(options, found->counts);
    }
    const astar_allocator memory = memory_or_libc(options->allocator);
    if (options->min_cost == 0) {
        return map_of_costs(values, &memory, map);
    }
    float *const raised = copy_as_floats(values, options->min_cost, &memory);
    const astar_array costs = packed_array(raised, ASTAR_TYPE_FLOAT, values->width, values->height);
    const astar_status status =
        raised != NULL ? map_of_costs(&costs, &memory, map) : ASTAR_ERROR_MEMORY;
    memory_free(&memory, raised);
    return status;
}

static bool keep_values(astar_map *map, const astar_array *values) {
    double *next = map->values =
        memory_take(&map->allocator, (size_t)values->width * (size_t)values->height, sizeof *next);
    for (int32_t y = 0; next != NULL && y < values->height; y++) {
        for (int32_t x = 0; x < values->width; x++) {
            const double value = array_at(values, x, y);
            *next++ = isfinite(value) ? value : (double)NAN;
        }
    }
    return next != NULL;
}

static astar_status map_as_values(const astar_array *values, const astar_read_options *options,
                                  astar_map **map) {
    const astar_allocator memory = memory_or_libc(options->allocator);
    uint8_t *const cells = memory_take(&memory, (size_t)values->width, (size_t)values->height);
    if (cells == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    uint8_t *next = cells;
    for (int32_t y = 0; y < values->height; y++) {
        for (int32_t x = 0; x < values->width; x++) {
            *next++ = (uint8_t)(isfinite(array_at(values, x, y)) ? ASTAR_FREE : ASTAR_WALL);
        }
    }
    const astar_array costs = packed_array(cells, ASTAR_TYPE_UINT8, values->width, values->height);
    const astar_status status = map_of_costs(&costs, &memory, map);
    memory_free(&memory, cells);
    if (status == ASTAR_OK && !keep_values(*map, values)) {
        astar_map_destroy(*map);
        *map = NULL;
        return ASTAR_ERROR_MEMORY;
    }
    return status;
}

static astar_status map_as(astar_cells meaning, const astar_array *values, const histogram *found,
                           const astar_read_options *options, astar_map **map) {
    const float mask[256] = {(float)fmax(ASTAR_FREE, options->min_cost)};
    switch (meaning) {
    case ASTAR_CELLS_WALLS:
        return map_by_table(values, mask, false, options, map);
    case ASTAR_CELLS_COSTMAP:
        return map_as_costmap(values, found, options, map);
    case ASTAR_CELLS_VALUES:
        return map_as_values(values, options, map);
    default:
        return map_as_costs(values, found, options, map);
    }
}

astar_status astar_map_from_array(const astar_array *values, const astar_read_options *options,
                                  astar_map **map, astar_error *error) {

    astar_read_options full = ASTAR_READ_OPTIONS_INIT;
    histogram found = {0};
    *map = NULL;
    if (!sized_copy(&full, options) || !array_is_valid(values) || !float_holds(full.min_cost)) {
        return failed(error, ASTAR_ERROR_ARGUMENT);
    }
    astar_rectangle area = {0};
    astar_status status = choose_window(&full, NULL, values->width, values->height, &area, error);
    const astar_array window = array_window(values, area);
    values = &window;
    status = status == ASTAR_OK
                 ? count_values(values, full.cells != ASTAR_CELLS_VALUES, &found, error)
                 : status;
    if (status != ASTAR_OK) {
        return status;
    }
    const bool is_binary = found.others + count_from(&found, 2, UINT8_MAX) == 0;
    if (full.cells == ASTAR_CELLS_WALLS && !is_binary) {
        return MALFORMED(error, 0, 0,
                         "a mask holds only 0 (free) and 1 (wall); if these numbers are costs, use "
                         "`cells=costs`");
    }
    if (full.cells == ASTAR_CELLS_COSTMAP && found.others > 0) {
        return MALFORMED(error, 0, 0,
                         "cell %d,%d is %g, but a costmap holds whole numbers from -1 to 255",
                         (int)found.first_other.x, (int)found.first_other.y,
                         array_at(values, found.first_other.x, found.first_other.y));
    }
    if (full.cells == ASTAR_CELLS_DEFAULT && is_binary && found.counts[0] > 0 &&
        full.min_cost == 0) {
        note(&full, "it holds only 0 and 1, so it is read as a mask: 0 is floor and 1 a wall; "
                    "`cells=costs` reads it the other way");
        full.cells = ASTAR_CELLS_WALLS;
    }
    status = map_as(full.cells, values, &found, &full, map);
    if (status != ASTAR_OK) {
        return failed(error, status);
    }
    (*map)->has_only_ones = is_binary && found.counts[0] == 0 && found.counts[1] > 0;
    return ASTAR_OK;
}
