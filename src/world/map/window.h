/* The part of a map that the option `window` asks for. */
#ifndef IO_MAPS_WINDOW_H
#define IO_MAPS_WINDOW_H

#include "base/report.h"
#include "base/views.h"
#include "world/map/longitudes.h"

/* In cells. It is wide enough for the rounding of coordinates in the millions. */
#define BORDER_TOLERANCE 1e-7

/* NULL for a map that is counted in cells. */
static inline const astar_transform *transform_of(const astar_map *map) {
    return map->units != ASTAR_UNITS_NONE ? &map->transform : NULL;
}

/* The transform of a window's own cells. */
static inline astar_transform window_transform(const astar_transform *whole, astar_rectangle area) {
    return (astar_transform){
        astar_transform_to_world(whole, (astar_position){area.x - 0.5, area.y - 0.5}), whole->right,
        whole->down};
}

static inline astar_array array_window(const astar_array *whole, astar_rectangle area) {
    return (astar_array){array_address(whole, area.x, area.y),
                         whole->type,
                         area.width,
                         area.height,
                         whole->x_stride,
                         whole->y_stride};
}

/* Narrows the range from `low` to `high`, in cells, to the cells that a rectangle touches. An edge
 * that lies on a border does not take in the cell beyond it. */
static inline void narrow_to_window(const astar_position corners[2],
                                    const astar_transform *transform, astar_position *low,
                                    astar_position *high) {
    astar_position least = {HUGE_VAL, HUGE_VAL};
    astar_position most = {-HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < 4; i++) {
        const astar_position at = astar_transform_to_grid(
            transform, (astar_position){corners[i % 2].x, corners[i / 2].y});
        least = (astar_position){fmin(least.x, at.x + 0.5), fmin(least.y, at.y + 0.5)};
        most = (astar_position){fmax(most.x, at.x + 0.5), fmax(most.y, at.y + 0.5)};
    }
    least = (astar_position){floor(least.x + BORDER_TOLERANCE), floor(least.y + BORDER_TOLERANCE)};
    most = (astar_position){fmax(ceil(most.x - BORDER_TOLERANCE), least.x + 1),
                            fmax(ceil(most.y - BORDER_TOLERANCE), least.y + 1)};
    *low = (astar_position){fmax(low->x, least.x), fmax(low->y, least.y)};
    *high = (astar_position){fmin(high->x, most.x), fmin(high->y, most.y)};
}

/* The same for a window whose longitudes may be a turn off. One that lies across the map's seam
 * touches both of its ends, and so takes all the columns between them too. */
static inline void narrow_to_turned_window(const astar_read_options *options,
                                           const astar_transform *transform, astar_position *low,
                                           astar_position *high) {
    astar_position least = {HUGE_VAL, HUGE_VAL};
    astar_position most = {-HUGE_VAL, -HUGE_VAL};
    size_t parts = 0;
    for (size_t i = 0; i < count_turns(options->full_turn); i++) {
        const double shift = turn_shift(i, options->full_turn);
        const astar_position corners[] = {{options->window[0].x + shift, options->window[0].y},
                                          {options->window[1].x + shift, options->window[1].y}};
        astar_position first = *low;
        astar_position last = *high;
        narrow_to_window(corners, transform, &first, &last);
        if (first.x < last.x && first.y < last.y) {
            least = (astar_position){fmin(least.x, first.x), fmin(least.y, first.y)};
            most = (astar_position){fmax(most.x, last.x), fmax(most.y, last.y)};
            parts++;
        }
    }
    if (parts > 1) {
        note(options, "`window` touches both ends of the map, so all the longitudes between them "
                      "are read too");
    }
    *low = least;
    *high = most;
}

/* Whether the window lies across the seam of a raster that spans the globe. If so, `corners` gets
 * it at the longitudes that begin before the raster's last column and end after it. */
static inline bool find_window_across_seam(const astar_read_options *options,
                                           const astar_transform *transform, double width,
                                           astar_position corners[2]) {
    if (options->window == NULL || transform == NULL || transform->right.y != 0 ||
        transform->down.x != 0 ||
        !(fabs(width - options->full_turn / fabs(transform->right.x)) < 0.5)) {
        return false;
    }
    for (size_t i = 0; i < count_turns(options->full_turn); i++) {
        const double shift = turn_shift(i, options->full_turn);
        corners[0] = (astar_position){options->window[0].x + shift, options->window[0].y};
        corners[1] = (astar_position){options->window[1].x + shift, options->window[1].y};
        astar_position low = {0, 0};
        astar_position high = {2 * width, 1};
        narrow_to_window(corners, transform, &low, &high);
        if (low.x < width && high.x > width && high.x - low.x < width) {
            return true;
        }
    }
    return false;
}

/* Finds the cells to read, and checks that a grid can hold them. */
static inline astar_status choose_window(const astar_read_options *options,
                                         const astar_transform *transform, double width,
                                         double height, astar_rectangle *area, astar_error *error) {
    astar_position low = {0, 0};
    astar_position high = {width, height};
    if (options->window != NULL && MIN(width, height) >= 1 && MAX(width, height) <= INT32_MAX) {
        narrow_to_turned_window(options, transform, &low, &high);
        if (!(low.x < high.x && low.y < high.y)) {
            const astar_position first =
                astar_transform_to_world(transform, (astar_position){0, 0});
            const astar_position last =
                astar_transform_to_world(transform, (astar_position){width - 1, height - 1});
            describe_fault(error, 0, 0,
                           "`window` is off the map, whose cells have their centres from "
                           "%.10g,%.10g to %.10g,%.10g",
                           first.x, first.y, last.x, last.y);
            return ASTAR_ERROR_OFF_MAP;
        }
    }
    const astar_status status = check_size(error, 0, high.x - low.x, high.y - low.y);
    if (status == ASTAR_ERROR_TOO_LARGE && error != NULL) {
        const size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length,
                 "; read a %spart of it with `window`", options->window != NULL ? "smaller " : "");
    }
    if (status == ASTAR_OK) {
        *area = (astar_rectangle){(int32_t)low.x, (int32_t)low.y, (int32_t)(high.x - low.x),
                                  (int32_t)(high.y - low.y)};
    }
    return status;
}

/* For a window that was asked for on a map without a place. */
static inline void note_window_origin(const astar_read_options *options, const astar_map *map) {
    if (options->window != NULL && map->units == ASTAR_UNITS_NONE) {
        note(options,
             "it has no coordinates of its own, so cell 0,0 is now the top left of `window`");
    }
}

/* Applies the option to a map that was read whole. After a failure, the map is destroyed. */
static inline astar_status crop_to_window(const astar_read_options *options, astar_map **map,
                                          astar_error *error) {
    const astar_status status = options->window != NULL ? astar_map_crop(*map, options->window[0],
                                                                         options->window[1], error)
                                                        : ASTAR_OK;
    if (status != ASTAR_OK) {
        astar_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

#endif
