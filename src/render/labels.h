/* What is written into the cells of a map. */
#ifndef RENDER_LABELS_H
#define RENDER_LABELS_H

#include "render/figure.h"
#include "render/placement.h"

/* The f, g and h of each opened cell, an arrow to its parent, and when it was expanded. */
void labels_paint_values(painter *brush, const panel *part, placement map);

/* A field's next steps: in every cell, or in as many as have room. */
void labels_paint_flow(painter *brush, const scene *shown, placement map);

#endif
