/* A grid's links, as every kind of picture needs them. */
#ifndef RENDER_LINKS_H
#define RENDER_LINKS_H

#include "render/steps.h"

typedef struct shown_link {
    astar_point from;
    astar_point to;
    drawn_step step;
    bool is_barrier; /* it forbids the step between two neighbours */
    bool is_mutual;  /* one of the same kind leads back, so a barrier is a thin wall */
} shown_link;

typedef struct link_list {
    shown_link *links; /* NULL when out of memory; the caller frees it */
    size_t count;
} link_list;

/* The links that have an effect, in an order that does not depend on the grid's history. */
link_list links_to_show(const astar_grid *grid);

/* A barrier as a character: a line for a thin wall, or an arrow along the way that stays open. */
char barrier_glyph(astar_hex hex, const shown_link *barrier);

#endif
