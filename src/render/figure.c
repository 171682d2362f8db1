#include "render/figure.h"

#include "base/compiler.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PREFERRED_SIDE = 800,
    PREFERRED_PANEL_SIDE = 440,
    LARGEST_CELL = 48,
    SMALLEST_RULED_CELL = 12,
    CAPTION_CHARACTERS = 34,
    LEGEND_ENTRIES = 9
};

static magnification zoom_of(const figure *sheet, const scene *shown) {
    if (sheet->scale > 0) {
        return (magnification){sheet->scale, 1};
    }
    const int32_t side = MAX(shown->width, shown->height);
    const int32_t preferred = sheet->labelled ? PREFERRED_PANEL_SIDE : PREFERRED_SIDE;
    if (side > sheet->longest_side) {
        return (magnification){1, divide_up(side, sheet->longest_side)};
    }
    const int32_t fitting = MIN(divide_up(preferred, side), sheet->longest_side / side);
    return (magnification){MIN(fitting, LARGEST_CELL), 1};
}

static rectangle map_area(const figure *sheet, const scene *shown) {
    const magnification zoom = zoom_of(sheet, shown);
    return (rectangle){0, 0, divide_up(shown->width, zoom.cells_a_pixel) * zoom.pixels_a_cell,
                       divide_up(shown->height, zoom.cells_a_pixel) * zoom.pixels_a_cell};
}

typedef struct legend_entry {
    const char *name;
    colour fill;
} legend_entry;

static size_t list_legend(const figure *sheet, legend_entry entries[LEGEND_ENTRIES]) {
    bool weighted = false;
    bool inflated = false;
    bool unknown = false;
    for (int32_t i = 0; i < sheet->count; i++) {
        const scene *const shown = &sheet->panels[i].search.shown;
        weighted |= shown->dearest > ASTAR_FREE;
        inflated |= astar_grid_count(shown->grid, ASTAR_WALL) >
                    astar_grid_count(shown->terrain, ASTAR_WALL);
        unknown |= shown->unknown != NULL;
    }
    size_t count = 0;
    entries[count++] = (legend_entry){"start", COLOUR_START};
    entries[count++] = (legend_entry){"goal", COLOUR_GOAL};
    entries[count++] = (legend_entry){"path", COLOUR_PATH};
    entries[count++] = (legend_entry){"expanded", shade_colour(SHADE_EXPANDED)};
    entries[count++] = (legend_entry){"frontier", shade_colour(SHADE_FRONTIER)};
    entries[count++] = (legend_entry){"wall", shade_colour(SHADE_WALL)};
    if (weighted) {
        entries[count++] = (legend_entry){"costly", shade_colour((shade)(TONE_COUNT - 2))};
    }
    if (inflated) {
        entries[count++] = (legend_entry){"too near", shade_colour(SHADE_TOO_NEAR)};
    }
    if (unknown) {
        entries[count++] = (legend_entry){"unknown", shade_colour(SHADE_UNKNOWN)};
    }
    return count;
}

/* Lays the legend out in lines from `top`, paints it if there is a brush, and returns its height.
 */
static int32_t place_legend(const figure *sheet, int32_t top, painter *brush) {
    legend_entry entries[LEGEND_ENTRIES];
    const size_t count = list_legend(sheet, entries);
    const int32_t size = sheet->text_size;
    rectangle swatch = {size, top, size, size};
    for (size_t i = 0; i < count; i++) {
        const int32_t width =
            (int32_t)(size * (2.6 + TEXT_ADVANCE * (double)strlen(entries[i].name)));
        if (swatch.x + width > sheet->width) {
            swatch = (rectangle){size, swatch.y + 3 * size / 2, size, size};
        }
        if (brush != NULL) {
            brush->box(brush, swatch, entries[i].fill, 1);
            brush->text(brush, (spot){swatch.x + 1.4 * size, swatch.y + 0.85 * size}, size,
                        COLOUR_INK, entries[i].name);
        }
        swatch.x += width;
    }
    return swatch.y + 2 * size - top;
}

static int32_t heading_height(const figure *sheet) {
    return 3 * sheet->text_size;
}

bool figure_lay_out(figure *sheet, int32_t scale, bool animated) {
    const int32_t most_when_still = sheet->labelled ? 1024 : 4096;
    const int32_t most_when_animated = sheet->labelled ? 620 : 1280;
    sheet->scale = scale;
    sheet->longest_side = animated ? most_when_animated : most_when_still;
    int32_t width = 0;
    int32_t height = 0;
    for (int32_t i = 0; i < sheet->count; i++) {
        const rectangle area = map_area(sheet, &sheet->panels[i].search.shown);
        width = MAX(width, area.width);
        height = MAX(height, area.height);
    }
    if (MAX(width, height) > FIGURE_MOST_SIDE) {
        return false;
    }
    sheet->width = width;
    sheet->height = height;
    if (sheet->labelled) {
        const int32_t size = sheet->text_size = MAX(14, width / 22);
        sheet->slot_width = MAX(width, (int32_t)(CAPTION_CHARACTERS * TEXT_ADVANCE * size)) + size;
        sheet->slot_height = heading_height(sheet) + height + size;
        sheet->width = size + sheet->columns * sheet->slot_width;
        sheet->height = size + divide_up(sheet->count, sheet->columns) * sheet->slot_height;
        sheet->height += place_legend(sheet, 0, NULL);
    }
    return MAX(sheet->width, sheet->height) <= FIGURE_MOST_SIDE &&
           (int64_t)sheet->width * sheet->height <= FIGURE_MOST_PIXELS;
}

