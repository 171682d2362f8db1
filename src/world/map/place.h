/* A map's own rule for positions on the border between two cells. */
#ifndef IO_MAPS_PLACE_H
#define IO_MAPS_PLACE_H

#include "astar/io.h"

#include <math.h>

/* Whether its cells are squares, to within a thousandth. */
static inline bool astar_transform_is_square(const astar_transform *transform) {
    const astar_position right = transform->right;
    const astar_position down = transform->down;
    const double width = hypot(right.x, right.y);
    const double height = hypot(down.x, down.y);
    return fabs(width - height) <= 1e-3 * fmax(width, height) && width > 0 &&
           fabs(right.x * down.x + right.y * down.y) <= 1e-3 * width * height;
}

static inline bool has_square_cells(const astar_map *map) {
    return map->units == ASTAR_UNITS_NONE ||
           (map->full_turn == 0 && astar_transform_is_square(&map->transform));
}

/* The column and row that hold a position. They may be off the map. */
astar_position astar_map_round(const astar_map *map, const astar_transform *transform,
                               astar_position position);

#endif
