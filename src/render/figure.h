/* The layout of a picture. One panel is the map alone, edge to edge. With labels, the panels stand
 * in rows, each under its title, above a legend. */
#ifndef RENDER_FIGURE_H
#define RENDER_FIGURE_H

#include "render/painter.h"
#include "render/watched_search.h"

typedef struct panel {
    watched_search search; /* a panel whose search was never begun shows its scene as it is */
    char title[96];
    const char *skip_reason; /* why there is no search */
} panel;

typedef struct figure {
    panel *panels;
    int32_t count;
    int32_t columns;
    bool labelled;   /* with titles and a legend */
    bool has_values; /* numbers in the cells; figure_lay_out clears it if they do not fit */

    /* Set by figure_lay_out. */
    int32_t scale;
    int32_t longest_side; /* in pixels: a larger map is shrunk, unless `scale` is set */
    int32_t slot_width;
    int32_t slot_height;
    int32_t text_size;
    int32_t width;
    int32_t height;
} figure;

enum {
    SMALLEST_LABELLED_CELL = 44,
    FIGURE_MOST_SIDE = 32768,
    FIGURE_MOST_PIXELS = 1 << 28
};

/* `scale` is pixels a cell, or 0 to suit the map. A compact figure, for an animation or a notebook,
 * shrinks a large map further. False if the picture would be past the limits. */
bool figure_lay_out(figure *sheet, int32_t scale, bool is_compact);

/* False when out of memory. */
bool figure_paint(const figure *sheet, painter *brush);

#endif
