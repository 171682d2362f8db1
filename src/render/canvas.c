#include "render/canvas.h"

#include "base/compiler.h"
#include "render/font.h"
#include "render/placement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES_A_PIXEL = 6
};

static colour *pixel_at(const canvas *sheet, int32_t x, int32_t y) {
    return &sheet->pixels[(size_t)y * (size_t)sheet->width + (size_t)x];
}

static void paint_box(painter *self, rectangle area, colour fill, double opacity) {
    const canvas *const sheet = (canvas *)self;
    for (int32_t y = MAX(area.y, 0); y < MIN(area.y + area.height, sheet->height); y++) {
        for (int32_t x = MAX(area.x, 0); x < MIN(area.x + area.width, sheet->width); x++) {
            colour *const pixel = pixel_at(sheet, x, y);
            *pixel = opacity < 1 ? colour_blend(*pixel, fill, opacity) : fill;
        }
    }
}

static void paint_cells(painter *self, const scene *shown, rectangle area, magnification zoom) {
    const int32_t side = zoom.pixels_a_cell;
    const int32_t cells = zoom.cells_a_pixel;
    block_summary last = {0};
    colour fill = COLOUR_PAPER;
    for (int32_t y = 0; y < area.height / side; y++) {
        colour *const first = pixel_at((canvas *)self, area.x, area.y + y * side);
        for (int32_t x = 0; x < area.width / side; x++) {
            const block part = {{x * cells, y * cells}, cells, cells};
            const block_summary summary = scene_summarise(shown, part, SAMPLES_A_PIXEL);
            if (memcmp(&summary, &last, sizeof summary) != 0) {
                fill = summary_colour(shown, summary);
                last = summary;
            }
            for (int32_t i = 0; i < side; i++) {
                first[x * side + i] = fill;
            }
        }
        for (int32_t i = 1; i < side; i++) {
            memcpy(pixel_at((canvas *)self, area.x, area.y + y * side + i), first,
                   (size_t)area.width * sizeof *first);
        }
    }
}

static double distance_to_segment(pixel_point point, pixel_point from, pixel_point to) {
    const pixel_point along = {to.x - from.x, to.y - from.y};
    const pixel_point offset = {point.x - from.x, point.y - from.y};
    const double squared_length = fmax(along.x * along.x + along.y * along.y, 1e-12);
    const double share =
        fmin(1, fmax(0, (offset.x * along.x + offset.y * along.y) / squared_length));
    return hypot(offset.x - share * along.x, offset.y - share * along.y);
}

/* A pixel at the edge takes as much ink as the stroke covers of it. */
static void paint_segment(const canvas *sheet, pixel_point from, pixel_point to, double radius,
                          colour ink) {
    const double reach = radius + 1;
    const double rise = to.y - from.y;
    const int32_t bottom = MIN((int32_t)(fmax(from.y, to.y) + reach), sheet->height - 1);
    for (int32_t y = MAX((int32_t)(fmin(from.y, to.y) - reach), 0); y <= bottom; y++) {
        /* Only the part of the segment that is level with this row can touch it. */
        const bool level = fabs(rise) < 1;
        const double first = level ? 0 : fmin(1, fmax(0, (y - reach - from.y) / rise));
        const double last = level ? 1 : fmin(1, fmax(0, (y + 1 + reach - from.y) / rise));
        const double first_x = from.x + first * (to.x - from.x);
        const double last_x = from.x + last * (to.x - from.x);
        const int32_t right = MIN((int32_t)(fmax(first_x, last_x) + reach), sheet->width - 1);
        for (int32_t x = MAX((int32_t)(fmin(first_x, last_x) - reach), 0); x <= right; x++) {
            const double cover =
                radius + 0.5 - distance_to_segment((pixel_point){x + 0.5, y + 0.5}, from, to);
            if (cover > 0) {
                *pixel_at(sheet, x, y) = colour_blend(*pixel_at(sheet, x, y), ink, fmin(cover, 1));
            }
        }
    }
}

static void paint_line(painter *self, const pixel_point *points, size_t count, double width,
                       colour ink) {
    for (size_t i = count > 1 ? 1 : 0; i < count; i++) {
        paint_segment((canvas *)self, points[i > 0 ? i - 1 : 0], points[i], width / 2, ink);
    }
}

static void paint_hexagon(painter *self, const pixel_point corners[6], colour fill, colour edge) {
    const canvas *const sheet = (canvas *)self;
    const pixel_point centre = point_between(corners[0], corners[3], 0.5);
    const double radius = hypot(corners[0].x - centre.x, corners[0].y - centre.y);
    pixel_point normals[3]; /* opposite sides share one */
    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        normals[i] = vector_toward(centre, point_between(corners[i], corners[i + 1], 0.5), 1);
    }
    const int32_t bottom = MIN((int32_t)(centre.y + radius), sheet->height - 1);
    const int32_t right = MIN((int32_t)(centre.x + radius), sheet->width - 1);
    for (int32_t y = MAX((int32_t)(centre.y - radius), 0); y <= bottom; y++) {
        for (int32_t x = MAX((int32_t)(centre.x - radius), 0); x <= right; x++) {
            double depth = radius;
            for (size_t i = 0; i < COUNT_OF(normals); i++) {
                const double out =
                    (x + 0.5 - centre.x) * normals[i].x + (y + 0.5 - centre.y) * normals[i].y;
                depth = MIN(depth, HEXAGON_ROW_PITCH * radius - fabs(out));
            }
            if (depth > -1e-6) {
                *pixel_at(sheet, x, y) = depth < 1 ? colour_blend(edge, fill, depth) : fill;
            }
        }
    }
}

canvas canvas_create(int32_t width, int32_t height) {
    return (canvas){{paint_cells, paint_box, paint_line, font_write, paint_hexagon, INT16_MAX},
                    width,
                    height,
                    calloc((size_t)width * (size_t)height, sizeof(colour))};
}
