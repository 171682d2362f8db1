/* What the readers and writers of rasters share. */
#ifndef IO_MAPS_RASTER_H
#define IO_MAPS_RASTER_H

#include "base/memory.h"
#include "grid/array.h"
#include "io/maps/window.h"

#define NO_DATA_WRITTEN (-9999.0)

/* The numbers in a raster's window, row by row, with NaN for no data. */
typedef struct raster {
    void *values;
    astar_type type;      /* floats for costs, and doubles for any other values */
    astar_rectangle area; /* of the window, among the file's cells */
    int32_t seam;         /* 0, or the file's width if the window goes on from its first column */
    bool has_no_data;
    double no_data;
} raster;

/* Finds the window and checks its size, and only then takes the memory. `transform` is NULL for a
 * raster without a place. */
static inline astar_status raster_allocate(raster *cells, const astar_read_options *options,
                                           const astar_transform *transform, double width,
                                           double height, astar_error *error) {
    astar_position corners[2];
    const astar_read_options across = {.window = corners};
    const bool crosses = find_window_across_seam(options, transform, width, corners);
    const astar_status status =
        crosses ? choose_window(&across, transform, 2 * width, height, &cells->area, error)
                : choose_window(options, transform, width, height, &cells->area, error);
    if (status != ASTAR_OK) {
        return status;
    }
    cells->seam = crosses ? (int32_t)width : 0;
    const astar_allocator memory = memory_or_libc(options->allocator);
    cells->type = options->cells == ASTAR_CELLS_VALUES ? ASTAR_TYPE_DOUBLE : ASTAR_TYPE_FLOAT;
    cells->values = memory_take(&memory, (size_t)cells->area.width * (size_t)cells->area.height,
                                type_bytes(cells->type));
    return cells->values != NULL ? ASTAR_OK : failed(error, ASTAR_ERROR_MEMORY);
}

static inline astar_status refuse_cost(astar_error *error, int64_t x, int64_t y, double cost) {
    return MALFORMED(error, 0, 0,
                     "cell %lld,%lld is %g, but a cost must lie from 1.2e-38 to 3.4e38; scale the "
                     "costs, or write inf for a wall",
                     (long long)x, (long long)y, cost);
}

/* The header and the cells may round the no-data value differently, especially when it is the
 * largest float. */
static inline bool is_no_data(const raster *cells, double value) {
    const double allowed = fabs(cells->no_data) > 1e30 ? 1e-3 : 1e-7;
    return cells->has_no_data &&
           fabs(value - cells->no_data) <= allowed * MIN(fabs(cells->no_data), DBL_MAX) &&
           (isfinite(cells->no_data) || value == cells->no_data);
}

/* Stores the number of the file's cell x,y, if that is in the window. */
static inline astar_status raster_set(const raster *cells, int64_t x, int64_t y, double value,
                                      astar_error *error) {
    const astar_rectangle area = cells->area;
    x += x < area.x ? cells->seam : 0;
    if (x < area.x || x - area.x >= area.width || y < area.y || y - area.y >= area.height) {
        return ASTAR_OK;
    }
    const int64_t at = (y - area.y) * area.width + (x - area.x);
    const bool is_missing = is_no_data(cells, value) || !isfinite(value);
    if (cells->type == ASTAR_TYPE_DOUBLE) {
        ((double *)cells->values)[at] = is_missing ? (double)NAN : value;
        return ASTAR_OK;
    }
    float *const cell = (float *)cells->values + at;
    if (is_missing) {
        *cell = NAN;
    } else if (value > 0 && !float_holds(value)) {
        return refuse_cost(error, x, y, value);
    } else {
        *cell = (float)(value < 0 ? MAX(MIN(value, (double)-FLT_MIN), (double)-FLT_MAX) : value);
    }
    return ASTAR_OK;
}

/* The same options, for a map whose window has been cut out already. */
static inline astar_read_options without_window(const astar_read_options *options) {
    astar_read_options rest = *options;
    rest.window = NULL;
    return rest;
}

static inline astar_status raster_to_map(const raster *cells, const astar_read_options *options,
                                         astar_map **map, astar_error *error) {
    const astar_array values =
        packed_array(cells->values, cells->type, cells->area.width, cells->area.height);
    const astar_read_options rest = without_window(options);
    return astar_map_from_array(&values, &rest, map, error);
}

/* A text grid names no coordinate system, but only degrees are this small and within the globe. */
static inline bool seems_in_degrees(astar_transform transform, double rows) {
    const double bottom = transform.corner.y + rows * transform.down.y;
    return transform.right.x < 0.01 && fabs(transform.corner.x) <= 360 &&
           fabs(transform.corner.y) <= 91 && (transform.corner.x != 0 || fabs(bottom) > 1e-9);
}

/* For a file that has no bands to choose from. */
static inline astar_status check_single_band(const astar_read_options *options,
                                             astar_error *error) {
    return options->band <= 1 ? ASTAR_OK
                              : MALFORMED(error, 0, 0, "it has 1 band, so there is no `band=%lld`",
                                          (long long)options->band);
}

/* The numbers to write: a map's costs, or other values on the same cells. */
typedef struct map_output {
    const astar_map *map;
    astar_array values;
    bool is_map;
} map_output;

static inline map_output output_of(const astar_map *map, const astar_array *values) {
    return (map_output){map, values != NULL ? *values : astar_grid_costs(map->grid),
                        values == NULL};
}

/* Returns infinity for a wall or a missing value. In whole numbers, a missing value is -1. */
static inline double output_value(const map_output *output, int32_t x, int32_t y) {
    const double value = array_at(&output->values, x, y);
    return output->is_map && value == ASTAR_WALL ? HUGE_VAL : value;
}

/* A number that is none of the values. It looks at them all, so call it once. */
static inline double no_data_for(const map_output *output) {
    if (output->values.type == ASTAR_TYPE_INT32) {
        return -1;
    }
    bool is_taken = false;
    for (int32_t y = 0; !output->is_map && y < output->values.height; y++) {
        for (int32_t x = 0; x < output->values.width; x++) {
            is_taken |= fabs(array_at(&output->values, x, y) - NO_DATA_WRITTEN) < 1;
        }
    }
    return is_taken ? (double)-FLT_MAX : NO_DATA_WRITTEN;
}

/* Nav2 surrounds each obstacle with "inscribed" cells, so a costmap's histogram has a spike at
 * their value. */
static inline void note_if_costmap(const astar_read_options *options, const size_t counts[256]) {
    size_t above_100 = 0;
    for (size_t value = 101; value < 255; value++) {
        above_100 += counts[value];
    }
    const size_t *const inscribed = counts + (above_100 > 0 ? 253 : 99);
    if (counts[0] > 0 && inscribed[1] > 0 && inscribed[0] > 2 * inscribed[-1] &&
        4 * inscribed[0] >= inscribed[1]) {
        note(options,
             "this looks like a Nav2 costmap, with inscribed cells of %d; if it is one, add "
             "`cells=costmap`",
             (int)(inscribed - counts));
    }
}

#endif
