/* Turns grey levels into cells. A plain image goes by brightness, and a ROS map by the rules of
 * Nav2's map_server. On request, the grey levels of either are read as numbers. */
#include "files/formats/image.h"

enum {
    UNMAPPED_GREY = 205, /* what a ROS map saver writes for unknown space */
    UNKNOWN = -1,
    OCCUPIED = 100
};

/* So that a grey exactly at a threshold is not decided by rounding. */
#define THRESHOLD_TOLERANCE 1e-9

/* An image's greys from 0 to 255, which then become its cells. */
typedef struct grey_cells {
    const image *pixels;
    const astar_read_options *options;
    uint8_t *cells;
    uint8_t *unknown;
    size_t count;
    size_t counts[256];
} grey_cells;

static void scale_to_bytes(grey_cells *work) {
    const uint16_t *const grey = work->pixels->grey;
    const uint32_t white = work->pixels->white;
    /* Counting in four tables is faster: in a run of one grey, each increment would otherwise wait
     * for the one before. */
    size_t counts[4][256] = {{0}};
    for (size_t i = 0; i < work->count; i++) {
        const uint8_t byte =
            (uint8_t)(white == UINT8_MAX ? grey[i]
                                         : (2U * UINT8_MAX * grey[i] + white) / (2 * white));
        work->cells[i] = byte;
        counts[i % 4][byte]++;
    }
    for (size_t i = 0; i < sizeof counts / sizeof(size_t); i++) {
        work->counts[i % 256] += counts[i / 256][i % 256];
    }
}

static void read_by_brightness(const grey_cells *work) {
    const int32_t threshold = work->options->has_threshold ? work->options->threshold : 128;
    bool has_light = false;
    for (size_t i = 0; i < work->count; i++) {
        /* Transparent pixels are blended with white, as an image viewer shows them. */
        const int32_t alpha = work->pixels->alpha != NULL ? work->pixels->alpha[i] : UINT8_MAX;
        const bool is_light =
            UINT8_MAX - (UINT8_MAX - work->cells[i]) * alpha / UINT8_MAX >= threshold;
        work->cells[i] = is_light ? ASTAR_FREE : ASTAR_WALL;
        has_light |= is_light;
    }
    if (!has_light) {
        note(work->options,
             "no pixel reaches %s, so every cell is a wall; make the floor white, or see "
             "`threshold` and `cells=costs`",
             work->options->has_threshold ? "the threshold" : "half brightness");
    }
}

/* By its brightness, a costmap would be turned inside out, and a ROS map's unmapped space would be
 * free. */
static astar_status check_bare_image(const grey_cells *work, astar_error *error) {
    if (work->options->has_threshold || work->options->cells == ASTAR_CELLS_WALLS) {
        return ASTAR_OK;
    }
    if (inscribed_value(work->counts) > 0) {
        return MALFORMED(error, 0, 0,
                         "this looks like a Nav2 costmap, with inscribed cells of %d; add "
                         "`cells=costmap` if it is one, or `cells=walls` if dark pixels are walls",
                         inscribed_value(work->counts));
    }
    return work->counts[UNMAPPED_GREY] > work->count / 100 && work->counts[254] > 0
               ? MALFORMED(error, 0, 0,
                           "%.0f%% of this image is grey 205, a ROS map's unmapped space; open the "
                           "map's YAML file instead, or add `threshold=206` to make that grey a "
                           "wall, or `threshold=128` to make it free",
                           100.0 * (double)work->counts[UNMAPPED_GREY] / (double)work->count)
               : ASTAR_OK;
}

static int32_t occupancy_of(const ros_settings *settings, int32_t grey) {
    if (settings->mode == ROS_RAW) {
        return grey <= OCCUPIED ? grey : UNKNOWN;
    }
    const double chance = (settings->negate ? grey : UINT8_MAX - grey) / (double)UINT8_MAX;
    if (chance <= settings->free_thresh + THRESHOLD_TOLERANCE) {
        return 0;
    }
    if (chance >= settings->occupied_thresh - THRESHOLD_TOLERANCE) {
        return OCCUPIED;
    }
    const double share =
        (chance - settings->free_thresh) / (settings->occupied_thresh - settings->free_thresh);
    return settings->mode == ROS_SCALE ? (int32_t)lround(OCCUPIED * share) : UNKNOWN;
}

static uint8_t cost_of(int32_t occupancy, const astar_read_options *options) {
    if (occupancy == UNKNOWN) {
        return options->unknown_is_free ? ASTAR_FREE : ASTAR_WALL;
    }
    return (uint8_t)(occupancy == OCCUPIED ? ASTAR_WALL : 1 + occupancy / 10);
}

