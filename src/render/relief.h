/* Shaded relief: slopes that face away from a light in the north-west are darkened. */
#ifndef RENDER_RELIEF_H
#define RENDER_RELIEF_H

#include "render/painter.h"

typedef struct relief {
    const scene *shown;
    const astar_array *heights; /* NULL on a map without an elevation */
    double usual_slope;
} relief;

relief relief_of(const scene *shown);

/* The opacity of the ink over a cell. */
double relief_shadow(const relief *hills, astar_point cell);

/* Shades square cells that have been painted already. It does nothing on a map without an
 * elevation. */
void relief_paint(painter *brush, const scene *shown, rectangle area, magnification zoom);

#endif
