/* The colours of pictures and of the live view. The hues are Okabe and Ito's, which colour-blind
 * readers can tell apart; colours that touch also differ in lightness. */
#ifndef RENDER_PALETTE_H
#define RENDER_PALETTE_H

#include "render/scene.h"

typedef struct colour {
    uint8_t red;
    uint8_t green;
    uint8_t blue;
} colour;

static const colour COLOUR_PAPER = {255, 255, 255};
static const colour COLOUR_INK = {40, 40, 40};
static const colour COLOUR_FAINT_INK = {105, 105, 105};
static const colour COLOUR_PATH = {0, 140, 100};
static const colour COLOUR_START = {0, 114, 178};
static const colour COLOUR_GOAL = {213, 94, 0};
static const colour COLOUR_VIA = {110, 60, 160};
static const colour COLOUR_LINK = {190, 80, 150};
static const colour COLOUR_AVOIDED = {150, 50, 60};
static const colour COLOUR_ORDER = {170, 30, 90};

/* The opacity of the grid lines between large cells. */
#define GRID_LINE_OPACITY 0.08

/* `under` with a share of `over` laid on it. */
colour colour_blend(colour under, colour over, double share);

colour shade_colour(shade look);

/* The colour of a block: a mix of what it holds. */
colour summary_colour(const scene *shown, block_summary summary);

/* The place among `choices` of the colour nearest to `wanted`. */
size_t colour_nearest(const colour *choices, size_t count, colour wanted);

static inline uint32_t colour_code(colour value) {
    return (uint32_t)value.red << 16 | (uint32_t)value.green << 8 | value.blue;
}

#endif
