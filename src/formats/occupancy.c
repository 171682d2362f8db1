/* From greys to cells: bare images by their brightness, ROS maps as Nav2's map_server reads them.
 */
#include "formats/image.h"

#include <stdlib.h>

enum {
    UNMAPPED_GREY = 205, /* what a ROS map saver writes for unknown space */
    UNKNOWN = -1,
    OCCUPIED = 100
};

/* So that a grey exactly at a threshold is not decided by rounding. */
#define THRESHOLD_TOLERANCE 1e-9

static astar_status map_from_costs(const image *pixels, astar_map **map) {
    astar_grid *grid = NULL;
    const astar_status status =
        astar_grid_create(pixels->width, pixels->height, pixels->grey, &grid);
    return status == ASTAR_OK ? astar_map_create(grid, map) : status;
}

astar_status astar_map_from_bare_image(image *pixels, const astar_read_options *options,
                                       astar_map **map) {
    const size_t count = (size_t)pixels->width * (size_t)pixels->height;
    size_t unmapped = 0;
    bool has_light = false;
    for (size_t i = 0; i < count; i++) {
        /* As a viewer shows it: over white. */
        const int32_t alpha = pixels->alpha != NULL ? pixels->alpha[i] : UINT8_MAX;
        const int32_t darkness = (UINT8_MAX - pixels->grey[i]) * alpha / UINT8_MAX;
        unmapped += pixels->grey[i] == UNMAPPED_GREY;
        pixels->grey[i] = darkness >= 128 ? ASTAR_WALL : ASTAR_FREE;
        has_light |= darkness < 128;
    }
    if (!has_light) {
        note(options,
             "no pixel reaches half brightness, so every cell is a wall; make the floor white");
    }
    if (unmapped > count / 100) {
        note(
            options,
            "%.0f%% of this image is grey 205, a ROS map's unmapped space, and reads as free; open "
            "the map's YAML file instead",
            100.0 * (double)unmapped / (double)count);
    }
    return map_from_costs(pixels, map);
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

astar_status astar_map_from_ros_image(image *pixels, const ros_settings *settings,
                                      const astar_read_options *options, astar_map **map) {
    const size_t count = (size_t)pixels->width * (size_t)pixels->height;
    uint8_t *const cells = pixels->grey;
    if (occupancy_of(settings, UNMAPPED_GREY) == 0 && memchr(cells, UNMAPPED_GREY, count) != NULL) {
        note(options,
             "free_thresh lets grey 205, the colour of unmapped space, read as free; set it to "
             "0.196 to keep paths out of that space");
    }
    uint8_t costs[256];
    bool is_unknown[256];
    for (int32_t grey = 0; grey < 256; grey++) {
        costs[grey] = cost_of(occupancy_of(settings, grey), options);
        is_unknown[grey] = occupancy_of(settings, grey) == UNKNOWN;
    }
    uint8_t *unknown = calloc(count, 1);
    if (unknown == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    const uint8_t *const alpha = settings->mode != ROS_RAW ? pixels->alpha : NULL;
    const uint8_t unknown_cost = cost_of(UNKNOWN, options);
    bool any_unknown = false;
    for (size_t i = 0; i < count; i++) {
        if (is_unknown[cells[i]] || (alpha != NULL && alpha[i] < UINT8_MAX)) {
            any_unknown = true;
            unknown[i] = 1;
            cells[i] = unknown_cost;
        } else {
            cells[i] = costs[cells[i]];
        }
    }
    const astar_status status = map_from_costs(pixels, map);
    if (status == ASTAR_OK) {
        (*map)->has_frame = true;
        (*map)->frame = settings->frame;
    }
    if (status == ASTAR_OK && any_unknown) {
        (*map)->unknown = unknown;
        unknown = NULL;
    }
    free(unknown);
    return status;
}
