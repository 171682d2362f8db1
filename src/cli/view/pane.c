/* Draws a map on the screen. Large cells are drawn as characters, and small ones as coloured
 * dots. */
#include "cli/view/screen.h"
#include "render/ascii.h"
#include "render/links.h"

#include <ctype.h>
#include <string.h>

static const char MARKS[] = "SGV*";

enum {
    SAMPLES_PER_DOT = 40
};

/* How a block of cells looks. */
typedef struct patch {
    char glyph;
    colour fill;
} patch;

static patch patch_of(const screen *view, size_t pane_number, block area) {
    const scene *const shown = &view->live.panes[pane_number].search.shown;
    const block_summary held = scene_summarise(shown, area, SAMPLES_PER_DOT);
    const char glyph = ascii_glyph(shown, area, held);
    const char *const mark = strchr(MARKS, glyph);
    if (mark != NULL) {
        const colour inks[] = {COLOUR_START, COLOUR_GOAL, COLOUR_VIA, COLOUR_PATH};
        return (patch){glyph, inks[mark - MARKS]};
    }
    if (view->shape.palette != PALETTE_RICH) {
        const shade tone = scene_shade(shown, held);
        return (patch){glyph, shade_colour(tone < SHADE_HEAT ? tone - tone % TONE_COUNT : tone)};
    }
    return (patch){glyph, summary_colour(shown, held)};
}

text_style pane_style(const screen *view, char glyph, colour background) {
    const bool stands_out = strchr(MARKS, glyph) != NULL || glyph == '@' || glyph == 'A';
    if (view->shape.palette == PALETTE_RICH) {
        const colour faint =
            colour_blend(background, COLOUR_INK, glyph == '.' || glyph == 'o' ? 0.25 : 0.6);
        return (text_style){STYLE_FOREGROUND | STYLE_BACKGROUND | (stands_out ? STYLE_BOLD : 0),
                            stands_out ? COLOUR_PAPER : faint, background};
    }
    if (glyph == '.' || glyph == '~') {
        return (text_style){.flags = STYLE_DIM};
    }
    return strchr("#+,-;=!%&", glyph) != NULL || isdigit(glyph)
               ? (text_style){0}
               : (text_style){.flags = STYLE_FOREGROUND | (stands_out ? STYLE_BOLD : 0),
                              .foreground = background};
}

static bool is_on_map(const camera *cam, block area) {
    return area.corner.x >= 0 && area.corner.y >= 0 && area.corner.x < cam->map_width &&
           area.corner.y < cam->map_height;
}

static void draw_dots(const screen *view, size_t pane_number, astar_point at, block upper,
                      block lower) {
    const bool has_cursor = pane_number == view->focus &&
                            (block_holds(upper, view->cursor) || block_holds(lower, view->cursor));
    if (!is_on_map(&view->camera, upper)) {
        terminal_put(at, CHARACTER_HALF_BLOCK,
                     (text_style){.flags = STYLE_FOREGROUND | STYLE_REVERSE,
                                  .foreground = patch_of(view, pane_number, lower).fill});
        return;
    }
    if (!view->shape.has_half_blocks || has_cursor) {
        upper.height *= view->camera.dots_per_cell == 1 ? 2 : 1;
        const patch both = patch_of(view, pane_number, upper);
        text_style style = pane_style(view, both.glyph, both.fill);
        style.flags |= has_cursor ? STYLE_REVERSE : 0;
        terminal_put(at, (uint8_t)both.glyph, style);
        return;
    }
    text_style style = {.flags = STYLE_FOREGROUND,
                        .foreground = patch_of(view, pane_number, upper).fill};
    if (is_on_map(&view->camera, lower)) {
        style.flags |= STYLE_BACKGROUND;
        style.background = patch_of(view, pane_number, lower).fill;
    }
    terminal_put(at, CHARACTER_HALF_BLOCK, style);
}

/* A cell shows its character once, at the left of its middle. Walls are filled. */
static void draw_cell(const screen *view, size_t pane_number, astar_point at, astar_point within,
                      block cell) {
    const int32_t dots = view->camera.dots_per_cell;
    const patch part = patch_of(view, pane_number, cell);
    const bool on_middle_row = within.y == (dots / 2 - 1) / 2;
    const bool has_cursor = pane_number == view->focus && block_holds(cell, view->cursor);
    text_style style = pane_style(view, part.glyph, part.fill);
    char glyph = ' ';
    if (part.glyph == '#' || (on_middle_row && within.x == dots / 2 - 1)) {
        glyph = part.glyph;
    } else if (has_cursor && on_middle_row && within.x == dots / 2) {
        glyph = '<';
    }
    style.flags |= has_cursor ? STYLE_REVERSE : 0;
    if (has_cursor && part.glyph == '#') {
        style.foreground = COLOUR_FAINT_INK;
    }
    terminal_put(at, (uint8_t)glyph, style);
}

/* The character of the pane that shows a cell's glyph. */
static astar_point glyph_place(const camera *cam, astar_point cell) {
    const astar_point dot = camera_dot(cam, cell);
    const int32_t before = MAX(cam->dots_per_cell / 2 - 1, 0);
    const int32_t dot_row = dot.y + (cam->dots_per_cell > 1);
    return (astar_point){dot.x + before, (dot_row >= 0 ? dot_row / 2 : -1) + before / 2};
}

static bool is_in_pane(const camera *cam, astar_point place) {
    return place.x >= 0 && place.y >= 0 && place.x < cam->columns && place.y < cam->rows;
}

