/* Where a map's cells lie in a picture. */
#ifndef RENDER_PLACEMENT_H
#define RENDER_PLACEMENT_H

#include "render/painter.h"
#include "render/steps.h"

#include <math.h>

/* As shares of the distance between two hexagons' centres. */
#define HEXAGON_ROW_PITCH 0.8660254037844386
#define HEXAGON_RADIUS 0.5773502691896258

typedef struct placement {
    rectangle area;
    double pitch;  /* pixels from a cell's centre to its neighbour's */
    astar_hex hex; /* none if the cells are too small to be drawn as hexagons */
} placement;

/* The cell may lie off the map. */
static inline pixel_point centre_of(placement map, astar_point cell) {
    const astar_point place = doubled_place(map.hex, cell);
    pixel_point at = {0.5 * (place.x + 1), 0.5 * (place.y + 1)};
    if (has_hex_rows(map.hex)) {
        at.y = HEXAGON_RADIUS + HEXAGON_ROW_PITCH * cell.y;
    } else if (map.hex != ASTAR_HEX_NONE) {
        at.x = HEXAGON_RADIUS + HEXAGON_ROW_PITCH * cell.x;
    }
    return (pixel_point){map.area.x + at.x * map.pitch, map.area.y + at.y * map.pitch};
}

static inline pixel_point point_between(pixel_point from, pixel_point to, double share) {
    return (pixel_point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

/* The vector of this length that points from one place toward another. */
static inline pixel_point vector_toward(pixel_point from, pixel_point to, double length) {
    const double scale = length / fmax(hypot(to.x - from.x, to.y - from.y), 1e-9);
    return (pixel_point){(to.x - from.x) * scale, (to.y - from.y) * scale};
}

#endif
