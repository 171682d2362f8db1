/* What is written into the cells of a map that lies in `area`, `pitch` pixels a cell. */
#ifndef RENDER_LABELS_H
#define RENDER_LABELS_H

#include "render/figure.h"

/* The f, g and h of each opened cell, an arrow to its parent, and when it was expanded. */
void labels_paint_values(painter *brush, const panel *part, rectangle area, double pitch);

/* A field's next steps: in every cell, or in as many as have room. */
void labels_paint_flow(painter *brush, const scene *shown, rectangle area, double pitch);

static inline pixel_point centre_of(rectangle area, double pitch, astar_point cell) {
    return (pixel_point){area.x + (cell.x + 0.5) * pitch, area.y + (cell.y + 0.5) * pitch};
}

#endif
