/* The legend under a figure. */
#ifndef RENDER_LEGEND_H
#define RENDER_LEGEND_H

#include "render/figure.h"

/* Lays it out in lines from `top`, paints it if there is a brush, and returns its height. */
int32_t legend_place(const figure *sheet, int32_t top, painter *brush);

#endif
