#include "render/figure.h"

#include "base/compiler.h"
#include "render/labels.h"
#include "render/legend.h"
#include "render/moves.h"
#include "render/relief.h"
#include "render/travel.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PREFERRED_SIDE = 800,
    PREFERRED_PANEL_SIDE = 440,
    LARGEST_CELL = 48,
    SMALLEST_HEXAGON = 4,
    SMALLEST_OUTLINED_CELL = 12,
    LARGEST_LABELLED_CELL = 96,
    MOST_LABELLED_CELLS_A_SIDE = 48,
    CAPTION_CHARACTERS = 34
};

static magnification zoom_of(const figure *sheet, const scene *shown) {
    if (sheet->scale > 0) {
        return (magnification){sheet->scale, 1};
    }
    const int32_t side = MAX(shown->width, shown->height);
    const int32_t preferred = sheet->count > 1 ? PREFERRED_PANEL_SIDE : PREFERRED_SIDE;
    if (sheet->has_values && side <= MOST_LABELLED_CELLS_A_SIDE) {
        return (magnification){
            MAX(MIN(PREFERRED_SIDE / side, LARGEST_LABELLED_CELL), SMALLEST_LABELLED_CELL), 1};
    }
    if (side > sheet->longest_side) {
        return (magnification){1, divide_up(side, sheet->longest_side)};
    }
    const int32_t fitting = MIN(divide_up(preferred, side), sheet->longest_side / side);
    return (magnification){MIN(fitting, LARGEST_CELL), 1};
}

static placement place_map(const figure *sheet, const scene *shown) {
    const magnification zoom = zoom_of(sheet, shown);
    placement map = {{0, 0, divide_up(shown->width, zoom.cells_a_pixel) * zoom.pixels_a_cell,
                      divide_up(shown->height, zoom.cells_a_pixel) * zoom.pixels_a_cell},
                     (double)zoom.pixels_a_cell / zoom.cells_a_pixel,
                     zoom.pixels_a_cell >= SMALLEST_HEXAGON ? astar_grid_moves(shown->grid)->hex
                                                            : ASTAR_HEX_NONE};
    if (map.hex != ASTAR_HEX_NONE) {
        int32_t *const along = has_hex_rows(map.hex) ? &map.area.width : &map.area.height;
        int32_t *const across = has_hex_rows(map.hex) ? &map.area.height : &map.area.width;
        *along += divide_up(zoom.pixels_a_cell, 2);
        *across = (int32_t)ceil(HEXAGON_ROW_PITCH * *across + HEXAGON_RADIUS / 2 * map.pitch);
    }
    return map;
}

static int32_t heading_height(const figure *sheet) {
    return 3 * sheet->text_size;
}

bool figure_lay_out(figure *sheet, int32_t scale, bool is_compact) {
    const int32_t most_otherwise = sheet->count > 1 ? 1024 : 4096;
    const int32_t most_when_compact = sheet->count > 1 ? 620 : 1280;
    sheet->scale = scale;
    sheet->longest_side = is_compact ? most_when_compact : most_otherwise;
    int32_t width = 0;
    int32_t height = 0;
    for (int32_t i = 0; i < sheet->count; i++) {
        sheet->has_values &=
            zoom_of(sheet, &sheet->panels[i].search.shown).pixels_a_cell >= SMALLEST_LABELLED_CELL;
    }
    for (int32_t i = 0; i < sheet->count; i++) {
        const rectangle area = place_map(sheet, &sheet->panels[i].search.shown).area;
        width = MAX(width, area.width);
        height = MAX(height, area.height);
    }
    if (MAX(width, height) > FIGURE_MOST_SIDE) {
        return false;
    }
    sheet->width = width;
    sheet->height = height;
    if (sheet->labelled) {
        const int32_t size = sheet->text_size = MAX(14, width / (sheet->count > 1 ? 22 : 36));
        sheet->slot_width = MAX(width, (int32_t)(CAPTION_CHARACTERS * TEXT_ADVANCE * size)) + size;
        sheet->slot_height = heading_height(sheet) + height + size;
        sheet->width = size + sheet->columns * sheet->slot_width;
        sheet->height = size + divide_up(sheet->count, sheet->columns) * sheet->slot_height;
        sheet->height += legend_place(sheet, 0, NULL);
    }
    return MAX(sheet->width, sheet->height) <= FIGURE_MOST_SIDE &&
           (int64_t)sheet->width * sheet->height <= FIGURE_MOST_PIXELS;
}

static void paint_grid_lines(painter *brush, rectangle area, int32_t pitch, double opacity) {
    for (int32_t x = pitch; x < area.width; x += pitch) {
        brush->box(brush, (rectangle){area.x + x, area.y, 1, area.height}, COLOUR_INK, opacity);
    }
    for (int32_t y = pitch; y < area.height; y += pitch) {
        brush->box(brush, (rectangle){area.x, area.y + y, area.width, 1}, COLOUR_INK, opacity);
    }
}

