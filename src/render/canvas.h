/* A painter of pixels. */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include "render/painter.h"

typedef struct canvas {
    painter brush;
    int32_t width;
    int32_t height;
    colour *pixels; /* row by row; NULL if there was no memory */
} canvas;

/* The caller frees its pixels. */
canvas canvas_create(int32_t width, int32_t height);

#endif
