#include "render/palette.h"

#include <math.h>

static uint8_t mix(uint8_t under, uint8_t over, double share) {
    return (uint8_t)(under + (int32_t)((over - under) * share));
}

colour colour_blend(colour under, colour over, double share) {
    return (colour){mix(under.red, over.red, share), mix(under.green, over.green, share),
                    mix(under.blue, over.blue, share)};
}

/* From light to dark, so that it reads in grey too. */
static colour heat_colour(int32_t step) {
    static const colour stops[] = {
        {255, 247, 188}, {170, 220, 170}, {72, 178, 190}, {60, 110, 180}, {90, 60, 140}};
    const double place = step * 4.0 / (HEAT_COUNT - 1);
    const size_t stop = (size_t)fmin(place, 3);
    return colour_blend(stops[stop], stops[stop + 1], place - (double)stop);
}

colour shade_colour(shade look) {
    /* The colours at the lowest and the highest cost, in the order of the first five shades. */
    static const colour ramps[][2] = {{{255, 255, 255}, {166, 148, 118}},
                                      {{248, 200, 90}, {200, 130, 0}},
                                      {{190, 224, 247}, {84, 124, 160}},
                                      {{186, 150, 230}, {120, 80, 170}},
                                      {{250, 214, 196}, {176, 120, 96}}};
    static const colour regions[REGION_COUNT] = {
        {150, 205, 240}, {245, 195, 110}, {130, 205, 175}, {245, 238, 150}, {170, 160, 220},
        {235, 160, 130}, {200, 228, 160}, {105, 155, 200}, {205, 185, 160}, {215, 235, 235}};
    if (look >= SHADE_HEAT && look < SHADE_TOO_NEAR) {
        return look < SHADE_REGION ? heat_colour((int32_t)look - SHADE_HEAT)
                                   : regions[look - SHADE_REGION];
    }
    switch (look) {
    case SHADE_KEPT_OUT:
        return (colour){150, 50, 60};
    case SHADE_WALL:
        return COLOUR_INK;
    case SHADE_UNKNOWN:
        return (colour){134, 138, 142};
    case SHADE_TOO_NEAR:
        return (colour){222, 160, 196};
    default:
        return colour_blend(ramps[look / TONE_COUNT][0], ramps[look / TONE_COUNT][1],
                            (double)(look % TONE_COUNT) / (TONE_COUNT - 1));
    }
}

colour summary_colour(const scene *shown, block_summary summary) {
    if (summary.cells == 1) {
        return shade_colour(scene_shade(shown, summary));
    }
    colour mixed = shade_colour(scene_floor_shade(shown, summary));
    const uint32_t open = summary.cells - summary.walls;
    if (summary.too_near > 0) {
        mixed = colour_blend(mixed, shade_colour(SHADE_TOO_NEAR),
                             (double)summary.too_near / (open - summary.unknown));
    }
    if (summary.unknown > 0) {
        mixed = colour_blend(mixed, shade_colour(SHADE_UNKNOWN), (double)summary.unknown / open);
    }
    /* Walls count for more than their share, so that they stay visible. */
    const double share =
        fmax(pow((double)summary.walls / summary.cells, 0.75), 0.75 * summary.thin_walls);
    const colour wall =
        shade_colour(2 * summary.kept_out > summary.walls ? SHADE_KEPT_OUT : SHADE_WALL);
    return colour_blend(mixed, wall, share);
}

size_t colour_nearest(const colour *choices, size_t count, colour wanted) {
    size_t nearest = 0;
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        const int32_t red = choices[i].red - wanted.red;
        const int32_t green = choices[i].green - wanted.green;
        const int32_t blue = choices[i].blue - wanted.blue;
        const int32_t distance = red * red + green * green + blue * blue;
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
