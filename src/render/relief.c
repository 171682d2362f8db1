#include "render/relief.h"

#include "base/views.h"

enum {
    SHADOW_LEVELS = 32,
    SAMPLES_A_SIDE = 64
};

#define DEEPEST_SHADOW 0.5 /* its opacity */

/* The rise from one cell to the next along `step`, across a cell. Beside the map's edge or a cell
 * without a height, it is taken on the other side alone. */
static double rise_at(const scene *shown, const astar_array *heights, astar_point cell,
                      astar_point step) {
    const double here = array_at(heights, cell.x, cell.y);
    double rise = 0;
    int32_t sides = 0;
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        const astar_point next = {cell.x + sign * step.x, cell.y + sign * step.y};
        if (astar_grid_contains(shown->grid, next) && isfinite(array_at(heights, next.x, next.y))) {
            rise += sign * (array_at(heights, next.x, next.y) - here);
            sides++;
        }
    }
    return sides > 0 && isfinite(rise) ? rise / sides : 0;
}

/* How steeply the ground rises from the top left, and so faces the light. */
static double lit_slope(const scene *shown, const astar_array *heights, astar_point cell) {
    return rise_at(shown, heights, cell, (astar_point){1, 0}) +
           rise_at(shown, heights, cell, (astar_point){0, 1});
}

/* Slopes are shown relative to the map's own, so that dunes show as well as mountains. */
static double usual_slope(const scene *shown, const astar_array *heights) {
    double sum = 0;
    double count = 0;
    for (int32_t y = 0; y < shown->height; y += divide_up(shown->height, SAMPLES_A_SIDE)) {
        for (int32_t x = 0; x < shown->width; x += divide_up(shown->width, SAMPLES_A_SIDE)) {
            const double slope = lit_slope(shown, heights, (astar_point){x, y});
            sum += slope * slope;
            count += slope != 0;
        }
    }
    return sum > 0 ? sqrt(sum / count) : 1;
}

relief relief_of(const scene *shown) {
    const astar_array *const heights = astar_grid_moves(shown->terrain)->elevation;
    return (relief){shown, heights, heights != NULL ? usual_slope(shown, heights) : 1};
}

/* Level ground is left fairly light, so that the colours under it still read. */
double relief_shadow(const relief *hills, astar_point cell) {
    if (hills->heights == NULL) {
        return 0;
    }
    const double slope = lit_slope(hills->shown, hills->heights, cell) / hills->usual_slope;
    const double darkness = pow(0.5 - 0.5 * tanh(0.6 * slope), 1.5);
    return DEEPEST_SHADOW * round(SHADOW_LEVELS * darkness) / SHADOW_LEVELS;
}

void relief_paint(painter *brush, const scene *shown, rectangle area, magnification zoom) {
    const relief hills = relief_of(shown);
    if (hills.heights == NULL) {
        return;
    }
    /* The map is shaded in square blocks, and a row's blocks of one shade are one box. */
    const int32_t cells =
        zoom.cells_a_pixel *
        divide_up(MAX(area.width, area.height) / zoom.pixels_a_cell, brush->most_boxes_a_side);
    const int32_t pixels = cells / zoom.cells_a_pixel * zoom.pixels_a_cell;
    const int32_t columns = divide_up(shown->width, cells);
    for (int32_t y = 0; y * cells < shown->height; y++) {
        int32_t first = 0;
        double last_shadow = 0;
        for (int32_t x = 0; x <= columns; x++) {
            const astar_point cell = {x * cells, y * cells};
            const double shadow = x < columns ? relief_shadow(&hills, cell) : 0;
            if (shadow != last_shadow && last_shadow > 0) {
                const rectangle run = {area.x + first * pixels, area.y + y * pixels,
                                       MIN(x * pixels, area.width) - first * pixels,
                                       MIN(pixels, area.height - y * pixels)};
                brush->box(brush, run, COLOUR_INK, last_shadow);
            }
            first = shadow != last_shadow ? x : first;
            last_shadow = shadow;
        }
    }
}
