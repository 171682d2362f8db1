/* Turns a raster's numbers into cells. They may be costs, classes, a mask, or a Nav2 costmap. */
#include "files/maps/raster.h"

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

static astar_status map_as_costmap(const astar_array *values, bool is_raw,
                                   const astar_read_options *options, astar_map **map) {
    float costs[256] = {[NO_INFORMATION] = options->unknown_is_free
                                               ? (float)fmax(ASTAR_FREE, options->min_cost)
                                               : ASTAR_WALL};
    for (int32_t value = 0; value < (is_raw ? RAW_INSCRIBED : OCCUPANCY_INSCRIBED); value++) {
        costs[value] = (float)fmax(1 + value / 25.0, options->min_cost);
    }
    if (options->cells == ASTAR_CELLS_COSTMAP) {
        note(options, is_raw ? "read as a raw costmap, from 0 to 255: 253 and 254 are walls; "
                               "`cells=costmap-raw` says so"
                             : "read as an occupancy grid, from 0 to 100: 99 and 100 are walls; "
                               "`cells=costmap-raw` reads it from 0 to 255");
    }
    const astar_status status = map_by_table(values, costs, true, options, map);
    if (status == ASTAR_OK) {
        (*map)->scale = is_raw ? ASTAR_CELLS_COSTMAP_RAW : ASTAR_CELLS_OCCUPANCY;
    }
    return status;
}

/* Classes come in patches, so the last one's cost is kept. */
static astar_status map_by_terrain(const astar_array *values, const terrain_table *table,
                                   double min_cost, const astar_allocator *memory, astar_map **map,
                                   astar_error *error) {
    float *const costs =
        memory_take(memory, (size_t)values->width * (size_t)values->height, sizeof *costs);
    astar_status status = costs != NULL ? ASTAR_OK : failed(error, ASTAR_ERROR_MEMORY);
    float *next = costs;
    double last = NAN;
    double cost = 0;
    for (int32_t y = 0; y < values->height; y++) {
        for (int32_t x = 0; status == ASTAR_OK && x < values->width; x++) {
            const double value = array_at(values, x, y);
            if (value != last) {
                cost = isfinite(value) ? astar_terrain_cost(table, value) : ASTAR_WALL;
                last = value;
            }
            *next++ = (float)(cost > 0 ? MAX(cost, min_cost) : ASTAR_WALL);
            status = isnan(cost) ? MALFORMED(error, 0, 0,
                                             "cell %d,%d is %.15g, which `terrain` does not list; "
                                             "add it, or * for any other number",
                                             (int)x, (int)y, value)
                                 : ASTAR_OK;
        }
    }
    const astar_array array = packed_array(costs, ASTAR_TYPE_FLOAT, values->width, values->height);
    if (status == ASTAR_OK && map_of_costs(&array, memory, map) != ASTAR_OK) {
        status = failed(error, ASTAR_ERROR_MEMORY);
    }
    memory_free(memory, costs);
    return status;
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
    return status;
}

/* A mask's walls are its one number besides 0. */
static astar_status map_as_mask(const astar_array *values, const raster_survey *survey,
                                const astar_read_options *options, astar_map **map,
                                astar_error *error) {
    if (!survey->has_zero || (survey->number == 0 && survey->has_no_data)) {
        return MALFORMED(error, 0, 0,
                         "it holds only %g%s, so it is unclear what to close; `keep-out=@%.200s` "
                         "closes the cells that are neither 0 nor no-data",
                         survey->number, survey->has_no_data ? " and no-data" : "", options->mask);
    }
    terrain_entry closed = {.number = survey->number, .cost = ASTAR_WALL};
    const terrain_table table = {
        .entries = &closed, .number_count = survey->number != 0, .other_cost = ASTAR_FREE};
    const astar_allocator memory = memory_or_libc(options->allocator);
    const astar_status status = map_by_terrain(values, &table, 0, &memory, map, error);
    for (astar_point cell = {0, 0};
         status == ASTAR_OK && survey->has_no_data && cell.y < values->height; cell.y++) {
        for (cell.x = 0; cell.x < values->width; cell.x++) {
            const int32_t first = cell.x;
            while (cell.x < values->width && !isfinite(array_at(values, cell.x, cell.y))) {
                cell.x++;
            }
            if (cell.x > first) {
                astar_grid_fill((*map)->grid, (astar_rectangle){first, cell.y, cell.x - first, 1},
                                ASTAR_FREE);
            }
        }
    }
    return status;
}

