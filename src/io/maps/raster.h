/* What the readers and writers of rasters share. */
#ifndef IO_MAPS_RASTER_H
#define IO_MAPS_RASTER_H

#include "base/memory.h"
#include "grid/array.h"
#include "io/text/report.h"

#define NO_DATA_WRITTEN (-9999.0)

/* A raster's numbers as floats, row by row, with NaN for no data. */
typedef struct raster {
    float *values;
    int32_t width;
    int32_t height;
    bool has_no_data;
    double no_data;
} raster;

/* Checks the size from a header, and only then takes the memory. */
static inline astar_status raster_allocate(raster *cells, const astar_allocator *memory,
                                           double width, double height, astar_error *error) {
    const astar_status status = check_size(error, 0, width, height);
    if (status != ASTAR_OK) {
        return status;
    }
    cells->width = (int32_t)width;
    cells->height = (int32_t)height;
    cells->values = memory_take(memory, (size_t)(width * height), sizeof(float));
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

static inline astar_status raster_set(const raster *cells, size_t at, double value,
                                      astar_error *error) {
    if (is_no_data(cells, value) || !isfinite(value)) {
        cells->values[at] = NAN;
    } else if (value > 0 && !float_holds(value)) {
        return refuse_cost(error, (int64_t)(at % (size_t)cells->width),
                           (int64_t)(at / (size_t)cells->width), value);
    } else {
        cells->values[at] =
            (float)(value < 0 ? MAX(MIN(value, (double)-FLT_MIN), (double)-FLT_MAX) : value);
    }
    return ASTAR_OK;
}

static inline astar_status raster_to_map(const raster *cells, const astar_read_options *options,
                                         astar_map **map, astar_error *error) {
    const astar_array values =
        packed_array(cells->values, ASTAR_TYPE_FLOAT, cells->width, cells->height);
    return astar_map_from_array(&values, options, map, error);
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

static inline double no_data_for(const map_output *output) {
    return output->values.type == ASTAR_TYPE_INT32 ? -1 : NO_DATA_WRITTEN;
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
