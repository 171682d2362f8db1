/* SVG pictures. The cells of one shade are one path, with a stroke for each run in a row. */
#include "base/compiler.h"
#include "render/image.h"

#include <inttypes.h>
#include <stdlib.h>

/* A run takes about six bytes. A map with more is drawn in coarser blocks. */
enum {
    MOST_RUNS = 600000,
    MOST_BLOCKS_A_SIDE = 4096,
    MOST_BOXES_A_SIDE = 250,
    SAMPLES_A_BLOCK = 8
};

typedef struct svg_painter {
    painter brush;
    FILE *out;
    size_t most_runs; /* for one panel */
    bool out_of_memory;
} svg_painter;

typedef struct shade_grid {
    int32_t block_side;
    int32_t width;
    int32_t height;
    uint8_t *shades;
    size_t runs[SHADE_COUNT];
} shade_grid;

/* Finds the shade of each block, and counts the runs. Walls are drawn last, so a run of another
 * shade may pass under them. */
static size_t find_shades(shade_grid *sheet, const scene *shown) {
    const int32_t side = sheet->block_side;
    size_t total = 0;
    uint8_t *next = sheet->shades;
    for (int32_t y = 0; y < sheet->height; y++) {
        shade before = SHADE_FLOOR;
        shade under = SHADE_FLOOR;
        for (int32_t x = 0; x < sheet->width; x++) {
            const block area = {{x * side, y * side}, side, side};
            const shade look = scene_shade(shown, scene_summarise(shown, area, SAMPLES_A_BLOCK));
            const bool starts =
                look != SHADE_FLOOR && look != (look == SHADE_WALL ? before : under);
            sheet->runs[look] += starts;
            total += starts;
            under = look == SHADE_WALL ? under : look;
            before = look;
            *next++ = (uint8_t)look;
        }
    }
    return total;
}

static void write_runs(FILE *out, const shade_grid *sheet, shade look) {
    fprintf(out, "<path stroke=\"#%06" PRIx32 "\" d=\"", colour_code(shade_colour(look)));
    for (int32_t y = 0; y < sheet->height; y++) {
        const uint8_t *const row = sheet->shades + (size_t)y * (size_t)sheet->width;
        int32_t pen = 0;
        for (int32_t x = 0; x < sheet->width; x++) {
            if (row[x] != look) {
                continue;
            }
            const int32_t first = x;
            while (x < sheet->width && (row[x] == look || row[x] == SHADE_WALL)) {
                x++;
            }
            if (pen == 0) {
                fprintf(out, "\nM%" PRId32 " %" PRId32 ".5h%" PRId32, first, y, x - first);
            } else {
                fprintf(out, "m%" PRId32 " 0h%" PRId32, first - pen, x - first);
            }
            pen = x;
        }
    }
    fputs("\"/>\n", out);
}

static void paint_box(painter *self, rectangle area, colour fill, double opacity) {
    FILE *const out = ((svg_painter *)self)->out;
    fprintf(out,
            "<rect x=\"%" PRId32 "\" y=\"%" PRId32 "\" width=\"%" PRId32 "\" height=\"%" PRId32
            "\" fill=\"#%06" PRIx32 "\"",
            area.x, area.y, area.width, area.height, colour_code(fill));
    if (opacity < 1) {
        fprintf(out, " opacity=\"%.3g\" shape-rendering=\"crispEdges\"", opacity);
    }
    fputs("/>\n", out);
}

static void paint_cells(painter *self, const scene *shown, rectangle area, magnification zoom) {
    svg_painter *const svg = (svg_painter *)self;
    shade_grid sheet = {0};
    /* A viewer would drop strokes that are thinner than a pixel, so no block is smaller than one.
     */
    int32_t side =
        MAX(divide_up(MAX(shown->width, shown->height), MOST_BLOCKS_A_SIDE), zoom.cells_a_pixel);
    do {
        free(sheet.shades);
        sheet = (shade_grid){.block_side = side,
                             .width = divide_up(shown->width, side),
                             .height = divide_up(shown->height, side)};
        sheet.shades = calloc((size_t)sheet.width, (size_t)sheet.height);
        if (sheet.shades == NULL) {
            svg->out_of_memory = true;
            return;
        }
        side += divide_up(side, 2);
    } while (find_shades(&sheet, shown) > svg->most_runs);

    paint_box(self, area, shade_colour(SHADE_FLOOR), 1);
    fprintf(svg->out,
            "<g transform=\"translate(%" PRId32 " %" PRId32 ") scale(%.8g %.8g)\" fill=\"none\" "
            "shape-rendering=\"crispEdges\">\n",
            area.x, area.y, (double)area.width / sheet.width, (double)area.height / sheet.height);
    for (shade look = SHADE_FLOOR; look < SHADE_COUNT; look++) {
        if (sheet.runs[look] > 0) {
            write_runs(svg->out, &sheet, look);
        }
    }
    fputs("</g>\n", svg->out);
    free(sheet.shades);
}

static void paint_line(painter *self, const pixel_point *points, size_t count, double width,
                       colour ink) {
    FILE *const out = ((svg_painter *)self)->out;
    if (count == 1) {
        fprintf(out, "<circle cx=\"%g\" cy=\"%g\" r=\"%.4g\" fill=\"#%06" PRIx32 "\"/>\n",
                points->x, points->y, width / 2, colour_code(ink));
        return;
    }
    fprintf(out,
            "<polyline fill=\"none\" stroke=\"#%06" PRIx32 "\" stroke-width=\"%.4g\" "
            "stroke-linecap=\"round\" stroke-linejoin=\"round\" points=\"",
            colour_code(ink), width);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s%g,%g", i > 0 ? " " : "", points[i].x, points[i].y);
    }
    fputs("\"/>\n", out);
}

static void paint_hexagon(painter *self, const pixel_point corners[6], colour fill, colour edge) {
    FILE *const out = ((svg_painter *)self)->out;
    fprintf(out, "<polygon fill=\"#%06" PRIx32 "\" stroke=\"#%06" PRIx32 "\" points=\"",
            colour_code(fill), colour_code(edge));
    for (size_t i = 0; i < 6; i++) {
        fprintf(out, "%s%.1f,%.1f", i > 0 ? " " : "", corners[i].x, corners[i].y);
    }
    fputs("\"/>\n", out);
}

/* The text is printable UTF-8 already. */
static void paint_text(painter *self, pixel_point origin, double size, colour ink,
                       const char *text) {
    FILE *const out = ((svg_painter *)self)->out;
    fprintf(out, "<text x=\"%g\" y=\"%g\" font-size=\"%.4g\" fill=\"#%06" PRIx32 "\">", origin.x,
            origin.y, size, colour_code(ink));
    for (; *text != '\0'; text++) {
        if (*text == '&' || *text == '<' || *text == '>') {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
    fputs("</text>\n", out);
}

static astar_status write_svg(FILE *out, const figure *sheet) {
    svg_painter svg = {
        .brush = {paint_cells, paint_box, paint_line, paint_text, paint_hexagon, MOST_BOXES_A_SIDE},
        .out = out,
        .most_runs = MOST_RUNS / (size_t)sheet->count};
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId32 "\" height=\"%" PRId32
            "\" viewBox=\"0 0 %" PRId32 " %" PRId32 "\" font-family=\"sans-serif\">\n",
            sheet->width, sheet->height, sheet->width, sheet->height);
    const bool painted = figure_paint(sheet, &svg.brush);
    fputs("</svg>\n", out);
    return painted && !svg.out_of_memory ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

const image_format IMAGE_SVG = {.extension = ".svg", .write = write_svg};