/* Refuses numbers that do not fit what they are said to be, or that could mean two things. */
static astar_status check_numbers(const astar_array *values, const histogram *found,
                                  const raster_survey *survey, const astar_read_options *options,
                                  astar_error *error) {
    if (options->cells == ASTAR_CELLS_WALLS &&
        found->others + count_from(found, 2, UINT8_MAX) > 0) {
        return MALFORMED(error, 0, 0,
                         "a mask holds only 0 (free) and 1 (wall); if these numbers are costs, use "
                         "`cells=costs`");
    }
    if (is_costmap(options->cells) && found->others > 0) {
        return MALFORMED(error, 0, 0,
                         "cell %d,%d is %g, but a costmap holds whole numbers from -1 to 255",
                         (int)found->first_other.x, (int)found->first_other.y,
                         array_at(values, found->first_other.x, found->first_other.y));
    }
    if (options->cells == ASTAR_CELLS_OCCUPANCY && count_from(found, 101, 254) > 0) {
        return MALFORMED(error, 0, 0,
                         "an occupancy grid holds -1 and 0 to 100; for numbers up to 254, use "
                         "`cells=costmap-raw`");
    }
    if (survey->is_placed && survey->has_zero && options->cells == ASTAR_CELLS_DEFAULT &&
        needs_survey(survey, options)) {
        return MALFORMED(error, 0, 0,
                         "it holds only 0 and 1, which could be a mask or costs; add `cells=walls` "
                         "if 1 is a wall, or `cells=costs` if 0 is one");
    }
    return ASTAR_OK;
}

static astar_status map_as(const astar_array *values, const histogram *found,
                           const raster_survey *survey, const astar_read_options *options,
                           astar_map **map) {
    const float mask[256] = {(float)fmax(ASTAR_FREE, options->min_cost)};
    if (is_costmap(options->cells)) {
        const bool is_raw = options->cells == ASTAR_CELLS_COSTMAP
                                ? survey->has_raw
                                : options->cells == ASTAR_CELLS_COSTMAP_RAW;
        return map_as_costmap(values, is_raw, options, map);
    }
    if (options->cells == ASTAR_CELLS_VALUES) {
        return map_as_values(values, options, map);
    }
    const bool seems_a_mask = survey->has_zero && needs_survey(survey, options);
    if (seems_a_mask) {
        note(options, "it holds only 0 and 1, so it is read as a mask: 0 is floor and 1 a wall; "
                      "`cells=costs` reads it the other way");
    }
    return seems_a_mask || options->cells == ASTAR_CELLS_WALLS
               ? map_by_table(values, mask, false, options, map)
               : map_as_costs(values, found, options, map);
}

/* It stops as soon as the numbers' meaning is settled. */
static void survey_array(raster_survey *survey, const astar_array *values,
                         const astar_read_options *options) {
    for (int32_t y = 0; y < values->height && (needs_survey(survey, options) ||
                                               (options->mask != NULL && !survey->has_several));
         y++) {
        for (int32_t x = 0; x < values->width; x++) {
            survey_add(survey, array_at(values, x, y));
        }
    }
}

static astar_status map_of_window(const astar_array *values, const raster_survey *survey,
                                  const astar_read_options *options, astar_map **map,
                                  astar_error *error) {
    if (options->mask != NULL && survey->is_placed && !survey->has_several) {
        return map_as_mask(values, survey, options, map, error);
    }
    histogram found = {0};
    astar_status status = count_values(values, options->cells != ASTAR_CELLS_VALUES, &found, error);
    status = status == ASTAR_OK ? check_numbers(values, &found, survey, options, error) : status;
    if (status != ASTAR_OK) {
        return status;
    }
    status = map_as(values, &found, survey, options, map);
    if (status == ASTAR_OK && options->cells >= ASTAR_CELLS_COSTMAP && !keep_values(*map, values)) {
        astar_map_destroy(*map);
        *map = NULL;
        status = ASTAR_ERROR_MEMORY;
    }
    return status == ASTAR_OK ? status : failed(error, status);
}

astar_status astar_map_from_numbers(const astar_array *values, raster_survey survey,
                                    const astar_read_options *options, const terrain_table *table,
                                    astar_map **map, astar_error *error) {
    const astar_allocator memory = memory_or_libc(options->allocator);
    astar_read_options plain = *options;
    terrain_table own = {0};
    astar_rectangle area = {0};
    astar_status status = table == NULL ? astar_terrain_read(options, &own, error) : ASTAR_OK;
    table = table != NULL ? table : &own;
    status = status == ASTAR_OK
                 ? choose_window(options, NULL, values->width, values->height, &area, error)
                 : status;
    const astar_array window = array_window(values, area);
    plain.terrain = NULL;
    if (status == ASTAR_OK && terrain_has_numbers(table) && options->cells != ASTAR_CELLS_VALUES) {
        if (options->cells != ASTAR_CELLS_DEFAULT && options->cells != ASTAR_CELLS_COSTS) {
            note(options, "`cells` has no effect: `terrain` gives the numbers their costs");
        }
        status = map_by_terrain(&window, table, options->min_cost, &memory, map, error);
    } else if (status == ASTAR_OK) {
        if (own.count > 0) {
            note(options, "`terrain` has no effect: it lists characters, and the map has numbers");
        }
        survey_array(&survey, values, &plain);
        status = map_of_window(&window, &survey, &plain, map, error);
    }
    memory_free(&memory, own.entries);
    return status;
}

astar_status astar_map_from_array(const astar_array *values, const astar_read_options *options,
                                  astar_map **map, astar_error *error) {
    astar_read_options full =
        options != NULL ? *options : (astar_read_options)ASTAR_READ_OPTIONS_INIT;
    *map = NULL;
    return array_is_valid(values) && float_holds(full.min_cost)
               ? astar_map_from_numbers(values, (raster_survey){0}, &full, NULL, map, error)
               : failed(error, ASTAR_ERROR_ARGUMENT);
}
