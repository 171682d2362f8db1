#include "render/labels.h"

#include "base/compiler.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    SMALLEST_ARROW_PITCH = 16,
    MOST_ARROWS_A_SIDE = 200
};

/* The arrow lies on the cell `from`. It points over the edge if that is the way to `to`. */
static void paint_arrow(painter *brush, const scene *shown, placement map, double length,
                        astar_point from, astar_point to, colour ink) {
    if (from.x == to.x && from.y == to.y) {
        return;
    }
    const pixel_point centre = centre_of(map, from);
    const pixel_point half =
        vector_toward(centre, centre_of(map, end_beyond_edges(shown->grid, from, to)), length / 2);
    const pixel_point tip = {centre.x + half.x, centre.y + half.y};
    const pixel_point stroke[] = {
        {centre.x - half.x, centre.y - half.y},
        tip,
        {tip.x - 0.7 * half.x - 0.45 * half.y, tip.y - 0.7 * half.y + 0.45 * half.x},
        tip,
        {tip.x - 0.7 * half.x + 0.45 * half.y, tip.y - 0.7 * half.y - 0.45 * half.x}};
    brush->line(brush, stroke, COUNT_OF(stroke), fmax(1.2, length / 14), ink);
}

/* `align` is the share of the text that lies left of `at`. A number with more than four characters
 * is written smaller, so that it takes no more room. */
static void paint_number(painter *brush, pixel_point at, double align, double size, float number) {
    char text[16];
    snprintf(text, sizeof text, number >= 999.5F && number < 1e6F ? "%.0f" : "%.3g",
             (double)number);
    const double length = (double)strlen(text);
    size *= fmin(1, 4 / length);
    brush->text(brush, (pixel_point){at.x - align * TEXT_ADVANCE * size * length, at.y}, size,
                COLOUR_INK, text);
}

static void paint_order(painter *brush, pixel_point centre, double pitch, uint32_t order) {
    char text[16];
    const int length = snprintf(text, sizeof text, "%" PRIu32, order);
    const double size = 0.18 * pitch * fmin(1, 2.5 / length);
    brush->text(brush, (pixel_point){centre.x - 0.46 * pitch, centre.y + 0.35 * size}, size,
                COLOUR_ORDER, text);
}

void labels_paint_values(painter *brush, const panel *part, placement map) {
    /* The numbers must keep out of a hexagon's cut corners. */
    const double pitch = map.hex != ASTAR_HEX_NONE ? 0.76 * map.pitch : map.pitch;
    for (astar_point cell = {0, 0}; cell.y < part->search.shown.height; cell.y++) {
        for (cell.x = 0; cell.x < part->search.shown.width; cell.x++) {
            const pixel_point centre = centre_of(map, cell);
            cell_values values;
            if (watched_search_values(&part->search, cell, &values)) {
                paint_number(brush, (pixel_point){centre.x, centre.y - 0.23 * pitch}, 0.5,
                             0.26 * pitch, values.f);
                paint_number(brush, (pixel_point){centre.x - 0.43 * pitch, centre.y + 0.43 * pitch},
                             0, 0.16 * pitch, values.g);
                paint_number(brush, (pixel_point){centre.x + 0.43 * pitch, centre.y + 0.43 * pitch},
                             1, 0.16 * pitch, values.h);
                paint_arrow(brush, &part->search.shown, map, 0.28 * pitch, cell, values.parent,
                            COLOUR_INK);
                if (values.order > 0) {
                    paint_order(brush, centre, pitch, values.order);
                }
            }
        }
    }
}

void labels_paint_flow(painter *brush, const scene *shown, placement map) {
    const double pitch = map.pitch;
    const int32_t stride = MAX((int32_t)ceil(SMALLEST_ARROW_PITCH / pitch),
                               divide_up(MAX(shown->width, shown->height), MOST_ARROWS_A_SIDE));
    for (astar_point cell = {0, stride / 2}; cell.y < shown->height; cell.y += stride) {
        for (cell.x = stride / 2; cell.x < shown->width; cell.x += stride) {
            astar_point next;
            if (astar_field_next(shown->field, cell, &next)) {
                const bool is_dark = scene_heat(shown, cell) > 0.65;
                paint_arrow(brush, shown, map, 0.62 * pitch * stride, cell, next,
                            is_dark ? COLOUR_PAPER : COLOUR_INK);
            }
        }
    }
}