/* Draws over a cell, unless that shows an end. */
static void put_mark(const screen *view, size_t pane_number, astar_point origin, astar_point cell,
                     char glyph, colour fill) {
    const camera *const cam = &view->camera;
    const astar_point place = glyph_place(cam, cell);
    if (!is_in_pane(cam, place)) {
        return;
    }
    block under = {cell, 1, 1};
    if (cam->dots_per_cell == 1) {
        under = camera_block(cam, place.x, 2 * place.y);
        under.height *= 2;
    }
    const scene *const shown = &view->live.panes[pane_number].search.shown;
    text_style style = pane_style(view, '@', fill);
    style.flags |=
        pane_number == view->focus && block_holds(under, view->cursor) ? STYLE_REVERSE : 0;
    if (strchr("SGV", ascii_glyph(shown, under, scene_summarise(shown, under, 1))) == NULL) {
        terminal_put((astar_point){origin.x + place.x, origin.y + place.y}, (uint8_t)glyph, style);
    }
}

/* It stands midway between two cells. Where no row lies between them, it underlines the upper. */
static void draw_barrier(const screen *view, size_t pane_number, astar_point origin,
                         const shown_link *link) {
    const camera *const cam = &view->camera;
    const astar_point from = glyph_place(cam, link->from);
    const astar_point to = glyph_place(cam, link->step.end);
    astar_point place = {(from.x + to.x + 1) / 2, (from.y + to.y + 1) / 2};
    char glyph = barrier_glyph(cam->hex, link);
    const bool underlines = abs(from.y - to.y) == 1 && abs(from.x - to.x) <= cam->dots_per_cell / 2;
    if (underlines) {
        place.y = MIN(from.y, to.y);
    }
    const block under = camera_block(cam, place.x, 2 * place.y);
    if (!is_in_pane(cam, place) || !is_on_map(cam, under)) {
        return;
    }
    const patch part = patch_of(view, pane_number, under);
    text_style style = pane_style(view, '#', part.fill);
    style.foreground = link->is_mutual ? COLOUR_INK : COLOUR_LINK;
    style.flags |= STYLE_BOLD | (underlines ? STYLE_UNDERLINE : 0);
    if (glyph_place(cam, under.corner).x == place.x && underlines &&
        strchr(MARKS, part.glyph) != NULL) {
        glyph = part.glyph;
    }
    terminal_put((astar_point){origin.x + place.x, origin.y + place.y}, (uint8_t)glyph, style);
}

/* Both ends of a link that the path takes show one letter. Both ends of a step over an edge show
 * its direction. */
static void draw_jumps(const screen *view, size_t pane_number, astar_point origin) {
    static const char letters[] = "abcdefghijklmn";
    const scene *const shown = &view->live.panes[pane_number].search.shown;
    size_t taken = 0;
    for (size_t i = 1; i < shown->path_count; i++) {
        const astar_point from = shown->path[i - 1];
        const drawn_step step = path_step(shown, i);
        if (step.kind != STEP_PLAIN) {
            const bool goes_across = step.end.x != shown->path[i].x;
            const char *const arrow =
                goes_across ? &"<>"[step.end.x > from.x] : &"^v"[step.end.y > from.y];
            const char glyph =
                *(step.kind == STEP_LINK ? &letters[taken++ % (sizeof letters - 1)] : arrow);
            put_mark(view, pane_number, origin, from, glyph, COLOUR_PATH);
            put_mark(view, pane_number, origin, shown->path[i], glyph, COLOUR_PATH);
        }
    }
}

static void draw_moves(const screen *view, size_t pane_number, astar_point origin) {
    const scene *const shown = &view->live.panes[pane_number].search.shown;
    const link_list list = links_to_show(shown->grid);
    must_have(list.links);
    for (const shown_link *link = list.links; link < list.links + list.count; link++) {
        if (link->is_barrier && view->camera.dots_per_cell > 1) {
            draw_barrier(view, pane_number, origin, link);
        } else if (!link->is_barrier && view->camera.cells_per_dot == 1) {
            put_mark(view, pane_number, origin, link->from, '@', COLOUR_LINK);
            put_mark(view, pane_number, origin, link->to, '@', COLOUR_LINK);
        }
    }
    free(list.links);
    for (size_t i = 0; i < shown->avoid.count; i++) {
        put_mark(view, pane_number, origin, shown->avoid.points[i], 'A', COLOUR_AVOIDED);
    }
    draw_jumps(view, pane_number, origin);
}

void pane_draw(const screen *view, size_t pane_number, astar_point origin) {
    const camera *const cam = &view->camera;
    /* A column of small hexagons is shifted by half a character, which only dots can show. */
    const bool has_dots =
        cam->dots_per_cell == 1 || (cam->dots_per_cell == 2 && cam->hex != ASTAR_HEX_NONE &&
                                    !has_hex_rows(cam->hex) && view->shape.has_half_blocks);
    for (int32_t row = 0; row < cam->rows; row++) {
        for (int32_t column = 0; column < cam->columns; column++) {
            const astar_point at = {origin.x + column, origin.y + row};
            const block upper = camera_block(cam, column, 2 * row);
            const block lower = camera_block(cam, column, 2 * row + 1);
            if (has_dots && (is_on_map(cam, upper) || is_on_map(cam, lower))) {
                draw_dots(view, pane_number, at, upper, lower);
            } else if (is_on_map(cam, upper)) {
                const astar_point begins = camera_dot(cam, upper.corner);
                const astar_point within = {column - begins.x, (2 * row - begins.y) / 2};
                draw_cell(view, pane_number, at, within, upper);
            }
        }
    }
    draw_moves(view, pane_number, origin);
}
