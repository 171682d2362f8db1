/* Draws how a unit moves: hexagons, links, thin walls, avoided cells, and paths that follow them.
 * What returns a bool is false when out of memory. */
#ifndef RENDER_MOVES_H
#define RENDER_MOVES_H

#include "render/placement.h"

void moves_paint_hexagons(painter *brush, const scene *shown, placement map, double edge_opacity);

/* A link is a dashed arrow, a thin wall a bar, and a one-way door a bar with an arrowhead. */
bool moves_paint_links(painter *brush, const scene *shown, placement map);

void moves_paint_avoided(painter *brush, const scene *shown, placement map);

/* A path is dashed along a link. Where it wraps, an arrowhead marks its way out and its way in. */
bool moves_paint_path(painter *brush, const scene *shown, placement map, double width, colour ink);

#endif
