/* Draws a map on the screen. Large cells are drawn as characters, and small ones as coloured
 * dots. */
#include "cli/view/screen.h"
#include "render/ascii.h"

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
    const bool stands_out = strchr(MARKS, glyph) != NULL;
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
    return area.corner.x < cam->map_width && area.corner.y < cam->map_height;
}

static void draw_dots(const screen *view, size_t pane_number, astar_point at, block upper,
                      block lower) {
    const bool has_cursor = pane_number == view->focus &&
                            (block_holds(upper, view->cursor) || block_holds(lower, view->cursor));
    if (!view->shape.has_half_blocks || has_cursor) {
        upper.height *= 2;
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

void pane_draw(const screen *view, size_t pane_number, astar_point origin) {
    const camera *const cam = &view->camera;
    for (int32_t row = 0; row < cam->rows; row++) {
        for (int32_t column = 0; column < cam->columns; column++) {
            const astar_point at = {origin.x + column, origin.y + row};
            const block upper = camera_block(cam, column, 2 * row);
            if (!is_on_map(cam, upper)) {
                break;
            }
            if (cam->dots_per_cell == 1) {
                draw_dots(view, pane_number, at, upper, camera_block(cam, column, 2 * row + 1));
            } else {
                const astar_point within = {column % cam->dots_per_cell,
                                            row % (cam->dots_per_cell / 2)};
                draw_cell(view, pane_number, at, within, upper);
            }
        }
    }
}