static void paint_ruling(painter *brush, rectangle area, int32_t pitch) {
    for (int32_t x = pitch; x < area.width; x += pitch) {
        brush->box(brush, (rectangle){area.x + x, area.y, 1, area.height}, COLOUR_INK,
                   RULING_OPACITY);
    }
    for (int32_t y = pitch; y < area.height; y += pitch) {
        brush->box(brush, (rectangle){area.x, area.y + y, area.width, 1}, COLOUR_INK,
                   RULING_OPACITY);
    }
}

static spot centre_of(rectangle area, double pitch, astar_point cell) {
    return (spot){area.x + (cell.x + 0.5) * pitch, area.y + (cell.y + 0.5) * pitch};
}

static bool turns_at(const astar_point *point) {
    return (int64_t)(point[0].x - point[-1].x) * (point[1].y - point[0].y) !=
           (int64_t)(point[0].y - point[-1].y) * (point[1].x - point[0].x);
}

static bool paint_path(painter *brush, const scene *shown, rectangle area, double pitch) {
    spot *const turns = malloc(shown->path_count * sizeof *turns);
    if (turns == NULL) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < shown->path_count; i++) {
        if (i == 0 || i + 1 == shown->path_count || turns_at(&shown->path[i])) {
            turns[count++] = centre_of(area, pitch, shown->path[i]);
        }
    }
    const double width = fmax(0.36 * pitch, fmax(1.5, MAX(area.width, area.height) / 260.0));
    brush->line(brush, turns, count, width, COLOUR_PATH);
    free(turns);
    return true;
}

/* The start is a disc and the goal a target, so that shape tells them apart too. */
static void paint_ends(painter *brush, const scene *shown, rectangle area, double pitch) {
    const double width = fmax(0.8 * pitch, MAX(area.width, area.height) / 55.0);
    if (shown->has_start) {
        const spot centre = centre_of(area, pitch, shown->start);
        brush->line(brush, &centre, 1, width, COLOUR_START);
    }
    if (shown->has_goal) {
        const spot centre = centre_of(area, pitch, shown->goal);
        brush->line(brush, &centre, 1, width, COLOUR_GOAL);
        if (width >= 10) {
            brush->line(brush, &centre, 1, 0.68 * width, COLOUR_PAPER);
            brush->line(brush, &centre, 1, 0.4 * width, COLOUR_GOAL);
        }
    }
}

static void paint_heading(const figure *sheet, painter *brush, const panel *part, rectangle area) {
    const astar_result *const result = &part->search.result;
    char caption[96];
    if (part->excuse != NULL) {
        snprintf(caption, sizeof caption, "%s", part->excuse);
    } else if (result->path_count > 0) {
        snprintf(caption, sizeof caption, "cost %.2f, %" PRIu64 " expanded",
                 result->cost * part->unit, result->expanded);
    } else {
        snprintf(caption, sizeof caption, "%s, %" PRIu64 " expanded",
                 astar_outcome_name(result->outcome), result->expanded);
    }
    const double size = sheet->text_size;
    const double fitting =
        (sheet->slot_width - size) / (TEXT_ADVANCE * (double)strlen(part->title));
    brush->text(brush, (spot){area.x, area.y - 1.85 * size}, fmin(1.25 * size, fitting), COLOUR_INK,
                part->title);
    brush->text(brush, (spot){area.x, area.y - 0.55 * size}, 0.95 * size, COLOUR_FAINT_INK,
                caption);
    brush->box(brush, (rectangle){area.x - 1, area.y - 1, area.width + 2, area.height + 2},
               COLOUR_FAINT_INK, 1);
}

bool figure_paint(const figure *sheet, painter *brush) {
    if (sheet->labelled) {
        brush->box(brush, (rectangle){0, 0, sheet->width, sheet->height}, COLOUR_PAPER, 1);
        place_legend(sheet, sheet->height - place_legend(sheet, 0, NULL), brush);
    }
    for (int32_t i = 0; i < sheet->count; i++) {
        const scene *const shown = &sheet->panels[i].search.shown;
        const magnification zoom = zoom_of(sheet, shown);
        const double pitch = (double)zoom.pixels_a_cell / zoom.cells_a_pixel;
        rectangle area = map_area(sheet, shown);
        if (sheet->labelled) {
            area.x = sheet->text_size + i % sheet->columns * sheet->slot_width;
            area.y =
                sheet->text_size + i / sheet->columns * sheet->slot_height + heading_height(sheet);
            paint_heading(sheet, brush, &sheet->panels[i], area);
        }
        brush->cells(brush, shown, area, zoom);
        if (zoom.pixels_a_cell >= SMALLEST_RULED_CELL) {
            paint_ruling(brush, area, zoom.pixels_a_cell);
        }
        if (shown->path_count > 0 && !paint_path(brush, shown, area, pitch)) {
            return false;
        }
        paint_ends(brush, shown, area, pitch);
    }
    return true;
}