/* Returns whether any cell is unknown. */
static bool read_by_occupancy(const grey_cells *work, const ros_settings *settings) {
    if (occupancy_of(settings, UNMAPPED_GREY) == 0 && work->counts[UNMAPPED_GREY] > 0) {
        note(work->options, "free_thresh lets grey 205, the colour of unmapped space, read as "
                            "free; set it to 0.196 to keep paths out of that space");
    }
    uint8_t costs[256];
    bool is_unknown[256];
    for (int32_t grey = 0; grey < 256; grey++) {
        costs[grey] = cost_of(occupancy_of(settings, grey), work->options);
        is_unknown[grey] = occupancy_of(settings, grey) == UNKNOWN;
    }
    const uint8_t *const alpha = settings->mode != ROS_RAW ? work->pixels->alpha : NULL;
    const uint8_t unknown_cost = cost_of(UNKNOWN, work->options);
    uint8_t *const cells = work->cells;
    bool any_unknown = false;
    for (size_t i = 0; i < work->count; i++) {
        if (is_unknown[cells[i]] || (alpha != NULL && alpha[i] < UINT8_MAX)) {
            any_unknown = true;
            work->unknown[i] = 1;
            cells[i] = unknown_cost;
        } else {
            cells[i] = costs[cells[i]];
        }
    }
    return any_unknown;
}

static astar_status map_of_walls(const image *pixels, const ros_settings *settings,
                                 const astar_read_options *options, astar_map **map,
                                 astar_error *error) {
    const astar_allocator memory = memory_or_libc(options->allocator);
    const size_t count = (size_t)pixels->width * (size_t)pixels->height;
    grey_cells work = {
        pixels, options, memory_take(&memory, count, 1), memory_zeroed(&memory, count, 1),
        count,  {0}};
    astar_status status = ASTAR_ERROR_MEMORY;
    if (work.cells != NULL && work.unknown != NULL) {
        scale_to_bytes(&work);
        status = settings == NULL ? check_bare_image(&work, error) : ASTAR_OK;
    }
    if (status == ASTAR_OK) {
        if (settings != NULL) {
            note_if_costmap(options, work.counts);
        }
        const bool any_unknown = settings != NULL && read_by_occupancy(&work, settings);
        if (settings == NULL) {
            read_by_brightness(&work);
        }
        const astar_array cells =
            packed_array(work.cells, ASTAR_TYPE_UINT8, pixels->width, pixels->height);
        astar_grid *grid = NULL;
        status = astar_grid_from_array(&cells, &memory, &grid);
        status = status == ASTAR_OK ? astar_map_create(grid, map) : status;
        if (status == ASTAR_OK && any_unknown) {
            (*map)->unknown = work.unknown;
            work.unknown = NULL;
        }
    }
    memory_free(&memory, work.cells);
    memory_free(&memory, work.unknown);
    return status == ASTAR_ERROR_MEMORY ? failed(error, status) : status;
}

/* A pixel that is wholly transparent has no value. */
static astar_status map_of_numbers(const image *pixels, const astar_read_options *options,
                                   astar_map **map, astar_error *error) {
    const astar_allocator memory = memory_or_libc(options->allocator);
    raster cells = {0};
    const astar_read_options whole = without_window(options);
    astar_status status =
        raster_allocate(&cells, &whole, NULL, pixels->width, pixels->height, error);
    for (size_t i = 0; status == ASTAR_OK && i < (size_t)pixels->width * (size_t)pixels->height;
         i++) {
        const double grey =
            pixels->alpha != NULL && pixels->alpha[i] == 0 ? (double)NAN : pixels->grey[i];
        if (cells.type == ASTAR_TYPE_DOUBLE) {
            ((double *)cells.values)[i] = grey;
        } else {
            ((float *)cells.values)[i] = (float)grey;
        }
    }
    status = status == ASTAR_OK ? raster_to_map(&cells, options, NULL, map, error) : status;
    memory_free(&memory, cells.values);
    return status;
}

astar_status astar_map_from_image(const image *pixels, const ros_settings *settings,
                                  const astar_read_options *options, astar_map **map,
                                  astar_error *error) {
    /* A list of characters has no meaning here, and one of numbers has a digit before some equals
     * sign. */
    const char *sign = options->terrain != NULL ? strchr(options->terrain, '=') : NULL;
    bool has_classes = options->terrain != NULL && sign == NULL;
    for (; sign != NULL; sign = strchr(sign + 1, '=')) {
        has_classes |= sign > options->terrain && is_digit(sign[-1]);
    }
    const bool has_numbers = options->cells >= ASTAR_CELLS_COSTS || has_classes ||
                             (options->band > 0 && settings == NULL);
    if (options->terrain != NULL && !has_numbers) {
        note(options, "`terrain` has no effect: it lists characters, and this is an image");
    }
    if (options->min_cost > 0 && !has_numbers) {
        note(options, "`min-cost` has no effect on an image of walls and floor; see `cells=costs`");
    }
    if (options->band > 0 && settings != NULL) {
        note(options, "`band` has no effect on a ROS map");
    }
    const astar_status status = has_numbers ? map_of_numbers(pixels, options, map, error)
                                            : map_of_walls(pixels, settings, options, map, error);
    if (status == ASTAR_OK && settings != NULL) {
        astar_map_place(
            *map, ASTAR_UNITS_METRES,
            astar_transform_from_origin(settings->origin, settings->resolution, pixels->height),
            false);
    }
    return status;
}
