#include "render/moves.h"

#include "base/compiler.h"
#include "render/links.h"
#include "render/relief.h"

enum {
    MOST_DASHES = 40,
    MOST_ARROWS = 200 /* more would hide the map, so then only the links' ends are marked */
};

void moves_paint_hexagons(painter *brush, const scene *shown, placement map, double edge_opacity) {
    static const pixel_point pointed_top[] = {
        {0, -HEXAGON_RADIUS}, {0.5, -HEXAGON_RADIUS / 2}, {0.5, HEXAGON_RADIUS / 2},
        {0, HEXAGON_RADIUS},  {-0.5, HEXAGON_RADIUS / 2}, {-0.5, -HEXAGON_RADIUS / 2}};
    const relief hills = relief_of(shown);
    brush->box(brush, map.area, COLOUR_PAPER, 1);
    for (astar_point cell = {0, 0}; cell.y < shown->height; cell.y++) {
        for (cell.x = 0; cell.x < shown->width; cell.x++) {
            const pixel_point centre = centre_of(map, cell);
            pixel_point corners[COUNT_OF(pointed_top)];
            for (size_t i = 0; i < COUNT_OF(corners); i++) {
                const pixel_point out = has_hex_rows(map.hex)
                                            ? pointed_top[i]
                                            : (pixel_point){-pointed_top[i].y, pointed_top[i].x};
                corners[i] =
                    (pixel_point){centre.x + out.x * map.pitch, centre.y + out.y * map.pitch};
            }
            const colour fill =
                colour_blend(summary_colour(shown, scene_summarise(shown, (block){cell, 1, 1}, 1)),
                             COLOUR_INK, relief_shadow(&hills, cell));
            brush->hexagon(brush, corners, fill, colour_blend(fill, COLOUR_INK, edge_opacity));
        }
    }
}

/* `back` leads from the tip to the middle between the two barbs. */
static void paint_arrowhead(painter *brush, pixel_point tip, pixel_point back, double width,
                            colour ink) {
    const pixel_point barbs[] = {{tip.x + back.x - 0.7 * back.y, tip.y + back.y + 0.7 * back.x},
                                 tip,
                                 {tip.x + back.x + 0.7 * back.y, tip.y + back.y - 0.7 * back.x}};
    brush->line(brush, barbs, COUNT_OF(barbs), width, ink);
}

/* The head stops short of the cell's centre, where a start or a goal may be drawn. */
static void paint_dashed_arrow(painter *brush, pixel_point from, pixel_point to, double pitch,
                               double width, colour ink) {
    const pixel_point back = vector_toward(to, from, fmax(0.25 * pitch, 2.5 * width));
    const pixel_point gap = vector_toward(to, from, 0.2 * pitch);
    const pixel_point tip = {to.x + gap.x, to.y + gap.y};
    const double length = hypot(to.x - from.x, to.y - from.y);
    const int32_t dashes = (int32_t)fmin(ceil(length / (5 * width)), MOST_DASHES);
    for (int32_t i = 0; i < dashes; i++) {
        const pixel_point dash[] = {point_between(from, to, (double)i / dashes),
                                    point_between(from, to, (i + 0.45) / dashes)};
        brush->line(brush, dash, 2, width, ink);
    }
    paint_arrowhead(brush, tip, back, width, ink);
}

static void paint_barrier(painter *brush, placement map, astar_point from_cell, astar_point to_cell,
                          bool is_mutual) {
    const pixel_point from = centre_of(map, from_cell);
    const pixel_point to = centre_of(map, to_cell);
    const pixel_point middle = point_between(from, to, 0.5);
    const bool shares_side = hypot(to.x - from.x, to.y - from.y) < 1.2 * map.pitch;
    const double side = map.hex != ASTAR_HEX_NONE ? HEXAGON_RADIUS : 1;
    const pixel_point half = vector_toward(from, to, (shares_side ? side / 2 : 0.2) * map.pitch);
    const pixel_point bar[] = {{middle.x - half.y, middle.y + half.x},
                               {middle.x + half.y, middle.y - half.x}};
    const double width = fmax(1.5, (is_mutual ? 0.14 : 0.06) * map.pitch);
    brush->line(brush, bar, 2, width, is_mutual ? COLOUR_INK : COLOUR_LINK);
    if (!is_mutual) {
        paint_arrowhead(brush, point_between(from, to, 0.25),
                        vector_toward(from, to, 0.25 * map.pitch), width, COLOUR_LINK);
    }
}

