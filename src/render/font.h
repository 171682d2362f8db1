/* A small font made of strokes, so that labels in pixels need no font file. */
#ifndef RENDER_FONT_H
#define RENDER_FONT_H

#include "render/painter.h"

/* Writes text with the painter's lines. A character that the font lacks is a question mark. */
void font_write(painter *brush, pixel_point origin, double size, colour ink, const char *text);

#endif