static void paint_ground(const figure *sheet, painter *brush, const scene *shown, placement map) {
    const double opacity =
        map.pitch < SMALLEST_OUTLINED_CELL ? 0 : GRID_LINE_OPACITY * (sheet->has_values ? 5 : 1);
    if (map.hex != ASTAR_HEX_NONE) {
        moves_paint_hexagons(brush, shown, map, fmax(opacity, 3 * GRID_LINE_OPACITY));
        return;
    }
    brush->cells(brush, shown, map.area, zoom_of(sheet, shown));
    relief_paint(brush, shown, map.area, zoom_of(sheet, shown));
    if (opacity > 0) {
        paint_grid_lines(brush, map.area, (int32_t)map.pitch, opacity);
    }
}

static bool paint_path(painter *brush, const scene *shown, placement map, bool is_under_text) {
    const double width =
        fmax(0.36 * map.pitch, fmax(1.5, MAX(map.area.width, map.area.height) / 260.0));
    travel_paint(brush, shown, map);
    return shown->path_count == 0 || shown->poses != NULL ||
           moves_paint_path(brush, shown, map, is_under_text ? width / 2 : width,
                            colour_blend(COLOUR_PATH, COLOUR_PAPER, is_under_text ? 0.45 : 0));
}

/* The start is a disc and the goal a target, so that shape tells them apart too. */
static void paint_ends(painter *brush, const scene *shown, placement map, bool is_under_text) {
    const astar_points lists[] = {shown->via, shown->starts, shown->goals};
    const colour inks[] = {COLOUR_VIA, COLOUR_START, COLOUR_GOAL};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        const double least =
            MAX(map.area.width, map.area.height) / fmax(55, 6 * sqrt((double)lists[list].count));
        const double width = is_under_text ? 0.38 * map.pitch : fmax(0.8 * map.pitch, least);
        for (size_t i = 0; i < lists[list].count; i++) {
            const pixel_point centre = centre_of(map, lists[list].points[i]);
            if (!astar_grid_contains(shown->grid, lists[list].points[i])) {
                continue;
            }
            brush->line(brush, &centre, 1, width, inks[list]);
            if (list != 1 && width >= 10) {
                brush->line(brush, &centre, 1, (list == 0 ? 0.4 : 0.68) * width, COLOUR_PAPER);
            }
            if (list == 2 && width >= 10) {
                brush->line(brush, &centre, 1, 0.4 * width, COLOUR_GOAL);
            }
        }
    }
}

static void paint_heading(const figure *sheet, painter *brush, const panel *part, rectangle area) {
    const astar_result *const result = &part->search.result;
    char caption[96];
    if (part->skip_reason != NULL) {
        snprintf(caption, sizeof caption, "%s", part->skip_reason);
    } else if (scene_has_field(&part->search.shown)) {
        snprintf(caption, sizeof caption, "%zu cells reached", part->search.shown.reached_count);
    } else if (result->path_count > 0) {
        snprintf(caption, sizeof caption, "cost %.2f, %" PRIu64 " expanded", result->cost,
                 result->expanded);
    } else {
        snprintf(caption, sizeof caption, "%s, %" PRIu64 " expanded",
                 astar_outcome_name(result->outcome), result->expanded);
    }
    const double size = sheet->text_size;
    const double fitting =
        (sheet->slot_width - size) / (TEXT_ADVANCE * (double)strlen(part->title));
    brush->text(brush, (pixel_point){area.x, area.y - 1.85 * size}, fmin(1.25 * size, fitting),
                COLOUR_INK, part->title);
    brush->text(brush, (pixel_point){area.x, area.y - 0.55 * size}, 0.95 * size, COLOUR_FAINT_INK,
                caption);
    brush->box(brush, (rectangle){area.x - 1, area.y - 1, area.width + 2, area.height + 2},
               COLOUR_FAINT_INK, 1);
}

bool figure_paint(const figure *sheet, painter *brush) {
    if (sheet->labelled) {
        brush->box(brush, (rectangle){0, 0, sheet->width, sheet->height}, COLOUR_PAPER, 1);
        legend_place(sheet, sheet->height - legend_place(sheet, 0, NULL), brush);
    }
    for (int32_t i = 0; i < sheet->count; i++) {
        const scene *const shown = &sheet->panels[i].search.shown;
        placement map = place_map(sheet, shown);
        if (sheet->labelled) {
            map.area.x = sheet->text_size + i % sheet->columns * sheet->slot_width;
            map.area.y =
                sheet->text_size + i / sheet->columns * sheet->slot_height + heading_height(sheet);
            paint_heading(sheet, brush, &sheet->panels[i], map.area);
        }
        paint_ground(sheet, brush, shown, map);
        moves_paint_avoided(brush, shown, map);
        if (!moves_paint_links(brush, shown, map) ||
            !paint_path(brush, shown, map, sheet->has_values)) {
            return false;
        }
        if (shown->field != NULL && shown->layer == ASTAR_LAYER_NEXT) {
            labels_paint_flow(brush, shown, map);
        }
        paint_ends(brush, shown, map, sheet->has_values);
        if (sheet->has_values) {
            labels_paint_values(brush, &sheet->panels[i], map);
        }
    }
    return true;
}
