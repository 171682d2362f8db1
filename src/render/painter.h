/* What a figure is drawn with. There is one painter for pixels, and one for SVG. */
#ifndef RENDER_PAINTER_H
#define RENDER_PAINTER_H

#include "render/palette.h"

/* In pixels, from the top left. */
typedef struct pixel_point {
    double x;
    double y;
} pixel_point;

typedef struct rectangle {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} rectangle;

/* One of the two is 1. */
typedef struct magnification {
    int32_t pixels_a_cell;
    int32_t cells_a_pixel;
} magnification;

typedef struct painter painter;

struct painter {
    void (*cells)(painter *self, const scene *shown, rectangle area, magnification zoom);
    void (*box)(painter *self, rectangle area, colour fill, double opacity);
    /* With round ends and joints, so a line through one point is a disc. */
    void (*line)(painter *self, const pixel_point *points, size_t count, double width, colour ink);
    /* From the left end of the baseline. A character is about TEXT_ADVANCE times `size` wide. */
    void (*text)(painter *self, pixel_point origin, double size, colour ink, const char *text);
    /* The corners go clockwise. */
    void (*hexagon)(painter *self, const pixel_point corners[6], colour fill, colour edge);
    int32_t most_boxes_a_side; /* how finely a map may be covered with boxes */
};

#define TEXT_ADVANCE 0.6

#endif
