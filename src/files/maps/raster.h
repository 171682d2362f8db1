/* What the readers and writers of rasters share. */
#ifndef IO_MAPS_RASTER_H
#define IO_MAPS_RASTER_H

#include "base/layout.h"
#include "base/memory.h"
#include "base/views.h"
#include "files/maps/terrain.h"
#include "world/map/window.h"

#define NO_DATA_WRITTEN (-9999.0)

/* What a whole file holds, also outside the window. Its numbers must mean the same in any window.
 */
typedef struct raster_survey {
    bool is_placed;
    bool has_zero;
    bool has_no_data;
    bool has_raw;     /* a number from 101 to 254, which only a raw costmap has */
    bool has_several; /* different numbers besides 0 */
    double number;    /* the first of those, or 0 */
} raster_survey;

FORCE_INLINE void survey_add(raster_survey *survey, double value) {
    const bool is_number = isfinite(value);
    survey->has_zero |= value == 0;
    survey->has_no_data |= !is_number;
    survey->has_raw |= (value > 100) & (value < 255);
    survey->number = survey->number == 0 && is_number ? value : survey->number;
    survey->has_several |= is_number & (value != 0) & (value != survey->number);
}

static inline bool has_only_0_and_1(const raster_survey *survey) {
    return !survey->has_several && (survey->number == 0 || survey->number == 1);
}

static inline bool is_costmap(astar_cells cells) {
    return cells >= ASTAR_CELLS_COSTMAP && cells <= ASTAR_CELLS_OCCUPANCY;
}

/* Whether more of the file could change what the numbers so far mean. */
static inline bool needs_survey(const raster_survey *survey, const astar_read_options *options) {
    return options->cells == ASTAR_CELLS_COSTMAP
               ? !survey->has_raw
               : options->cells == ASTAR_CELLS_DEFAULT && options->min_cost == 0 &&
                     options->terrain == NULL && has_only_0_and_1(survey);
}

/* As astar_map_from_array, with a survey of any other cells of the file. `table` may be NULL, and
 * is then read from the options. */
ASTAR_INTERNAL astar_status astar_map_from_numbers(const astar_array *values, raster_survey survey,
                                                   const astar_read_options *options,
                                                   const terrain_table *table, astar_map **map,
                                                   astar_error *error);

/* The numbers in a raster's window, row by row, with NaN for no data. */
typedef struct raster {
    void *values;
    astar_type type;      /* floats for costs, and doubles for any other values */
    astar_rectangle area; /* of the window, among the file's cells */
    int32_t seam;         /* 0, or the file's width if the window goes on from its first column */
    bool has_no_data;
    double no_data;
    raster_survey survey;
    bool is_undecided; /* until then, the window's cells go into the survey too */
    bool looks_for_raw;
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
    cells->survey.is_placed = transform != NULL;
    cells->is_undecided = options->window != NULL;
    cells->looks_for_raw = options->cells == ASTAR_CELLS_COSTMAP;
    cells->type = options->cells == ASTAR_CELLS_VALUES || options->terrain != NULL
                      ? ASTAR_TYPE_DOUBLE
                      : ASTAR_TYPE_FLOAT;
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
static inline astar_status raster_set(raster *cells, int64_t x, int64_t y, double value,
                                      astar_error *error) {
    const astar_rectangle area = cells->area;
    const bool is_missing = is_no_data(cells, value) || !isfinite(value);
    x += x < area.x ? cells->seam : 0;
    if (x < area.x || x - area.x >= area.width || y < area.y || y - area.y >= area.height) {
        survey_add(&cells->survey, is_missing ? (double)NAN : value);
        return ASTAR_OK;
    }
    const int64_t at = (y - area.y) * area.width + (x - area.x);
    if (cells->is_undecided) {
        survey_add(&cells->survey, is_missing ? (double)NAN : value);
        cells->is_undecided = !cells->survey.has_several || cells->looks_for_raw;
    }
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
                                         const terrain_table *table, astar_map **map,
                                         astar_error *error) {
    const astar_array values =
        packed_array(cells->values, cells->type, cells->area.width, cells->area.height);
    const astar_read_options rest = without_window(options);
    return astar_map_from_numbers(&values, cells->survey, &rest, table, map, error);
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
 * their value. The smooth edges of a drawing's letters are too few and too varied for that. Returns
 * the value, or 0 for no costmap. */
static inline int inscribed_value(const size_t counts[256]) {
    size_t above_100 = 0;
    size_t known = 0;
    for (size_t value = 0; value < 255; value++) {
        above_100 += value > 100 ? counts[value] : 0;
        known += counts[value];
    }
    const size_t *const inscribed = counts + (above_100 > 0 ? 253 : 99);
    bool is_spike = counts[0] > 0 && inscribed[1] > 0 && 4 * inscribed[0] >= inscribed[1] &&
                    200 * inscribed[0] >= known;
    for (const size_t *lower = inscribed - 8; lower < inscribed; lower++) {
        is_spike &= inscribed[0] > 2 * *lower;
    }
    /* In a drawing, white is the floor. Each of its walls may have a pale edge. */
    return is_spike && counts[255] < 20 * known ? (int)(inscribed - counts) : 0;
}

static inline void note_if_costmap(const astar_read_options *options, const size_t counts[256]) {
    if (inscribed_value(counts) > 0) {
        note(options,
             "this looks like a Nav2 costmap, with inscribed cells of %d; if it is one, add "
             "`cells=costmap`",
             inscribed_value(counts));
    }
}

#endif