bool moves_paint_links(painter *brush, const scene *shown, placement map) {
    const link_list list = links_to_show(shown->grid);
    if (list.links == NULL) {
        return false;
    }
    size_t arrows = 0;
    for (size_t i = 0; i < list.count; i++) {
        arrows += !list.links[i].is_barrier;
    }
    for (const shown_link *link = list.links; link < list.links + list.count; link++) {
        if (link->is_barrier) {
            paint_barrier(brush, map, link->from, link->step.end, link->is_mutual);
            if (link->step.kind == STEP_WRAPPED && !link->is_mutual) {
                paint_barrier(brush, map, link->step.start, link->to, false);
            }
            continue;
        }
        const pixel_point from = centre_of(map, link->from);
        const pixel_point to = centre_of(map, link->to);
        brush->line(brush, &from, 1, fmax(0.5 * map.pitch, 3), COLOUR_LINK);
        if (arrows <= MOST_ARROWS) {
            paint_dashed_arrow(brush, from, to, map.pitch, fmax(0.06 * map.pitch, 1.2),
                               COLOUR_LINK);
        } else {
            brush->line(brush, &to, 1, fmax(0.3 * map.pitch, 2), COLOUR_LINK);
        }
    }
    free(list.links);
    return true;
}

void moves_paint_avoided(painter *brush, const scene *shown, placement map) {
    const double reach = fmax(0.25 * map.pitch, 1.5);
    for (size_t i = 0; i < shown->avoid.count; i++) {
        const pixel_point at = centre_of(map, shown->avoid.points[i]);
        const pixel_point cross[] = {{at.x - reach, at.y - reach},
                                     {at.x + reach, at.y + reach},
                                     at,
                                     {at.x + reach, at.y - reach},
                                     {at.x - reach, at.y + reach}};
        brush->line(brush, cross, COUNT_OF(cross), fmax(reach / 2, 1), COLOUR_AVOIDED);
    }
}

/* Adds a point to a line, in place of the last if the line goes straight on through that. */
static size_t extend_line(pixel_point *line, size_t count, pixel_point next) {
    if (count >= 2) {
        const pixel_point in = vector_toward(line[count - 2], line[count - 1], 1);
        const pixel_point out = vector_toward(line[count - 1], next, 1);
        count -= hypot(out.x - in.x, out.y - in.y) < 1e-9;
    }
    line[count] = next;
    return count + 1;
}

/* The share of the way at which a coordinate leaves the map. */
static double share_at_edge(int32_t from, int32_t to, int32_t side) {
    return to >= 0 && to < side ? 1 : ((to > from ? side : 0) - 0.5 - from) / (to - from);
}

static pixel_point path_pixel(const scene *shown, placement map, size_t point) {
    const pixel_point centre = centre_of(map, shown->path[point]);
    const astar_position offset = scene_path_offset(shown, point);
    return (pixel_point){centre.x + offset.x * map.pitch, centre.y + offset.y * map.pitch};
}

bool moves_paint_path(painter *brush, const scene *shown, placement map, double width, colour ink) {
    pixel_point *const line = malloc(shown->path_count * sizeof *line);
    if (line == NULL) {
        return false;
    }
    size_t count = extend_line(line, 0, path_pixel(shown, map, 0));
    for (size_t i = 1; i < shown->path_count; i++) {
        const drawn_step step = path_step(shown, i);
        const pixel_point from = path_pixel(shown, map, i - 1);
        const pixel_point to = path_pixel(shown, map, i);
        if (step.kind == STEP_LINK) {
            brush->line(brush, line, count, width, ink);
            count = 0;
            paint_dashed_arrow(brush, from, to, map.pitch, fmax(0.4 * width, 1.5), ink);
        } else if (step.kind == STEP_WRAPPED) {
            const double share =
                fmin(share_at_edge(shown->path[i - 1].x, step.end.x, shown->width),
                     share_at_edge(shown->path[i - 1].y, step.end.y, shown->height));
            const pixel_point out = point_between(from, centre_of(map, step.end), share);
            const pixel_point in = point_between(centre_of(map, step.start), to, share);
            const pixel_point back = vector_toward(out, from, fmax(0.22 * map.pitch, 5));
            const double thin = fmax(0.3 * width, 1.5);
            brush->line(brush, line, count, width, ink);
            count = 0;
            brush->line(brush, (pixel_point[]){from, out}, 2, thin, ink);
            brush->line(brush, (pixel_point[]){in, to}, 2, thin, ink);
            paint_arrowhead(brush, out, back, thin, ink);
            paint_arrowhead(brush, (pixel_point){in.x - back.x, in.y - back.y}, back, thin, ink);
        }
        count = extend_line(line, count, to);
    }
    brush->line(brush, line, count, width, ink);
    free(line);
    return true;
}
